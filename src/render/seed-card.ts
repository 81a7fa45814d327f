/** The pool's task for a sheet of seeds: one planet's lit globe above its flat map. */

import { loadPlugins, type PluginFile } from '../files/plugins.js';
import { makeField } from '../modules/make-field.js';
import type { Preset } from '../modules/preset.js';
import { ringStrip } from '../modules/skies/rings.js';
import { renderGlobe } from '../sampling/pictures/globe.js';
import { bestSide, scoutLand } from '../sampling/pictures/scout.js';
import { compilePreviewKernel, fieldSource } from '../sampling/pictures/source.js';
import { surveyView } from '../sampling/pictures/survey.js';
import { mapView } from '../sampling/pictures/views.js';
import type { LatLon } from '../sampling/place.js';
import { type Picture, paint } from '../shading/picture.js';
import { airOf } from '../shading/sunlight.js';
import type { ImportedTerrain } from '../simulation/imported/raster.js';
import { channelShader } from './diagnostics.js';

export interface SeedCardTask {
  preset: Preset;
  plugins: PluginFile[];
  seed: number | string;
  imported?: ImportedTerrain;
  size: number;
  at?: LatLon;
}

export async function renderSeedCard({ preset, plugins, seed, imported, size, at }: SeedCardTask): Promise<Picture> {
  const field = await makeField(preset, seed, { detail: 'coarse', imported, plugins: await loadPlugins(plugins) });
  const source = fieldSource(compilePreviewKernel(field), preset.terrainAmplitude);
  const { lit } = await renderGlobe(
    source,
    airOf(preset, field.ground !== null),
    at ?? bestSide(await scoutLand(source)),
    size,
    ringStrip(preset, seed),
  );
  const survey = await surveyView(source, mapView(size));
  const map = paint(survey, channelShader(survey.albedo ?? []));
  return { width: size, height: lit.height + map.height, pixels: Buffer.concat([lit.pixels, map.pixels]) };
}
