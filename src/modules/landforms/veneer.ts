/** What has settled out of plumes or thin air: a coat that colours the ground by province and by latitude. */

import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { fractal, resolved } from '../../noise/fractal.js';
import type { Body } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction, number } from '../../recipe/values.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { frayOf, lobesOf } from '../patterns/fray.js';
import { mottlingOf } from '../patterns/mottling.js';
import { inPatches, patchwork } from '../patterns/patchwork.js';

/** How far on each side of its latitude the polar colour fades in, as a sine of latitude. */
const POLAR_BLEND = 0.3;

/** Cells per radius at which frost begins to show as separate flecks, and the least and most ground that they take. */
const [FLECKS, SPARSEST, THICKEST] = [7000, 0.16, 0.85];

/** From near the ground, a share of frost is partly in flecks, with the coat bare between them. */
function flecked(body: Body, frost: Float): Float {
  const { broad, fine } = patchwork(body, float(0));
  const flecks = inPatches(body, mix(SPARSEST, THICKEST, frost), broad.add(fine.mul(0.6)), 0.2);
  const near = resolved(body.at, FLECKS);
  return when(near.gt(0), mix(frost, flecks, near.mul(0.4)), frost);
}

export const veneer = defineLandform({
  name: 'veneer',
  description: 'A thin coat of sulfur or ices, with fields of frost and a colour of its own toward the poles.',
  keys: {
    color: color('#e0cf83', 'Its usual colour.'),
    otherColor: color('#cda465', 'Its colour in other provinces.'),
    polarColor: color('#86694f', 'Its colour toward the poles.'),
    polarLatitudeDeg: number(45, 0, 90, 'Latitude at which it is half that colour.'),
    frost: fraction(0.3, 'Roughly the share of the ground under fields of frost.'),
    frostColor: color('#e6e2d6', 'Colour of that frost.'),
    mottling: fraction(0.5, 'From smooth washes of colour to sharp, ragged patches.'),
  },
  phase: 'landforms',
  isDetail: true,
  build(body, settings) {
    const { at } = body;
    const { mottling } = settings;
    const random = body.random.fork('veneer');
    const { province, patches, grain } = mottlingOf(body);
    const [hues, fields] = ['hues', 'frost'].map((name) =>
      fractal(at, random.fork(name), { frequency: 1.7, octaves: 3, gain: 0.55, lacunarity: 2.4 }),
    );
    const ragged = patches
      .mul(0.3)
      .add(grain.mul(0.13))
      .add(frayOf(body).mul(12))
      .mul(2 * mottling);

    const hue = smoothstep(-0.45, 0.6, hues.add(ragged.mul(0.45)));
    const sine = Math.sin(settings.polarLatitudeDeg * RADIANS_PER_DEGREE);
    const poleward = at.direction.y.abs().add(hues.mul(0.24)).add(province.mul(0.14)).sub(ragged.mul(0.1));
    const polar = smoothstep(sine - POLAR_BLEND, sine + POLAR_BLEND, poleward);
    const coat = rgb(settings.color).mix(rgb(settings.otherColor), hue).mix(rgb(settings.polarColor), polar);

    // A field has a sharp edge in some provinces and thins away in others, inside a wider and fainter wash.
    const cold = fields.sub(polar.mul(0.18)).add(1.5 * (settings.frost - 0.5));
    const edge = smoothstep(-0.3, 0.35, province).mul(0.3).add(at.footprint.mul(8)).add(0.025);
    const field = smoothstep(edge.neg(), edge, cold.add(ragged));
    const wash = smoothstep(-0.4, 0.45, cold.add(ragged.mul(0.3)));
    const frost = field
      .mul(0.5)
      .add(wash.mul(0.45))
      .mul(Math.min(1, 10 * settings.frost));

    // Old flows and sheets show through it, each a little paler or duller than its neighbour.
    const sheet = patches.sub(hues.mul(0.5)).add(lobesOf(body).mul(30));
    const sharp = at.footprint.mul(35).add(0.004);
    const showing = smoothstep(-0.35, 0.35, province.sub(fields.mul(0.6))).mul(mottling);
    const [pale, dull] = [sheet.sub(0.3), sheet.neg().sub(0.26)].map((inside) =>
      smoothstep(sharp.neg(), sharp, inside)
        .mul(ramp(0.9, 0, inside))
        .mul(showing),
    );
    const worn = smoothstep(0.05, 0.6, grain.mul(0.8).sub(patches.mul(0.4)).sub(province.mul(0.45)));
    const dulled = worn
      .mul(-0.2 * mottling)
      .sub(dull.mul(0.22))
      .add(grain.mul(0.05))
      .add(province.mul(0.05))
      .add(1);
    const lying = flecked(body, frost.add(pale.mul(0.5)).saturate());
    const albedo = coat
      .mix(rgb(settings.frostColor), lying)
      .mul([dulled, dulled, dulled.mul(mix(1, dulled.min(1), 0.5))]);
    body.deposit({ share: float(1), albedo, unit: 'plains' });
  },
});
