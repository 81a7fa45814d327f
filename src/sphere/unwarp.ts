/**
 * Undoes a smooth warp of the sphere by short steps and then Newton's method, which alone is led astray by eddies.
 * Where the warp folds the sphere over itself, a few places may not be found. Lists are of x, y, z triples.
 */

export function normalise(triples: ArrayLike<number>): Float64Array {
  const units = new Float64Array(triples);
  for (let at = 0; at < units.length; at += 3) {
    const scale = 1 / Math.sqrt(units[at] * units[at] + units[at + 1] * units[at + 1] + units[at + 2] * units[at + 2]);
    for (let axis = at; axis < at + 3; axis++) units[axis] *= scale;
  }
  return units;
}

const [SHORT_STEPS, NEWTON_STEPS] = [14, 6];
/** The share of a miss that a short step makes up. */
const SHORT_STEP = 0.35;
/** In shares of the warp's scale: a miss that does not count, the step that measures a slope, and the longest move. */
const [NEAR_ENOUGH, PROBE, LONGEST_MOVE] = [5e-4, 0.01, 0.3];

type Warp = (directions: Float64Array) => Float64Array;

/** Two tangents at each unit direction, square to each other and at least half a unit long. */
function tangentsOf(units: Float64Array): Float64Array[] {
  const [first, second] = [new Float64Array(units.length), new Float64Array(units.length)];
  for (let at = 0; at < units.length; at += 3) {
    const [x, y, z] = units.subarray(at, at + 3);
    const [a, b, c] = Math.abs(y) < 0.8 ? [z, 0, -x] : [0, -z, y];
    first.set([a, b, c], at);
    second.set([y * c - z * b, z * a - x * c, x * b - y * a], at);
  }
  return [first, second];
}

const dotAt = (a: Float64Array, b: Float64Array, at: number): number =>
  a[at] * b[at] + a[at + 1] * b[at + 1] + a[at + 2] * b[at + 2];

/** `reached` is where the guesses are warped to, and `misses` is from there to their targets. */
function newtonStep(
  warp: Warp,
  guesses: Float64Array,
  reached: Float64Array,
  misses: Float64Array,
  scale: number,
): Float64Array {
  const [tangents, probe] = [tangentsOf(guesses), PROBE * scale];
  const [u, v] = tangents.map((tangent) =>
    warp(normalise(guesses.map((part, at) => part + probe * tangent[at]))).map(
      (part, at) => (part - reached[at]) / probe,
    ),
  );
  const moved = guesses.slice();
  for (let at = 0; at < moved.length; at += 3) {
    const [uu, uv, vv, um, vm] = [
      dotAt(u, u, at),
      dotAt(u, v, at),
      dotAt(v, v, at),
      dotAt(u, misses, at),
      dotAt(v, misses, at),
    ];
    const [a, b] = [um * vv - vm * uv, vm * uu - um * uv].map((part) => part / (uu * vv - uv * uv + 1e-9));
    const share = Math.min(1, (LONGEST_MOVE * scale) / Math.sqrt(a * a + b * b));
    for (let axis = at; axis < at + 3; axis++) moved[axis] += share * (a * tangents[0][axis] + b * tangents[1][axis]);
  }
  return normalise(moved);
}

/** The unit directions that `warp` takes to `targets`. `scale` is the angle over which it changes. */
export function unwarp(warp: Warp, targets: Float64Array, scale: number): Float64Array {
  const found = targets.slice();
  const pick = (triples: Float64Array, firsts: number[]): Float64Array =>
    new Float64Array(3 * firsts.length).map((_, at) => triples[firsts[Math.floor(at / 3)] + (at % 3)]);
  let open = Array.from({ length: targets.length / 3 }, (_, index) => 3 * index);
  for (let round = 0; round < SHORT_STEPS + NEWTON_STEPS; round++) {
    const all = warp(round > 0 ? pick(found, open) : found);
    const missAt = (first: number, index: number): number =>
      Math.abs(all[3 * index] - targets[first]) +
      Math.abs(all[3 * index + 1] - targets[first + 1]) +
      Math.abs(all[3 * index + 2] - targets[first + 2]);
    const astray = [...open.keys()].filter((index) => missAt(open[index], index) > NEAR_ENOUGH * scale);
    if (astray.length === 0) break;
    const reached = pick(
      all,
      astray.map((index) => 3 * index),
    );
    open = astray.map((index) => open[index]);
    const [guesses, misses] = [pick(found, open), pick(targets, open).map((part, at) => part - reached[at])];
    const better =
      round < SHORT_STEPS
        ? normalise(guesses.map((part, at) => part + SHORT_STEP * misses[at]))
        : newtonStep(warp, guesses, reached, misses, scale);
    for (const [index, first] of open.entries()) found.set(better.subarray(3 * index, 3 * index + 3), first);
  }
  return found;
}
