/** Reads a planet's field by latitude and longitude. */
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { Kernel } from '../../src/graph/kernel.js';
import { makeField } from '../../src/modules/make-field.js';
import { stepFrom } from '../../src/modules/patterns/sites.js';
import { directionAt, RADIANS_PER_DEGREE } from '../../src/sphere/directions.js';

export const towards = ([latitude, longitude]) =>
  directionAt(latitude * RADIANS_PER_DEGREE, longitude * RADIANS_PER_DEGREE);

/** `read` gives `elevation`, or one of the `causes`, at a list of directions. */
export async function groundOf(values, { seed = 31, causes = [], ...options } = {}) {
  const preset = await loadPreset(values, [], { seed });
  const field = await makeField(preset, seed, options);
  const outputs = Object.fromEntries(causes.map((name) => [name, field.causes[name].value]));
  const kernel = new Kernel(compileKernel({ elevation: field.ground.elevation, ...outputs }));
  const read = (directions, name = 'elevation', footprint = 1e-3) => [
    ...kernel.sample(directions.flat(), [name], footprint)[0],
  ];
  return { field, read };
}

/** Directions on a circle of that many radians about a place. */
export const ring = (at, radius, count = 48) =>
  Array.from({ length: count }, (_, index) => stepFrom(towards(at), (2 * Math.PI * index) / count, radius));

export const disc = (at, radius) => [0, 0.3, 0.55, 0.8, 1].flatMap((share) => ring(at, share * radius, 4 + 40 * share));

export const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;
export const spread = (values) => Math.max(...values) - Math.min(...values);
