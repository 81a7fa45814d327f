import { expect, test } from 'vitest';
import { compileForMap } from '../../src/bake/maps/map-kernel.js';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { makeField } from '../../src/modules/make-field.js';
import { componentsOf } from '../../src/recipe/field.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';

const directions = evenDirections(4000);

test.each([
  ['desert-world', 2048],
  ['pelagia', 8192],
  ['gas-giant', 1024],
])('the kernel of %s at size %i gives the very values that its field does', async (name, size) => {
  const { ground, albedo } = await makeField(await loadPreset(name), 3, { detail: 'coarse' });
  const outputs = { ...componentsOf(albedo), ...(ground && { elevation: ground.elevation }) };
  const [folded, plain] = [compileForMap(outputs, size), compileKernel(outputs)].map((kernel) =>
    evaluateAt(new Kernel(kernel), directions, footprintOf(size)),
  );
  for (const output of Object.keys(outputs)) {
    expect(folded[output].filter((value, at) => value !== plain[output][at]).length, output).toBe(0);
  }
});
