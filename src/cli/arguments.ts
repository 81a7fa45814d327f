/** Parsers for the values of flags. */
import { Option } from 'commander';
import { NUMBER } from '../recipe/source.js';

/** Where `view` listens unless it is told otherwise. */
export const DEFAULT_PORT = 4242;

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The flag of every command that reads a preset. It is given one at a time, and the option is a list. */
export const pluginOption = (): Option =>
  Object.assign(
    new Option('--plugin <file|package>', 'run a plug-in that adds landforms; repeatable').argParser(collect),
    { attributeName: () => 'plugins' },
  );

/** Text that is not a number is kept, for the message that refuses it. */
export const numeric = (text: string): number | string => (NUMBER.test(text) ? Number(text) : text);

export const numbers = (list: string): (number | string)[] => list.split(',').map((item) => numeric(item.trim()));

/** Names with commas or spaces between them, from one use of a flag or several. */
export const collectNames = (list: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...(list.match(/[^,\s]+/g) ?? []),
];
