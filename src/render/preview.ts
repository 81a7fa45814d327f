import { dirname } from 'node:path';
import { BAKE_DEFAULTS } from '../bake/defaults.js';
import type { Observers } from '../bake/options.js';
import { Pool } from '../bake/pool.js';
import { loadPlugins } from '../files/plugins.js';
import { createFolder, realPlace } from '../files/real-place.js';
import { replaceFile } from '../files/replace-file.js';
import { makeField } from '../modules/make-field.js';
import { ringStrip } from '../modules/skies/rings.js';
import { compileScene, groundOf, shadedWorldOf } from '../sampling/pictures/field-scene.js';
import { renderContactSheet, SHEET_CHANNELS, type Subject } from './contact-sheet.js';
import { layOut, type PreviewPanel, type Sheet } from './layout.js';
import { type PreviewOptions, type PreviewPlan, planPreview } from './options.js';
import type * as seedCard from './seed-card.js';

export interface PreviewReport {
  file: string;
  bytes: number;
  width: number;
  height: number;
  /** On a sheet of seeds, each is named for its seed. */
  panels: PreviewPanel[];
}

type FieldPlan = Extract<PreviewPlan, { seeds: unknown }>;

/** Roughly the world's share of the time for a contact sheet from the field. */
const WORLD_SHARE = 0.3;

async function simulateSubject(
  { preset, plugins: files, seeds: [seed], imported }: FieldPlan,
  { signal, onProgress }: Observers,
): Promise<Subject> {
  const report = (share: number): void => onProgress?.({ stage: 'world', share: share * WORLD_SHARE });
  const plugins = await loadPlugins(files);
  const field = await makeField(preset, seed, {
    plugins,
    imported,
    size: BAKE_DEFAULTS.size,
    signal,
    onProgress: report,
  });
  const scene = compileScene(field, preset, ringStrip(preset, seed), { wanted: SHEET_CHANNELS });
  const ground = groundOf(scene);
  return {
    title: `${preset.name}, seed ${seed}`,
    radiusKm: preset.radiusKm,
    finestFootprint: 0,
    ground: async () => ground,
    shadedWorld: async (pixels, toEye) => shadedWorldOf(scene, pixels, toEye),
  };
}

async function renderSeedSheet(
  { preset, plugins, seeds, threads, framing, imported }: FieldPlan,
  { signal, onProgress }: Observers,
): Promise<Sheet> {
  const pool = new Pool<typeof seedCard>('render/seed-card', threads);
  let done = 0;
  const panels = await Promise.all(
    seeds.map(async (seed) => {
      const task = { preset, plugins, seed, imported, size: framing.panelSize, at: framing.at };
      const picture = await pool.run('renderSeedCard', task, { signal });
      onProgress?.({ stage: 'seeds', share: ++done / (seeds.length + 1) });
      return { name: String(seed), label: `Seed ${seed}`, picture };
    }),
  ).finally(() => pool.close());
  // Cards are half as tall again as they are wide, so these rows make a sheet that is square or a little wider.
  const rows = Math.max(1, Math.floor(Math.sqrt(seeds.length / 1.5)));
  return layOut(preset.name, panels, framing.panelSize, Math.ceil(seeds.length / rows));
}

/**
 * Draws a contact sheet of a baked world or of a preset and seed, or several seeds side by side, into one PNG.
 *
 * @example
 * await preview({ world: 'out/pelagia-42', at: [35, -120], widthKm: 800 });
 * const { file } = await preview({ preset: 'moon', seed: '1..12' }); // out/moon-seeds.png
 */
export async function preview(options: PreviewOptions = {}): Promise<PreviewReport> {
  const plan = await planPreview(options);
  const { signal, onProgress } = options;
  signal?.throwIfAborted();

  let sheet: Sheet;
  if ('seeds' in plan && plan.seeds.length > 1) {
    sheet = await renderSeedSheet(plan, options);
  } else {
    const subject = 'baked' in plan ? plan.baked : await simulateSubject(plan, options);
    onProgress?.({ stage: 'panels', share: 'baked' in plan ? 0 : WORLD_SHARE });
    sheet = await renderContactSheet(subject, plan.framing, signal);
  }
  signal?.throwIfAborted();

  const { png, ...layout } = sheet;
  await createFolder(await realPlace(dirname(plan.file)));
  await replaceFile(plan.file, png);
  onProgress?.({ stage: 'done', share: 1 });
  return { file: plan.file, bytes: png.length, ...layout };
}
