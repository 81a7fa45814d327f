/** What the built-in kinds share, to fit a natural landform to a feature's place and size. */

import { z } from 'zod';
import { defineFunction } from '../../../graph/control.js';
import { smoothMin } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import { FADE_END, fractal } from '../../../noise/fractal.js';
import { Random } from '../../../noise/random.js';
import { type Body, elevationPerRadius } from '../../../recipe/body.js';
import type { FeatureSite } from '../../../recipe/feature.js';
import type { Keys, Layer, SettingsOf } from '../../../recipe/layer.js';
import type { Triple } from '../../../sphere/cube.js';
import { summitLimit } from '../../landforms/shield.js';
import { hasSea } from '../../terrain/landscape.js';

/** The preset's values for a layer, or else the defaults. */
export const settingsOf = <K extends Keys>(body: Body, layer: Layer<string, K>): SettingsOf<K> =>
  body.settings(layer) ?? (z.object(layer.keys).parse({}) as SettingsOf<K>);

/** Every kind calls this one sum of octaves, which keeps the field's code small. */
const sharedNoise = defineFunction('featureNoise', (given: { direction: Vec3; footprint: Float; gain: Float }) => ({
  value: fractal({ ...given, time: float(0) }, new Random('features'), { frequency: 1, gain: given.gain }),
}));

/** Noise of about ±0.5, with `frequency` cells to the feature's radius, and by default detail at every distance. */
export function noiseAt(
  body: Body,
  { at }: Pick<FeatureSite, 'at'>,
  name: string,
  frequency: number,
  gain = 0.5,
  octaves = 0,
): Float {
  const direction = at.direction.scale(frequency).add(
    body.random
      .fork(`features/${name}`)
      .direction()
      .map((part) => 40 * part) as Triple,
  );
  const footprint = at.footprint.mul(frequency).max(octaves && FADE_END / (1 << octaves));
  return sharedNoise({ direction, footprint, gain: float(gain) }).value;
}

/** The fine roughness along which rims and walls fray. */
export const rubbleAt = (body: Body, site: FeatureSite, frequency: number): Float =>
  noiseAt(body, site, 'rubble', frequency, 0.42);

/** The distance, with bays and headlands of less than `size` radii. */
export function ragged(body: Body, site: FeatureSite, size: number, octaves?: number): Float {
  const noise = noiseAt(body, site, 'edge', 1.1, 0.62, octaves).mul(1.4);
  return site.distance.add(noise.div(noise.squared().add(1).sqrt()).mul(size));
}

/** A height that gives a small feature flanks of this rise over run, and nears `most` for a large one. */
export function heightFor(body: Body, { radius }: FeatureSite, slope: number, most: number): Float {
  const steep = radius.mul(slope * elevationPerRadius(body));
  return steep.mul(most).div(
    steep
      .squared()
      .add(most * most + 1e-12)
      .sqrt(),
  );
}

/** The same times the strength, for what must stay under the top of the air. */
export function summitFor(body: Body, site: FeatureSite, slope: number, most: number): Float {
  const room = float(summitLimit(body))
    .sub(site.level.max(0))
    .max(0.05 * summitLimit(body) + 1e-9);
  return smoothMin(heightFor(body, site, slope, most).mul(site.strength), room, room.mul(0.3));
}

/** A feature of less than half strength leaves some of what it would clear away. */
const firmness = ({ strength }: FeatureSite): Float => strength.mul(2).min(1);

/** Lifts that share of the sea's floor to the surface. */
export function surface(body: Body, site: FeatureSite, share: Float): void {
  if (hasSea(body)) body.raise(body.elevation.neg().max(0).mul(share).mul(firmness(site)));
}

/** Draws that share of the ground to the feature's level. */
export const levelOff = (body: Body, site: FeatureSite, share: Float): void =>
  body.raise(site.level.mul(share), share.oneMinus());

/** The same, to bury the relief that was there. */
export const smoothOut = (body: Body, site: FeatureSite, share: Float): void =>
  levelOff(body, site, share.mul(firmness(site)));
