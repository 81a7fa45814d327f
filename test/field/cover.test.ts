/** What lies on Pelagia's land, from orbit down to the finest terrain. */
import { expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compilePrecise } from '../../src/graph/compile.js';
import { Kernel } from '../../src/graph/kernel.js';
import { recipeWith } from '../../src/modules/recipe.js';
import { cook, startDraft } from '../../src/modules/terrain/cook.js';
import { TERRAIN } from '../../src/modules/terrain/terrain.js';
import { inputPlace } from '../../src/noise/place.js';
import { CAUSES } from '../../src/recipe/body.js';
import { SURFACE } from '../../src/recipe/material.js';
import { simulateWorld } from '../../src/simulation/simulate.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { mean, most } from './sample.js';

const preset = await loadPreset('pelagia', ['worldCells=192', 'clouds=null']);
const body = cook(startDraft(await simulateWorld(preset, 7), inputPlace()), recipeWith());
const { elevation, slope, dissection, waters } = body.read(TERRAIN);
const { albedo, cover, biomes } = body.read(SURFACE);
const causes = ['rock', 'snow', 'humidity', 'temperatureC', 'beachSand', 'desertSand', 'rivers'];
const outputs = {
  ...Object.fromEntries(causes.map((name) => [name, body.read(CAUSES)[name].value])),
  ...{ elevation, dunes: body.elevation.sub(elevation), slope, bank: waters.bank, ...dissection },
  ...{ red: albedo.x, green: albedo.y, blue: albedo.z, trees: cover.trees, water: biomes.water, ice: biomes.ice },
};
const kernel = new Kernel(compilePrecise(outputs, ['elevation', 'dunes']));

const METRE = 1e-3 / preset.radiusKm;
const [ORBIT, FINEST] = [footprintOf(2048), 0.5 * METRE];

function sample(places, footprint) {
  const names = Object.keys(outputs);
  const planes = kernel.samplePrecisely(places.flat(), names, footprint);
  return places.map((at, i) => ({ at, ...Object.fromEntries(names.map((name, k) => [name, planes[k][i]])) }));
}
const placesOf = (points) => points.map(({ at }) => at);
const toward = (from, to, share) => from.map((part, axis) => part + (to[axis] - part) * share);
const walk = (from, to, stepM, count) => {
  const step = (stepM * METRE) / Math.hypot(...from.map((part, axis) => to[axis] - part));
  return sample(
    Array.from({ length: count }, (_, i) => toward(from, to, i * step)),
    FINEST,
  );
};
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const meanOf = (points, name) => mean(points, (point) => point[name]);

const even = evenDirections(40_000);
const globe = sample(
  Array.from({ length: 40_000 }, (_, i) => [...even.subarray(3 * i, 3 * i + 3)]),
  ORBIT,
);
const far = globe.filter((point) => point.elevation > 0.001);
const near = sample(placesOf(far), FINEST);

test('lowlands and ranges keep their colours and covers all the way down', () => {
  for (const points of [sample(placesOf(far), 1e-4), sample(placesOf(far), 1e-5), near]) {
    for (const isHigh of [false, true]) {
      const [before, after] = [far, points].map((some) => some.filter((_, i) => far[i].elevation > 0.2 === isHigh));
      const change = (name) => Math.abs(meanOf(after, name) - meanOf(before, name));
      for (const name of ['red', 'green', 'blue']) expect(change(name), name).toBeLessThan(0.025);
      for (const name of ['trees', 'snow', 'rock']) expect(change(name), name).toBeLessThan(0.07);
    }
  }
});

test('trees line the streams of dry country', () => {
  const steppe = near.filter((p) => p.humidity > 0.3 && p.humidity < 0.45 && p.temperatureC > 8 && p.elevation < 0.2);
  const [banks, plains] = [({ bank, water }) => bank > 0.9 && water === 0, ({ bank }) => bank === 0];
  expect(meanOf(steppe.filter(banks), 'trees')).toBeGreaterThan(0.5);
  expect(meanOf(steppe.filter(plains), 'trees')).toBeLessThan(0.15);
});

