/** Edits, as queries, chunks, plants and a physics engine see them. test/browser/terrain.test.ts has the streaming. */
import { join } from 'node:path';
import RAPIER from '@dimforge/rapier3d-compat';
import { Matrix4, Vector3 } from 'three';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { bouldersNear, editsOf, findSites, groundMesh, loadSampler, plantsNear } from '../../src/index.js';
import { finestLevelOf, shareAcross } from '../../src/sampling/chunks/address.js';
import { buildChunk } from '../../src/sampling/chunks/build-chunk.js';
import { meshHeightAt } from '../../src/sampling/chunks/chunk-mesh.js';
import { kindsOf, TOP_TIER } from '../../src/sampling/plants/kinds.js';
import { PLANT, PLANT_FLOATS, scatter } from '../../src/sampling/plants/scatter.js';
import { cellsAbout, ringAbout, stepFrom } from '../../src/sampling/surroundings.js';
import { facePoint } from '../../src/sphere/cube.js';
import { WORLDS } from '../format-1/stored.js';
import { smallPelagia, tinyMoon } from '../worlds.js';

let [planet, moon, edits, wood] = [];
const TREES = { kinds: ['broadleaf'] };
const ringOf = ({ manifest }, { direction }, km, count = 12) => ringAbout(direction, km / manifest.radiusKm, count);

beforeAll(async () => {
  [planet, moon] = await Promise.all(
    [smallPelagia(), tinyMoon()].map(async (world) => loadSampler((await world).folder)),
  );
  edits = editsOf(planet);
  const sites = await findSites(planet, {
    count: 60,
    biomes: ['temperate'],
    maxSlopeDeg: 20,
    minHeightKm: 1,
    radiusKm: 0.06,
  });
  wood = sites.find(({ cover, slopeDeg }) => cover.trees > 0.8 && slopeDeg > 5);
  await RAPIER.init();
});

afterEach(() => {
  for (const sampler of [planet, moon]) editsOf(sampler).replace([]);
});

/** The height in metres of the finest chunk's triangles. */
function drawnHeightM({ field, manifest }, point) {
  const [[face, s, t], level] = [facePoint(...point), finestLevelOf(manifest)];
  const [column, row] = [s, t].map((coordinate) => Math.floor(shareAcross(level, 0, coordinate)));
  const { heights } = buildChunk(field, manifest, { face, level, column, row });
  return 1000 * manifest.radiusKm * meshHeightAt(heights, shareAcross(level, column, s), shareAcross(level, row, t));
}

test('levelled ground is level and bare within its radius, and untouched past its edge, until it is taken back', () => {
  const inside = ringOf(planet, wood, 0.019);
  const natural = inside.map((place) => planet.sample(place));
  const pad = edits.add({ kind: 'level', at: wood, radiusKm: 0.02 });
  expect(pad).toEqual({
    kind: 'level',
    at: { latitudeDeg: wood.latitudeDeg, longitudeDeg: wood.longitudeDeg },
    radiusKm: 0.02,
    heightKm: wood.heightKm,
    edgeKm: expect.any(Number),
  });
  for (const place of inside) {
    const { heightKm, slopeDeg, cover } = planet.sample(place);
    expect([heightKm, slopeDeg, cover.trees]).toEqual([expect.closeTo(wood.heightKm, 7), expect.closeTo(0, 2), 0]);
    expect(drawnHeightM(planet, place)).toBeCloseTo(1000 * wood.heightKm, 2);
  }
  const hit = planet.raycast(
    inside[0].map((part) => 1.1 * part),
    inside[0].map((part) => -part),
  );
  expect(12_000 * (Math.hypot(...hit.point) - 1)).toBeCloseTo(wood.heightKm, 3);
  expect(
    Math.max(...ringOf(planet, wood, 0.02 + pad.edgeKm / 3).map((place) => planet.sample(place).slopeDeg)),
  ).toBeLessThan(50);
  const outside = ringOf(planet, wood, 0.022 + pad.edgeKm);
  const beside = outside.map((place) => planet.sample(place));
  expect([edits.remove(pad), edits.remove(pad)]).toEqual([true, false]);
  expect([...inside, ...outside].map((place) => planet.sample(place))).toEqual([...natural, ...beside]);
});

test('a crater is as deep as it is asked to be, has a rim, and is unseen from afar', () => {
  const [rim, afar] = [ringOf(planet, wood, 0.015), planet.heightKm(wood, { footprintKm: 1 })];
  const before = rim.map((place) => planet.heightKm(place));
  edits.add({ kind: 'crater', at: wood, radiusKm: 0.015, depthKm: 0.006 });
  expect(planet.heightKm(wood)).toBeCloseTo(wood.heightKm - 0.006, 4);
  expect(Math.min(...rim.map((place, at) => planet.heightKm(place) - before[at]))).toBeGreaterThan(3e-4);
  expect(planet.heightKm(wood, { footprintKm: 1 })).toBe(afar);
});

