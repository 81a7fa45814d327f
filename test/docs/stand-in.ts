/**
 * The one rule that makes the manual cheap to run.
 *
 * Every bake, preview and export is planned exactly as written: its flags, presets, causes, job files and images all
 * pass the checks that come before the work. The work is then done at the smallest size, on one tiny world that is baked
 * once and copied to wherever a bake would land.
 */
import { cpSync, existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { checkBatch } from '../../src/bake/batch/check-batch.js';
import { listWorlds } from '../../src/bake/batch/list-worlds.js';
import { parseShard } from '../../src/bake/batch/shard.js';
import { planBake } from '../../src/bake/options.js';
import { planPreview } from '../../src/bake/preview/options.js';
import { planExport } from '../../src/export/options.js';

const TINY = { preset: 'pelagia', seed: 42, size: 16, set: ['worldCells=96'], threads: 1 };
const SMALLEST_EXPORT = { equirect: 64, patch: 33 };
const TINY_FOLDER = 'out/pelagia-42';

/** Options that bake the tiny world in a folder, or find it there and skip it. */
function tinyIn(folder) {
  if (existsSync(TINY_FOLDER) && !existsSync(folder)) cpSync(TINY_FOLDER, folder, { recursive: true });
  return { ...TINY, out: dirname(folder), name: basename(folder) };
}

export const cheapBake = (bake) => async (options) =>
  bake({ ...tinyIn((await planBake(options)).folder), onProgress: options.onProgress });

export const cheapBakeMany = (bakeMany) => async (options) => {
  const { jobs, shard, threads, force, signal, onProgress, onWarning, onWorld, ...overrides } = options;
  const isOurs = parseShard(shard);
  const worlds = (await listWorlds(jobs, overrides)).filter((_, index) => isOurs(index));
  await checkBatch(worlds, () => 1, options);
  return bakeMany({ ...tinyIn(TINY_FOLDER), onWorld });
};

export const cheapPreview = (preview) => async (options) => {
  const { file } = await planPreview(options);
  return preview({ world: TINY_FOLDER, at: options.at ?? [0, 0], panelSize: 64, out: resolve(file) });
};

export const cheapExport = (exportWorld) => async (options) => {
  const { format } = await planExport(options);
  return exportWorld({ ...options, size: SMALLEST_EXPORT[format] ?? 16, threads: 1 });
};
