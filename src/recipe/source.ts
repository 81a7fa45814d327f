import { InputError, quote } from './input-error.js';

export type Values = Record<string, unknown>;
export type KeyPath = readonly (string | number)[];

/** One contribution to a preset: a file, an object or a `--set`. Later ones override earlier ones. */
export interface PresetSource {
  values: Values;
  /** Where a value was written, to open a message: `dune.json:4`. */
  locate: (path: KeyPath) => string;
  /** Where its paths count from, if it is a file. */
  folder?: string;
}

/** A number as people type one. */
export const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export const isValues = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** An object that stands for a value which the seed draws. */
export const isDraw = (value: unknown): value is Values => isValues(value) && ('between' in value || 'oneOf' in value);

export const valueAt = (root: unknown, path: KeyPath): unknown =>
  path.reduce<unknown>(
    (value, key) =>
      typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? (value as Values)[key] : undefined,
    root,
  );

/** Objects merge key by key. Anything else, including a list and `null`, replaces what was there. */
export const merge = (base: unknown, change: unknown): unknown => {
  if (!isValues(change)) return change;
  // With no prototype, a key called __proto__ is only an unknown key.
  const merged: Values = Object.assign(Object.create(null), isValues(base) ? base : {});
  for (const [key, value] of Object.entries(change)) {
    if (value !== undefined) merged[key] = merge(merged[key], value);
  }
  return merged;
};

/** Lists and objects within each other. A preset needs five, and what reads them recurses. */
export const MAX_NESTING = 32;

export const nestingError = (where: string): InputError =>
  new InputError(`${where}: lists and objects are nested more than ${MAX_NESTING} deep; remove the extra brackets`);

/** It also stops at an object that holds itself. */
export function checkNesting(value: unknown, where: string, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth === MAX_NESTING) throw nestingError(where);
  for (const inner of Object.values(value)) checkNesting(inner, where, depth + 1);
}

/** The newest format of preset file that this version reads. A file that names none has format 1. */
export const PRESET_FORMAT = 1;

/** Comes before any other check, since a newer format's keys would pass for mistakes. */
export function checkFileFormat({ values: { format = 1 }, locate }: PresetSource): void {
  if (format === PRESET_FORMAT) return;
  const isNewer = Number.isInteger(format) && Number(format) > PRESET_FORMAT;
  const advice = isNewer
    ? `this planetgen reads presets of format ${PRESET_FORMAT}, so upgrade planetgen`
    : `use ${PRESET_FORMAT}, or leave it out`;
  throw new InputError(`${locate(['format'])}: format is ${quote(format)}; ${advice}`);
}
