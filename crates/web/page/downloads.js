// Fetches the runtime, the pack, and the files that the game asks for later.

/** Milliseconds between two tries at a file. */
const RETRY = 2000;

/**
 * A file that is needed before the game can start.
 * @param {string} address
 * @param {(bytes: number) => void} count Is told of each piece.
 * @returns {Promise<Uint8Array>}
 */
export async function counting(address, count) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address}: HTTP ${response.status}`);
  /** @type {Transformer<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>} */
  const counter = {
    transform(piece, out) {
      count(piece.length);
      out.enqueue(piece);
    },
  };
  const whole = new Response(response.body.pipeThrough(new TransformStream(counter)));
  return new Uint8Array(await whole.arrayBuffer());
}

/**
 * A file that is needed during play, or null if the site does not have it. A lost connection is
 * waited out, since the player may not have saved.
 * @param {string} address
 * @returns {Promise<Uint8Array | null>}
 */
export async function patiently(address) {
  for (;;) {
    try {
      const response = await fetch(address);
      if (response.ok) return new Uint8Array(await response.arrayBuffer());
      if (response.status < 500 && response.status !== 429) return null;
    } catch (error) {
      console.warn(address, error);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}
