import { dirname } from 'node:path';
import { BAKE_DEFAULTS } from '../bake/defaults.js';
import type { Observers } from '../bake/options.js';
import { SharpPool } from '../bake/pool-sharp.js';
import { loadPlugins } from '../files/plugins.js';
import { createFolder, realPlace } from '../files/real-place.js';
import { replaceFile } from '../files/replace-file.js';
import { reportSketch, type SketchReport } from '../format/manifest.js';
import { makeField } from '../modules/make-field.js';
import { ringStrip } from '../modules/skies/rings.js';
import { compileScene, groundOf, shadedWorldOf } from '../sampling/pictures/field-scene.js';
import { renderContactSheet, SHEET_CHANNELS, type Subject } from './contact-sheet.js';
import { measureField, type SeedReport } from './land-figures.js';
import { layOut, type PreviewPanel, type Sheet } from './layout.js';
import { type PreviewOptions, type PreviewPlan, planPreview } from './options.js';
import type * as seedCard from './seed-card.js';

export interface PreviewReport {
  file: string;
  bytes: number;
  width: number;
  height: number;
  /** On a sheet of seeds, each is named for its seed, and on a sheet of presets as in `moon-7`. */
  panels: PreviewPanel[];
  /** One for each planet, even if there is only one. For several, they are in the order of `panels`. */
  seeds: SeedReport[];
  /** How the sketch was read, if there is one. */
  sketch?: SketchReport;
}

type Drawn = Sheet & Pick<PreviewReport, 'seeds'>;
type FieldPlan = Extract<PreviewPlan, { planets: unknown }>;

/** Roughly the world's share of the time for a contact sheet from the field. */
const WORLD_SHARE = 0.3;

async function simulateSubject(
  { planets: [{ preset, seed, imported }], plugins: files }: FieldPlan,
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
  const scene = compileScene(field, preset, ringStrip(preset, seed), { wanted: [...SHEET_CHANNELS, 'height'] });
  const ground = groundOf(scene);
  return {
    title: `${preset.name}, seed ${seed}`,
    radiusKm: preset.radiusKm,
    finestFootprint: 0,
    ground: async () => ground,
    shadedWorld: async (pixels, toEye) => shadedWorldOf(scene, pixels, toEye),
    measure: async () => ({ preset: preset.name, seed, ...measureField(ground, preset) }),
  };
}

async function renderSeedSheet(
  { planets, seedCount, plugins, threads, framing }: FieldPlan,
  { signal, onProgress }: Observers,
): Promise<Drawn> {
  const pool = new SharpPool<typeof seedCard>('render/seed-card', threads);
  const isOnePreset = planets.length === seedCount;
  let done = 0;
  const cards = await Promise.all(
    planets.map(async (planet) => {
      const { preset, seed } = planet;
      const task = { ...planet, plugins, size: framing.panelSize, at: framing.at };
      const { picture, land } = await pool.run('renderSeedCard', task, { signal });
      onProgress?.({ stage: 'seeds', share: ++done / (planets.length + 1) });
      const panel = isOnePreset
        ? { name: String(seed), label: `Seed ${seed}`, picture }
        : { name: `${preset.name}-${seed}`, label: `${preset.name}, seed ${seed}`, picture };
      return { panel, report: { preset: preset.name, seed, ...land } };
    }),
  ).finally(() => pool.close());
  // Cards are half as tall again as they are wide, so these rows make a sheet that is square or a little wider.
  const rows = Math.max(1, Math.floor(Math.sqrt(planets.length / 1.5)));
  // Several presets of several seeds get a row each.
  const columns = isOnePreset || seedCount === 1 ? Math.ceil(planets.length / rows) : seedCount;
  const title = isOnePreset ? planets[0].preset.name : `${planets.length / seedCount} presets`;
  const panels = cards.map(({ panel }) => panel);
  return { ...(await layOut(title, panels, framing.panelSize, columns)), seeds: cards.map(({ report }) => report) };
}

/**
 * Draws a contact sheet of a baked world or of a preset and seed, or several seeds or presets side by side, into one PNG.
 *
 * @example
 * await preview({ world: 'out/pelagia-42', at: [35, -120], widthKm: 800 });
 * const { file } = await preview({ preset: 'moon', seed: '1..12' }); // out/moon-seeds.png
 * const { seeds } = await preview({ seed: '1..12' });
 * const pangaeas = seeds.filter(({ continents }) => continents === 1);
 */
export async function preview(options: PreviewOptions = {}): Promise<PreviewReport> {
  const plan = await planPreview(options);
  const { signal, onProgress } = options;
  signal?.throwIfAborted();

  let sheet: Drawn;
  if ('planets' in plan && plan.planets.length > 1) {
    sheet = await renderSeedSheet(plan, options);
  } else {
    const subject = 'baked' in plan ? plan.baked : await simulateSubject(plan, options);
    onProgress?.({ stage: 'panels', share: 'baked' in plan ? 0 : WORLD_SHARE });
    sheet = { ...(await renderContactSheet(subject, plan.framing, signal)), seeds: [await subject.measure()] };
  }
  signal?.throwIfAborted();

  const { png, ...layout } = sheet;
  await createFolder(await realPlace(dirname(plan.file)));
  await replaceFile(plan.file, png);
  onProgress?.({ stage: 'done', share: 1 });
  const imported = 'baked' in plan ? plan.baked.imported : plan.planets[0].imported?.entry;
  return { file: plan.file, bytes: png.length, ...layout, ...reportSketch(imported) };
}
