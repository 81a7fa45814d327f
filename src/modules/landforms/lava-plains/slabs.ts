/** The crust of a lava plain from close by: rafts that jostled as it cooled, broken in turn into flat, tilted slabs. */

import { repeat } from '../../../graph/control.js';
import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { float, int, when } from '../../../graph/scalar.js';
import { cellAt } from '../../../noise/cells.js';
import { FADE_END, fade, latticePoint, nextOctave } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import { elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { defineLandform } from '../../../recipe/module.js';
import { fraction, number } from '../../../recipe/values.js';
import { metreOf } from '../../patterns/close.js';
import { intact } from '../../patterns/crust.js';
import { hasSea } from '../../terrain/landscape.js';
import { HIDDEN } from '../underfoot/hummocks.js';

/** How many sizes there are, and each one's width over the next's. */
const [SIZES, STEP] = [3, 6.5];
/** The height of the smallest slabs over their width. Each larger size is flatter by `FLATTENING`. */
const [THICKNESS, FLATTENING] = [0.075, 0.4];
/** A slab is gone when it is this many times smaller than a noise's cell would be. */
const SHARPNESS = 2;
/** How much paler a slab is than the grit. Under an overcast sky, nothing else shows its outline. */
const CONTRAST = 0.8;

export const slabs = defineLandform({
  name: 'slabs',
  description: 'Flat slabs of rock underfoot, with dark grit between them.',
  keys: {
    widthM: number(5, 1, 30, 'Width of the smallest. They lie in rafts some forty times as wide.'),
    coverage: fraction(0.75, 'Roughly the share of the ground that they pave.'),
  },
  phase: 'laterLandforms',
  isDetail: true,
  build(body, { widthM, coverage }) {
    const { at } = body;
    const random = body.random.fork('slabs');
    const widest = Math.min((SHARPNESS * HIDDEN) / FADE_END, widthM * metreOf(body) * STEP * STEP);
    const start = {
      point: latticePoint(at.direction, random, 1 / widest),
      seed: int(random.int32()),
      width: float(widest),
      thickness: float(THICKNESS * FLATTENING * FLATTENING),
      ...{ height: float(0), tone: float(0) },
    };
    const { height, tone } = repeat(
      SIZES,
      start,
      ({ point, seed, width, thickness, height, tone }) => {
        const blur = at.footprint.div(width);
        const [patch, kink] = [0.23, 1.9].map((scale) => gradientNoise(point.scale(scale), seed));
        const { inside, id, toSite } = cellAt({ point: point.add([kink.mul(0.2), patch, kink.mul(-0.2)]), seed });
        const paved = smoothstep(-0.3, 0.3, patch.add(1.2 * coverage - 0.6)).mul(fade(blur.mul(SHARPNESS)));
        // Where the paving thins out, the gaps widen until only scattered slabs are left.
        const gap = id.mul(0.04).add(paved.oneMinus().mul(0.17));
        const slab = smoothstep(gap, gap.add(blur.mul(0.9)).add(0.03), inside);
        const tilt = toSite.dot([id.mul(7).fract().sub(0.5), id.mul(31).fract().sub(0.5), id.mul(83).fract().sub(0.5)]);
        const shown = ramp(0, 0.6, paved);
        const top = mix(0.5, 1.2, id).add(tilt.mul(1.1));
        return {
          point: nextOctave(point, STEP),
          seed: seed.add(0x632be5ab),
          width: width.div(STEP),
          thickness: thickness.div(FLATTENING),
          height: height.add(slab.mul(top).sub(0.5).mul(shown).mul(width).mul(thickness)),
          tone: tone.add(slab.mul(id.mul(0.5).add(0.6)).sub(0.42).mul(shown).mul(thickness.div(THICKNESS))),
        };
      },
      ({ width }) => at.footprint.mul(SHARPNESS).lt(width.mul(FADE_END)),
    );
    const isNear = at.footprint.lt(HIDDEN);
    // They are lower on ground that has since been crumpled, rifted or struck.
    const level = mix(0.6, 1, intact(body));
    // A sea's coasts stay where they are.
    const ashore = hasSea(body) ? smoothstep(0.0005, 0.005, body.elevation) : float(1);
    body.raise(takenAsLevel(body, when(isNear, height.mul(level).mul(ashore).mul(elevationPerRadius(body, 0.002)))));
    body.deposit({ share: float(1), albedo: (under) => under.scale(when(isNear, tone.mul(CONTRAST)).add(1)) });
  },
});
