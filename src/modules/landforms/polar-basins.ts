/** Ground that falls toward the poles, so that a small sea lies there and rivers run to it. */

import { ramp, smoothstep } from '../../graph/functions.js';
import { when } from '../../graph/scalar.js';
import { fractal } from '../../noise/fractal.js';
import { takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number } from '../../recipe/values.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { renew } from '../patterns/crust.js';

/** The shares of the depth that are the long slope from the equator, and the hollows at its foot. */
const [SLOPE, HOLLOWS] = [0.55, 0.45];
/** Cells per radius of the hollows and of the pits, and the pits' share of the depth. */
const [HOLLOW_FREQUENCY, PIT_FREQUENCY, PIT_DEPTH] = [3.1, 30, 0.08];

export const polarBasins = defineLandform({
  name: 'polarBasins',
  description: 'Low ground about the poles, with hollows for seas and steep-sided pits for lakes.',
  keys: {
    depth: fraction(0.4, 'How far the deepest hollows lie under the equator, in elevation.'),
    latitudeDeg: number(55, 10, 80, 'The hollows and pits lie poleward of this.'),
    north: number(0.3, -1, 1, 'At 1 only the north is low, at -1 only the south, and at 0 both alike.'),
    pits: fraction(0.5, 'How thickly the pits lie.'),
  },
  phase: 'crust',
  build(body, { depth, latitudeDeg, north, pits }) {
    const { at } = body;
    const random = body.random.fork('polarBasins');
    const sine = at.direction.y.abs();
    const edge = Math.sin(latitudeDeg * RADIANS_PER_DEGREE);
    const [from, to] = [0.85 * edge, 0.5 + 0.5 * edge];
    const polar = smoothstep(from, to, sine);
    const favour = at.direction.y
      .mul(3 * Math.sign(north))
      .neg()
      .saturate()
      .mul(-Math.abs(north))
      .add(1);

    const lie = fractal(at, random.fork('hollows'), {
      frequency: HOLLOW_FREQUENCY,
      octaves: 5,
      gain: 0.48,
      lacunarity: 2.1,
    });
    const hollows = lie.mul(0.9).add(0.35).mul(polar);
    // Pits gather on the benches between the seas, where the ground has dissolved.
    const karst = fractal(at, random.fork('pits'), { frequency: PIT_FREQUENCY, octaves: 4, gain: 0.45 });
    const dissolved = karst
      .add(polar.mul(0.5))
      .sub(lie.add(0.1).max(0).mul(1.5))
      .add(0.6 * pits - 1);
    const wall = at.footprint.mul(0.3 * PIT_FREQUENCY).max(0.04);
    const pit = smoothstep(wall.neg(), wall, dissolved.sub(0.04)).mul(ramp(0, 0.3, polar));

    const near = when(sine.gt(from), hollows.mul(HOLLOWS).add(takenAsLevel(body, pit).mul(PIT_DEPTH)));
    body.raise(
      near
        .add(sine.squared().mul(SLOPE))
        .mul(favour)
        .sub(SLOPE / 3)
        .mul(-depth),
    );
    renew(body, polar.oneMinus());
  },
});
