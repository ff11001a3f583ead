/** Spreads each bit of a 32-bit number over all of them. No two numbers give the same result. */
export function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

const rotate = (bits: number, by: number): number => (bits << by) | (bits >>> (32 - by));

const scramble = (word: number, first: number, by: number, second: number): number =>
  Math.imul(rotate(Math.imul(word, first), by), second);

const C1 = 0x239b961b;
const C2 = 0xab0e9789 | 0;
const C3 = 0x38b34ae5;
const C4 = 0xa1e38b93 | 0;

const encoder = new TextEncoder();
const scratch = new Uint8Array(2 ** 16);
const scratchWords = new Int32Array(scratch.buffer);

/** The text as UTF-8, then at least 16 zeros. The next call may write over the bytes. */
export function paddedBytes(text: string): { bytes: Uint8Array; length: number } {
  const bytes = 3 * text.length + 32 <= scratch.length ? scratch : new Uint8Array((3 * text.length + 32) & ~3);
  const { written: length } = encoder.encodeInto(text, bytes);
  return { bytes: bytes.fill(0, length, length + 16), length };
}

/** Writes 128 bits for the text, by the rounds of MurmurHash3. It is not for secrets. */
export function hash128(text: string, into: Int32Array): void {
  // UTF-8 would make all lone surrogates alike.
  const escaped = !text.isWellFormed();
  const { bytes, length } = paddedBytes(escaped ? JSON.stringify(text) : text);
  const words = bytes === scratch ? scratchWords : new Int32Array(bytes.buffer);
  // Never 0, or the empty text would hash to the zeros that stand for no key.
  let a = escaped ? ~length : length + 1;
  let b = a;
  let c = a;
  let d = a;
  for (let at = 0; 4 * at < length; at += 4) {
    a ^= scramble(words[at]!, C1, 15, C2);
    a = (Math.imul((rotate(a, 19) + b) | 0, 5) + 0x561ccd1b) | 0;
    b ^= scramble(words[at + 1]!, C2, 16, C3);
    b = (Math.imul((rotate(b, 17) + c) | 0, 5) + 0x0bcaa747) | 0;
    c ^= scramble(words[at + 2]!, C3, 17, C4);
    c = (Math.imul((rotate(c, 15) + d) | 0, 5) + (0x96cd1c35 | 0)) | 0;
    d ^= scramble(words[at + 3]!, C4, 18, C1);
    d = (Math.imul((rotate(d, 13) + a) | 0, 5) + 0x32ac3b17) | 0;
  }
  a = (a + b + c + d) | 0;
  into[1] = mix(b + a);
  into[2] = mix(c + a);
  into[3] = mix(d + a);
  into[0] = mix(a) + into[1] + into[2] + into[3];
  for (let lane = 1; lane < 4; lane++) into[lane]! += into[0];
}

const lanes = new Int32Array(4);

/** A whole number below 2^53 for the text. */
export function hashText(text: string): number {
  hash128(text, lanes);
  return (lanes[0]! >>> 11) * 2 ** 32 + (lanes[1]! >>> 0);
}

/** A seeded number from 0 up to 1 for each draw. */
export const roll = (seed: number, draw: number): number => mix(mix(seed) + Math.imul(draw, 0x9e3779b9)) / 2 ** 32;
