/** What an export takes along besides its ground: shells, neighbouring tiles, plants and boulders. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getBounds } from '@gltf-transform/core';
import { decode } from 'fast-png';
import { beforeAll, describe, expect, test } from 'vitest';
import { encodeInstances } from '../../src/export/patch/instance-model.js';
import { bouldersNear, exportWorld, findSites, loadSampler, plantsNear } from '../../src/index.js';
import { cross, dot, minus } from '../bake/baked-world.js';
import { redPost } from '../foliage/red-post.js';
import { copyWorld, smallPelagia, tinyMoon } from '../worlds.js';
import { bytesOf, complaintsOf, imageOf, pixelOf, rootOf, suiteFolder } from './read.js';

const out = suiteFolder();
const elementsOf = (primitive, name) => {
  const accessor = primitive.getAttribute(name);
  return Array.from({ length: accessor.getCount() }, (_, at) => accessor.getElement(at, []));
};

describe('a globe with its layers', () => {
  const NAME = '"<b>\\';
  let [glb, nodes, sampler] = [];

  beforeAll(async () => {
    const world = await copyWorld(smallPelagia(), join(out, 'named'));
    const manifest = JSON.parse(readFileSync(join(world, 'manifest.json'), 'utf8'));
    writeFileSync(
      join(world, 'manifest.json'),
      JSON.stringify({ ...manifest, preset: { ...manifest.preset, name: NAME } }),
    );
    glb = bytesOf(await exportWorld({ world, lod: [3], layers: ['atmosphere', 'clouds'], threads: 1 }), 'lod3.glb');
    [nodes, sampler] = [(await rootOf(glb)).listNodes(), await loadSampler(world)];
  });

  const primitivesOf = (index) => nodes[index].getMesh().listPrimitives();
  const radiiOf = (index) =>
    primitivesOf(index).flatMap((part) => elementsOf(part, 'POSITION').map((at) => Math.hypot(...at)));
  const texelsOf = (index, slot) =>
    primitivesOf(index).flatMap((part) => {
      const [image, uvs] = [
        decode(part.getMaterial()[`get${slot}Texture`]().getImage()),
        elementsOf(part, 'TEXCOORD_0'),
      ];
      return elementsOf(part, 'NORMAL').flatMap((up, at) =>
        at % 7
          ? []
          : {
              ...sampler.sample(up, { footprintKm: 300 }),
              texel: pixelOf(image, ...uvs[at].map((share) => Math.floor(share * image.width))),
            },
      );
    });

  test('is valid, needs no extension, and keeps its name as text', async () => {
    expect(await complaintsOf(glb)).toEqual([]);
    expect((await rootOf(glb)).listExtensionsRequired()).toEqual([]);
    expect(nodes.map((node) => node.getName())).toEqual([`${NAME}-42_LOD3`, 'clouds', 'atmosphere', 'halo']);
  });

  test('has clouds over its highest ground, where the field has them, and air over those', () => {
    const [ground, clouds, air] = [0, 1, 2].map((index) => radiiOf(index).sort((a, b) => a - b));
    expect([clouds[0] > ground.at(-1), air[0] > clouds.at(-1)]).toEqual([true, true]);
    const texels = texelsOf(1, 'BaseColor');
    const alphaWhere = (holds) =>
      texels
        .filter(({ causes }) => holds(causes.clouds))
        .map(({ texel }) => texel[3])
        .sort((a, b) => a - b);
    const [clear, overcast] = [alphaWhere((cover) => cover < 0.05), alphaWhere((cover) => cover > 0.8)];
    expect([clear[clear.length >> 1] < 20, overcast[overcast.length >> 1] > 190]).toEqual([true, true]);
  });

  test('has a blue halo whose shells face inward, and are fainter the higher they are', () => {
    const opacities = primitivesOf(3).map((part) => {
      const positions = elementsOf(part, 'POSITION');
      const [a, b, c] = [...part.getIndices().getArray().slice(0, 3)].map((vertex) => positions[vertex]);
      const [red, , blue, opacity] = part.getMaterial().getBaseColorFactor();
      expect([dot(cross(minus(b, a), minus(c, a)), a) < 0, part.getMaterial().getAlphaMode(), blue > 2 * red]).toEqual([
        true,
        'BLEND',
        true,
      ]);
      return opacity;
    });
    expect(opacities).toEqual(opacities.toSorted((a, b) => b - a));
  });

  test('has a sea that is rougher than the still water of the field', () => {
    const sea = texelsOf(0, 'MetallicRoughness').filter(({ liquid, elevation }) => liquid === 1 && elevation < -0.2);
    expect(Math.min(...sea.map(({ roughness }) => roughness))).toBeLessThan(0.4);
    expect(Math.min(...sea.map(({ texel }) => texel[0] / 255))).toBeGreaterThan(0.55);
  });

  test('warns of a layer that its world lacks', async () => {
    const warnings = [];
    const options = { world: (await tinyMoon()).folder, out, lod: [3], layers: ['clouds'], threads: 1 };
    const report = await exportWorld({ ...options, onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual([expect.stringContaining('has no clouds')]);
    expect((await rootOf(bytesOf(report, 'lod3.glb'))).listNodes()).toHaveLength(1);
  });
});

describe('tiles', () => {
  const [SIZE, WIDTH_M] = [33, 40];
  let [sampler, site, report] = [];

  beforeAll(async () => {
    const { folder: world } = await smallPelagia();
    sampler = await loadSampler(world);
    site = (await findSites(sampler, { count: 30, biomes: ['temperate'], maxSlopeDeg: 15 })).find(
      ({ cover }) => cover.trees > 0.8,
    );
    const at = [site.latitudeDeg, site.longitudeDeg];
    report = await exportWorld({
      world,
      out,
      at,
      widthKm: WIDTH_M / 1000,
      size: SIZE,
      tiles: 2,
      maps: ['height', 'normal'],
      threads: 1,
    });
  });

  const edgeOf = (values, side) =>
    Array.from(
      { length: SIZE },
      (_, at) =>
        values[{ west: at * SIZE, east: at * SIZE + SIZE - 1, north: at, south: SIZE * (SIZE - 1) + at }[side]],
    );

  test('share the heights, vertices and normals of their edges exactly, on one scale', async () => {
    const tiles = await Promise.all(
      report.tiles.map(async ({ height, meshes, maps }) => {
        const [node] = (await rootOf(bytesOf(report, meshes[0].file))).listNodes();
        const [part] = node.getMesh().listPrimitives();
        const [positions, normals] = ['POSITION', 'NORMAL'].map((name) => elementsOf(part, name));
        const bumps = imageOf(report, maps.normal.file);
        expect([height.minM, height.maxM]).toEqual([report.height.minM, report.height.maxM]);
        return [
          imageOf(report, height.files.png).data,
          new Uint16Array(bytesOf(report, height.files.raw).buffer),
          positions.map((position) => position.map((metres, axis) => metres + node.getTranslation()[axis])),
          normals,
          positions.map((_, at) => pixelOf(bumps, at % SIZE, Math.floor(at / SIZE))),
        ];
      }),
    );
    for (const [one, side, other, facing] of [
      [0, 'east', 1, 'west'],
      [2, 'east', 3, 'west'],
      [0, 'south', 2, 'north'],
      [1, 'south', 3, 'north'],
    ]) {
      expect(tiles[one].map((values) => edgeOf(values, side))).toEqual(
        tiles[other].map((values) => edgeOf(values, facing)),
      );
    }
    const words = tiles.flatMap(([png]) => [...png]);
    expect(Math.max(...words) - Math.min(...words)).toBeGreaterThan(65_000);
  });

  test('lie where they say, with the first in the north-west', () => {
    expect(report.tiles.map(({ column, row, xM, zM }) => [column, row, xM, zM])).toEqual([
      [0, 0, -20, -20],
      [1, 0, 20, -20],
      [0, 1, -20, 20],
      [1, 1, 20, 20],
    ]);
    expect([report.tiles[0].latitudeDeg > site.latitudeDeg, report.tiles[0].longitudeDeg < site.longitudeDeg]).toEqual([
      true,
      true,
    ]);
    for (const tile of report.tiles) {
      const { minM, maxM, files } = tile.height;
      const [word] = pixelOf(imageOf(report, files.png), SIZE >> 1, SIZE >> 1);
      expect(minM + ((maxM - minM) * word) / 65535).toBeCloseTo(
        1000 * sampler.heightKm(tile, { footprintKm: 0.00125 }),
        1,
      );
    }
  });

  test('hold each tree that a query lists, once, standing on their ground', async () => {
    const trees = [];
    for (const { plants, xM, zM } of report.tiles) {
      const glb = bytesOf(report, plants.model);
      const nodes = (await rootOf(glb)).listNodes().filter((node) => node.getMesh()?.getName() === 'broadleaf');
      const { broadleaf = [] } = JSON.parse(readFileSync(join(report.folder, plants.list), 'utf8'));
      expect(nodes.map((node) => node.getWorldTranslation())).toEqual(
        broadleaf.map(([x, y, z]) => [x + xM, y, z + zM].map((metres) => expect.closeTo(metres, 2))),
      );
      expect(new Set(nodes.map((node) => node.getMesh())).size).toBeLessThanOrEqual(1);
      trees.push(...nodes);
    }
    const near = trees.filter(
      (node) => Math.hypot(node.getWorldTranslation()[0], node.getWorldTranslation()[2]) < WIDTH_M,
    );
    near.sort((a, b) => a.getScale()[1] - b.getScale()[1]);
    const listed = plantsNear(sampler, site, WIDTH_M / 1000, { kinds: ['broadleaf'] }).sort(
      (a, b) => a.heightM - b.heightM,
    );
    expect(listed.length).toBeGreaterThan(20);
    expect(near.map((node) => node.getScale()[1])).toEqual(listed.map(({ heightM }) => expect.closeTo(heightM, 2)));
    const [tallest, { point, heightM }] = [near.at(-1), listed.at(-1)];
    const footM = 12e6 * (Math.hypot(...point) - 1);
    expect(Math.abs(tallest.getWorldTranslation()[1] - footM)).toBeLessThan(0.2);
    expect(Math.abs(getBounds(tallest).max[1] - footM - heightM)).toBeLessThan(0.15 * heightM);
    const { meshes, plants } = report.tiles[0];
    for (const file of [meshes[0].file, plants.model]) expect(await complaintsOf(bytesOf(report, file))).toEqual([]);
  });

  test.each([
    [{ tiles: 17 }, /--tiles is 17; use a whole number from 1 to 16/],
    [{ tiles: 16, size: 2049 }, /lower one of the two/],
    [{ tiles: 4, widthKm: 2000 }, /--width-km is 2000; on this world and with those tiles/],
    [{ tiles: 2, at: undefined }, /needs both --at and --width-km/],
  ])('%j is refused', async (options, message) => {
    await expect(
      exportWorld({ world: (await tinyMoon()).folder, out, at: [0, 0], widthKm: 1, ...options }),
    ).rejects.toThrow(message);
  });
});

test("a moon's patch has its boulders, and an empty one is valid too", async () => {
  const { folder: world } = await tinyMoon();
  const sampler = await loadSampler(world);
  const sites = await findSites(sampler, { count: 12 });
  const [boulder] = sites.flatMap((site) => bouldersNear(sampler, site, 0.012)).sort((a, b) => b.widthM - a.widthM);
  const options = {
    world,
    out,
    at: [boulder.latitudeDeg, boulder.longitudeDeg],
    size: 33,
    maps: ['height'],
    threads: 1,
  };
  const [close, wide] = [
    await exportWorld({ ...options, widthKm: 0.02 }),
    await exportWorld({ ...options, widthKm: 3000 }),
  ];
  const listed = JSON.parse(readFileSync(join(close.folder, 'plants.json'), 'utf8')).boulder.find(
    ([x, , z]) => Math.hypot(x, z) < 0.01,
  );
  expect([listed[3], listed[5]]).toEqual([expect.closeTo(boulder.heightM, 2), expect.closeTo(boulder.widthM, 2)]);
  expect(wide.plants.kinds.boulder).toMatchObject({ listed: 0, modelled: 0 });
  for (const report of [close, wide]) expect(await complaintsOf(bytesOf(report, 'plants.glb'))).toEqual([]);
});

test("a user's own model stands at the height of each instance", async () => {
  const planting = {
    kind: 'palm',
    glb: await redPost(),
    instances: [[3, 10, -2, 8, 90]],
    ground: [0, 0, 0],
    groundTint: 1,
  };
  const { glb } = await encodeInstances('plants', [100, 0, 0], [planting]);
  const { min, max } = getBounds((await rootOf(glb)).getDefaultScene());
  expect([min[1], max[1], (min[0] + max[0]) / 2]).toEqual([10, 18, 103].map((metres) => expect.closeTo(metres, 3)));
  expect(await complaintsOf(glb)).toEqual([]);
});
