import { InputError } from './input-error.js';
import { quote } from './quote.js';

/** A whole number, or a word of letters, digits, `-` and `_`. */
export type Seed = number | string;

const LONGEST = 64;

/**
 * A seed in its one canonical form: `042` and `'42'` are both the number 42.
 * A whole number too large for a double stays as its digits, so that its neighbours remain other planets.
 */
export const parseSeed = (seed: Seed): Seed => {
  const text = String(seed).normalize('NFC');
  if (!/^[\p{L}\p{M}\d_-]+$/u.test(text) || !(typeof seed === 'string' || Number.isInteger(seed))) {
    const advice = /,|\.\./.test(text) ? 'give one seed here: ' : 'use ';
    throw new InputError(
      `seed is ${quote(seed)}; ${advice}a whole number or a word of letters, digits, - and _, such as 42 or new-eden`,
    );
  }
  if (text.length > LONGEST) throw new InputError(`seed has ${text.length} characters; use at most ${LONGEST}`);
  if (!/^\d+$/.test(text)) return text;
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text).toString();
};
