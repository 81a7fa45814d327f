/** From the options of a batch to its worlds, each checked and with a folder of its own. */
import { dirname, resolve } from 'node:path';
import { parseOptions } from '../../recipe/check-option.js';
import { InputError } from '../../recipe/input-error.js';
import type { Seed } from '../../recipe/seed.js';
import { BAKE_DEFAULTS, MAX_WORLDS } from '../defaults.js';
import { checkBakes, worldFolder } from '../options.js';
import type { BakeRequest } from '../request.js';
import { BatchJob } from './job.js';
import { type JobList, listJobs, readJobFile } from './job-file.js';
import { type BakeManyOptions, type CheckedBatch, type CheckedJob, jobSchema } from './options.js';

export interface BatchWorld {
  request: BakeRequest;
  /** The same for worlds with the same options and layers, so that checking one of them checks all. */
  kind: string;
  job: BatchJob;
}

async function readJobs(jobs: BakeManyOptions['jobs']): Promise<JobList> {
  if (jobs === undefined) return { jobs: [{ values: {} }] };
  if (typeof jobs === 'string') return readJobFile(jobs);
  return { jobs: listJobs(jobs, ([index]) => (index === undefined ? 'bakeMany' : `jobs[${index}]`)) };
}

const describe = ({ request, job }: BatchWorld): string =>
  `${request.preset.name} ${request.seed}${job.place ? ` (${job.place})` : ''}`;

/** Names that differ only in case or in how accents are encoded are one folder on macOS and Windows. */
const identityOf = (folder: string): string => resolve(folder).normalize('NFC').toLowerCase();

function checkFolders(worlds: BatchWorld[]): void {
  const byFolder = new Map<string, BatchWorld>();
  for (const world of worlds) {
    const { folder } = world.request;
    const twin = byFolder.get(identityOf(folder));
    if (twin) {
      const same = twin.request.folder === folder ? '' : `, which some systems take for ${twin.request.folder}`;
      const fix = world.job.values.name === undefined ? 'give one another name or out' : 'a name suits one world only';
      throw new InputError(`${describe(twin)} and ${describe(world)} would both land in ${folder}${same}; ${fix}`);
    }
    byFolder.set(identityOf(folder), world);
  }
  for (const [folder, world] of byFolder) {
    for (let parent = dirname(folder); parent !== dirname(parent); parent = dirname(parent)) {
      const host = byFolder.get(parent);
      if (host)
        throw new InputError(
          `${describe(world)} would land inside ${host.request.folder}, which is ${describe(host)}; give it another out`,
        );
    }
  }
}

/**
 * The worlds of the batch's shard, in the order of jobs, then presets, then seeds. Throws an `InputError` for the first
 * thing that is wrong in any shard.
 */
export async function listWorlds({ jobs, shard = () => true, ...others }: CheckedBatch): Promise<BatchWorld[]> {
  const overrides = Object.fromEntries(Object.entries(others).filter(([name]) => name in jobSchema.shape));
  const { common = { values: {} }, jobs: sources } = await readJobs(jobs);
  const checked = new Map<BatchJob, CheckedJob>();
  let count = 0;
  for (const source of sources) {
    const job = new BatchJob(source, [common, source, { values: overrides }]);
    const options = await job.check(() => parseOptions(jobSchema, job.values));
    count += (options.preset?.length ?? 1) * (options.seed?.length ?? 1);
    if (count > MAX_WORLDS) {
      const where = job.place ? `${job.place}: ` : '';
      throw new InputError(
        `${where}that makes ${count} worlds, and a run takes at most ${MAX_WORLDS}; split it into several`,
      );
    }
    checked.set(job, options);
  }

  // Resolving a preset takes milliseconds, and a script may have written a job for each of thousands of seeds.
  const templates = new Map<string, (seed: Seed) => BakeRequest>();
  const worlds: BatchWorld[] = [];
  for (const [job, options] of checked) {
    const {
      preset: presets = [BAKE_DEFAULTS.preset],
      seed: seeds = [BAKE_DEFAULTS.seed],
      name,
      out,
      ...shared
    } = options;
    await job.check(async () => {
      for (const preset of presets) {
        const key = JSON.stringify({ ...shared, preset });
        const template = templates.get(key) ?? (await checkBakes({ ...shared, preset, plugins: others.plugins }));
        templates.set(key, template);
        for (const seed of seeds) {
          const request = template(seed);
          const layers = Object.values(request.preset).map((value) => Number(value !== null));
          worlds.push({
            request: { ...request, folder: worldFolder({ name, out }, request.preset, seed) },
            kind: layers.join('') + key,
            job,
          });
        }
      }
    });
  }
  checkFolders(worlds);
  return worlds.filter((_, index) => shard(index));
}
