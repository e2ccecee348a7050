// Passes the keyboard, pads, the mouse and fingers on to the runtime, which decides what they mean.

import { element } from "./dom.js";

/** Keys that stay the browser's, so that a keyboard can always leave the game. */
const BROWSER_KEYS = /^(Tab|F\d+)$/;
/** In the order of the runtime's phases of a touch. */
const PHASES = /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]);
/** How many pixels of scrolling count as a line. */
const WHEEL_PIXELS = 100;

export class Controls {
  #engine;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {HTMLCanvasElement} canvas
   */
  constructor(engine, canvas) {
    this.#engine = engine;
    this.#listenToKeys();
    this.#listenToPointers(canvas);
    this.#listenToScreenPad();
  }

  /** Reads the pads. Call it before each frame. */
  poll() {
    let [buttons, x, y] = [0, 0, 0];
    for (const pad of pads()) {
      pad.buttons.slice(0, 16).forEach((button, index) => (buttons |= Number(button.pressed) << index));
      const [across = 0, down = 0] = pad.axes;
      if (Math.hypot(across, down) > Math.hypot(x, y)) [x, y] = [across, down];
    }
    this.#engine.exports.set_pads(buttons, x, y);
  }

  #listenToKeys() {
    const engine = this.#engine;
    /** Whether the player has bound Ctrl, which then makes no shortcut of the keys pressed with it. */
    let hasCtrl = false;
    addEventListener("keydown", (event) => {
      const isOnPage = event.target instanceof Element && event.target.closest("button, dialog");
      const isCtrl = event.key === "Control";
      const isShortcut = (event.ctrlKey && !isCtrl && !hasCtrl) || event.metaKey || event.altKey;
      if (isOnPage || isShortcut || BROWSER_KEYS.test(event.code)) return;
      if (event.repeat) return event.preventDefault();
      const isUsed = engine.pass(event.code, event.key).key_down() !== 0;
      if (isCtrl) hasCtrl = isUsed;
      if (isUsed) event.preventDefault();
    });
    addEventListener("keyup", (event) => {
      // macOS does not tell of the keys that came up while Command was down.
      if (event.key === "Meta") engine.exports.release_all();
      else engine.pass(event.code).key_up();
    });
    addEventListener("blur", () => engine.exports.release_all());
  }

  /** @param {HTMLCanvasElement} canvas */
  #listenToPointers(canvas) {
    const { exports } = this.#engine;
    PHASES.forEach((name, phase) => {
      canvas.addEventListener(name, (event) => {
        const box = canvas.getBoundingClientRect();
        const x = Math.floor(((event.clientX - box.left) * canvas.width) / box.width);
        const y = Math.floor(((event.clientY - box.top) * canvas.height) / box.height);
        if (event.pointerType === "touch") return exports.touch(event.pointerId, phase, x, y);
        exports.mouse_moved(x, y);
        if (name === "pointerdown" && (event.button === 0 || event.button === 2)) {
          // A drag that leaves the canvas must still be heard to end.
          canvas.setPointerCapture(event.pointerId);
          exports.mouse_pressed(event.button === 2);
        }
        // While another button is down, the first comes up with a mere move.
        if ((event.buttons & 1) === 0) exports.mouse_released();
      });
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      exports.wheel(event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? WHEEL_PIXELS : 3));
    });
  }

  #listenToScreenPad() {
    const [pad, cross] = [element("pad", HTMLElement), element("cross", HTMLElement)];
    /** @type {Map<number, string[]>} The buttons that each finger holds. */
    const fingers = new Map();
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const { type, target, pointerId } = event;
      if (type === "pointerup" || type === "pointercancel") {
        fingers.delete(pointerId);
      } else if (target instanceof HTMLElement && (type === "pointerdown" || fingers.has(pointerId))) {
        // A thumb that slides off its button still holds it.
        target.setPointerCapture(pointerId);
        fingers.set(pointerId, target === cross ? arms(cross, event) : [target.dataset.button ?? ""]);
      }
      const held = [...fingers.values()].flat();
      this.#engine.pass(held.join(" ")).set_screen_pad();
      for (const part of pad.querySelectorAll("[data-button]")) {
        part.classList.toggle("held", held.includes(part.getAttribute("data-button") ?? ""));
      }
    };
    for (const name of PHASES) pad.addEventListener(name, follow);
    pad.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}

/** The pads that are plugged in. A frame that is not allowed any has none. */
function pads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

/**
 * The arms of the cross that a finger is on. The diagonals are narrow, so that a straight
 * walk does not veer.
 * @param {HTMLElement} cross
 * @param {PointerEvent} finger
 */
function arms(cross, finger) {
  const box = cross.getBoundingClientRect();
  const x = (finger.clientX - box.left) / box.width - 0.5;
  const y = (finger.clientY - box.top) / box.height - 0.5;
  const least = Math.max(0.08, 0.7 * Math.abs(x), 0.7 * Math.abs(y));
  const leans = Object.entries({ left: -x, right: x, up: -y, down: y });
  return leans.filter(([, lean]) => lean > least).map(([arm]) => arm);
}
