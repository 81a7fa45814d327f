import { expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { sampleLinear } from '../../src/graph/grid.js';
import { inputPlace } from '../../src/noise/place.js';
import { evaluateNodes } from '../../src/simulation/evaluate-nodes.js';
import { simulateWorld } from '../../src/simulation/simulate.js';
import { latticeOf } from '../../src/sphere/lattice.js';

const preset = await loadPreset('pelagia');
const coarse = (seed) => simulateWorld(preset, seed, { detail: 'coarse' });

function heightsOf({ grids }) {
  const kernel = compileKernel({ height: sampleLinear(grids.elevation, inputPlace().direction) });
  return evaluateNodes({ kernel, directions: latticeOf(48).directions, footprint: 0 }).height;
}

test('a world owes nothing to the worlds made before it', async () => {
  const bytesOf = ({ grids }) =>
    Buffer.concat(Object.values(grids).map(({ table }) => Buffer.from(table.values.buffer)));
  const first = bytesOf(await coarse(1));
  expect(bytesOf(await coarse(2)).equals(first)).toBe(false);
  expect(bytesOf(await coarse(1)).equals(first)).toBe(true);
});

test('the coarse world has the land and sea of the full one', async () => {
  const [rough, full] = [heightsOf(await coarse(3)), heightsOf(await simulateWorld(preset, 3))];
  const agreeing = rough.filter((height, node) => height > 0 === full[node] > 0);
  expect(agreeing.length / rough.length).toBeGreaterThan(0.97);
}, 60_000);
