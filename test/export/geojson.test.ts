/** Reads the files as a GIS would: as flat shapes in degrees, with none of the code that wrote them. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { exportWorld, findSites, loadSampler } from '../../src/index.js';
import { Random } from '../../src/noise/random.js';
import { ringAbout } from '../../src/sampling/surroundings.js';
import { WORLDS } from '../format-1/stored.js';
import { copyWorld, presetWorld, smallPelagia } from '../worlds.js';
import { suiteFolder } from './read.js';

const out = suiteFolder();
const FILES = ['land', 'lakes', 'rivers', 'peaks'];
const read = (folder, name) => JSON.parse(readFileSync(join(folder, `${name}.geojson`), 'utf8'));
const partsOf = ({ geometry: { type, coordinates } }) => (type.startsWith('Multi') ? coordinates : [coordinates]);
const placeOf = ([longitudeDeg, latitudeDeg]) => ({ latitudeDeg, longitudeDeg });
const areaOf = (ring) => ring.slice(1).reduce((sum, [x, y], at) => sum + (ring[at][0] - x) * (ring[at][1] + y), 0) / 2;

/** Returns the id of the feature that holds a position, by counting the edges that lie east of it. */
function readerOf(features) {
  const edgesByDegree = Array.from({ length: 181 }, () => []);
  for (const feature of features) {
    for (const ring of partsOf(feature).flat()) {
      for (let at = 1; at < ring.length; at++) {
        const [low, high] = [ring[at - 1], ring[at]].sort((a, b) => a[1] - b[1]);
        for (let degree = Math.floor(low[1]); degree <= high[1]; degree++) {
          edgesByDegree[degree + 90].push([feature.id, ...low, ...high]);
        }
      }
    }
  }
  return ([x, y]) => {
    const inside = new Set();
    for (const [id, x0, y0, x1, y1] of edgesByDegree[Math.floor(y) + 90]) {
      if (y >= y0 && y < y1 && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0) && !inside.delete(id)) inside.add(id);
    }
    return [...inside][0];
  };
}

