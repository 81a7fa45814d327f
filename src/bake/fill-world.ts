/** The work of a bake: simulate the world, run the stages on its field, write the manifest. */

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { loadPlugins } from '../files/plugins.js';
import { MANIFEST_FILE } from '../format/manifest.js';
import { phoneWarnings } from '../format/weight.js';
import { makeField } from '../modules/make-field.js';
import { channelsOf, type Field } from '../recipe/field.js';
import { type BakeTasks, Job } from './job.js';
import type { BakeOptions, BakePlan, Observers } from './options.js';
import type { Workers } from './pool.js';
import { Progress, secondsSince } from './progress.js';
import { type Stage, stagesOf } from './stages.js';
import { writeManifest } from './write-manifest.js';

/** In the units of `Stage.cost`. */
const worldCost = ({ preset }: BakePlan): number => (preset.continents || preset.ocean || preset.climate ? 2.5 : 0.1);

export interface StageReport {
  name: string;
  /** From its start to its end. On several threads, the stages after `world` overlap. */
  seconds: number;
  /** CPU time of the whole process meanwhile. Given only for a stage that ran alone. */
  cpuSeconds?: number;
  /** Seconds spent on each part of the stage, summed over threads. */
  parts?: Record<string, number>;
}

export interface FilledWorld {
  bytes: number;
  stages: StageReport[];
  warnings: string[];
}

/** Writes a whole world into an empty folder. However it ends, it leaves no task with the workers. */
export async function fillWorld(
  plan: BakePlan,
  folder: string,
  workers: Workers<BakeTasks>,
  { signal, onProgress }: Observers,
): Promise<FilledWorld> {
  const job = new Job(plan, folder, workers, signal);
  try {
    const stages = await runStages(job, onProgress);
    job.signal.throwIfAborted();
    const bytes = writeManifest(job);
    const manifest = JSON.parse(await readFile(join(folder, MANIFEST_FILE), 'utf8'));
    return { stages, bytes, warnings: phoneWarnings(manifest) };
  } finally {
    await job.end();
  }
}

/** Makes the field that the job's stages sample. */
export async function simulate(job: Job, onProgress?: (share: number) => void): Promise<Field> {
  const { plan, signal, run } = job;
  const field = await makeField(plan.preset, plan.seed, {
    detail: job.isDraft ? 'coarse' : 'full',
    plugins: await loadPlugins(plan.plugins),
    imported: plan.imported,
    size: plan.size,
    signal,
    onProgress,
    run,
  });
  job.channels = Object.fromEntries(channelsOf(field).map(({ name, entry }) => [name, entry]));
  return field;
}

async function runStages(job: Job, onProgress: BakeOptions['onProgress']): Promise<StageReport[]> {
  const { plan, signal, threads } = job;
  const stages = stagesOf(plan);
  // The world is simulated on this thread alone; the rest is shared out.
  const costs = [
    { name: 'world', cost: worldCost(plan) },
    ...stages.map(({ name, cost }) => ({ name, cost: cost(plan) / threads })),
  ];
  const progress = new Progress(costs, (state) => signal.aborted || onProgress?.(state));

  async function timed<T>(name: string, alone: boolean, work: () => Promise<T>): Promise<[T, StageReport]> {
    progress.reach(name, 0);
    signal.throwIfAborted();
    const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
    const result = await work();
    const { user, system } = process.cpuUsage(cpuBefore);
    const seconds = secondsSince(start);
    progress.reach(name, 1);
    return [result, { name, seconds, ...(alone && { cpuSeconds: (user + system) / 1e6 }) }];
  }

  const [field, worldReport] = await timed('world', true, () =>
    simulate(job, (share) => progress.reach('world', share)),
  );

  async function run({ name, run }: Stage): Promise<StageReport> {
    const advance = (share: number): void => progress.advance(name, share);
    const [parts, report] = await timed(name, threads === 1, async () => run(job, field, advance));
    return parts ? { ...report, parts } : report;
  }

  if (threads > 1) {
    // Each stage begins by compiling on this thread, which must feed the pool in between.
    let turn = Promise.resolve();
    const start = (stage: Stage): Promise<StageReport> => {
      turn = turn.then(() => breathe());
      return turn.then(() => run(stage));
    };
    const early = stages.map((stage) => (stage.startsFirst ? start(stage) : undefined));
    return [worldReport, ...(await Promise.all(stages.map((stage, index) => early[index] ?? start(stage))))];
  }
  // One at a time, or this thread would compile for one stage while the worker ran another: two cores.
  const reports = [worldReport];
  for (const stage of stages) reports.push(await run(stage));
  return reports;
}