test('what is raised from the sea is dry land, and what is dug under its level is sea', async () => {
  const [{ coast }] = await findSites(planet, { count: 1, maxCoastKm: 0.2, biomes: ['tropical'] });
  edits.add({ kind: 'level', at: coast, radiusKm: 0.05 });
  expect(planet.sample(coast)).toMatchObject({ liquid: 0, surfaceKm: expect.closeTo(0.002, 6), biomes: { water: 0 } });
  edits.add({ kind: 'crater', at: coast, radiusKm: 0.02 });
  expect(planet.sample(coast)).toMatchObject({
    liquid: 1,
    surfaceKm: 0,
    heightKm: expect.closeTo(-0.005, 4),
    biomes: { water: 1 },
  });
});

test('a list saved as JSON gives another sampler the same ground, and only once it is given', async () => {
  edits.add({ kind: 'crater', at: wood.direction, radiusKm: 0.02 });
  edits.add({ kind: 'level', at: ringOf(planet, wood, 0.015)[0], radiusKm: 0.01 });
  const other = await loadSampler((await smallPelagia()).folder);
  expect(other.heightKm(wood)).toBe(wood.heightKm);
  editsOf(other).replace(JSON.parse(JSON.stringify(edits)));
  for (const place of ringOf(planet, wood, 0.012)) expect(other.sample(place)).toEqual(planet.sample(place));
});

test('the plants that are listed are those that chunks carry, and clearing takes only those within it', () => {
  const kind = kindsOf(planet.manifest).find(({ name }) => name === 'broadleaf');
  const plantsOf = scatter(planet.field, { ...planet.manifest, foliage: { broadleaf: kind } });
  const centre = new Vector3(...wood.direction);
  const carried = () =>
    Array.from({ length: TOP_TIER + 1 }, (_, tier) => kind.level - tier).flatMap((level) =>
      cellsAbout(wood.direction, 0.04 / 12_000, 1 << level).flatMap(({ face, columns, rows }) => {
        const heights = [];
        for (let row = rows[0]; row < rows[1]; row++) {
          for (let column = columns[0]; column < columns[1]; column++) {
            const chunk = buildChunk(planet.field, planet.manifest, { face, level, column, row });
            const floats = plantsOf(chunk)?.broadleaf ?? [];
            for (let at = 0; at < floats.length; at += PLANT_FLOATS) {
              const up = new Vector3(...chunk.origin).add(new Vector3().fromArray(floats, at)).normalize();
              if (12_000 * up.distanceTo(centre) < 0.04) heights.push(12e6 * floats[at + PLANT.height]);
            }
          }
        }
        return heights;
      }),
    );
  const before = plantsNear(planet, wood, 0.04, TREES);
  edits.add({ kind: 'clear', at: wood, radiusKm: 0.025 });
  const after = plantsNear(planet, wood, 0.04, TREES);
  expect([before.length - after.length > 5, after.length > 5]).toEqual([true, true]);
  expect(after).toEqual(before.filter(({ distanceKm }) => distanceKm > 0.025));
  expect(carried().sort((a, b) => a - b)).toEqual(
    after
      .map(({ heightM }) => heightM)
      .sort((a, b) => a - b)
      .map((metres) => expect.closeTo(metres, 3)),
  );
  expect([plantsNear(planet, wood, 0.025), planet.heightKm(wood)]).toEqual([[], wood.heightKm]);
});

test('a boulder stands out of the ground where it is listed, from wherever it is sought, until it is levelled', async () => {
  const sites = await findSites(moon, { count: 12 });
  const [boulder] = sites.flatMap((site) => bouldersNear(moon, site, 0.012)).sort((a, b) => b.heightM - a.heightM);
  const top = moon.sample(boulder);
  const around = ringOf(moon, top, boulder.widthM / 1000).map((place) => moon.heightKm(place));
  expect(1000 * (top.heightKm - around.reduce((sum, km) => sum + km) / around.length)).toBeGreaterThan(
    0.4 * boulder.heightM,
  );
  const { distanceKm: _, ...same } = boulder;
  expect(bouldersNear(moon, stepFrom(top.direction, 0.3, 0.005 / 1740), 0.006)).toContainEqual({
    ...same,
    distanceKm: expect.closeTo(0.005, 5),
  });
  editsOf(moon).add({ kind: 'level', at: boulder, radiusKm: 0.01 });
  expect(bouldersNear(moon, boulder, 0.009)).toEqual([]);
});

