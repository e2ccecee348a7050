// Plays the runtime's mix as a chain of buffers, each starting on the sample after the last.
// An AudioWorklet would need HTTPS, which an author's phone on their own network does not have.

/** Frames a second. The browser converts them for a device that differs. */
export const RATE = 48000;
/** Seconds of sound that are kept ready: at first, and at most on a machine that keeps running dry. */
const LEAD = 0.07;
const LONGEST_LEAD = 0.25;
/** The fewest frames in a buffer. */
const SHORTEST = 1024;

export class Speaker {
  #context = new AudioContext({ sampleRate: RATE });
  /** The frame, by the context's clock, at which the chain ends. */
  #end = 0;
  #lead = LEAD;

  constructor() {
    // Browsers allow sound only once the player has done something.
    for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"]) {
      addEventListener(gesture, () => void this.#context.resume(), { capture: true });
    }
    // A hidden page gets no frames. Stopping the clock too makes that a pause and not a gap.
    document.addEventListener("visibilitychange", () => {
      void (document.hidden ? this.#context.suspend() : this.#context.resume());
    });
  }

  /**
   * Lengthens the chain. Call it on every frame.
   * @param {import("./engine.js").Engine} engine
   * @param {number} seconds Since the last frame.
   */
  feed(engine, seconds) {
    const context = this.#context;
    if (context.state !== "running") {
      // Effects must still end, or they would all sound at the first key press.
      engine.mix(Math.round(Math.min(seconds, LONGEST_LEAD) * RATE));
      return;
    }
    const now = Math.ceil(context.currentTime * RATE);
    if (this.#end < now) {
      if (this.#end > 0) this.#lead = Math.min(this.#lead * 1.25, LONGEST_LEAD);
      this.#end = now + SHORTEST;
    }
    const frames = now + Math.round(this.#lead * RATE) - this.#end;
    if (frames < SHORTEST) return;

    const samples = engine.mix(frames);
    const buffer = context.createBuffer(2, frames, RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let frame = 0; frame < frames; frame++) channel[frame] = samples[2 * frame + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / RATE);
    this.#end += frames;
  }
}
