/** Real bakes at the least cost: on threads that stay warm, and once a run where several files read one world. */
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inject } from 'vitest';
import { type BakeReport, bakeOnPool } from '../src/bake/bake.js';
import { type BakeOptions, type BakePlan, planBake } from '../src/bake/options.js';
import { Pool } from '../src/bake/pool.js';
import { loadPreset } from '../src/files/presets/load.js';
import { causeNames } from '../src/modules/build-field.js';

const pools: Pool[] = [];

/** For a world whose preview no test looks at. At its own size of 512 it takes a quarter of a small bake. */
export const SMALL_PREVIEW = { previewSize: 96 };

/** Bakes on threads that stay warm. */
export function bakePlan(plan: BakePlan, { previewSize }: { previewSize?: number } = {}): Promise<BakeReport> {
  pools[plan.threads] ??= new Pool('bake/tasks', plan.threads);
  const { threads, run } = pools[plan.threads];
  const resized = (name, args) => (previewSize && name === 'renderThumbnail' ? { ...args, size: previewSize } : args);
  return bakeOnPool(plan, { threads, run: (name, args, options) => run(name, resized(name, args), options) });
}

/** As `bake`, on one thread unless told otherwise. `without` may also name the `preview`, which is slow to draw. */
export async function quickBake(
  { without = [], threads = 1, ...options }: BakeOptions,
  drawing = {},
): Promise<BakeReport> {
  const plan = await planBake({ ...options, threads, without: without.filter((part) => part !== 'preview') });
  if (without.includes('preview')) plan.without = new Set([...plan.without, 'preview']);
  return bakePlan(plan, drawing);
}

/** A world to read and never to change, with a small preview. The first to ask bakes it, and the others wait. */
export function sharedWorld(options: BakeOptions): Promise<BakeReport> {
  const key = createHash('sha256').update(JSON.stringify(options, Object.keys(options).sort()));
  return bakedOnce(key.update(JSON.stringify(options.preset ?? '')).digest('hex'), async () => options);
}

async function bakedOnce(key: string, optionsOf: () => Promise<BakeOptions>): Promise<BakeReport> {
  const out = join(inject('sharedFolder'), key);
  const outcome = join(out, 'outcome.json');
  // Of several processes, only the one that makes the folder gets its path back.
  if (mkdirSync(out, { recursive: true })) {
    const report = await optionsOf()
      .then((options) => quickBake({ ...options, out }, SMALL_PREVIEW))
      .catch((error) => ({ failure: error.stack }));
    writeFileSync(`${outcome}.part`, JSON.stringify(report));
    renameSync(`${outcome}.part`, outcome);
  }
  while (!existsSync(outcome)) await sleep(100);
  const report = JSON.parse(readFileSync(outcome, 'utf8'));
  if (report.failure) throw new Error(report.failure);
  return report;
}

const causes: Record<string, string[]> = {};

/** Listing them builds the whole field, so it is done once. */
export async function everyCause(preset: string): Promise<string[]> {
  causes[preset] ??= causeNames(await loadPreset(preset));
  return [...causes[preset]];
}

const plainOptions = (name: string): BakeOptions => ({
  preset: name,
  seed: 42,
  size: 256,
  set: ['pelagia', 'garden'].includes(name) ? [] : ['worldCells=96'],
});

/** Seed 42 with every part and every cause, at two tiles to a face. All but two are simulated on their coarsest grid. */
export async function presetOptions(name: string): Promise<BakeOptions> {
  return { ...plainOptions(name), with: await everyCause(name) };
}

export const presetWorld = (name: string) => bakedOnce(`preset-${name}`, () => presetOptions(name));

/** The albedo, height, liquid and clouds of that same world, at 128. */
export async function smallPresetWorld(name: string) {
  const without = ['meshes', 'field', 'preview', 'biomes', 'normal', 'roughness', 'wetness'];
  return sharedWorld({ ...plainOptions(name), size: 128, without });
}

/** Pelagia 42 with every standard part, simulated on the coarsest grid. */
export const roughPelagia = (size: number, more: BakeOptions = {}) =>
  sharedWorld({ size, set: ['worldCells=96'], without: [], ...more });

/** That world at 64, with a map of its temperature. The quick tests share it. */
export const smallPelagia = () => roughPelagia(64, { with: ['temperature'] });

/** The cheapest world that has ground and every standard part. */
export const tinyMoon = () => sharedWorld({ preset: 'moon', size: 16 });

/** A copy at `folder`, to serve or to change. */
export async function copyWorld(world: Promise<BakeReport>, folder: string): Promise<string> {
  cpSync((await world).folder, folder, { recursive: true });
  return folder;
}
