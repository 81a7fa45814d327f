import { z } from 'zod';
import { Random } from '../noise/random.js';
import { InputError, quote } from './input-error.js';

/** A whole number, or a word of letters, digits, `-` and `_`. */
export type Seed = number | string;

export const DEFAULT_SEED = 42;

const LONGEST = 64;
const WORD = /^[\p{L}\p{M}\d_-]+$/u;

/**
 * A seed in its one canonical form: `042` and `'42'` are both the number 42.
 * A whole number too large for a double stays as its digits, so that its neighbours remain other planets.
 */
export const parseSeed = (seed: Seed): Seed => {
  const text = String(seed).normalize('NFC');
  if (!WORD.test(text) || !(typeof seed === 'string' || Number.isInteger(seed))) {
    const advice = /,|\.\./.test(text) ? 'give one seed here: ' : 'use ';
    throw new InputError(
      `seed is ${quote(seed)}; ${advice}a whole number or a word of letters, digits, - and _, such as 42 or new-eden`,
    );
  }
  if (text.length > LONGEST) throw new InputError(`seed has ${text.length} characters; use at most ${LONGEST}`);
  if (!/^\d+$/.test(text)) return text;
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text).toString();
};

const isSeed = (seed: Seed): boolean => WORD.test(String(seed)) && String(seed).length <= LONGEST;

/** The key that every layer has beside its own. */
export const LAYER_SEED = z
  .union([z.int(), z.string()])
  .refine(isSeed, `use a whole number, or a word of up to ${LONGEST} letters, digits, - and _`)
  .overwrite((seed) => (isSeed(seed) ? parseSeed(seed) : seed))
  .optional()
  .describe("Stands in for the world's seed in this layer alone.");

/** The seed that a layer's values give it, if they do. */
export const seedIn = (settings: object | null | undefined): Seed | undefined =>
  (settings as { seed?: Seed } | null | undefined)?.seed;

/** A layer's random numbers: those of its own seed, or else the world's. */
export function randomOf(settings: object | null, world: Random): Random {
  const seed = seedIn(settings);
  return seed === undefined ? world : new Random(seed);
}

function expandRange(range: string, most: number): Seed[] {
  const ends = /^(\d+)\.\.(\d+)$/.exec(range);
  if (!ends || BigInt(ends[1]) > BigInt(ends[2])) {
    throw new InputError(`seed range is ${quote(range)}; use two whole numbers, the lower first, such as 1..12`);
  }
  const first = BigInt(ends[1]);
  // One more than the limit is enough to refuse the list, however long the range.
  const length = Math.min(Number(BigInt(ends[2]) - first) + 1, most + 1);
  return Array.from({ length }, (_, step) => parseSeed(String(first + BigInt(step))));
}

/** Seeds and inclusive ranges, such as `1..4,moss`, in the order given and without repeats. `holder` sets the limit. */
export function parseSeedList(list: Seed | readonly Seed[], most: number, holder: string): Seed[] {
  const items = [list].flat().flatMap((item) => String(item).split(','));
  const seeds = new Set(
    items.flatMap((item) => (item.includes('..') ? expandRange(item.trim(), most) : parseSeed(item.trim()))),
  );
  if (seeds.size === 0) throw new InputError('seed is an empty list; give at least one, such as 42');
  if (seeds.size > most) {
    throw new InputError(`seed is ${quote(list)}; ${holder} holds at most ${most} seeds, such as 1..${most}`);
  }
  return [...seeds];
}
