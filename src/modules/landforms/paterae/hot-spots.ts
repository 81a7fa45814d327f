/** A lava lake is mostly dark crust. It glows where that breaks against the shore, in outbreaks, and along its seams. */

import { bell, mix, smoothstep } from '../../../graph/functions.js';
import { type Float, when } from '../../../graph/scalar.js';
import { whenVec3 } from '../../../graph/vector.js';
import { fractal, resolved } from '../../../noise/fractal.js';
import type { Body } from '../../../recipe/body.js';
import { depositGlow } from '../../covers/deposits.js';
import { incandescence } from '../../patterns/incandescence.js';
import { bandsOf } from '../detail.js';
import type { PateraSettings } from './keys.js';

/** The brightest lava, where 1 is white on a screen, and the power of true brightness that is shown. */
const [INTENSITY, CONTRAST] = [4, 0.4];
/** Cells per radius in each set of seams, and half a seam's width in cells. */
const [SEAMS, SEAM_WIDTH] = [[900, 9000], 0.035];
/** The temperature of a seam, as a share of the hottest lava's. */
const COOLEST = 0.72;

/** The share of a sample that is seam. It keeps its mean when the seams are too fine to see. */
function seamsOf(body: Body, frequency: number): Float {
  const { at } = body;
  const random = body.random.fork('paterae').fork(`seams ${frequency}`);
  const noise = fractal(at, random, { frequency, octaves: 4, gain: 0.3, lacunarity: 2.7 });
  const blurred = at.footprint.mul(frequency).add(SEAM_WIDTH);
  const [shown, mean] = [resolved(at, 2 * frequency), 1.4 * SEAM_WIDTH];
  return when(shown.gt(0), mix(mean, bell(noise.div(blurred)).mul(SEAM_WIDTH).div(blurred), shown), mean);
}

/** `heat` is that of the floor, and `shore` is 1 along its edge. */
export function kindle(body: Body, heat: Float, shore: Float, { active, temperatureK }: PateraSettings): void {
  if (active === 0) return;
  const { hills, hummocks, rubble } = bandsOf(body);
  const stirred = hills.mul(0.7).add(hummocks.mul(0.6)).add(rubble.mul(0.3));
  const outbreak = smoothstep(0.2, 0.6, stirred)
    .add(shore.mul(smoothstep(-0.3, 0.3, stirred)).mul(0.7))
    .saturate();
  const [wide, narrow] = SEAMS.map((frequency) => seamsOf(body, frequency));
  const cracked = wide.add(narrow.mul(outbreak.mul(2).add(0.25))).mul(smoothstep(-0.4, 0.3, stirred).add(0.1));
  const isHot = heat.gt(0);
  const open = when(
    isHot,
    cracked
      .add(outbreak.squared().mul(0.45))
      .saturate()
      .mul(smoothstep(0, 0.5, heat)),
  );
  const kelvin = mix(COOLEST, 1, outbreak.mul(0.6).add(cracked.saturate().mul(0.4)).mul(heat)).mul(temperatureK);
  const light = whenVec3(isHot, incandescence(kelvin, temperatureK, CONTRAST));
  depositGlow(body, { share: body.cause('hotSpots', open), light, intensity: INTENSITY });
}
