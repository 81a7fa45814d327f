/** The uneven ground between boulders: noise from where the other landforms' ends, down to about a metre. */

import { repeat } from '../../../graph/control.js';
import { ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, int } from '../../../graph/scalar.js';
import { FADE_END, FINEST_FREQUENCY, fade, latticePoint, nextOctave } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import type { Body } from '../../../recipe/body.js';
import { metreOf } from '../../patterns/close.js';
import { onFigure } from '../../patterns/figure.js';

/** The footprint, in radians, above which there is nothing underfoot. */
export const HIDDEN = 1e-4;
/** Sizes in metres: the widest hummocks, the narrowest, and the widest of those that count as fine. */
const [COARSEST, FINEST, FINE] = [150, 1.1, 14];
const LACUNARITY = 2.2;
/** In metres: the usual distance between the edges of beds, and their height. */
const [BED, STEP] = [18, 0.4];

/** Heights are shares of the radius for a rise over run of 1. `patches` and `flecks` are about ±0.5. */
export type Hummocks = { coarse: Float; fine: Float; patches: Float; flecks: Float };

/** One run of octaves, summed in four ways. */
export function hummocksOf(body: Body): Hummocks {
  const at = onFigure(body);
  const metre = metreOf(body);
  const random = body.random.fork('hummocks underfoot');
  const frequency = Math.max(FADE_END / HIDDEN, Math.min(FINEST_FREQUENCY, 1 / (COARSEST * metre)));
  const none = float(0);
  const start = {
    point: latticePoint(at.direction, random, frequency),
    seed: int(random.int32()),
    cell: float(1 / frequency),
    ...{ coarse: none, fine: none, patches: none, flecks: none },
  };
  return repeat(
    1 + Math.log(1 / (frequency * FINEST * metre)) / Math.log(LACUNARITY),
    start,
    ({ point, seed, cell, coarse, fine, patches, flecks }) => {
      const noise = gradientNoise(point, seed).mul(fade(at.footprint.div(cell)));
      const isFine = ramp(2 * FINE * metre, 0.5 * FINE * metre, cell);
      return {
        point: nextOctave(point, LACUNARITY),
        seed: seed.add(0x632be5ab),
        cell: cell.div(LACUNARITY),
        coarse: coarse.add(noise.mul(cell).mul(isFine.oneMinus())),
        fine: fine.add(noise.mul(cell).mul(isFine)),
        patches: patches.add(
          noise
            .mul(
              cell
                .div(COARSEST * metre)
                .min(0.4)
                .sqrt(),
            )
            .mul(isFine.mul(-0.5).add(1)),
        ),
        flecks: flecks.add(noise.mul(isFine).mul(0.6)),
      };
    },
    ({ cell }) => at.footprint.lt(cell.mul(FADE_END)),
  );
}

/** The broken edges of thin beds that the wind has stripped: low steps along the hummocks' contours. */
export function slabsOf(body: Body, { coarse, fine, patches, flecks }: Hummocks): Float {
  const metre = metreOf(body);
  const bed = coarse
    .mul(0.6)
    .add(fine.mul(1.3))
    .div(BED * metre)
    .fract();
  const edge = body.at.footprint
    .mul(4 / (BED * metre))
    .add(0.04)
    .min(0.5);
  const standing = smoothstep(-0.15, 0.35, flecks.add(patches.mul(0.4))).mul(ramp(0.5, 0.3, edge));
  return smoothstep(edge.neg(), edge, bed.sub(0.5))
    .sub(bed)
    .mul(standing)
    .mul(STEP * metre);
}
