// Loads the game behind a progress bar, and then runs it, a frame at a time.

import { Controls } from "./controls.js";
import { element, given, reason, withText } from "./dom.js";
import { counting, patiently } from "./downloads.js";
import { Engine } from "./engine.js";
import { unpack } from "./lzma.js";
import { offerSaves, readSave, writeSave } from "./saves.js";
import { RATE, Speaker } from "./speaker.js";
import { merge } from "./streams.js";

/** Lines that a screen reader can look back over. */
const LINES_KEPT = 50;

const canvas = element("screen", HTMLCanvasElement);
const cover = element("cover", HTMLElement);
const failure = element("failure", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const live = element("live", HTMLElement);
const panel = element("panel", HTMLDialogElement);

/**
 * Shows the first failure. Those after it are its consequences.
 * @param {unknown} error
 */
function fail(error) {
  failure.textContent ||= `${given("failed")}\n${reason(error)}`;
  [cover.hidden, progress.hidden] = [false, true];
}

/** Makes each of the game's pixels a whole number of the device's, unless even one is too many. */
function fit() {
  const room = element("stage", HTMLElement).getBoundingClientRect();
  const most = Math.min(room.width / canvas.width, room.height / canvas.height) * devicePixelRatio;
  const scale = (Math.floor(most) || most) / devicePixelRatio;
  /** @type {(room: number, size: number) => string} */
  const margin = (room, size) =>
    `${Math.floor(((room - size * scale) / 2) * devicePixelRatio) / devicePixelRatio}px`;
  Object.assign(canvas.style, {
    width: `${canvas.width * scale}px`,
    height: `${canvas.height * scale}px`,
    left: margin(room.width, canvas.width),
    top: margin(room.height, canvas.height),
    imageRendering: most < 1 ? "auto" : "pixelated",
  });
}

function preparePage() {
  element("needs-server", HTMLElement).remove();
  const root = document.documentElement;
  root.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("touchend", () => root.classList.add("touch"));
  new ResizeObserver(fit).observe(element("stage", HTMLElement));
  addEventListener("resize", fit);

  element("more", HTMLButtonElement).onclick = () => panel.showModal();
  panel.onclose = () => canvas.focus();
  const fullScreen = element("full-screen", HTMLButtonElement);
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = () => {
    panel.close();
    return document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
  };
  offerSaves();
}

/**
 * Unpacks a file on another core.
 * @param {Promise<Uint8Array>} download
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
function unpackAside(download) {
  const worker = new Worker(new URL("unpacker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = (event) => {
      worker.terminate();
      resolve(event.data);
    };
    worker.onerror = (event) => reject(new Error(event.message ?? "unpacker.js cannot be loaded"));
    download.then((bytes) => worker.postMessage(bytes, [bytes.buffer]), reject);
  });
}

/** @returns {Promise<Engine>} */
async function start() {
  const pen = canvas.getContext("2d", { alpha: false });
  const picture = new ImageData(canvas.width, canvas.height);
  // A canvas comes back blank when the graphics card is reset, and a still screen is not shown again.
  canvas.addEventListener("contextrestored", () => pen?.putImageData(picture, 0, 0));
  /** @type {import("./engine.js").Page} */
  const page = {
    readSave,
    writeSave,
    fail,
    show(pixels) {
      picture.data.set(pixels);
      pen?.putImageData(picture, 0, 0);
      if (cover.hidden) return;
      cover.hidden = true;
      canvas.focus({ preventScroll: true });
      performance.mark("title");
    },
    say(line) {
      live.append(withText("p", line));
      if (live.childElementCount > LINES_KEPT) live.firstElementChild?.remove();
    },
    list: (rows) => element("rows", HTMLElement).replaceChildren(...rows.map((row) => withText("li", row))),
    async download(address) {
      const bytes = await patiently(address);
      engine.pass(address, ...(bytes ? [bytes] : [])).deliver(bytes !== null);
    },
  };

  progress.max = Number(given("bytes"));
  /** @param {string} name */
  const load = (name) => counting(given(name), (bytes) => (progress.value += bytes));
  const wasm = Promise.all([load("front"), load("back")].map(unpackAside)).then(merge);
  const [engine, pack] = await Promise.all([wasm.then((wasm) => Engine.load(wasm, page)), load("pack").then(unpack)]);
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  if (engine.pass(pack, navigator.languages.join(" ")).start(seed, RATE)) run(engine);
  return engine;
}

/** @param {Engine} engine */
function run(engine) {
  /** @type {Speaker | undefined} Opening it can take a while, so the title screen goes up first. */
  let speaker;
  requestAnimationFrame(() => setTimeout(() => (speaker = new Speaker())));
  const controls = new Controls(engine, canvas);
  const waiting = element("waiting", HTMLProgressElement);
  let last = performance.now();
  /** @param {number} now */
  const frame = (now) => {
    const milliseconds = Math.min(Math.max(now - last, 0), 1000);
    last = now;
    if (!panel.open) {
      controls.poll();
      engine.exports.frame(milliseconds * 1000);
    }
    waiting.hidden = !engine.exports.is_waiting();
    speaker?.feed(engine, milliseconds / 1000);
    requestAnimationFrame(frame);
  };
  // A phone may close a hidden page without a word.
  document.addEventListener("visibilitychange", () => document.hidden && engine.exports.suspend());
  addEventListener("error", (event) => event.filename.startsWith(location.origin) && fail(event.error));
  frame(last);
}

preparePage();
/** The running game, for a page that embeds it and for tests. */
export const started = start();
started.catch(fail);
