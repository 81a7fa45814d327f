/** The CPU's host, on worlds simple enough to work out by hand, and from awkward places. */
import { expect, test } from 'vitest';
import { compileShader, PictureShader, type ShadedWorld, type Viewpoint } from '../../src/shading/cpu/shader.js';
import { cubeTexture, ringTextures } from '../../src/shading/cpu/textures.js';
import { linearFromSrgb, srgbFromLinear } from '../../src/shading/srgb.js';
import type { Triple } from '../../src/sphere/cube.js';

const BARE: ShadedWorld = {
  manifest: { radiusKm: 1000, preset: {}, channels: { surface: {} }, maps: {} },
  textures: {},
};
const EVERYTHING: ShadedWorld = {
  manifest: {
    radiusKm: 1000,
    preset: {
      terrainAmplitude: 0.01,
      ocean: {},
      clouds: { altitudeKm: 8, color: '#ffffff' },
      atmosphere: { heightKm: 40, density: 1, color: '#5c96ff', haze: 0.2, hazeColor: '#ffffff' },
    },
    channels: { surface: {}, liquid: {}, wetness: {}, regolith: {} },
    maps: { clouds: { size: 1 } },
    rings: { innerRadiusKm: 1300, outerRadiusKm: 2000 },
  },
  textures: {
    cloudsCube: cubeTexture(1, new Uint8Array(6).fill(128)),
    ...ringTextures({ color: new Uint8Array(3).fill(200), opacity: Uint8Array.of(128) }),
  },
};

/** One square of four equal rays. `point` is where they meet level ground, if they do. */
function shade(shader: PictureShader, view: Pick<Viewpoint, 'eye' | 'sun'>, ray: Triple, point?: Triple) {
  shader.aim({ ...view, pixel: [1e-3, 0], time: 0 });
  shader.input('hit').fill(point ? 1 : 0);
  for (const [axis, name] of [...'xyz'].entries()) {
    shader.input(`ray.${name}`).fill(ray[axis]);
    for (const input of ['point', 'normal']) shader.input(`${input}.${name}`).fill(point?.[axis] ?? 0);
  }
  shader.run(4);
  const [light, color] = ['light', 'color'].map((name) =>
    [...'xyz'].map((axis) => shader.output(`${name}.${axis}`)[0]),
  );
  return { light, color, alpha: shader.output('alpha')[0] };
}

test('grey ground gives back its share of the sun, and tones follow the Neutral curve', () => {
  const shader = new PictureShader(compileShader(BARE));
  const noon = () => shade(shader, { eye: [0, 0, 3], sun: [0, 0, 1] }, [0, 0, -1], [0, 0, 1]);
  const { light, color, alpha } = noon();
  // Starlight and the highlight add a little.
  expect(light[1] / ((4 * linearFromSrgb(0.5)) / Math.PI)).toSatisfy((gain) => gain > 0.98 && gain < 1.12);
  expect([color[1], alpha]).toEqual([expect.closeTo(srgbFromLinear(light[1] - 0.04), 4), 1]);

  for (const axis of 'xyz') shader.input(`albedo.${axis}`).fill(1);
  const white = noon();
  const peak = Math.max(...white.light) - 0.04;
  expect(Math.max(...white.color)).toBeCloseTo(srgbFromLinear(1 - (0.24 * 0.24) / (peak + 0.24 - 0.76)), 4);
});

test('a ray that misses a bare world sees nothing, and one through rings sees their opacity', () => {
  const view: Pick<Viewpoint, 'eye' | 'sun'> = { eye: [1.6, 3, 0], sun: [0, 1, 0] };
  const [bare, ringed] = [BARE, EVERYTHING].map((world) =>
    shade(new PictureShader(compileShader(world)), view, [0, -1, 0]),
  );
  expect([...bare.light, bare.alpha]).toEqual([0, 0, 0, 0]);
  expect(ringed.alpha).toBeCloseTo(0.5, 1);
});

test("the rings' shadow falls on the air of the limb", () => {
  // The sun is high to the north, and its light crosses the rings at 1.6 radii on the way to this limb.
  const view: Pick<Viewpoint, 'eye' | 'sun'> = { eye: [0.808, -0.606, 9], sun: [0.8, 0.6, 0] };
  const { rings, ...manifest } = EVERYTHING.manifest;
  const [ringed, plain] = [EVERYTHING, { ...EVERYTHING, manifest }].map(
    (world) => shade(new PictureShader(compileShader(world)), view, [0, 0, -1]).light[2],
  );
  // Half of the light passes them face on.
  expect(ringed / plain).toBeCloseTo(0.5 ** (1 / 0.6), 1);
});

test("every pixel is a number, along the axes, in the rings' plane and straight at the sun", () => {
  const shader = new PictureShader(compileShader(EVERYTHING));
  shader.input('liquid').fill(0.5);
  const axes: Triple[] = [
    [0, 1, 0],
    [0, -1, 0],
    [1, 0, 0],
    [-1, 0, 0],
  ];
  for (const up of axes) {
    for (const radius of [1.002, 1.02, 1.6, 50]) {
      for (const [sun, ray] of axes.flatMap((sun) => axes.map((ray) => [sun, ray]))) {
        const eye = up.map((part) => part * radius) as Triple;
        const looksDown = ray.every((part, axis) => part === -up[axis]);
        const { light, color, alpha } = shade(shader, { eye, sun }, ray, looksDown ? up : undefined);
        expect([...light, ...color, alpha].every(Number.isFinite), JSON.stringify({ eye, sun, ray })).toBe(true);
      }
    }
  }
});
