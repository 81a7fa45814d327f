import type { Seed } from '../../recipe/seed.js';
import type { BakeReport } from '../bake.js';
import { type BakeOptions, OPTION_NAMES } from '../options.js';

/** The options of a bake that belong to a whole run. Any other may differ from job to job. */
export const RUN_OPTIONS = ['threads', 'force', 'signal', 'onProgress', 'onWarning'] as const;
type RunOption = (typeof RUN_OPTIONS)[number];

export const JOB_OPTIONS = OPTION_NAMES.filter((name) => !RUN_OPTIONS.includes(name as RunOption));

/** A world for each of its presets with each of its seeds. */
export interface BakeJob extends Omit<BakeOptions, 'preset' | 'seed' | RunOption> {
  /** A preset, a list of them, or text such as `moon,astra`. */
  preset?: string | object | readonly (string | object)[];
  /** A seed, a list of them, or text such as `1..100,moss`. */
  seed?: Seed | readonly Seed[];
}

export interface WorldReport extends BakeReport {
  /** Its name. */
  preset: string;
  seed: Seed;
  /** Why the world failed. Its folder is then as it was, and its `bytes` are 0. */
  error?: string;
}

/** Without `jobs`, these options are the one job. With it, they override those of every job, and `set` adds to them. */
export interface BakeManyOptions extends BakeJob, Pick<BakeOptions, RunOption> {
  /** The jobs, or a JSON file of them. */
  jobs?: string | readonly BakeJob[];
  /** `3/20` takes the third world and every twentieth after it. */
  shard?: string;
  /** Takes each world as it is baked, skipped or fails. */
  onWorld?: (world: WorldReport) => void;
}
