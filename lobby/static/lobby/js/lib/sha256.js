/** SHA-256, as FIPS 180-4 defines it. Browsers withhold `crypto.subtle` from pages on a plain-HTTP home network. */

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL_HASH = PRIMES.slice(0, 8).map(Math.sqrt).map(fractionBits);
const ROUND_CONSTANTS = PRIMES.map(Math.cbrt).map(fractionBits);

/**
 * @param {string} text
 * @returns {string} In hexadecimal.
 */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, bytes.length * 8);
  let hash = INITIAL_HASH;
  for (let start = 0; start < padded.length; start += 64) {
    const block = Array.from({ length: 16 }, (_unused, word) => message.getInt32(start + word * 4));
    hash = compress(hash, block);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/**
 * @param {number[]} hash
 * @param {number[]} block
 */
function compress(hash, block) {
  const schedule = [...block];
  for (let round = 16; round < 64; round++) {
    const [early, late] = [schedule[round - 15], schedule[round - 2]];
    const sigma0 = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const sigma1 = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    schedule.push((schedule[round - 16] + sigma0 + schedule[round - 7] + sigma1) | 0);
  }
  const mixed = schedule.reduce(([a, b, c, d, e, f, g, h], word, round) => {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUND_CONSTANTS[round] + word;
    const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    return [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
  }, hash);
  return hash.map((word, place) => (word + mixed[place]) | 0);
}

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}
