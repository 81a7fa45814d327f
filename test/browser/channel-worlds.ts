/** Small worlds whose colours and roughness would mislead a runtime that guessed what they are made of. */
import { fileURLToPath } from 'node:url';
import { loadSampler } from '../../src/index.js';
import { cellAt, FLOAT32_LEVEL } from '../../src/sampling/chunks/address.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { sharedWorld } from '../worlds.js';

const OPTIONS = { seed: 1, size: 64, without: ['meshes', 'preview', 'height', 'biomes'] };
const SHAPE = {
  radiusKm: 1000,
  terrainAmplitude: 0.002,
  worldCells: 96,
  ocean: { share: 0.3 },
  relief: { frequency: 4, height: 0.5 },
};

/** Woods, deserts and snow, in the given colours. */
export const livingWorld = (colors = {}) =>
  sharedWorld({ ...OPTIONS, preset: { name: 'living', ...SHAPE, climate: { model: 'noise' }, colors } });

/** Sea, air and clouds over the glassy, glowing rock of glass-plugin.js. */
export const glowingWorld = (more = {}) =>
  sharedWorld({
    ...OPTIONS,
    plugins: [fileURLToPath(new URL('glass-plugin.js', import.meta.url))],
    preset: {
      name: 'glowing',
      ...SHAPE,
      glass: {},
      atmosphere: { heightKm: 30 },
      clouds: { coverage: 0.5, altitudeKm: 8 },
    },
    ...more,
  });

/** The latitude and longitude where `score` is highest. It is given a function that reads an output of the field. */
export async function bestPlace(folder, score) {
  const { field } = await loadSampler(folder);
  const directions = evenDirections(4000);
  const values = field.sample(directions, field.outputNames, cellAt(FLOAT32_LEVEL));
  const scores = values[0].map((_, at) =>
    score((name) => values[field.outputNames.indexOf(name)][at], directions[3 * at + 1]),
  );
  const [x, y, z] = directions.subarray(3 * scores.indexOf(Math.max(...scores)));
  return { lat: (Math.asin(y) * 180) / Math.PI, lon: (Math.atan2(x, z) * 180) / Math.PI };
}
