/** Checks that the options of any command may need. Each throws an `InputError`. */
import { InputError } from './input-error.js';
import { nearest } from './nearest.js';
import { quote } from './quote.js';

export const checkOptionNames = (options: object, names: readonly string[]): void => {
  const unknown = Object.keys(options).find((key) => !names.includes(key));
  if (unknown === undefined) return;
  const meant = nearest(unknown, names);
  throw new InputError(
    `unknown option ${unknown}; ${meant ? `did you mean ${meant}?` : `the options are ${names.join(', ')}`}`,
  );
};

export const checkSwitch = (option: string, value: unknown = false): boolean => {
  if (typeof value === 'boolean') return value;
  throw new InputError(`${option} is ${quote(value)}; use true or false`);
};

export const checkList = (option: string, list: readonly string[] = []): readonly string[] => {
  if (Array.isArray(list) && list.every((item) => typeof item === 'string')) return list;
  throw new InputError(`${option} is ${quote(list)}; use an array of strings`);
};

/** `widthKm` is typed as `--width-km`. */
export const flagOf = (option: string): string => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
