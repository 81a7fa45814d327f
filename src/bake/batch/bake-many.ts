/** A batch from end to end: check every job, skip what is done, bake the rest on one pool. */
import { dirname } from 'node:path';
import { recoverSwaps } from '../../files/swap/workspace.js';
import { parseOptions } from '../../recipe/check-option.js';
import type { BakeReport } from '../bake.js';
import { BAKE_DEFAULTS } from '../defaults.js';
import { finishedWorld } from '../finished-world.js';
import { Progress, secondsSince } from '../progress.js';
import { type BakeRequest, bakeKey, hashInput } from '../request.js';
import { checkBatch } from './check-batch.js';
import { divide } from './divide.js';
import { type BatchWorld, listWorlds } from './list-worlds.js';
import { type BakeManyOptions, batchSchema, type WorldReport } from './options.js';

export interface BakeManyReport {
  baked: number;
  skipped: number;
  failed: number;
  /** Of the worlds baked and skipped. */
  bytes: number;
  seconds: number;
  /** In the order of the jobs. With a shard, only its own. */
  worlds: WorldReport[];
}

/** The one stage that a batch's progress names. */
const STAGE = 'worlds';

/** The reports of the worlds that are there already, intact. */
async function findFinished(worlds: BatchWorld[], signal?: AbortSignal): Promise<Map<BakeRequest, BakeReport>> {
  const hashByFile = new Map<string, string>();
  const hashOnce = async (file: string): Promise<string> => {
    const hash = hashByFile.get(file) ?? (await hashInput(file));
    hashByFile.set(file, hash);
    return hash;
  };
  const finished = new Map<BakeRequest, BakeReport>();
  for (const { request } of worlds) {
    signal?.throwIfAborted();
    const [start, { folder }] = [performance.now(), request];
    const world = await finishedWorld(folder, await bakeKey(request, hashOnce));
    if (!world) continue;
    finished.set(request, { folder, ...world, seconds: secondsSince(start), stages: [], skipped: true, warnings: [] });
  }
  return finished;
}

/**
 * Bakes many worlds on one pool of threads, each to the bytes that `bake` would give it. A bad job rejects with an
 * `InputError` before any work, and an abort with the signal's reason. A world that fails stops no other, and does not
 * reject: see `failed` in the report.
 *
 * @example
 * const { failed, worlds } = await bakeMany({ preset: ['moon', 'astra'], seed: '1..100', size: 256 });
 */
export async function bakeMany(options: BakeManyOptions = {}): Promise<BakeManyReport> {
  const start = performance.now();
  const checked = parseOptions(batchSchema, options);
  const { threads = BAKE_DEFAULTS.threads, force, signal, onProgress, onWorld } = checked;
  const worlds = await listWorlds(checked);
  for (const out of new Set(worlds.map(({ request }) => dirname(request.folder)))) await recoverSwaps(out);
  const finished = await findFinished(force ? [] : worlds, signal);
  const pending = worlds.filter(({ request }) => !finished.has(request));
  const division = divide(
    pending.map(({ request }) => request),
    threads,
  );
  await checkBatch(pending, (request) => (division.shared.includes(request) ? threads : 1), checked);
  signal?.throwIfAborted();

  const reports = new Map<BakeRequest, WorldReport>();
  const record = (request: BakeRequest, { stages, ...report }: BakeReport, error?: string): void => {
    // The process's CPU time says nothing of one world among several.
    const timed = stages.map(({ cpuSeconds: _, ...stage }) => stage);
    const world = { preset: request.preset.name, seed: request.seed, ...report, stages: timed };
    const full = error === undefined ? world : { ...world, error };
    reports.set(request, full);
    onWorld?.(full);
  };
  for (const [request, report] of finished) record(request, report);

  if (pending.length > 0) {
    const { bakeAll } = await import('./schedule.js');
    const progress = new Progress([{ name: STAGE, cost: 1 }], onProgress);
    const shares = new Map<BakeRequest, number>();
    const reach = (request: BakeRequest, share: number): void => {
      shares.set(request, share);
      progress.reach(STAGE, [...shares.values()].reduce((sum, part) => sum + part) / pending.length);
    };
    progress.reach(STAGE, 0);
    const outcomes = {
      onProgress: reach,
      onBaked: (request: BakeRequest, report: BakeReport): void => {
        record(request, report);
        reach(request, 1);
      },
      onFailed: (request: BakeRequest, error: unknown): void => {
        const nothing = { folder: request.folder, bytes: 0, seconds: 0, stages: [], skipped: false, warnings: [] };
        record(request, nothing, error instanceof Error ? error.message : String(error));
        reach(request, 1);
      },
    };
    await bakeAll(division, threads, outcomes, signal);
  }

  const ordered = worlds.flatMap(({ request }) => reports.get(request) ?? []);
  const failed = ordered.filter(({ error }) => error !== undefined).length;
  return {
    baked: pending.length - failed,
    skipped: finished.size,
    failed,
    bytes: ordered.reduce((sum, { bytes }) => sum + bytes, 0),
    seconds: secondsSince(start),
    worlds: ordered,
  };
}
