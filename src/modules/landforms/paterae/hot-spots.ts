/** A lava lake is mostly dark crust. It glows where that breaks against the shore, in outbreaks, and along its seams. */

import { bell, mix, smoothstep } from '../../../graph/functions.js';
import { type Float, when } from '../../../graph/scalar.js';
import { whenVec3 } from '../../../graph/vector.js';
import { fractal, resolved } from '../../../noise/fractal.js';
import type { Body } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { depositGlow } from '../../covers/deposits.js';
import { incandescence } from '../../patterns/incandescence.js';
import { bandsOf, RUBBLE_FREQUENCY } from '../detail.js';
import type { PateraSettings } from './keys.js';

/** The brightest lava, where 1 is white on a screen, and the power of true brightness that is shown. */
const [INTENSITY, CONTRAST] = [2.5, 0.35];
/** Cells per radius in each set of seams, and half a seam's width in cells. */
const [SEAMS, SEAM_WIDTH] = [[700, 6000], 0.04];
/** The temperature of a quiet seam, as a share of the hottest lava's. */
const COOLEST = 0.66;
/** The share of a floor that glows, in a sample too coarse to hold its outbreaks.  */
const FROM_AFAR = 0.2;

/** The share of a sample that is seam. It keeps its mean when the seams are too fine to see. */
function seamsOf(body: Body, frequency: number, widening: Float): Float {
  const { at } = body;
  const random = body.random.fork('paterae').fork(`seams ${frequency}`);
  const noise = fractal(at, random, { frequency, octaves: 5, gain: 0.33, lacunarity: 2.7 });
  const width = widening.mul(SEAM_WIDTH);
  const blurred = at.footprint.mul(frequency).add(width);
  const [shown, mean] = [resolved(at, 2 * frequency), width.mul(1.3)];
  return when(shown.gt(0), mix(mean, bell(noise.div(blurred)).mul(width).div(blurred), shown), mean);
}

/** Each from 0 to 1: the floor's heat, how brightly it shows from afar, and its edge. */
type Lake = Record<'heat' | 'glare' | 'shore', Float>;

export function kindle(
  body: Body,
  { heat, glare, shore }: Lake,
  { active, temperatureK, color }: PateraSettings,
): void {
  if (active === 0) return;
  const { hills, hummocks, rubble } = bandsOf(body);
  const stirred = hills.mul(0.6).add(hummocks.mul(0.5)).add(rubble.mul(0.35));
  const outbreak = smoothstep(0.1, 0.85, stirred.add(shore.mul(0.55)));
  const [wide, narrow] = SEAMS.map((frequency) => seamsOf(body, frequency, outbreak.squared().mul(4).add(0.6)));
  const cracked = wide.mul(smoothstep(-0.25, 0.3, stirred)).add(narrow.mul(smoothstep(0, 0.4, outbreak)));
  const near = resolved(body.at, 3 * RUBBLE_FREQUENCY);
  const isHot = heat.gt(0);
  const open = when(
    isHot,
    mix(
      glare.mul(FROM_AFAR).add(heat.mul(shore).mul(FROM_AFAR)),
      cracked.saturate().mul(smoothstep(0, 0.5, heat)),
      near,
    ),
  );
  const hotness = mix(
    heat.mul(0.3).add(0.6),
    outbreak.oneMinus().squared().oneMinus().mul(0.85).add(cracked.saturate().mul(0.15)),
    near,
  );
  const light = whenVec3(isHot, incandescence(mix(COOLEST, 1, hotness).mul(temperatureK), temperatureK, CONTRAST));
  // No frost lasts on hot rock.
  body.deposit({ share: open.mul(near).mul(4).min(1), albedo: rgb(color) });
  depositGlow(body, { share: body.cause('hotSpots', open), light, intensity: INTENSITY });
}
