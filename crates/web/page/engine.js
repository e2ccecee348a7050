// The wasm runtime, with text and bytes in place of addresses. Its other half is src/exports.rs.

import { reason } from "./dom.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} parcel
 * @property {(seed: number, rate: number) => number} start
 * @property {(microseconds: number) => void} frame
 * @property {() => number} is_waiting
 * @property {(wasFound: boolean) => void} deliver
 * @property {(frames: number) => number} mix
 * @property {() => number} key_down
 * @property {() => void} key_up
 * @property {() => void} release_all
 * @property {(buttons: number, x: number, y: number) => void} set_pads
 * @property {() => void} set_screen_pad
 * @property {(x: number, y: number) => void} mouse_moved
 * @property {(isRight: boolean) => void} mouse_pressed
 * @property {() => void} mouse_released
 * @property {(lines: number) => void} wheel
 * @property {(id: number, phase: number, x: number, y: number) => void} touch
 * @property {() => void} suspend
 * @property {() => bigint} replay
 */

/**
 * What the runtime asks of the page. Bytes are lent for the length of the call.
 * @typedef {object} Page
 * @property {(name: string) => Uint8Array | null} readSave
 * @property {(name: string, bytes: Uint8Array) => void} writeSave Throws if it fails.
 * @property {(pixels: Uint8Array) => void} show
 * @property {(line: string) => void} say
 * @property {(rows: string[]) => void} list
 * @property {(address: string) => void} download
 * @property {(reason: string) => void} fail
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Engine {
  /** @param {Exports} exports */
  constructor(exports) {
    this.exports = exports;
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} wasm
   * @param {Page} page
   */
  static async load(wasm, page) {
    /** @type {(at: number, length: number) => Uint8Array} */
    const bytes = (at, length) => new Uint8Array(engine.exports.memory.buffer, at >>> 0, length);
    /** @type {(at: number, length: number) => string} */
    const text = (at, length) => decoder.decode(bytes(at, length));
    /** @type {Record<string, (a: number, b: number, c: number, d: number) => unknown>} */
    const imports = {
      read_save(at, length) {
        const file = page.readSave(text(at, length));
        if (file) engine.pass(file);
        return file !== null;
      },
      write_save(at, length, fileAt, size) {
        try {
          page.writeSave(text(at, length), bytes(fileAt, size));
          return true;
        } catch (error) {
          engine.pass(reason(error));
          return false;
        }
      },
      show: (at, length) => page.show(bytes(at, length)),
      say: (at, length) => page.say(text(at, length)),
      list: (at, length) => page.list(text(at, length).split("\n").filter(Boolean)),
      download: (at, length) => page.download(text(at, length)),
      fail: (at, length) => page.fail(text(at, length)),
    };
    const { instance } = await WebAssembly.instantiate(wasm, { page: imports });
    const engine = new Engine(/** @type {Exports} */ (/** @type {unknown} */ (instance.exports)));
    return engine;
  }

  /**
   * Leaves text and bytes for the next call to take.
   * @param {...(string | Uint8Array)} parcels
   */
  pass(...parcels) {
    for (const parcel of parcels) {
      const bytes = typeof parcel === "string" ? encoder.encode(parcel) : parcel;
      // Making room may move the memory, so its buffer is asked for afterwards.
      const at = this.exports.parcel(bytes.length) >>> 0;
      new Uint8Array(this.exports.memory.buffer).set(bytes, at);
    }
    return this.exports;
  }

  /**
   * The next sound, left and right in turn. It lasts until the next call.
   * @param {number} frames
   */
  mix(frames) {
    const at = this.exports.mix(frames) >>> 0;
    return new Float32Array(this.exports.memory.buffer, at, frames * 2);
  }

  /**
   * The state hash that a recording ends in.
   * @param {Uint8Array} recording
   */
  replay(recording) {
    return BigInt.asUintN(64, this.pass(recording).replay()).toString(16);
  }
}
