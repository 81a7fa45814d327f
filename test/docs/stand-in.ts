/**
 * The one rule that makes the manual cheap to run.
 *
 * Every bake, preview, render and export is planned exactly as written: its flags, presets, causes, job files and images all
 * pass the checks that come before the work. Each kind of work is then done once, at the smallest size, on one tiny
 * world, which is copied to wherever a bake would land.
 */
import { cpSync, existsSync } from 'node:fs';
import { checkBatch } from '../../src/bake/batch/check-batch.js';
import { listWorlds } from '../../src/bake/batch/list-worlds.js';
import { batchSchema } from '../../src/bake/batch/options.js';
import { planBake } from '../../src/bake/options.js';
import { planExport } from '../../src/export/options.js';
import { parseOptions } from '../../src/recipe/check-option.js';
import { planPreview } from '../../src/render/options.js';
import { planRender } from '../../src/render/picture/options.js';

const TINY = { preset: 'pelagia', seed: 42, size: 16, set: ['worldCells=96'], threads: 1 };
const SMALLEST_EXPORT = { equirect: 64, patch: 33, atlas: 256, geojson: undefined };
const TINY_FOLDER = 'out/pelagia-42';

const reports = new Map();
/** The same work on the same world is done once. */
const once = (work, run) => reports.get(work) ?? reports.set(work, run()).get(work);

export const cheapBake = (bake) => async (options) => {
  const { folder } = await planBake(options);
  const report = await once('bake', () => bake({ ...TINY, onProgress: options.onProgress }));
  if (!existsSync(folder)) cpSync(report.folder, folder, { recursive: true });
  return { ...report, folder };
};

export const cheapBakeMany = (bakeMany) => async (options) => {
  await checkBatch(await listWorlds(parseOptions(batchSchema, options)), () => 1, options);
  return bakeMany({ ...TINY, onWorld: options.onWorld });
};

export const cheapPreview = (preview) => async (options) => {
  const { file } = await planPreview(options);
  return { ...(await once('preview', () => preview({ world: TINY_FOLDER, panelSize: 64 }))), file };
};

export const cheapRender = (render) => async (options) => {
  const { file } = await planRender(options);
  return { ...(await once('render', () => render({ world: TINY_FOLDER, out: 'tiny.png', size: 16 }))), file };
};

export const cheapExport = (exportWorld) => async (options) => {
  const { format } = await planExport(options);
  return once(format, () =>
    exportWorld({ ...options, size: format in SMALLEST_EXPORT ? SMALLEST_EXPORT[format] : 16, threads: 1 }),
  );
};
