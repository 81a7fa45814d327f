/** What a simulated planet does about its features, and what it leaves as it was. */

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { importTerrain } from '../../src/import/import-terrain.js';
import { dot, evenDirections } from '../../src/sphere/directions.js';
import { paint, writePng } from '../import/images.js';
import { scratch } from '../scratch.js';
import { disc, groundOf, mean, ring, spread, towards } from './ground.js';

const PLANET = { extends: 'pelagia', worldCells: 192, clouds: null };
const RADIUS_KM = 12_000;
const even = evenDirections(30_000);
const EVERYWHERE = Array.from({ length: 30_000 }, (_, index) => [...even.subarray(3 * index, 3 * index + 3)]);
const landShare = ({ read }, directions) => mean(read(directions).map((elevation) => elevation > 0));

/** Of the places further than `radians` from every feature, the share that is land on one planet and sea on the other. */
function movedCoasts(before, after, features, radians) {
  const points = features.flatMap(({ at, path }) => path ?? [at]).map(towards);
  const far = EVERYWHERE.filter((direction) => points.every((point) => dot(point, direction) < Math.cos(radians)));
  expect(far.length).toBeGreaterThan(10_000);
  const was = before.read(far);
  return mean(after.read(far).map((elevation, index) => elevation > 0 !== was[index] > 0));
}

describe('on Pelagia', async () => {
  const causes = ['rainfall', 'humidity', 'rivers', 'lakes'];
  const continent = { kind: 'land', at: [45, 178], radiusKm: 4200 };
  const others = [
    {
      kind: 'range',
      path: [
        [33, 178],
        [45, 178],
        [57, 178],
      ],
      radiusKm: 350,
    },
    { kind: 'land', at: [90, 0], radiusKm: 900 },
    { kind: 'land', at: [-90, 0], radiusKm: 2000 },
    { kind: 'sea', at: [-90, 0], radiusKm: 600 },
    { kind: 'rain', at: [-25, 0], radiusKm: 1500, strength: -0.5 },
    { kind: 'rain', at: [-25, 40], radiusKm: 100 },
    { kind: 'range', at: [-40, 100], radiusKm: 1500 },
    { kind: 'crater', at: [-40, 100], radiusKm: 300 },
    { kind: 'flat', at: [45, 179], radiusKm: 2 },
    {
      kind: 'canyon',
      path: [
        [38, 162],
        [44, 160],
      ],
      radiusKm: 200,
    },
  ];
  const plain = await groundOf({ ...PLANET, features: [continent] }, { causes });
  const placed = await groundOf({ ...PLANET, features: [continent, ...others] }, { causes });
  const ratio = (directions, cause) => mean(placed.read(directions, cause)) / mean(plain.read(directions, cause));

  test('coasts far from every feature stay where they were', async () => {
    const natural = await groundOf(PLANET);
    expect(movedCoasts(natural, placed, [continent, ...others], 0.65)).toBeLessThan(2e-4);
    expect(landShare(placed, EVERYWHERE) - landShare(natural, EVERYWHERE)).toBeGreaterThan(0.005);
  });

  test('land and sea have their sizes, at the poles and over the date line', () => {
    expect(landShare(placed, disc([90, 0], (0.5 * 900) / RADIUS_KM))).toBe(1);
    expect(landShare(plain, disc(continent.at, (0.5 * 4200) / RADIUS_KM))).toBe(1);
    expect(landShare(placed, disc([-90, 0], (0.5 * 600) / RADIUS_KM))).toBe(0);
    // The sea may reach up a valley, but no deeper than a valley is cut.
    const around = ring([-90, 0], (1.7 * 600) / RADIUS_KM);
    expect(landShare(placed, around)).toBeGreaterThan(0.95);
    expect(Math.min(...placed.read(around))).toBeGreaterThan(-0.002);
  });

  test('a range casts a rain shadow', () => {
    const [windward, lee] = [175.5, -177].map((longitude) => ratio(disc([45, longitude], 0.02), 'rainfall'));
    expect(lee).toBeLessThan(0.7);
    expect(windward).toBeGreaterThan(1.5 * lee);
  });

  test('a range is eroded, and no great lake floods the plain behind it', () => {
    expect(spread(placed.read(disc([45, 178], 0.015)))).toBeGreaterThan(0.1);
    const plains = EVERYWHERE.filter((direction) => dot(direction, towards(continent.at)) > Math.cos(0.25));
    expect(mean(placed.read(plains, 'lakes'))).toBeLessThan(0.05);
  });

  test('rivers drain the new land', () => {
    const places = [0.05, 0.1, 0.15].flatMap((radius) => ring(continent.at, radius, 4000));
    expect(mean(plain.read(places, 'rivers', 1e-4))).toBeGreaterThan(1e-3);
  });

  test('rain is scaled within its radius, however small', () => {
    expect(ratio(disc([-25, 0], 0.04), 'rainfall')).toBeCloseTo(0.5, 1);
    expect(ratio(ring([-25, 0], 0.22), 'rainfall')).toBeCloseTo(1, 1);
    expect(ratio(disc([-25, 40], 0.003), 'rainfall')).toBeGreaterThan(1.5);
    expect(ratio(ring([-25, 40], 0.017), 'rainfall')).toBeLessThan(1.15);
  });

  test('a crater in the mountains is not silted up', () => {
    const [floor, rim] = [0.4, 1].map((radii) => mean(placed.read(ring([-40, 100], (radii * 300) / RADIUS_KM))));
    expect(floor).toBeGreaterThan(0);
    expect(rim - floor).toBeGreaterThan(0.1);
  });

  test('a canyon in lowland is deep, and the sea stays out of it', () => {
    const floor = placed.read(disc([41, 161], 0.005));
    expect(Math.min(...floor)).toBeGreaterThan(0);
    expect(
      mean(
        placed.read(
          [
            [41, 159.4],
            [41, 162.6],
          ].map(towards),
        ),
      ) - mean(floor),
    ).toBeGreaterThan(0.03);
  });

  test('a small flat is level and dry, at the height of the hillside about it', () => {
    const [site, around] = [disc([45, 179], 2 / RADIUS_KM), ring([45, 179], 5 / RADIUS_KM)];
    const [level, hillside] = [site, around].map((places) => placed.read(places, 'elevation', 1e-5));
    expect(spread(level)).toBeLessThan(0.01 * spread(hillside));
    expect(mean(level)).toBeGreaterThan(Math.min(...hillside));
    expect(mean(level)).toBeLessThan(Math.max(...hillside));
    expect(Math.max(...placed.read(site, 'rivers', 1e-5))).toBe(0);
  });
});

