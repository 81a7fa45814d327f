/** One job of a batch: its options from every source, and the place to blame when one of them is wrong. */

import { checkOptionNames } from '../../recipe/check-option.js';
import { InputError } from '../../recipe/input-error.js';
import { quote } from '../../recipe/quote.js';
import type { Seed } from '../../recipe/seed.js';
import { parseSeedList } from '../../recipe/seed-list.js';
import { checkNesting, type Values } from '../../recipe/source.js';
import { BAKE_DEFAULTS } from '../defaults.js';
import type { JobSource } from './job-file.js';
import { MAX_WORLDS } from './limits.js';
import { JOB_OPTIONS, RUN_OPTIONS } from './options.js';
import { splitPresets } from './preset-list.js';

const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

/** A message about an option names it, or its flag, in its first words. */
function optionIn(message: string, options: string[]): string | undefined {
  const words = message.split(' ', 3).map((word) => word.replace(/\W/g, '').toLowerCase());
  return words.map((word) => options.find((option) => option.toLowerCase() === word)).find(Boolean);
}

function checkSeed(seed: unknown): Seed {
  if (typeof seed === 'string' || (typeof seed === 'number' && Math.abs(seed) <= Number.MAX_SAFE_INTEGER)) return seed;
  const advice = typeof seed === 'number' ? 'put a number this long in quotes, or it loses digits' : undefined;
  throw new InputError(`seed is ${quote(seed)}; ${advice ?? 'use a whole number, a word or a range, such as "1..10"'}`);
}

export class BatchJob {
  /** Later sources override earlier ones, but `set` gathers. */
  readonly values: Values = {};

  constructor(
    private readonly own: JobSource,
    private readonly sources: JobSource[],
  ) {
    for (const source of sources) {
      for (const [option, value] of Object.entries(source.values)) {
        const where = source.locate ? `${source.locate(option)}: ` : '';
        if (RUN_OPTIONS.some((name) => name === option)) {
          throw new InputError(`${where}${option} holds for a whole run, and not for a job; give it beside the jobs`);
        }
        try {
          checkOptionNames({ [option]: value }, JOB_OPTIONS);
        } catch (error) {
          throw new InputError(where + (error as Error).message);
        }
        if (!isGiven(value)) continue;
        checkNesting(value, where + option);
        const earlier = this.values[option];
        this.values[option] = option === 'set' && earlier ? [earlier, value].flat() : value;
      }
    }
  }

  get place(): string | undefined {
    return this.own.locate?.();
  }

  presets(): unknown[] {
    const presets = splitPresets(this.values.preset ?? BAKE_DEFAULTS.preset);
    if (presets.length === 0) throw new InputError('preset is an empty list; give at least one, such as pelagia');
    return presets;
  }

  seeds(): Seed[] {
    return parseSeedList([this.values.seed ?? BAKE_DEFAULTS.seed].flat().map(checkSeed), MAX_WORLDS, 'a run');
  }

  /** Runs a check, and opens its complaint with the place where the option at fault was written. */
  async check<T>(check: () => T | Promise<T>): Promise<T> {
    try {
      return await check();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const option = optionIn(error.message, Object.keys(this.values));
      const writers = option ? this.sources.filter(({ values }) => isGiven(values[option])) : [];
      const isShared = option === 'set' && writers.length > 1;
      const where = writers.length === 0 || isShared ? this.place : writers.at(-1)?.locate?.(option);
      throw where ? new InputError(`${where}: ${error.message}`) : error;
    }
  }
}
