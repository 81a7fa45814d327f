/** The CPU's texture filters, against what OpenGL ES 3.0 asks of a GPU. */
import { expect, test } from 'vitest';
import type { Texels } from '../../src/graph/texture-block.js';
import { linearFromSrgb } from '../../src/shading/srgb.js';
import { faceDirection, texelCentre } from '../../src/sphere/cube.js';
import { awkwardDirections } from '../graph/awkward-directions.js';
import { compileOnCpu } from './run-on-cpu.js';

function sampler(kind: Texels['kind'], value: string) {
  const run = compileOnCpu(`uniform sampler${kind} image; vec4 run(vec4 at) { return ${value}; }`);
  return (texels: Omit<Texels, 'kind'>, ...points: number[][]) =>
    run(points, { textures: { image: { kind, ...texels } } });
}
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 4));
const reds = (colors: number[][]): number[] => colors.map(([red]) => red);

const flat = sampler('2D', 'textureLod(image, at.xy, at.z)');
const row = { width: 4, height: 1, depth: 1, values: Float32Array.of(0, 8, 4, 20) };

test('an image is linear between texels, and is held or repeated past its edge', () => {
  const points = [[0.125], [0.3125], [1], [-0.875]];
  expect(reds(flat(row, ...points))).toEqual([0, 6, 20, 0]);
  expect(reds(flat({ ...row, repeats: true }, ...points))).toEqual([0, 6, 10, 0]);
});

test('levels are means, and blend', () => {
  const points = [-3, 0.5, 1, 1.25, 9].map((lod) => [0.125, 0, lod]);
  expect(reds(flat({ ...row, hasMipmaps: true }, ...points))).toEqual([0, 2, 4, 5, 8]);
});

test('each format fills a colour, and sRGB is decoded before it is filtered or reduced', () => {
  const pair = { width: 2, height: 1, depth: 1, hasMipmaps: true };
  const values = Uint8Array.of(0, 51, 255, 51, 255, 51, 255, 153);
  expect(flat({ ...pair, values: Uint8Array.of(0, 102) }, [0.5])).toEqual([near(0.2, 0, 0, 1)]);
  expect(flat({ ...pair, values }, [0.5])).toEqual([near(0.5, 0.2, 1, 0.4)]);
  expect(flat({ ...pair, values: Float32Array.from(values) }, [0.5])).toEqual([[127.5, 51, 255, 102]]);
  const colors = [0.5, linearFromSrgb(188 / 255)].map((red) => near(red, linearFromSrgb(0.2), 1, 0.4));
  expect(flat({ ...pair, values, isSrgb: true }, [0.5], [0.5, 0, 1])).toEqual(colors);
});

test('a place that is not a number reads inside the memory', () => {
  expect(flat(row, [Number.NaN, 1e30, Number.NaN], [0.375])[1][0]).toBe(8);
});

test('a texture is read as well after a very large one', () => {
  const run = compileOnCpu('uniform sampler2D image; vec4 run(vec4 at) { return textureLod(image, at.xy, 0.0); }');
  const large: Texels = { kind: '2D', width: 6000, height: 6000, depth: 1, values: new Uint8Array(36e6) };
  expect(reds(run([[0.375]], { textures: { large, image: { kind: '2D', ...row } } }))).toEqual([8]);
});

test('a solid blends its slices, and an array does not', () => {
  const stack = { width: 1, height: 2, depth: 2, values: Float32Array.of(1, 3, 11, 13), repeats: true };
  expect(reds(sampler('3D', 'textureLod(image, at.xyz, 0.0)')(stack, [0, 0.5, 0.5], [0, 0.25, 1.125]))).toEqual([
    7, 3.5,
  ]);
  expect(reds(sampler('2DArray', 'texture(image, at.xyz)')(stack, [0, 0.5, 0.4], [0, 0.25, 5]))).toEqual([2, 11]);
  const fetch = sampler('3D', 'vec4(texelFetch(image, ivec3(at.xyz), 0).r, textureSize(image, int(at.w)))');
  expect(fetch(stack, [0, 1, 1, 0], [0, 0, 1, 1])).toEqual([
    [13, 1, 2, 2],
    [11, 1, 1, 1],
  ]);
});

test('a cube holds its directions, with no seam at an edge on any level', () => {
  const size = 32;
  const values = new Float32Array(4 * 6 * size * size);
  for (let texel = 0; texel < 6 * size * size; texel++) {
    const [s, t] = [texel % size, Math.floor(texel / size) % size].map((at) => texelCentre(at, size));
    values.set(faceDirection(Math.floor(texel / size / size), s, t), 4 * texel);
  }
  const cube = { width: size, height: size, depth: 6, values, hasMipmaps: true };
  const read = sampler('Cube', 'textureLod(image, at.xyz, at.w)');
  const triples = awkwardDirections(300);
  const directions = Array.from({ length: 300 }, (_, i) => [...triples.subarray(3 * i, 3 * i + 3)]);
  for (const [index, found] of read(cube, ...directions).entries()) {
    expect(Math.hypot(...directions[index].map((part, axis) => part - found[axis]))).toBeLessThan(0.012);
  }
  const sides = [0, 1, 2, 3, 4, 5].flatMap((face) =>
    [0, 2.5].flatMap((lod) =>
      [0.9999, 1.0001].map((s) => [...faceDirection(face, ...((lod ? [s, 0.3] : [-0.6, s]) as [number, number])), lod]),
    ),
  );
  const colors = read(cube, ...sides);
  for (let i = 0; i < colors.length; i += 2)
    expect(colors[i]).toEqual(colors[i + 1].map((part) => expect.closeTo(part, 3)));
});

test('a slanted pixel is averaged along its length and stays sharp across it', () => {
  const values = Float32Array.from({ length: 64 * 64 }, (_, texel) => texel % 2);
  const stripes = { width: 64, height: 64, depth: 1, values, hasMipmaps: true, anisotropy: 8 };
  const read = sampler('2D', 'texture(image, at.xy / 64.0)');
  const square = (right: number, down: number) =>
    [0, 1, 2, 3].map((i) => [31.5 + (i & 1) * right, 32 + (i >> 1) * down]);
  expect(read(stripes, ...square(1, 8))[0][0]).toBeCloseTo(1, 3);
  expect(read(stripes, ...square(8, 1))[0][0]).toBeCloseTo(0.5, 3);
  expect(read({ ...stripes, anisotropy: 1 }, ...square(1, 8))[0][0]).toBeCloseTo(0.5, 3);
});
