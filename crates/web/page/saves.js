// The player's files: kept in localStorage under the game's id, and carried about as one JSON file.

import { element, given, reason } from "./dom.js";

const FORMAT = "yusha-saves 1";
/** More than any browser's localStorage holds. */
const LARGEST_UPLOAD = 32 << 20;

const game = given("id");
// Many games may share an origin, as on itch.io. An id holds no slash.
const prefix = `yusha/${game}/`;
/** Set once files have been uploaded. The game suspends as the page reloads, and must not undo that. */
let isReplaced = false;

/**
 * A file's bytes are kept as a character each.
 * @param {string} name
 */
export function readSave(name) {
  const kept = keptFiles().get(name);
  return kept === undefined ? null : Uint8Array.from(kept, (byte) => byte.charCodeAt(0));
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function writeSave(name, bytes) {
  if (isReplaced) return;
  try {
    localStorage.setItem(prefix + name, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  } catch (cause) {
    throw new Error(given("notKept"), { cause });
  }
}

/** @returns {Map<string, string>} */
function keptFiles() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return new Map(keys.map((key) => [key.slice(prefix.length), localStorage.getItem(key) ?? ""]));
  } catch {
    // The browser forbids storage here. The player is told when they try to save.
    return new Map();
  }
}

function download() {
  const files = Object.fromEntries([...keptFiles()].map(([name, kept]) => [name, btoa(kept)]));
  if (Object.keys(files).length === 0) throw new Error(given("noSaves"));
  const json = JSON.stringify({ format: FORMAT, game, files }, null, 1);
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${game}-saves.json` }).click();
}

/**
 * @param {File} file
 * @returns {Promise<Map<string, string>>}
 */
async function unpack(file) {
  let owner, files;
  try {
    if (file.size > LARGEST_UPLOAD) throw new RangeError();
    /** @type {{format?: string, game?: string, files: Record<string, string>}} */
    const json = JSON.parse(await file.text());
    if (json.format !== FORMAT) throw new TypeError();
    owner = json.game;
    files = new Map(Object.entries(json.files).map(([name, text]) => [name, atob(text)]));
  } catch (cause) {
    throw new Error(given("notSaves"), { cause });
  }
  if (owner !== game) throw new Error(given("otherGame"));
  return files;
}

/**
 * Writes all of them or none. Slots that they do not have are left alone.
 * @param {Map<string, string>} files
 */
function keep(files) {
  const before = keptFiles();
  try {
    for (const [name, kept] of files) localStorage.setItem(prefix + name, kept);
  } catch (cause) {
    for (const name of keptFiles().keys()) localStorage.removeItem(prefix + name);
    for (const [name, kept] of before) localStorage.setItem(prefix + name, kept);
    throw new Error(given("notKept"), { cause });
  }
}

/** @param {File} file */
async function upload(file) {
  const files = await unpack(file);
  const question = element("replace", HTMLDialogElement);
  question.returnValue = "no";
  question.showModal();
  await new Promise((resolve) => question.addEventListener("close", resolve, { once: true }));
  if (question.returnValue !== "yes") return;
  keep(files);
  isReplaced = true;
  location.reload();
}

/** Makes the panel's buttons work. */
export function offerSaves() {
  const [notice, picker] = [element("notice", HTMLElement), element("file", HTMLInputElement)];
  /** @param {() => void | Promise<void>} work */
  const attempt = async (work) => {
    notice.textContent = "";
    try {
      await work();
    } catch (error) {
      notice.textContent = reason(error);
    }
  };
  element("download", HTMLButtonElement).onclick = () => attempt(download);
  element("upload", HTMLButtonElement).onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (file) await attempt(() => upload(file));
    picker.value = "";
  };
}
