import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { makeField } from '../../src/modules/make-field.js';
import { cook, startDraft } from '../../src/modules/terrain/cook.js';
import { inputPlace } from '../../src/noise/place.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';

const DIRECTIONS = evenDirections(40_000);

/** The last few fields, by what they were made from. */
const recent = new Map();

function fieldOf(preset, set, seed) {
  const key = JSON.stringify([preset, set, seed]);
  if (!recent.has(key)) {
    recent.set(
      key,
      loadPreset(preset, set).then((loaded) => makeField(loaded, seed, { detail: 'coarse' })),
    );
  }
  const field = recent.get(key);
  if (recent.size > 8) recent.delete(recent.keys().next().value);
  return field;
}

/** The slope costs more than all the other outputs together, so it is sampled only when it is read. */
export function sampleWithSlope({ slope, ...outputs }, at, footprint) {
  const sample = (outputs) => evaluateAt(new Kernel(compileKernel(outputs)), at, footprint);
  let slopes: Float32Array;
  return Object.defineProperty(sample(outputs), 'slope', { get: () => (slopes ??= sample({ slope }).slope) });
}

/** One record for each direction: elevation, colour, every scalar cause by name, and weights under `biome`. */
export async function samplePlanet(set = [], { preset = 'pelagia', seed = 5, size = 1024, at = DIRECTIONS } = {}) {
  const { ground, albedo, roughness, causes } = await fieldOf(preset, set, seed);
  const outputs = { elevation: ground.elevation, red: albedo.x, green: albedo.y, blue: albedo.z, roughness };
  for (const [name, cause] of Object.entries(causes)) if (cause.kind !== 'vector') outputs[name] = cause.value;
  const names = Object.keys(outputs);
  for (const [name, weight] of Object.entries(ground.biomes)) outputs[`biome.${name}`] = weight;
  const values = sampleWithSlope(outputs, at, footprintOf(size));
  // Records read the planes when asked, since copying every value would cost more than the field does.
  class Point {
    constructor(index) {
      this.index = index;
    }
    get biome() {
      const weights = {};
      for (const [name, plane] of biomes) weights[name] = plane[this.index];
      return weights;
    }
  }
  const biomes = Object.keys(ground.biomes).map((name) => [name, values[`biome.${name}`]]);
  for (const name of names) {
    let plane: Float32Array;
    Object.defineProperty(Point.prototype, name, {
      get() {
        plane ??= values[name];
        return plane[this.index];
      },
    });
  }
  return Array.from({ length: at.length / 3 }, (_, index) => new Point(index));
}

export const mean = (items, of) => items.reduce((sum, item) => sum + Number(of(item)), 0) / items.length;
export const most = (items, of) => items.reduce((top, item) => Math.max(top, of(item)), -Infinity);
export const landOf = (points) => points.filter(({ elevation }) => elevation > 0);

/** A body on which no module has run. */
export const bodyIn = (world) => cook(startDraft(world, inputPlace()), []);
