import { expect, test } from 'vitest';
import { keyed } from '../../src/bake/kernel-cache.js';
import { toHeight } from '../../src/bake/maps/quantise.js';
import { compileForMap } from '../../src/bake/maps/smooth.js';
import { evaluateTile } from '../../src/bake/maps/tile.js';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { float } from '../../src/graph/scalar.js';
import { makeField } from '../../src/modules/make-field.js';
import { broadNoise, fractal, ridged } from '../../src/noise/fractal.js';
import { inputPlace } from '../../src/noise/place.js';
import { Random } from '../../src/noise/random.js';
import { warp } from '../../src/noise/warp.js';

const SIZE = 2048;
const at = inputPlace();
const random = (label) => new Random(label);

/** Rows of the right half of a face, as 16-bit heights. */
function heightsOf({ field, smooth }, face, top, height) {
  const texels = new Uint8Array(2 * SIZE * height);
  const tile = { face, size: SIZE, top, height, left: 1024, width: 1024 };
  evaluateTile(tile, { field: keyed(field), smooth: smooth && keyed(smooth) }, [
    { name: 'height', storage: 'grey16', texels },
  ]);
  return new Uint16Array(texels.buffer);
}

/** In steps of a height map, against the field evaluated at every texel. */
function worstError(
  elevation,
  tiles = [
    [0, 0, 16],
    [2, 1016, 16],
    [5, 2032, 16],
  ],
) {
  const outputs = { height: toHeight(elevation) };
  const [kernels, exact] = [compileForMap(outputs, SIZE), { field: compileKernel(outputs) }];
  const errors = tiles.map((tile) => {
    const wanted = heightsOf(exact, ...tile);
    return heightsOf(kernels, ...tile).reduce(
      (worst, step, index) => Math.max(worst, Math.abs(step - wanted[index])),
      0,
    );
  });
  return { steps: Math.max(...errors), interpolated: kernels.smooth?.outputs.length ?? 0 };
}

test('the broad octaves of a sum are one interpolated value, which is right to a few steps up to the edges of a face', () => {
  const { steps, interpolated } = worstError(fractal(at, random('hills'), { frequency: 2 }).mul(0.5));
  expect(interpolated).toBe(1);
  expect(steps).toBeLessThanOrEqual(8);
});

test('warps and ridges are interpolated too, and ridges keep their crests', () => {
  const bent = warp(at, random('bends'), { frequency: 2, octaves: 3 }, 0.1);
  const { steps, interpolated } = worstError(ridged(bent, random('ridges'), { frequency: 3 }).mul(0.4));
  expect(interpolated).toBeGreaterThan(3);
  expect(steps).toBeLessThanOrEqual(16);
});

test('fine noise is not, even where it is made fine by stretching its place', () => {
  expect(worstError(broadNoise(at.direction.mul([1, 100, 1]), random('streaks'), 2))).toEqual({
    steps: 0,
    interpolated: 0,
  });
});

test('a spike a few texels wide, which no trial meets, stays sharp', () => {
  const away = at.direction.sub([0.6, 0, 0.8]);
  const spike = float(1e-6).div(away.dot(away).add(1e-6));
  const rays = broadNoise(away.normalize(), random('rays'), 0.3);
  const hills = broadNoise(at.direction, random('hills'), 2);
  for (const sharp of [spike, rays])
    expect(worstError(hills.add(sharp).mul(0.4), [[4, 1016, 16]]).steps).toBeLessThanOrEqual(2);
});

test.each(['moon', 'desert-world'])('the heights of %s are right to a thousandth of their range', async (name) => {
  const { ground } = await makeField(await loadPreset(name), 3, { detail: 'coarse' });
  const { steps, interpolated } = worstError(ground.elevation);
  expect(interpolated).toBeGreaterThan(0);
  expect(steps).toBeLessThan(65);
});
