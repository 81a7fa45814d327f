/**
 * The slope of a river's surface, from its wet samples alone: its banks are up to thousands of times steeper. It is the
 * plane that best fits those among a sample and its eight neighbours. Where they lie in a line, as in a brook that is one
 * sample wide, the plane is level across that line.
 */

/** A sample with more liquid than this lies on the water's surface. As in chunk.glsl. */
export const MOSTLY_WET = 0.5;

/** Keeps the fit solvable where the wet samples lie in a line, and takes less than 1% from any slope. */
const STIFFNESS = 0.002;

/** Samples on a grid, row by row. */
export interface WetGround {
  surface: ArrayLike<number>;
  elevation: ArrayLike<number>;
  liquid: ArrayLike<number>;
  stride: number;
}

/**
 * Writes how far the water at a sample rises over two gaps, along a row and down a column, times `scale`.
 *
 * @example
 * findWaterRise({ surface, elevation, liquid, stride }, at, 1, stencil.rise);
 */
export function findWaterRise(ground: WetGround, at: number, scale: number, rise: [number, number]): void {
  const { surface, elevation, liquid, stride } = ground;
  rise[0] = rise[1] = 0;
  const isSea = surface[at] === 0 && elevation[at] < 0;
  if (isSea) return;
  let [xx, xy, yy, xRise, yRise] = [STIFFNESS, 0, STIFFNESS, 0, 0];
  for (let y = -1; y <= 1; y++) {
    for (let x = -1, other = at + y * stride - 1; x <= 1; x++, other++) {
      if (liquid[other] <= MOSTLY_WET) continue;
      // A sample that is partly dry may lie a little way up the bank.
      const weight = 2 * liquid[other] - 1;
      const higher = weight * (surface[other] - surface[at]);
      xx += weight * x * x;
      xy += weight * x * y;
      yy += weight * y * y;
      xRise += x * higher;
      yRise += y * higher;
    }
  }
  const gain = (2 * scale) / (xx * yy - xy * xy);
  rise[0] = (yy * xRise - xy * yRise) * gain;
  rise[1] = (xx * yRise - xy * xRise) * gain;
}
