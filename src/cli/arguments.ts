/** Parsers for the values of flags. */
import { NUMBER } from '../recipe/source.js';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Text that is not a number is kept, for the message that refuses it. */
export const numeric = (text: string): number | string => (NUMBER.test(text) ? Number(text) : text);

export const numbers = (list: string): (number | string)[] => list.split(',').map((item) => numeric(item.trim()));

/** Names with commas or spaces between them, from one use of a flag or several. */
export const collectNames = (list: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...(list.match(/[^,\s]+/g) ?? []),
];
