// Unpacks the runtime and the pack. LZMA makes them a quarter smaller than gzip, the best that every browser has.

/** Where each family of probabilities starts. The export packs with `lc = 3`, `lp = 0` and `pb = 0`. */
const [IS_MATCH, IS_REPEAT, IS_OLDER, IS_THIRD, IS_FOURTH, IS_LONG] = [0, 12, 24, 36, 48, 60];
const [SLOTS, MIDDLE_BITS, LOW_BITS, LENGTHS, REPEAT_LENGTHS, LITERALS] = [72, 328, 456, 472, 746, 1020];
const HEADER = 13;
const DAMAGED = "One of the game's files is cut off or damaged; upload it again.";

/**
 * @param {Uint8Array} input An .lzma file that states its size.
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function unpack(input) {
  if (input.length < HEADER + 5 || input[0] !== 3) throw new Error(DAMAGED);
  const header = new DataView(input.buffer, input.byteOffset);
  const output = new Uint8Array(header.getUint32(5, true));
  const chances = new Uint16Array(LITERALS + 8 * 0x300).fill(1024);
  // The range, the code and the place in the input. An array holds 32 bits without boxing them.
  const coder = Int32Array.of(-1, header.getInt32(HEADER + 1), HEADER + 5);

  /** @type {(range: number, code: number) => void} */
  const narrow = (range, code) => {
    const isSpent = range >>> 24 === 0;
    coder[0] = isSpent ? range << 8 : range;
    coder[1] = isSpent ? (code << 8) | input[coder[2]++] : code;
  };
  /** @type {(at: number, count: number) => number} Bits that each depend on those before. */
  const tree = (at, count) => {
    let node = 1;
    let range = coder[0];
    let code = coder[1];
    do {
      if (range >>> 24 === 0) {
        range <<= 8;
        code = (code << 8) | input[coder[2]++];
      }
      const chance = chances[at + node];
      const bound = Math.imul(range >>> 11, chance);
      // All ones if the bit is set. Masks are quicker than a branch that cannot be predicted.
      const set = (Number(code >>> 0 < bound >>> 0) - 1) | 0;
      chances[at + node] = chance + (((2048 - chance) >> 5) & ~set) - ((chance >> 5) & set);
      range = bound ^ ((bound ^ (range - bound)) & set);
      code = (code - (bound & set)) | 0;
      node = (node << 1) - set;
    } while (node >> count === 0);
    narrow(range, code);
    return node - (1 << count);
  };
  /** @type {(at: number) => number} */
  const bit = (at) => tree(at - 1, 1);
  /** @type {(count: number) => number} Bits that are as likely 0 as 1. */
  const plainBits = (count) => {
    let value = 0;
    while (count-- > 0) {
      const half = coder[0] >>> 1;
      const isSet = coder[1] >>> 0 >= half;
      narrow(half, isSet ? (coder[1] - half) | 0 : coder[1]);
      value = (value << 1) | Number(isSet);
    }
    return value;
  };
  /** @type {(at: number, count: number) => number} A tree, lowest bit first. */
  const reversedTree = (at, count) => {
    let value = 0;
    for (let bits = tree(at, count); count-- > 0; bits >>= 1) value = (value << 1) | (bits & 1);
    return value;
  };
  /** @type {(at: number) => number} */
  const length = (at) => {
    if (!bit(at)) return 2 + tree(at + 2, 3);
    return bit(at + 1) ? 18 + tree(at + 18, 8) : 10 + tree(at + 10, 3);
  };
  /** @type {(count: number) => number} How far back a new match of this length starts. */
  const distance = (count) => {
    const slot = tree(SLOTS + 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot + 1;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + 1 + reversedTree(MIDDLE_BITS + base - slot, bits);
    return base + 1 + (plainBits(bits - 4) << 4) + reversedTree(LOW_BITS, 4);
  };
  /** @type {(at: number, guess: number) => number} A byte that is guessed at while it agrees. */
  const guessedByte = (at, guess) => {
    let node = 1;
    for (let agrees = true; node < 0x100; guess <<= 1) {
      const guessed = (guess >> 7) & 1;
      const found = bit(at + node + (agrees ? 0x100 << guessed : 0));
      node = (node << 1) | found;
      agrees &&= found === guessed;
    }
    return node;
  };

  // `state` tells what the last few items were. Below 7, the last was a literal.
  let [at, state, last, second, third, fourth] = [0, 0, 1, 1, 1, 1];
  while (at < output.length) {
    if (coder[2] > input.length) throw new Error(DAMAGED);
    if (!bit(IS_MATCH + state)) {
      const context = LITERALS + 0x300 * (at > 0 ? output[at - 1] >> 5 : 0);
      output[at] = state < 7 ? tree(context, 8) : guessedByte(context, output[at - last]);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let count = 1;
    if (!bit(IS_REPEAT + state)) {
      count = length(LENGTHS);
      fourth = third;
      third = second;
      second = last;
      last = distance(count);
      state = state < 7 ? 7 : 10;
    } else {
      const isOlder = bit(IS_OLDER + state);
      if (isOlder) {
        let chosen = second;
        if (bit(IS_THIRD + state)) {
          const isFourth = bit(IS_FOURTH + state);
          chosen = isFourth ? fourth : third;
          if (isFourth) fourth = third;
          third = second;
        }
        second = last;
        last = chosen;
      }
      if (isOlder || bit(IS_LONG + state)) count = length(REPEAT_LENGTHS);
      state = state >= 7 ? 11 : count === 1 ? 9 : 8;
    }
    if (last < 1 || last > at) throw new Error(DAMAGED);
    for (const end = at + count; at < end; at++) output[at] = output[at - last];
  }
  return output;
}
