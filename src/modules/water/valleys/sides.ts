/** The sides of a valley: how steep they are, how deeply gullied, and the spurs that stand out of them. */
import { sum } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';

/** The slope of the sides of a stamp's valleys, over that of its smallest streams. Soil creeps into those of the last level. */
const [GROWTH, LAST_GULLIES] = [1.6, 1.3];
/** The slope of a stamp's smallest streams, for each of its mean slope. */
export const STAMP_SLOPE = 2.6;

/** Shares out a side's `mean` slope between a plane and a stamp, and gives the slope of the stamp's own valleys' sides. */
export function slopesOf(
  steepest: number,
  isLastLevel: boolean,
  { texture, glacial }: Record<'texture' | 'glacial', Float>,
  needed: Float,
  least: Float,
): Record<'plane' | 'streams' | 'gullies' | 'mean', Float> {
  const mean = least.max(needed.mul(1.15));
  const spare = float(steepest)
    .sub(mean.mul(0.6))
    .max(0.3 * steepest);
  // Ice planes the spurs off a valley's sides.
  const wanted = mean
    .mul(isLastLevel ? texture : 0.8)
    .mul(glacial.mul(-0.45).add(1))
    .mul(STAMP_SLOPE);
  const streams = wanted.mul(spare).div(wanted.squared().mul(2.5).add(spare.squared()).sqrt());
  return {
    mean,
    plane: mean.sub(streams.div(STAMP_SLOPE)),
    streams,
    gullies: streams.mul(isLastLevel ? LAST_GULLIES : GROWTH),
  };
}

/** Spurs to a cell along a stream, and the share of a hillside's height that they add and take. No two line up again. */
const SPURS = [
  { frequency: 1.13, height: 0.19 },
  { frequency: 1.87, height: 0.09 },
];
export const LEAST_SWELL = SPURS.reduce((least, { height }) => least - height, 1);
/** How far they run downstream, for each cell that they run down the hillside. */
export const SPUR_LEAN = 0.35;

/** A stamp's own valleys are much smaller than its reach's. These are the forms between, and their rate of change. */
export function spursAt(place: Float): Record<'swell' | 'rate', Float> {
  const waves = SPURS.map(({ frequency, height }) => {
    const fromHollow = place.mul(frequency).fract().sub(0.5);
    const rounded = fromHollow.squared().add(0.002).sqrt();
    return { swell: rounded.mul(4 * height).sub(height), rate: fromHollow.div(rounded).mul(4 * height * frequency) };
  });
  return { swell: sum(waves.map(({ swell }) => swell)), rate: sum(waves.map(({ rate }) => rate)) };
}
