// A worker that unpacks the runtime, so that the page can unpack the game meanwhile.

import { unpack } from "./lzma.js";
import { merge } from "./streams.js";

onmessage = (/** @type {MessageEvent<Uint8Array>} */ event) => {
  const bytes = merge(unpack(event.data));
  postMessage(bytes, { transfer: [bytes.buffer] });
};
