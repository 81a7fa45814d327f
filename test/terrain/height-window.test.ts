import { expect, test } from 'vitest';
import { directionsOf, offCentre, windowAround } from '../../src/sampling/height-window.js';
import { toUnit } from '../../src/sampling/place.js';

const [SIZE, CELL] = [32, 1e-3];
let asked = 0;

async function sample(frame, texels) {
  const directions = directionsOf(frame, texels);
  asked = texels.length;
  return Float32Array.from({ length: asked }, (_, at) =>
    Math.sin(900 * directions[3 * at] + 700 * directions[3 * at + 2]),
  );
}

test.each([
  ['a pole', [0, 1, 0]],
  ["the cube's corner", [1, 1, 1]],
  ['nowhere special', [-0.2, -0.5, 0.7]],
])('a window that moves over %s samples only its new strip, and equals one made afresh', async (_, [x, y, z]) => {
  const [from, to] = [toUnit([x, y, z], 'from'), toUnit([x + 4 * CELL, y, z - 3 * CELL], 'to')];
  const first = await windowAround(from, SIZE, CELL, sample);
  const moved = await windowAround(to, SIZE, CELL, sample, first);
  expect(asked).toBeGreaterThan(0);
  expect(asked).toBeLessThan((SIZE * SIZE) / 3);
  expect(offCentre(first, to)).toBeGreaterThan(1 / SIZE);
  expect(offCentre(moved, to)).toBeLessThanOrEqual(1 / SIZE);
  expect(moved.elevations).toEqual((await windowAround(to, SIZE, CELL, sample)).elevations);
});

test('the far side of the planet is not in a window, and gets one of its own', async () => {
  const near = await windowAround([0, 0, 1], SIZE, CELL, sample);
  expect(offCentre(near, [0, 0, -1])).toBe(Infinity);
  const far = await windowAround([0, 0, -1], SIZE, CELL, sample, near);
  expect([asked, offCentre(far, [0, 0, -1])]).toEqual([SIZE * SIZE, 0]);
});
