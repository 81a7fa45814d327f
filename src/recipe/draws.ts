/**
 * Values that the seed draws: `{ "between": [low, high] }` and `{ "oneOf": [...] }`. Each takes a stream of random numbers
 * that is named for its key, so adding or removing one never moves another.
 */

import type { z } from 'zod';
import { bytesOf, hexOf } from '../format/hex-color.js';
import { Random } from '../noise/random.js';
import { explainIssue, FILE_KEYS } from './explain.js';
import { InputError, quote } from './input-error.js';
import { LAYER_SEED, type Seed } from './seed.js';
import { describeShape, formsOf, hasOrder, isColor, type Shape, shapeAt } from './shape.js';
import { isDraw, isValues, type KeyPath, type PresetSource, type Values, valueAt } from './source.js';

/** A drawn number is rounded to about this many steps of its range, so that a manifest stays easy to read. */
const STEPS = 10_000;

export const hasDraws = (value: unknown): boolean =>
  isDraw(value) || (typeof value === 'object' && value !== null && Object.values(value).some(hasDraws));

/** A draw's list, once its form is checked. `written` leads to the draw in the source, and `key` names what it draws. */
export function itemsOf(draw: Values, key: string, written: KeyPath, { locate }: PresetSource): unknown[] {
  const word = 'oneOf' in draw ? 'oneOf' : 'between';
  const [items, other] = [draw[word], Object.keys(draw).find((name) => name !== word)];
  const where = `${locate([...written, word])}: ${key}`;
  if (other) throw new InputError(`${where} has ${other} beside ${word}; leave ${word} alone in its object`);
  if (Array.isArray(items) && (word === 'oneOf' ? items.length > 0 : items.length === 2)) return items;
  const advice = word === 'oneOf' ? 'a list of at least one choice' : 'a list of two ends, such as [0.3, 0.8]';
  throw new InputError(`${where}.${word} is ${quote(items)}; use ${advice}`);
}

/** The draws of one key. */
export class Stream {
  private picks = 0;

  constructor(
    private readonly seed: Seed,
    private readonly key: string,
  ) {}

  /** From 0 up to 1. */
  share(): number {
    return new Random(this.seed).fork(this.key).next();
  }

  /**
   * Numbered seeds are dealt their choices from a shuffled pack, so seeds 1 to N draw N different ones of N, as do the next N.
   * A choice that is itself a draw is dealt from another pack.
   */
  pick<T>(choices: readonly T[]): T {
    const { seed } = this;
    const place = typeof seed === 'number' ? (seed + choices.length - 1) % choices.length : 0;
    const random = new Random(typeof seed === 'number' ? seed - place : seed).fork(this.key).fork(this.picks++);
    const pack = choices.map((choice) => ({ choice, rank: random.next() }));
    return pack.sort((a, b) => a.rank - b.rank)[place].choice;
  }
}

const isWhole = (shape: Shape): boolean => formsOf(shape).some(({ type }) => type === 'integer');

function colorBetween(from: string, to: string, share: number): string {
  const ends = bytesOf(to);
  return hexOf(bytesOf(from).map((byte, channel) => Math.round(byte + (ends[channel] - byte) * share) / 255));
}

function numberBetween(low: number, high: number, share: number): number {
  const step = Number(((high - low) / STEPS).toExponential().replace(/^[\d.]+/, '1'));
  const rounded = Number((Math.round((low + (high - low) * share) / step) * step).toPrecision(12));
  return low < high ? Math.min(high, Math.max(low, rounded)) : low;
}

/** The stream of the key at a path. Within a layer that has a seed of its own, it is that seed's. */
export const streamsOf =
  (seed: Seed, layers: Values = {}) =>
  (path: KeyPath): Stream => {
    const own = path.length > 1 && path[1] !== 'seed' ? valueAt(layers, [path[0], 'seed']) : undefined;
    return new Stream(LAYER_SEED.safeParse(own).data ?? seed, ['draws', ...path].join('/'));
  };

