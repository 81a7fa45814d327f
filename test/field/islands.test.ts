import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { gradient } from '../../src/graph/derivative.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { makeField } from '../../src/modules/make-field.js';
import { inputPlace } from '../../src/noise/place.js';
import { throughLens, trueGradient } from '../../src/simulation/lens.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { latticeOf } from '../../src/sphere/lattice.js';
import { sampleWithSlope } from './sample.js';

const grid = latticeOf(96);
const nodes = Array.from({ length: grid.nodeCount }, (_, node) => node);
const areaOf = (some) => some.reduce((sum, node) => sum + grid.areas[node], 0) / (4 * Math.PI);

async function survey(name, seed, overrides = []) {
  const preset = await loadPreset(name, ['worldCells=96', 'clouds=null', ...overrides]);
  const { ground, albedo, causes } = await makeField(preset, seed);
  const { temperature, humidity, slope } = causes;
  const outputs = { elevation: ground.elevation, red: albedo.x, green: albedo.y, ...ground.biomes };
  const named = { temperature: temperature.value, humidity: humidity.value, slope: slope.value };
  if (causes.rivers) named.rivers = causes.rivers.value;
  const values = sampleWithSlope({ ...outputs, ...named }, grid.directions, 0.002);
  return Object.assign(values, { preset, land: nodes.filter((node) => values.elevation[node] > 0) });
}

/** The areas of the separate pieces of land, largest first. */
function pieces(land) {
  const left = new Set(land);
  const areas = [];
  for (const start of left) {
    const piece = [start];
    left.delete(start);
    for (const node of piece) {
      for (const other of grid.neighbours.subarray(8 * node, 8 * node + 8)) if (left.delete(other)) piece.push(other);
    }
    areas.push(areaOf(piece));
  }
  return areas.sort((a, b) => b - a);
}

test('the lens is undone by its negative, and carries gradients back', () => {
  const { direction } = inputPlace();
  const seen = throughLens(direction, 0.85);
  const exact = gradient(seen.dot([0.3, -0.5, 0.8]), direction).tangentTo(direction);
  const carried = trueGradient(gradient(seen.dot([0.3, -0.5, 0.8]), seen).tangentTo(seen), direction, 0.85);
  const errors = { back: throughLens(seen, -0.85).sub(direction).length(), slope: exact.sub(carried).length() };
  const { back, slope } = evaluateAt(new Kernel(compileKernel(errors)), evenDirections(500), 0);
  expect(Math.max(...back, ...slope)).toBeLessThan(1e-4);
});

test.each(['island', 'archipelago', 'garden'])('%s has the same map at 6 km and at 60 km', async (name) => {
  // Springs and river banks have true sizes.
  const at = (radiusKm) =>
    survey(name, 5, ['rivers=null', `radiusKm=${radiusKm}`, `atmosphere.heightKm=${radiusKm / 10}`]);
  const [small, large] = [await at(6), await at(60)];
  for (const key of ['elevation', 'red', 'green', 'beach']) {
    expect(nodes.filter((node) => !(Math.abs(small[key][node] - large[key][node]) < 1e-6)).length, key).toBe(0);
  }
});

describe.each([1, 2, 'three'])('with seed %s', (seed) => {
  test('the island is one mountain of the size asked for, with beaches and a lagoon', async () => {
    const { land, elevation, beach, green, red, preset } = await survey('island', seed);
    const share = 1 - preset.ocean.share;
    expect(areaOf(land) / share).toBeGreaterThan(0.9);
    expect(areaOf(land) / share).toBeLessThan(1.15);
    expect(pieces(land)[0] / areaOf(land)).toBeGreaterThan(0.8);
    expect(Math.min(...land.map((node) => grid.directions[3 * node + 2]))).toBeGreaterThan(0.8);
    expect(Math.max(...land.map((node) => elevation[node]))).toBeGreaterThan(0.8 * preset.islands.height);
    const sand = land.filter((node) => beach[node] > 0.5);
    expect(sand.length / land.length).toBeGreaterThan(0.01);
    expect(Math.max(...sand.map((node) => elevation[node]))).toBeLessThan(0.015);
    const turquoise = nodes.filter((node) => elevation[node] < 0 && green[node] > 0.45 && red[node] < 0.3);
    expect(areaOf(turquoise) / share).toBeGreaterThan(0.2);
  });

  test('the archipelago is many islands', async () => {
    const { land, preset } = await survey('archipelago', seed);
    expect(areaOf(land)).toBeCloseTo(1 - preset.ocean.share, 1);
    expect(pieces(land).filter((area) => area > 2e-4).length).toBeGreaterThan(12);
    expect(pieces(land)[0] / areaOf(land)).toBeLessThan(0.4);
  });
});

test('streams cut the cone into steeper ground', async () => {
  const roughness = async (valleys) => {
    const { land, slope } = await survey('island', 1, [`islands.valleys=${valleys}`, 'gullies=null']);
    return land.reduce((sum, node) => sum + slope[node], 0) / land.length;
  };
  expect(await roughness(0.6)).toBeGreaterThan(1.2 * (await roughness(0)));
});

test('gullies flute an island and leave its coast, reef and mean height, and streams reach the shore', async () => {
  const [bare, cut] = [await survey('island', 1, ['gullies=null']), await survey('island', 1, ['rivers={}'])];
  expect(cut.land).toEqual(bare.land);
  const change = (node) => cut.elevation[node] - bare.elevation[node];
  const meanOf = (value) => cut.land.reduce((sum, node) => sum + value(node), 0) / cut.land.length;
  expect(meanOf((node) => Math.abs(change(node)))).toBeGreaterThan(0.003);
  expect(Math.abs(meanOf(change))).toBeLessThan(0.005);
  expect(nodes.filter((node) => bare.elevation[node] < -0.02 && Math.abs(change(node)) > 1e-6)).toEqual([]);
  expect(cut.land.some((node) => cut.rivers[node] > 0.02 && cut.elevation[node] < 0.02)).toBe(true);
});

test.each([
  ['ocean.share=0'],
  ['ocean.share=1'],
  ['ocean=null'],
  ['islands.valleys=1', 'islands.cliffs=1', 'islands.reefs=1', 'islands.peaks=plain'],
  ['islands.layout=chains', 'islands.frequency=8', 'islands.droplets=0', 'rivers={}'],
])('an island with %s has finite ground', async (...overrides) => {
  const { elevation, red } = await survey('island', 1, overrides);
  expect(elevation.every(Number.isFinite) && red.every(Number.isFinite)).toBe(true);
});

test.each([1, 2, 3, 4, 5, 6])('the garden of seed %i has every corner of climate on open land', async (seed) => {
  const { land, temperature, humidity, snow, ice } = await survey('garden', seed);
  const open = land.filter((node) => snow[node] + ice[node] < 0.5);
  const shares = [0, 1, 2, 3].map((corner) => {
    const cornerOf = (node) => 2 * (temperature[node] > 0.5) + (humidity[node] > 0.5);
    return areaOf(open.filter((node) => cornerOf(node) === corner)) / areaOf(land);
  });
  expect(Math.min(...shares)).toBeGreaterThan(0.06);
  expect(open.length).toBeLessThan(land.length);
});
