/** The pool's task for a sheet of seeds: one planet's lit globe above its flat map, and the figures of its land. */

import { loadPlugins, type PluginFile } from '../files/plugins.js';
import { makeField } from '../modules/make-field.js';
import type { Preset } from '../modules/preset.js';
import { ringStrip } from '../modules/skies/rings.js';
import { compileScene, groundOf, LIT_CHANNELS, shadedWorldOf } from '../sampling/pictures/field-scene.js';
import { type Picture, renderGlobe } from '../sampling/pictures/globe.js';
import { bestSide, scoutLand } from '../sampling/pictures/scout.js';
import { surveyView } from '../sampling/pictures/survey.js';
import { frameAt, mapView } from '../sampling/pictures/views.js';
import type { LatLon } from '../sampling/place.js';
import type { ImportedTerrain } from '../simulation/imported/raster.js';
import { channelShader, paint } from './diagnostics.js';
import { type LandFigures, measureField } from './land-figures.js';

export interface SeedCardTask {
  preset: Preset;
  plugins: PluginFile[];
  seed: number | string;
  imported?: ImportedTerrain;
  size: number;
  at?: LatLon;
}

export async function renderSeedCard({
  preset,
  plugins,
  seed,
  imported,
  size,
  at,
}: SeedCardTask): Promise<{ picture: Picture; land: LandFigures }> {
  const field = await makeField(preset, seed, { detail: 'coarse', imported, plugins: await loadPlugins(plugins) });
  const scene = compileScene(field, preset, ringStrip(preset, seed), { wanted: [...LIT_CHANNELS, 'height'] });
  const ground = groundOf(scene);
  const frame = frameAt(at ?? bestSide(scoutLand(ground)));
  const lit = renderGlobe(ground, shadedWorldOf(scene, size, frame.up), frame, size);
  const survey = surveyView(ground, mapView(size), ['albedo']);
  const map = paint(survey, channelShader(survey.albedo ?? []));
  const picture = { width: size, height: lit.height + map.height, pixels: Buffer.concat([lit.pixels, map.pixels]) };
  return { picture, land: measureField(ground, preset) };
}