test('rock keeps to steep or high ground, and thin snow to the gullies', () => {
  const gentle = near.filter((p) => p.slope < 0.3 && p.elevation < 0.15 && p.humidity > 0.55);
  expect(meanOf(gentle, 'rock')).toBeLessThan(0.01);
  const dryCliffs = near.filter((p) => p.slope > 1.2 && p.humidity < 0.4 && p.snow === 0);
  expect(meanOf(dryCliffs, 'rock')).toBeGreaterThan(0.95);
  const patchy = near.filter((p, i) => far[i].snow > 0.1 && far[i].snow < 0.7 && p.ice === 0);
  const [gullies, spurs] = [-1, 1].map((sign) => patchy.filter((p) => sign * (p.spur - p.farSpur) > 0.2));
  expect(meanOf(gullies, 'snow')).toBeGreaterThan(1.5 * meanOf(spurs, 'snow'));
});

test('glaciers fill the floors of snowy ranges, and no river runs over them', () => {
  const snowy = far.filter((p) => p.glacial > 0.9 && p.snow > 0.3 && p.ice < 0.5);
  const across = ({ at }) => Array.from({ length: 400 }, (_, i) => toward(at, [1, 0, 0], (i - 200) * 5e-5));
  const ranges = sample(snowy.flatMap(across), FINEST);
  const [floors, sides] = [({ farFloor }) => farFloor > 0.8, ({ floor }) => floor === 0];
  expect(meanOf(ranges.filter(floors), 'ice')).toBeGreaterThan(0.8);
  expect(meanOf(ranges.filter(sides), 'ice')).toBeLessThan(0.1);
  const snowbound = sample(placesOf(ranges), 5e-5).filter((p) => p.snow === 1 && p.rivers > 0);
  expect(snowbound.length).toBeGreaterThan(0);
  expect(most(snowbound, ({ water }) => water)).toBeLessThan(1e-6);
});

test('a beach is tens of metres wide, and its waterline about one sample', () => {
  const sea = globe.filter((p) => p.elevation < -0.01);
  const closeness = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const coasts = near.filter((p, i) => i % 20 === 0 && p.elevation > 0 && p.elevation < 0.01 && p.temperatureC > 10);
  const shores = coasts.map(({ at }) => {
    const offshore = sea.reduce((best, p) => (closeness(p.at, at) > closeness(best.at, at) ? p : best)).at;
    let [wet, dry] = [offshore, at];
    for (let step = 0; step < 26; step++) {
      const middle = toward(wet, dry, 0.5);
      if (sample([middle], FINEST)[0].elevation > 0) dry = middle;
      else wet = middle;
    }
    return {
      beachM: 10 * walk(dry, at, 10, 100).filter(({ beachSand }) => beachSand > 0.5).length,
      blurM: 0.5 * walk(dry, at, 0.5, 40).filter(({ water }) => water > 0.05).length,
    };
  });
  expect(median(shores.map(({ beachM }) => beachM))).toBeGreaterThanOrEqual(20);
  expect(median(shores.map(({ beachM }) => beachM))).toBeLessThan(100);
  expect(median(shores.map(({ blurM }) => blurM))).toBeLessThanOrEqual(1.5);
});

test('dunes stand in sand seas, clear of all water, and are smooth underfoot', () => {
  const metres = preset.terrainAmplitude / METRE;
  const tall = near.filter(({ dunes }) => Math.abs(dunes) * metres > 10);
  expect(tall.length).toBeGreaterThan(20);
  expect(meanOf(tall, 'desertSand')).toBeGreaterThan(0.6);
  const paths = tall.slice(0, 10).map(({ at }) => walk(at, [0, 1, 0], 0.5, 1500));
  const wet = [...near, ...paths.flat()].filter(({ water, rivers }) => water + rivers > 0);
  expect(most(wet, ({ dunes }) => Math.abs(dunes))).toBe(0);
  // How far the middle of a cell's edge can lie from the ground.
  const sags = paths.flatMap((path) =>
    path.slice(2).map((p, i) => Math.abs(p.dunes - 2 * path[i + 1].dunes + path[i].dunes) / 4),
  );
  expect(most(sags, (sag) => sag * metres)).toBeLessThan(0.05);
});
