/**
 * How far another back end may stray from WebAssembly close up. No one number would do: a step of float32 moves a
 * plain's colour by nothing, and the edge of a wood by 0.03. So each sample is given what rounding can do to it there.
 */
import { evaluateAt, type Kernel } from '../../src/graph/kernel.js';
import type { Planes } from './run-glsl.js';

/** The gap between float32 values just under 1. */
const STEP = 2 ** -24;
/**
 * In radians. A direction is rounded as it is normalised, and again as it is turned into each octave's lattice, which
 * is as if it had been up to about 6 steps off. This is twice that, and a twelfth of the finest noise's cell.
 */
const NUDGE = 12 * STEP;
/**
 * For the arithmetic that follows, as a share of the output's greatest value, or of 1. Heights are sums, and most other
 * outputs pass through steep ramps.
 */
const arithmeticError = (output: string): number => (['elevation', 'surface'].includes(output) ? 32 : 512) * STEP;

/** The values that WebAssembly gives, and for each a tolerance, from how much a nudge to its direction changes it. */
export function withTolerances(kernel: Kernel, directions: Float32Array, footprint: number) {
  const values = evaluateAt(kernel, directions, footprint);
  const nudged = [0, 1, 2].flatMap((axis) =>
    [-NUDGE, NUDGE].map((by) =>
      evaluateAt(
        kernel,
        directions.map((value, index) => (index % 3 === axis ? value + by : value)),
        footprint,
      ),
    ),
  );
  const tolerances: Planes = {};
  for (const [output, plane] of Object.entries(values)) {
    const changes = plane.map((value, i) => Math.max(...nudged.map((near) => Math.abs(near[output][i] - value))));
    // Each octave rounds its own way, so their errors do not cancel where their slopes happen to.
    const usualChange = changes.toSorted()[changes.length >> 1];
    const least = usualChange + arithmeticError(output) * Math.max(1, ...plane.map(Math.abs));
    tolerances[output] = changes.map((change) => least + change);
  }
  return { values, tolerances };
}

/** One line for each output of `other` that has samples out of tolerance. A NaN is always out. */
export function disagreements(
  { values, tolerances }: ReturnType<typeof withTolerances>,
  other: Record<string, ArrayLike<number>>,
): string[] {
  return Object.entries(other).flatMap(([output, given]) => {
    const [wanted, tolerance] = [values[output], tolerances[output]];
    const out = [...wanted.keys()].filter((i) => !(Math.abs(given[i] - wanted[i]) <= tolerance[i]));
    const describe = (i: number): string =>
      `sample ${i} is ${given[i]}, not ${wanted[i]} ± ${tolerance[i].toPrecision(2)}`;
    return out.length > 0 ? [`${output}: ${out.length} of ${wanted.length} differ; ${describe(out[0])}`] : [];
  });
}
