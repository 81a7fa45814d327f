/** Checks on the arguments of queries and edits. Browsers run them, so they do without zod. */
import type { Sampler } from './sampler.js';

export const shown = (value: unknown): string => (typeof value === 'number' ? `${value}` : JSON.stringify(value));

export function checkNumber(name: string, value: unknown, least = -Infinity, most = Infinity): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  const bounds = most < Infinity ? ` from ${least} to ${most}` : least > -Infinity ? ` of ${least} or more` : '';
  throw new RangeError(`planetgen: ${name} is ${shown(value)}; use a number${bounds}`);
}

/** A misspelt key would be ignored, and the answer would seem to respect it. */
export function checkKeys(name: string, given: unknown, known: readonly string[]): void {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new RangeError(`planetgen: ${name} is ${shown(given)}; use an object with any of ${known.join(', ')}`);
  }
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray !== undefined) throw new RangeError(`planetgen: ${name} has no ${shown(stray)}; use ${known.join(', ')}`);
}

export function checkNames(name: string, given: unknown, known: readonly string[], offered = known): void {
  const stray = Array.isArray(given) ? given.find((item) => !known.includes(item)) : given;
  if (Array.isArray(given) && stray === undefined) return;
  throw new RangeError(`planetgen: ${name} cannot be ${shown(stray)}; use a list of any of ${offered.join(', ')}`);
}

export function checkSampler(caller: string, sampler: Sampler): void {
  if (!sampler?.field)
    throw new TypeError(`planetgen: ${caller} needs a sampler; pass the awaited result of loadSampler`);
}
