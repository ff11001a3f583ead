/** Spreads each bit of a 32-bit number over all of them. No two numbers give the same result. */
export function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

const rotate = (bits: number, by: number): number => (bits << by) | (bits >>> (32 - by));

const scramble = (word: number, first: number, by: number, second: number): number =>
  Math.imul(rotate(Math.imul(word, first), by), second);

const [C1, C2, C3, C4] = [0x239b961b, 0xab0e9789 | 0, 0x38b34ae5, 0xa1e38b93 | 0];

/** Writes 128 bits for the text's code units, by the rounds of MurmurHash3. It is not for secrets. */
export function hash128(text: string, into: Int32Array): void {
  const { length } = text;
  const whole = length - (length % 8);
  let [a, b, c, d] = [length, length, length, length];
  for (let start = 0; start <= whole; start += 8) {
    const block = start < whole ? text : text.slice(whole).padEnd(8, "\0");
    const at = start < whole ? start : 0;
    a ^= scramble(block.charCodeAt(at) | (block.charCodeAt(at + 1) << 16), C1, 15, C2);
    a = (Math.imul((rotate(a, 19) + b) | 0, 5) + 0x561ccd1b) | 0;
    b ^= scramble(block.charCodeAt(at + 2) | (block.charCodeAt(at + 3) << 16), C2, 16, C3);
    b = (Math.imul((rotate(b, 17) + c) | 0, 5) + 0x0bcaa747) | 0;
    c ^= scramble(block.charCodeAt(at + 4) | (block.charCodeAt(at + 5) << 16), C3, 17, C4);
    c = (Math.imul((rotate(c, 15) + d) | 0, 5) + (0x96cd1c35 | 0)) | 0;
    d ^= scramble(block.charCodeAt(at + 6) | (block.charCodeAt(at + 7) << 16), C4, 18, C1);
    d = (Math.imul((rotate(d, 13) + a) | 0, 5) + 0x32ac3b17) | 0;
  }
  a = (a + b + c + d) | 0;
  [a, b, c, d] = [mix(a), mix(b + a), mix(c + a), mix(d + a)];
  a = (a + b + c + d) | 0;
  into[0] = a;
  into[1] = b + a;
  into[2] = c + a;
  into[3] = d + a;
}