test('rain is scaled at both poles and over the date line', async () => {
  const planet = { ...PLANET, worldCells: 96 };
  const places = [
    [90, 0],
    [-90, 0],
    [0, 180],
  ];
  const features = places.map((at) => ({ kind: 'rain', at, radiusKm: 1500, strength: -0.5 }));
  const options = { causes: ['rainfall'], detail: 'coarse' };
  const [before, after] = [await groundOf(planet, options), await groundOf({ ...planet, features }, options)];
  const ratio = (directions) => mean(after.read(directions, 'rainfall')) / mean(before.read(directions, 'rainfall'));
  for (const at of places) {
    expect(ratio(disc(at, 0.04))).toBeCloseTo(0.5, 1);
    expect(ratio(ring(at, 0.22))).toBeCloseTo(1, 1);
  }
});

const hill = (x, y, z) => z + 0.3 * Math.sin(5 * x) * Math.cos(4 * y) - 0.6;
const heightmap = (...at) => Math.round(150 + 60 * hill(...at));
const landMask = (...at) => (hill(...at) > 0 ? 255 : 0);
const heightRange = [-3000, 2100];
const LIGHT = { ...PLANET, worldCells: 96, climate: null };

test.each([
  ['a height map', LIGHT, { heightmap, heightRange }, 1],
  ['a land mask', LIGHT, { landMask }, 1],
  ['a region of heights', LIGHT, { heightmap, heightRange, bounds: [-18, -9, 18, 9] }, 0.1],
  ['a region of coasts', LIGHT, { landMask, bounds: [-18, -9, 18, 9] }, 0.1],
  ['a sea that drowns its valleys', { ...LIGHT, continents: { drowning: 0.4 } }, {}, 1],
  ['a planet that is all sea', { ...LIGHT, ocean: { share: 1 } }, {}, 1],
  ['flooded landforms', { relief: {}, ocean: {}, rivers: {}, gullies: {}, worldCells: 96, radiusKm: RADIUS_KM }, {}, 1],
  ['islands', { extends: 'archipelago', radiusKm: RADIUS_KM, atmosphere: null, climate: null }, {}, 1],
])('features are built over %s', async (_, values, image, scale) => {
  const at = (latitude, longitude) => [scale * latitude, scale * longitude];
  const radius = (scale * 900) / RADIUS_KM;
  const features = [
    ['sea', 0, 0],
    ['land', 0, 100],
    ['range', 0, 120],
    ['volcano', 20, 110],
    ['crater', 20, 0],
  ].map(([kind, ...place]) => ({ kind, at: at(...place), radiusKm: scale * 900 }));
  const painted = Object.entries(image).map(([option, value]) => [
    option,
    typeof value === 'function' ? writePng(join(scratch(), 'map.png'), 256, paint(256, value)) : value,
  ]);
  const imported = await importTerrain({ ...Object.fromEntries(painted), onWarning() {} }, await loadPreset(values));
  const options = { imported, detail: 'coarse' };
  const [before, after] = [await groundOf(values, options), await groundOf({ ...values, features }, options)];
  const [sea, ...rest] = features.map((feature) => landShare(after, disc(feature.at, 0.5 * radius)));
  expect(sea).toBe(0);
  // Small relief that was there may leave ponds.
  expect(Math.min(...rest.slice(0, 3))).toBeGreaterThan(0.97);
  const [floor, rim] = [0.5, 1].map((radii) =>
    mean(after.read(ring(at(20, 0), radii * radius), 'elevation', radius / 30)),
  );
  expect(rim - floor).toBeGreaterThan(0.04);
  expect(movedCoasts(before, after, features, 0.4)).toBeLessThan(1e-3);
});
