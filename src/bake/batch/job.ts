/** One job of a batch: its options from every source, and the place to blame when one of them is wrong. */

import { explainUnknownOption } from '../../recipe/check-option.js';
import { InputError } from '../../recipe/input-error.js';
import { checkNesting, type Values } from '../../recipe/source.js';
import type { JobSource } from './job-file.js';
import { jobSchema, RUN_OPTIONS } from './options.js';

const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

/** A message about an option names it, or its flag, in its first words. */
function optionIn(message: string, options: string[]): string | undefined {
  const words = message.split(' ', 3).map((word) => word.replace(/\W/g, '').toLowerCase());
  return words.map((word) => options.find((option) => option.toLowerCase() === word)).find(Boolean);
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
        if (/^plugins?$/.test(option)) {
          const names = [value].flat().map((name) => JSON.stringify(name));
          throw new InputError(
            `${where}a job never loads code; remove ${option}, and if you trust ${names.join(' and ')}, give it with --plugin`,
          );
        }
        if (Object.hasOwn(RUN_OPTIONS, option)) {
          throw new InputError(`${where}${option} holds for a whole run, and not for a job; give it beside the jobs`);
        }
        if (!Object.hasOwn(jobSchema.shape, option))
          throw new InputError(where + explainUnknownOption(option, jobSchema));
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
