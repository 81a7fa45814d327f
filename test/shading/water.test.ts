/** Seas, lakes and rivers, seen from straight above by the CPU's host. */
import { describe, expect, test } from 'vitest';
import { findWaterRise } from '../../src/sampling/chunks/water-rise.js';
import { compileShader, PictureShader } from '../../src/shading/cpu/shader.js';
import { surfDepthOf } from '../../src/shading/sea/sea.js';

const SIDE = 96;
const AMPLITUDE = 0.02;
/** The angle of a pixel, in a picture of 1080 lines. */
const PIXEL = 5.8e-4;

const manifestOf = (radiusKm: number, ocean = {}) => ({
  radiusKm,
  preset: { terrainAmplitude: AMPLITUDE, ocean },
  channels: { surface: {}, liquid: {} },
  maps: {},
});

/** The green light of each pixel, row by row. `heightM` is the floor's under the sea, and the water's above it. */
function look({ radiusKm = 6, pixelM, heightM, time = 0, eyeM = 0, pixel = 0.003 }): number[] {
  const shader = new PictureShader(compileShader({ manifest: manifestOf(radiusKm), textures: {} }));
  const radiusM = 1000 * radiusKm;
  const eye = [eyeM / radiusM, 0, 1 + pixelM / pixel / radiusM];
  shader.aim({ eye, sun: [0.48, 0.36, 0.8], pixel: [pixel, 0], time });
  const set = (name, lane, vector) => {
    for (const [axis, part] of [...'xyz'].entries()) shader.input(`${name}.${part}`)[lane] = vector[axis];
  };
  shader.input('hit').fill(1);
  shader.input('liquid').fill(1);
  const light = [];
  for (let row = 0; row < SIDE; row += 2) {
    const placeOf = (lane) => [2 * (lane >> 2) + (lane & 1), row + ((lane >> 1) & 1)];
    for (let lane = 0; lane < 2 * SIDE; lane++) {
      const [x, y] = placeOf(lane).map((place) => (place - SIDE / 2) * pixelM);
      const point = [x / radiusM, -y / radiusM, Math.sqrt(1 - (x * x + y * y) / radiusM ** 2)];
      const ray = point.map((part, axis) => part - eye[axis]);
      const unitRay = ray.map((part) => part / Math.hypot(...ray));
      set('point', lane, point);
      set('normal', lane, point);
      set('ray', lane, unitRay);
      set('albedo', lane, [0.1, 0.2, 0.3]);
      shader.input('elevation')[lane] = heightM(x) / (AMPLITUDE * radiusM);
    }
    shader.run(2 * SIDE);
    for (let lane = 0; lane < 2 * SIDE; lane++) {
      const [x, y] = placeOf(lane);
      light[y * SIDE + x] = shader.output('light.y')[lane];
    }
  }
  return light;
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** The mean difference of two pictures, as a share of their light, with the second moved left by some pixels. */
const gap = (first: number[], second: number[], shift = 0): number =>
  mean(
    first.flatMap((value, at) => (Math.abs((at % SIDE) - SIDE / 2) < 30 ? Math.abs(value - second[at + shift]) : [])),
  ) / mean(first);
const ripples = (picture: number[]): number => gap(picture, picture, 2);

const [sea, lake] = [() => -50, () => 20];
const river = (fall: number) => (x: number) => 20 - fall * x;

describe('waves', () => {
  test('do not show from 144 km up, though they do from 3 km', () => {
    const from = (km) => look({ radiusKm: 12_000, pixel: PIXEL, pixelM: 1000 * km * PIXEL, heightM: sea });
    expect(ripples(from(144))).toBeLessThan(0.01);
    expect(ripples(from(3))).toBeGreaterThan(0.04);
  });

  test.each([60, 1000])('on a radius of %i km are tens of metres long at most', (radiusKm) => {
    const change = (pixelM) => gap(...[0, 3].map((time) => look({ radiusKm, pixelM, heightM: sea, time })));
    expect(change(4)).toBeGreaterThan(0.03);
    expect(change(45)).toBeLessThan(0.002);
  });

  test('move with time, and not with the eye', () => {
    const view = { pixelM: 0.2, pixel: PIXEL, heightM: sea };
    expect(gap(look(view), look({ ...view, time: 1 }))).toBeGreaterThan(0.05);
    expect(gap(look(view), look({ ...view, eyeM: 3 }))).toBeLessThan(0.01);
  });

  test('are only small ripples on a lake', () => {
    const [near, far] = [0.04, 1].map((pixelM) => [lake, sea].map((heightM) => ripples(look({ pixelM, heightM }))));
    expect(near[0] / near[1]).toSatisfy((ratio) => ratio > 0.05 && ratio < 0.5);
    expect(far[0] / far[1]).toBeLessThan(0.1);
  });
});

describe('surf', () => {
  test.each([6, 60, 12_000])('on a radius of %i km breaks in a metre or two of water, even over a reef', (radiusKm) => {
    for (const ocean of [{}, { clarity: 0.02 }]) {
      const depthM = surfDepthOf(manifestOf(radiusKm, ocean)) * AMPLITUDE * 1000 * radiusKm;
      expect(depthM).toSatisfy((metres) => metres > 0.2 && metres < 2.5);
    }
  });

  test('whitens the sea at its edge, and not a lake just above it', () => {
    const brightest = (heightM) => Math.max(...look({ pixelM: 0.05, heightM }));
    expect(brightest((x) => -0.1 + 0.04 * x)).toBeGreaterThan(0.3);
    expect(brightest(() => 0.03)).toBeLessThan(0.1);
  });
});

describe('a river', () => {
  /** In metres a second along x, from the shift that best matches two pictures. */
  function speedOf(fall: number): number {
    const [pixelM, seconds] = [0.05, 0.15];
    const [before, after] = [7, 7 + seconds].map((time) => look({ pixelM, heightM: river(fall), time }));
    const gaps = Array.from({ length: 25 }, (_, index) => gap(before, after, index - 12));
    return ((gaps.indexOf(Math.min(...gaps)) - 12) * pixelM) / seconds;
  }

  test('flows downhill, and faster where it is steep', () => {
    const [gentle, steep, opposite] = [0.001, 0.1, -0.1].map(speedOf);
    expect(gentle).toBeGreaterThan(0.5);
    expect(steep).toBeGreaterThan(1.5 * gentle);
    expect(opposite).toBeCloseTo(-steep, 0);
  });

  test('is white only where it is steep', () => {
    const [still, gentle, torrent] = [0, 0.005, 0.3].map((fall) => mean(look({ pixelM: 0.2, heightM: river(fall) })));
    expect(gentle / still).toBeCloseTo(1, 0);
    expect(torrent / still).toBeGreaterThan(4);
  });

  test.each([
    ['a wide river', '111 111 111', [1e-4, 3e-5]],
    ['a river at its bank', '000 111 111', [1e-4, 3e-5]],
    ['a brook one sample wide', '000 111 000', [0.3, 0]],
    ['a brook on the diagonal', '100 010 001', [1e-3, 1e-3]],
    ['a lake under a cliff', '011 011 001', [0, 0]],
  ])('in a chunk has the slope of its water and not of its banks: %s', (_, wet, slope) => {
    const liquid = [...wet.replaceAll(' ', '')].map(Number);
    const surface = liquid.map((isWet, at) => (isWet ? 1 + slope[0] * (at % 3) + slope[1] * Math.floor(at / 3) : 5));
    const rise = [9, 9];
    findWaterRise({ surface, elevation: surface, liquid, stride: 3 }, 4, 0.5, rise);
    expect(Math.hypot(rise[0] - slope[0], rise[1] - slope[1])).toBeLessThanOrEqual(0.01 * Math.hypot(...slope));
  });
});
