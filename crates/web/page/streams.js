// Puts the runtime together again from the streams that the export sorted its code into.

const PARTS = 8;

/** For each operator, the part that the number after it is in. With 0 it has none. */
const HOMES = new Uint8Array(256)
  .fill(1, 0x10, 0x11)
  .fill(2, 0x41, 0x42)
  .fill(3, 0x28, 0x3f)
  .fill(4, 0x20, 0x21)
  .fill(5, 0x21, 0x23)
  .fill(6, 0x0c, 0x0e);

/**
 * @param {Uint8Array[]} halves One after the other, they are the parts' lengths, and then what lies
 * before the code, the operators, five streams of numbers, and what lies after.
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function merge([front, back]) {
  const input = new Uint8Array(front.length + back.length);
  input.set(front);
  input.set(back, front.length);
  const lengths = new DataView(input.buffer);
  const starts = new Int32Array(PARTS).fill(4 * PARTS);
  for (let part = 1; part < PARTS; part++) starts[part] = starts[part - 1] + lengths.getUint32(4 * (part - 1), true);
  const [before, after] = [input.subarray(starts[0], starts[1]), input.subarray(starts[PARTS - 1])];
  const output = new Uint8Array(input.length - 4 * PARTS);
  const end = output.length - after.length;
  output.set(before);
  output.set(after, end);

  for (let at = before.length; at < end; ) {
    const operator = (output[at++] = input[starts[1]++]);
    const home = HOMES[operator];
    if (home === 0) continue;
    // The alignment of a load or a store stays with the operator.
    if (home === 3 && at < end) output[at++] = input[starts[1]++];
    while (at < end && (output[at++] = input[starts[home]++]) >= 0x80);
  }
  return output;
}
