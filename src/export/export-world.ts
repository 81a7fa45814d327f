import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { secondsSince } from '../bake/progress.js';
import { GENERATOR } from '../bake/request.js';
import { hashFile } from '../files/hash.js';
import { EXPORT } from '../files/swap/folder-kinds.js';
import { replaceFolder } from '../files/swap/replace-folder.js';
import type { ExportFormat } from './defaults.js';
import { globeExporter } from './globe/globe.js';
import { crossExporter, equirectExporter, stripExporter } from './images.js';
import { type Exporter, ExportJob } from './job.js';
import { ktx2Exporter } from './ktx2.js';
import { type ExportOptions, type ExportPlan, planExport } from './options.js';
import type { ExportRecord } from './record.js';

/** What `export.json` holds, with where it is and what it took. */
export interface ExportReport extends ExportRecord {
  folder: string;
  bytes: number;
  seconds: number;
}

const EXPORTERS: Record<ExportFormat, (plan: ExportPlan, options: ExportOptions) => Exporter | Promise<Exporter>> = {
  glb: globeExporter,
  equirect: equirectExporter,
  cross: crossExporter,
  strip: stripExporter,
  ktx2: ktx2Exporter,
  // Their libraries are loaded only when they are needed.
  patch: async (plan, options) => (await import('./patch/patch.js')).patchExporter(plan, options),
  geojson: async (plan, options) => (await import('./geojson.js')).geojsonExporter(plan, options),
  atlas: async (plan, options) => (await import('./atlas/atlas.js')).atlasExporter(plan, options),
};

/**
 * Writes a baked world in a form that other programs import, into a folder of its own. The world is only read.
 *
 * @example
 * const { folder } = await exportWorld({ world: 'out/pelagia-42', format: 'equirect', size: 4096 });
 */
export async function exportWorld(options: ExportOptions): Promise<ExportReport> {
  const start = performance.now();
  const plan = await planExport(options);
  const exporter = await EXPORTERS[plan.format](plan, options);
  const { signal } = options;
  const { manifest } = plan.source.world;
  signal?.throwIfAborted();

  return replaceFolder(plan.folder, { kind: EXPORT, files: exporter.files }, async (staging, scratch) => {
    const job = new ExportJob(plan, exporter, staging, scratch, options);
    const contents = await exporter.write(job).finally(() => job.close());
    const record: ExportRecord = {
      generator: GENERATOR,
      format: plan.format,
      world: { preset: manifest.preset.name, seed: manifest.seed, radiusKm: manifest.radiusKm },
      ...contents,
      files: {},
    };
    for (const file of exporter.files) {
      const path = join(staging, file);
      record.files[file] = { bytes: (await stat(path)).size, sha256: await hashFile(path) };
    }
    const json = `${JSON.stringify(record, null, 2)}\n`;
    await writeFile(join(staging, EXPORT.indexFile), json);
    options.onProgress?.({ stage: 'done', share: 1 });
    signal?.throwIfAborted();
    const bytes = Object.values(record.files).reduce((sum, file) => sum + file.bytes, Buffer.byteLength(json));
    return { folder: plan.folder, bytes, seconds: secondsSince(start), ...record };
  });
}