/** How far a dropped ball's underside comes to rest over the drawn ground, in metres, and where. It cannot roll away. */
function dropBall(sampler, place) {
  const { vertices, indices, matrix } = groundMesh(sampler, place, 0.012);
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(vertices, indices));
  const ball = world.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic().setTranslation(0.7, 8, -0.4).lockRotations().setCcdEnabled(true),
  );
  world.createCollider(RAPIER.ColliderDesc.ball(0.1).setFriction(2), ball);
  for (let step = 0; step < 400; step++) world.step();
  const point = new Vector3().copy(ball.translation()).applyMatrix4(new Matrix4().fromArray(matrix));
  const [speed, { y }] = [new Vector3().copy(ball.linvel()).length(), ball.translation()];
  world.free();
  expect(speed).toBeLessThan(0.05);
  return {
    y,
    gapM: 1000 * sampler.manifest.radiusKm * (point.length() - 1) - 0.1 - drawnHeightM(sampler, point.toArray()),
  };
}

test.each([
  ['in a wood', () => [planet, wood]],
  ['at a corner of the cube', () => [moon, [1, 1, 1]]],
  ['at a pole', () => [moon, [0, -1, 0]]],
])('a ball rests on the drawn ground %s, also after each edit', (_, find) => {
  const [sampler, at] = find();
  const heightKm = sampler.heightKm(at) + 0.003;
  const rests = [dropBall(sampler, at)];
  for (const edit of [
    { kind: 'level', heightKm },
    { kind: 'crater', depthKm: 0.002 },
  ]) {
    editsOf(sampler).add({ at, radiusKm: 0.008, ...edit });
    rests.push(dropBall(sampler, at));
  }
  for (const { gapM } of rests) expect(Math.abs(gapM)).toBeLessThan(0.02);
  expect(rests.slice(1).map(({ y }) => y)).toEqual([expect.closeTo(3.1, 1), expect.closeTo(1.1, 1)]);
});

test('a mesh of no radius is the cell under its place', () => {
  const { vertices, indices } = groundMesh(planet, wood, 0);
  expect([indices.length, Math.max(...vertices.map(Math.abs)) < 1]).toEqual([6, true]);
});

test('a world of the first release takes edits too', async () => {
  const early = await loadSampler(join(WORLDS, 'tiny'));
  const [site] = await findSites(early, { count: 1, minHeightKm: 0.02, biomes: ['temperate'] });
  editsOf(early).add({ kind: 'level', at: site, radiusKm: 0.01 });
  const { vertices } = groundMesh(early, site, 0.005, { cellKm: 0.001 });
  expect(Math.max(...vertices.filter((_, at) => at % 3 === 1).map(Math.abs))).toBeLessThan(0.02);
  expect([plantsNear(early, site, 0.01), bouldersNear(early, site, 0.01)]).toEqual([[], []]);
});

test.each([
  [{ kind: 'flatten' }, /kind is "flatten"; use level, crater or clear/],
  [{ radiusKm: -1 }, /radiusKm is -1; use a number from 0.001 to 1200/],
  [{ radius: 5 }, /has no "radius"/],
  [{ depthKm: 1 }, /has no "depthKm"/],
  [{ heightKm: 1e4 }, /heightKm is 10000/],
  [{ at: [10, 20] }, /use \{ latitudeDeg: 10, longitudeDeg: 20 \}, or three finite numbers/],
  [{ at: undefined }, /the place is undefined/],
])('an edit with %j is refused, and a list that holds it changes nothing', (fault, message) => {
  const good = { kind: 'level', at: wood, radiusKm: 0.02, heightKm: wood.heightKm + 0.01 };
  const kept = edits.add({ kind: 'clear', at: wood, radiusKm: 0.01 });
  expect(() => edits.add({ ...good, ...fault })).toThrow(message);
  expect(() => edits.replace([good, { ...good, ...fault }])).toThrow(message);
  expect([edits.list, planet.heightKm(wood)]).toEqual([[kept], wood.heightKm]);
});

test('requests past a limit are refused at once', async () => {
  expect(() => edits.replace('[]')).toThrow(/use a list/);
  expect(() => edits.replace(Array(10_001))).toThrow(/at most 10000 edits/);
  expect(() => plantsNear(planet, wood, 5)).toThrow(/radiusKm is 5; use a number from 0 to 0\.\d+/);
  expect(() => plantsNear(planet, wood, 0.01, { kinds: ['oak'] })).toThrow(/"oak"; use a list of any of pine/);
  expect(() => bouldersNear(moon, wood, 5)).toThrow(/radiusKm is 5/);
  expect(() => groundMesh(planet, wood, 5)).toThrow(/give a cellKm of 0.021 or more/);
  expect(() => editsOf(Promise.resolve(planet))).toThrow(/awaited result of loadSampler/);
  const giant = await loadSampler(join(WORLDS, 'ringed'));
  expect(() => editsOf(giant).add({ kind: 'clear', at: wood, radiusKm: 1 })).toThrow(/no ground/);
});