/** The value with every draw in it made. The draws must have passed `checkDraws`. */
export function draw(
  value: unknown,
  root: () => Shape,
  streams: (path: KeyPath) => Stream,
  path: KeyPath = [],
  started?: Stream,
): unknown {
  if (!hasDraws(value)) return value;
  const within = (inner: unknown, key: string | number): unknown => draw(inner, root, streams, [...path, key]);
  if (Array.isArray(value)) return value.map(within);
  const values = value as Values;
  if (path.length === 0 || !isDraw(values)) {
    return Object.fromEntries(Object.entries(values).map(([key, inner]) => [key, within(inner, key)]));
  }
  const stream = started ?? streams(path);
  if (Array.isArray(values.oneOf)) return draw(stream.pick(values.oneOf), root, streams, path, stream);
  const [low, high] = values.between as [number, number] | [string, string];
  const share = stream.share();
  if (typeof low === 'string') return colorBetween(low, String(high), share);
  return isWhole(shapeAt(root(), path) ?? {})
    ? low + Math.floor(share * (Number(high) - low + 1))
    : numberBetween(low, Number(high), share);
}

/** One value that a key may take, and where it was written. */
interface Outcome {
  path: KeyPath;
  written: KeyPath;
  value: unknown;
}

/** `value` alone at `path`. A list's other items are left out. */
const nested = ([key, ...rest]: KeyPath, value: unknown): unknown =>
  key === undefined ? value : Object.assign(typeof key === 'number' ? [] : {}, { [key]: nested(rest, value) });

/**
 * Throws an `InputError` for a draw that any seed could take out of range, so that no fault waits for a rare seed.
 * With `isChosen`, the whole source is one choice of a draw, and its plain values are checked too.
 */
export function checkDraws(source: PresetSource, schema: z.ZodObject, root: () => Shape, isChosen = false): void {
  function check({ path, written, value }: Outcome): void {
    const values = nested(path, value);
    const [key] = path;
    const issues = Object.hasOwn(schema.shape, key)
      ? schema.shape[key].safeParse(valueAt(values, [key])).error?.issues
      : [{ code: 'unrecognized_keys', keys: [key], path: [] }];
    for (const issue of (issues ?? []) as z.core.$ZodIssue[]) {
      const at = (Object.hasOwn(schema.shape, key) ? [key, ...issue.path] : []) as KeyPath;
      // What is missing here, and what depends on other keys, can only be judged in the whole preset.
      const isOwn = issue.code === 'unrecognized_keys' || (issue.code !== 'custom' && at.length >= path.length);
      if (!isOwn || valueAt(values, at) === undefined) continue;
      const locate = (): string => source.locate(written);
      const word = written.findLast((part) => part === 'between' || part === 'oneOf');
      const verb = word ? `is drawn by ${word} and may be` : 'is';
      throw new InputError(
        explainIssue(root(), { ...issue, path: [...at] }, values, [{ values: values as Values, locate }], verb),
      );
    }
  }

  function checkBetween([low, high]: unknown[], path: KeyPath, written: KeyPath): void {
    const shape = shapeAt(root(), path);
    const where = `${source.locate([...written, 'between'])}: ${path.join('.')}`;
    if (shape && !formsOf(shape).some(hasOrder)) {
      throw new InputError(`${where} is ${describeShape(shape)}, and between takes numbers or colours; use oneOf`);
    }
    for (const [end, value] of [low, high].entries()) check({ path, written: [...written, 'between', end], value });
    const areColors = formsOf(shape ?? {}).some(isColor) && typeof low === 'string' && typeof high === 'string';
    if (areColors) return;
    const found = `${where}.between is ${quote([low, high])}`;
    if (typeof low !== 'number' || typeof high !== 'number') throw new InputError(`${found}; use two numbers`);
    if (low > high) throw new InputError(`${found}; put the lower end first, as ${quote([high, low])}`);
  }

  function visit({ path, written, value }: Outcome, isDrawn: boolean): void {
    if (isDraw(value)) {
      const items = itemsOf(value, path.join('.'), written, source);
      if (!('oneOf' in value)) checkBetween(items, path, written);
      else
        for (const [index, item] of items.entries())
          visit({ path, written: [...written, 'oneOf', index], value: item }, true);
    } else if (hasDraws(value) || (isDrawn && isValues(value) && Object.keys(value).length > 0)) {
      for (const [name, inner] of Object.entries(value as Values)) {
        const key = Array.isArray(value) ? Number(name) : name;
        visit({ path: [...path, key], written: [...written, key], value: inner }, isDrawn);
      }
    } else if (isDrawn) check({ path, written, value });
  }

  for (const [key, value] of Object.entries(source.values)) {
    if (!FILE_KEYS.includes(key)) visit({ path: [key], written: [key], value }, isChosen);
  }
}
