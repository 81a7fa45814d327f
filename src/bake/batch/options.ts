import { z } from 'zod';
import { splitPresets } from '../../files/presets/find.js';
import { advise, listenerOption, option } from '../../recipe/check-option.js';
import { quote } from '../../recipe/input-error.js';
import { parseSeedList, type Seed } from '../../recipe/seed.js';
import type { BakeReport } from '../bake.js';
import { MAX_WORLDS } from '../defaults.js';
import { type BakeOptions, bakeSchema } from '../options.js';

/** The options of a bake that belong to a whole run. Any other may differ from job to job. */
export const RUN_OPTIONS = {
  plugins: true,
  threads: true,
  force: true,
  signal: true,
  onProgress: true,
  onWarning: true,
} as const;
type RunOption = keyof typeof RUN_OPTIONS;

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

const listOf = <Item extends z.ZodType>(item: Item) => z.preprocess((value) => [value].flat(), z.array(item));

/** JSON has rounded a longer number by the time that it is read. */
const exactNumber = z.number().min(-Number.MAX_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER);

/** Worlds are dealt like cards, so a shard gets its share of every preset, and adding worlds at the end moves none. */
const shardOption = option(
  z.coerce
    .string()
    .regex(/^\s*\d{1,9}\s*\/\s*\d{1,9}\s*$/)
    .transform((text) => text.split('/').map(Number))
    .refine(([part, parts]) => part >= 1 && part <= parts)
    .transform(
      ([part, parts]) =>
        (index: number) =>
          index % parts === part - 1,
    ),
  advise('shard', 'use PART/PARTS with PART from 1 to PARTS, such as 3/20'),
);

export const presetListOption = option(
  z.preprocess((value) => splitPresets(value), z.array(z.custom<string | object>()).min(1)),
  () => 'preset is an empty list; give at least one, such as pelagia',
);

const jobShape = {
  preset: presetListOption,
  seed: option(
    listOf(z.union([z.string(), exactNumber])).transform((seeds) => parseSeedList(seeds, MAX_WORLDS, 'a run')),
    (_, { input: seed }) => {
      const advice = typeof seed === 'number' ? 'put a number this long in quotes, or it loses digits' : undefined;
      return `seed is ${quote(seed)}; ${advice ?? 'use a whole number, a word or a range, such as "1..10"'}`;
    },
  ),
  set: option(listOf(z.string()), advise('set', 'use an array of strings')),
};

export const jobSchema = bakeSchema.omit(RUN_OPTIONS).extend(jobShape);

export const batchSchema = bakeSchema.extend({
  ...jobShape,
  // Each job is checked once the options around it have been added.
  jobs: z.custom<BakeManyOptions['jobs']>().optional(),
  shard: shardOption,
  onWorld: listenerOption<BakeManyOptions['onWorld']>('onWorld'),
});

export type CheckedJob = z.output<typeof jobSchema>;
export type CheckedBatch = z.output<typeof batchSchema>;
