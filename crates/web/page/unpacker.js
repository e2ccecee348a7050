// A worker that unpacks half of the runtime, so that the page can unpack the game meanwhile.

import { unpack } from "./lzma.js";

onmessage = (/** @type {MessageEvent<Uint8Array>} */ event) => {
  const bytes = unpack(event.data);
  postMessage(bytes, { transfer: [bytes.buffer] });
};
