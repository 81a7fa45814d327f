/** What the wind does to colour: it sweeps dark basalt bare in some provinces and drops bright dust on others. */

import { bell } from '../../../graph/functions.js';
import type { Float } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import { type Body, pattern } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { fraction } from '../../../recipe/values.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { LANDSCAPE } from '../../terrain/landscape.js';
import { CANYON } from '../canyons/canyons.js';
import { craterRelief, IMPACTS } from '../craters/impacts.js';
import { LOWLANDS } from '../dichotomy.js';
import { GRABENS } from '../grabens.js';
import { MESAS } from '../mesas.js';
import { VALLEYS } from '../valleys.js';
import { VOLCANIC } from '../volcanoes.js';
import { WRINKLE_RIDGES } from '../wrinkle-ridges.js';

interface Scour {
  /** About 1 where the wind strips a province and -1 where it drops its load. It has no small detail. */
  broad: Float;
  /** About 1 in the hollows that trap dark sand, and under 0 on rims and knobs, which catch dust. */
  shelter: Float;
}

/** Basalt and dust are the two ends of this one cause, so it is built once for both. */
export const SCOUR = pattern((body): Scour => {
  const { at } = body;
  const { province, patches } = mottlingOf(body);
  // Provinces are longer than they are tall, as the winds that sweep them blow along the parallels.
  const zonal = { ...at, direction: at.direction.mul([1, 1.5, 1]) };
  const provinces = fractal(zonal, body.random.fork('scour'), {
    frequency: 1.15,
    octaves: 2,
    gain: 0.6,
    lacunarity: 2.2,
  });
  const tropics = bell(at.direction.y.div(0.85)).sub(0.55).mul(body.read(LOWLANDS).mul(-1.3).add(1));
  const broad = provinces
    .mul(1.6)
    .add(tropics.mul(0.8))
    .add(province.mul(0.22))
    .add(patches.mul(0.09))
    .sub(body.read(VOLCANIC).mul(1.1));
  const shelter = body
    .read(IMPACTS)
    .floor.mul(0.45)
    .sub(craterRelief(body).clamp(-0.03, 0.015).mul(14))
    .sub(body.read(MESAS).mul(0.9))
    .add(body.read(VALLEYS).mul(0.7))
    .add(body.read(GRABENS).mul(0.6))
    .sub(body.read(WRINKLE_RIDGES).mul(0.35))
    .sub(body.read(LANDSCAPE).exposure.mul(0.5));
  return { broad, shelter };
});

/** Roughly the scour that this share of the surface exceeds. */
export const exceededBy = (share: number): number => 0.42 * Math.log((1.001 - share) / (share + 0.001));

export const VARIETY = fraction(0.6, 'How far the seed shifts its hue and lightness.');

/** A colour made a little redder or yellower, and lighter or darker, by the seed. */
export function varied(body: Body, color: string, variety: number): Vec3 {
  const random = body.random.fork('palette');
  const [hue, light] = [random.between(-variety, variety), 1 + 0.06 * random.between(-variety, variety)];
  return rgb(color).mul(vec3(1 - 0.03 * hue, 1 + 0.04 * hue, 1 + 0.08 * hue).scale(light));
}

/** Canyon walls and floors keep most of their own colour. */
export const outsideCanyons = (body: Body): Float => body.read(CANYON).mul(-1.5).add(1).max(0.5);