describe('of Pelagia', () => {
  let [sampler, land, lakes, rivers, peaks, landAt] = [];

  beforeAll(async () => {
    const { folder: world } = await presetWorld('pelagia');
    const report = await exportWorld({ world, format: 'geojson', out });
    expect(report.lacks).toEqual([]);
    [land, lakes, rivers, peaks] = FILES.map((name) => read(report.folder, name).features);
    [sampler, landAt] = [await loadSampler(world), readerOf(land)];
  });

  test('land agrees with queries at 99% of places, and its areas sum to their share', () => {
    const random = new Random('places');
    const places = Array.from({ length: 8000 }, () => [
      random.between(-180, 180),
      (Math.asin(random.between(-1, 1)) * 180) / Math.PI,
    ]);
    const isLand = places.map((place) => sampler.heightKm(placeOf(place)) > 0);
    expect(places.filter((place, at) => Boolean(landAt(place)) !== isLand[at]).length).toBeLessThan(80);
    const share = land.reduce((sum, { properties }) => sum + properties.areaKm2, 0) / (4 * Math.PI * 12_000 ** 2);
    expect(Math.abs(share - isLand.filter(Boolean).length / places.length)).toBeLessThan(0.015);
  });

  test('rings are closed and wound as RFC 7946 has it, and nothing jumps the antimeridian', () => {
    const polygons = [...land, ...lakes].flatMap(partsOf);
    expect(
      polygons.filter(([outer, ...holes]) => areaOf(outer) <= 0 || holes.some((ring) => areaOf(ring) >= 0)),
    ).toEqual([]);
    expect(polygons.flat().filter((ring) => ring.length < 4 || `${ring[0]}` !== `${ring.at(-1)}`)).toEqual([]);
    const lines = [...polygons.flat(), ...rivers.flatMap(partsOf)];
    const jumps = (line) =>
      line.some(([x, y], at) => at > 0 && Math.abs(x - line[at - 1][0]) > 180 && Math.abs(y) < 90);
    expect(lines.filter(jumps)).toEqual([]);
    expect(lines.flat().filter(([x, y]) => !(Math.abs(x) <= 180 && Math.abs(y) <= 90))).toEqual([]);
    for (const features of [land, rivers]) expect(features.some((feature) => partsOf(feature).length > 1)).toBe(true);
    expect(polygons.some((rings) => rings.length > 1)).toBe(true);
  });

  test('every id is its own', () => {
    const ids = [land, lakes, rivers, peaks].flat().map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
  });

  test('every reach ends where the next begins and loses no water to it, or ends in a lake or the sea', () => {
    const byId = new Map([...rivers, ...lakes].map((feature) => [feature.id, feature]));
    const ends = { river: 0, lake: 0, sea: 0 };
    for (const reach of rivers) {
      const { flowsInto, dischargeM3S } = reach.properties;
      const [end, next, kind] = [partsOf(reach).at(-1).at(-1), byId.get(flowsInto), flowsInto.split('-')[0]];
      ends[kind]++;
      if (kind === 'sea') expect(sampler.heightKm(placeOf(end)), reach.id).toBeLessThan(0.001);
      else if (kind === 'lake')
        expect([next.id, sampler.sample(placeOf(end)).causes.lakes > 0.5]).toEqual([flowsInto, true]);
      else expect([partsOf(next)[0][0], next.properties.dischargeM3S >= dischargeM3S], reach.id).toEqual([end, true]);
      let steps = 0;
      for (let on = reach; on && steps < 2000; on = byId.get(on.properties.flowsInto)) steps++;
      if (steps === 2000) expect.unreachable(`${reach.id} runs in a circle`);
    }
    expect(Math.min(...Object.values(ends))).toBeGreaterThan(20);
  });

  test('rivers lie in their water, below the ground about them, and run downhill', () => {
    const tried = rivers.filter((_, index) => index % 20 === 0).map((reach) => partsOf(reach).flat());
    const shareThat = (holds) => tried.filter(holds).length / tried.length;
    const middleOf = (line) => sampler.sample(placeOf(line[line.length >> 1]));
    const isLow = ({ direction, surfaceKm }) =>
      ringAbout(direction, 0.001, 8).filter((place) => sampler.sample(place).surfaceKm >= surfaceKm).length > 4;
    const surfaceAt = (position) => Math.max(0, sampler.heightKm(placeOf(position)));
    expect(shareThat((line) => middleOf(line).liquid > 0.5)).toBeGreaterThan(0.95);
    expect(shareThat((line) => isLow(middleOf(line)))).toBeGreaterThan(0.95);
    expect(shareThat((line) => surfaceAt(line.at(-1)) <= surfaceAt(line[0]) + 0.02)).toBe(1);
  });

  test('a site by a river names one of these rivers', async () => {
    const ids = new Set(rivers.map(({ properties }) => properties.river));
    const sites = await findSites(sampler, { count: 20, maxRiverKm: 1, minHeightKm: 1 });
    expect(sites.filter(({ river }) => ids.has(river.id))).toHaveLength(20);
  });

  test('lakes are water, on the landmass that they name', () => {
    const lakeAt = readerOf(lakes);
    expect(lakes.length).toBeGreaterThan(10);
    for (const lake of lakes.slice(0, 8)) {
      const [ring] = partsOf(lake)[0];
      const chords = ring.map(([x, y], at) =>
        ring[(at + (ring.length >> 1)) % ring.length].map((to, axis) => (to + [x, y][axis]) / 2),
      );
      const inside = chords.filter((position) => lakeAt(position) === lake.id);
      const wet = inside
        .map((position) => sampler.sample(placeOf(position)))
        .filter(({ causes }) => causes.lakes > 0.5);
      expect(wet.length).toBeGreaterThan(0.7 * inside.length);
      expect(wet[0].heightKm).toBeCloseTo(lake.properties.heightKm, 1);
      expect(landAt(inside[0])).toBe(lake.properties.landmass);
    }
  });

  test('peaks have their heights, highest first, and stand over the ground about them', () => {
    const heights = peaks.map(({ properties }) => properties.heightKm);
    expect(heights).toEqual(heights.toSorted((a, b) => b - a));
    for (const { geometry, properties } of peaks.slice(0, 40)) {
      const { heightKm, direction } = sampler.sample(placeOf(geometry.coordinates));
      expect(heightKm).toBeCloseTo(properties.heightKm, 2);
      expect(Math.max(...ringAbout(direction, 3e-4, 8).map((place) => sampler.heightKm(place)))).toBeLessThan(
        heightKm + 0.2,
      );
      expect(properties.prominenceKm).toBeGreaterThan(0);
      expect(landAt(geometry.coordinates)).toBe(properties.landmass);
    }
  });
});

test("a world with no record of its rivers gives the rest and says so, and its preset's name stays text", async () => {
  const world = await copyWorld(smallPelagia(), join(out, 'early'));
  const { geography: _, ...manifest } = JSON.parse(readFileSync(join(world, 'manifest.json'), 'utf8'));
  manifest.preset.name = '"}],<script>\\';
  writeFileSync(join(world, 'manifest.json'), JSON.stringify(manifest));
  const warnings = [];
  const { folder, lacks } = await exportWorld({ world, format: 'geojson', onWarning: (text) => warnings.push(text) });
  expect(warnings).toEqual([expect.stringMatching(/lacks rivers: .*bake it again/)]);
  expect(read(folder, 'rivers')).toMatchObject({ features: [], lacks, world: { preset: manifest.preset.name } });
  for (const name of ['land', 'lakes', 'peaks']) expect(read(folder, name).features.length).toBeGreaterThan(0);
  await expect(findSites(await loadSampler(world), { maxRiverKm: 1 })).rejects.toThrow(/rivers that this world lacks/);
});

test('a giant is refused', async () => {
  await expect(exportWorld({ world: join(WORLDS, 'ringed'), format: 'geojson', out })).rejects.toThrow(/has no ground/);
});
