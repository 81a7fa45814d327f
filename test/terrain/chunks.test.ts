import { Frustum, Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadSampler } from '../../src/index.js';
import { FADE_MS, Quadtree, toleranceAt } from '../../src/runtime/terrain/quadtree.js';
import { resolveOptions } from '../../src/runtime/terrain/terrain.js';
import {
  CELLS,
  childrenOf,
  finestFootprintOf,
  finestLevelOf,
  footprintAt,
  ROOTS,
} from '../../src/sampling/chunks/address.js';
import { buildChunk, buildOutline, bytesAt } from '../../src/sampling/chunks/build-chunk.js';
import { chunkLayoutOf, SHARE_BYTES, VERTEX_OUTPUTS } from '../../src/sampling/chunks/chunk-channels.js';
import { MESH_SIDE, meshChunk } from '../../src/sampling/chunks/chunk-mesh.js';
import { sampleChunk } from '../../src/sampling/chunks/sample-chunk.js';
import type { Sampler } from '../../src/sampling/sampler.js';
import { facePoint } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { GroundProbe } from '../../src/viewer/ground-probe.js';
import { openWorld } from '../bake/baked-world.js';
import { livingWorld } from '../browser/channel-worlds.js';
import { presetWorld } from '../worlds.js';

const SIZE = 256;
/** That of astra, whose radius is 5,600 km. */
const FINEST = 19;
let [world, sampler] = [];
const build = (address) => buildChunk(sampler.field, world.manifest, address);
const indexOf = (i, j) => 3 * ((j + 1) * MESH_SIDE + i + 1);
const vertexOf = ({ origin, positions }, i, j) =>
  new Vector3().fromArray(positions, indexOf(i, j)).add(new Vector3(...origin));
const steps = [...Array(CELLS + 1).keys()];

beforeAll(async () => {
  const { folder } = await presetWorld('astra');
  [world, sampler] = [openWorld(folder), await loadSampler(folder)];
});

describe('a chunk', () => {
  test("at the bake's footprint matches the height map to one step", () => {
    const { radiusKm, preset, maps } = world.manifest;
    expect(footprintAt(0, FINEST)).toBe(Math.PI / 2 / SIZE);
    let worst = 0;
    for (const { face } of ROOTS) {
      // Chunks are sampled at texels' corners, so the odd samples of a grid twice as fine are the map's.
      const address = { face, level: 2, column: face % 4, row: 3 - (face % 4) };
      const [elevations] = sampleChunk(sampler.field, address, ['elevation'], {
        gaps: 128,
        border: 0,
        footprint: footprintAt(0, FINEST),
      });
      for (let y = 0; y < 64; y++) {
        for (let x = 0; x < 64; x++) {
          const km = elevations[(2 * y + 1) * 129 + 2 * x + 1] * preset.terrainAmplitude * radiusKm;
          worst = Math.max(worst, Math.abs(km - world.heightKm([face, 64 * address.column + x, 64 * address.row + y])));
        }
      }
    }
    expect(worst).toBeLessThanOrEqual((maps.height.maxKm - maps.height.minKm) / 65535);
  });

  test('of the finest level has cells of under a metre, on a body of any size', () => {
    expect(finestLevelOf(world.manifest)).toBe(FINEST);
    expect(footprintAt(FINEST, FINEST)).toBe(finestFootprintOf(world.manifest));
    for (const radiusKm of [0.1, 20, 60, 1740, 12_000, 13_600, 1e6]) {
      const widestM = (2000 * radiusKm) / CELLS / (1 << finestLevelOf({ ...world.manifest, radiusKm }));
      expect(widestM, `${radiusKm} km`).toBeLessThan(1);
    }
    expect(finestLevelOf({ radiusKm: 12_000, field: { outputs: ['surface'] } })).toBe(12);
  });

  test('of the finest level has its vertices and its triangles where queries say that the ground is', () => {
    const radiusM = 1000 * world.manifest.radiusKm;
    const missM = (point) => Math.abs((point.length() - 1) * radiusM - 1000 * sampler.sample(point).surfaceKm);
    const spread = evenDirections(60);
    let onLand = 0;
    for (let place = 0; place < 60; place++) {
      const [face, s, t] = facePoint(...spread.subarray(3 * place, 3 * place + 3));
      const [column, row] = [s, t].map((along) => Math.floor(((along + 1) / 2) * (1 << FINEST)));
      const chunk = build({ face, level: FINEST, column, row });
      if (chunk.highest > 0) onLand++;
      for (let i = 0, j = 0; i < CELLS; i += 4, j = (7 * i) % CELLS) {
        expect(missM(vertexOf(chunk, i, j))).toBeLessThan(1e-3);
        const onDiagonal = vertexOf(chunk, i + 1, j).lerp(vertexOf(chunk, i, j + 1), 0.4);
        for (const far of [0, 1])
          expect(missM(vertexOf(chunk, i + far, j + far).lerp(onDiagonal, 0.7))).toBeLessThan(1e-3);
      }
    }
    expect(onLand).toBeGreaterThan(10);
  });

  test.each([1, 6, FINEST])('of level %i meets its neighbours on other faces at a cube corner', (level) => {
    const last = (1 << level) - 1;
    const edgesOf = (chunk) =>
      steps.flatMap((k) => [0, CELLS].flatMap((end) => [vertexOf(chunk, k, end), vertexOf(chunk, end, k)]));
    const [front, right, top] = [
      { face: 4, column: last, row: 0 },
      { face: 0, column: 0, row: 0 },
      { face: 2, column: last, row: last },
    ].map((address) => build({ ...address, level }));
    const gapTo = (chunk, vertex) => Math.min(...edgesOf(chunk).map((other) => other.distanceTo(vertex)));
    const tolerance = Math.max(3e-7 / (1 << level), 1e-13);
    for (const k of steps) {
      expect(gapTo(right, vertexOf(front, CELLS, k))).toBeLessThan(tolerance);
      expect(gapTo(top, vertexOf(front, k, 0))).toBeLessThan(tolerance);
    }
  });

  test.each([2, 9, 12, 15, FINEST])("of level %i morphs onto its parent's edge", (level) => {
    const parent = build({ face: 1, level: level - 1, column: 1, row: 0 });
    const child = build(childrenOf(parent.address)[0]);
    for (const k of steps) {
      const vertex = vertexOf(child, k, 0);
      vertex.setLength(vertex.length() + child.heights[indexOf(k, 0) + 1] - child.heights[indexOf(k, 0) + 2]);
      const [start, end] = [k >> 1, (k >> 1) + 1].map((i) => vertexOf(parent, i, 0));
      const edge = end.sub(start);
      expect(vertex.sub(start).cross(edge).length() / edge.lengthSq()).toBeLessThan(2e-3);
    }
  });
});

test.each([1, 9, 15, FINEST])('an outline of level %i is its chunk, morphed all the way', (level) => {
  const address = childrenOf({ face: 1, level: level - 1, column: 0, row: 0 })[3];
  const [chunk, outline] = [build(address), buildOutline(sampler.field, world.manifest, address)];
  const morphed = (built, i, j) => {
    const vertex = vertexOf(built, i, j);
    return vertex.setLength(vertex.length() + built.heights[indexOf(i, j) + 1] - built.heights[indexOf(i, j) + 2]);
  };
  const gaps = steps.flatMap((i) => steps.map((j) => morphed(outline, i, j).distanceTo(morphed(chunk, i, j))));
  expect(Math.max(...gaps)).toBeLessThan(1e-3 * toleranceAt(level));
  const parentShares = ({ vertexShares }) => vertexShares.filter((_, at) => at % 2 === 1);
  expect(parentShares(chunk).some((share) => share > 0)).toBe(true);
  expect(parentShares(outline)).toEqual(parentShares(chunk));
});

describe("a chunk's channels", () => {
  let living: Sampler;
  beforeAll(async () => {
    living = await loadSampler((await livingWorld()).folder);
  });

  const layoutOf = (...outputs) =>
    chunkLayoutOf({ field: { outputs: ['albedo.x', 'roughness', 'liquid', ...outputs] } });

  test('take a layer only where the world has them', () => {
    expect(layoutOf()).toEqual({ layers: ['albedo'], coarseLayers: 1, finest: 12 });
    expect(layoutOf('cover.snow', 'wetness', 'emission.x', 'regolith', 'cause.hills')).toEqual({
      layers: ['albedo', 'emission', 'cover'],
      coarseLayers: 2,
      finest: 12,
    });
  });

  test.each([2, 9, 10, Infinity])('of level %i, or the finest, are counted in its bytes', (asked) => {
    const level = Math.min(asked, finestLevelOf(living.manifest));
    const { layers, relief, positions, heights, verticals, vertexShares } = buildChunk(living.field, living.manifest, {
      face: 0,
      level,
      column: 1,
      row: 1,
    });
    const textures = Math.ceil(((layers.byteLength + relief.byteLength) * 4) / 3);
    const mesh = positions.byteLength + heights.byteLength + verticals.byteLength;
    expect(bytesAt(chunkLayoutOf(living.manifest), level)).toBe(textures + 2 * mesh + vertexShares.byteLength);
  });

  test("are the field's on its vertices, and morph into its parent's", () => {
    const { field, manifest } = living;
    const outputs = VERTEX_OUTPUTS.filter((output) => field.outputNames.includes(output));
    const parent = buildChunk(field, manifest, { face: 1, level: 1, column: 0, row: 0 });
    const child = buildChunk(field, manifest, childrenOf(parent.address)[0]);
    const sampled = sampleChunk(field, child.address, outputs, {
      gaps: CELLS,
      border: 0,
      footprint: footprintAt(2, FINEST),
    });
    expect(sampled.some((shares) => shares.some((share) => share > 0.1 && share < 0.9))).toBe(true);
    for (const [index, shares] of sampled.entries()) {
      const byteAt = ({ vertexShares }, i, j, half) =>
        vertexShares[(indexOf(i, j) / 3) * SHARE_BYTES + 2 * VERTEX_OUTPUTS.indexOf(outputs[index]) + half];
      for (const i of steps) {
        const j = (7 * i) % 33;
        expect(Math.abs(byteAt(child, i, j, 0) - 255 * shares[j * (CELLS + 1) + i])).toBeLessThanOrEqual(0.5);
        const ends = byteAt(parent, i >> 1, (j + 1) >> 1, 0) + byteAt(parent, (i + 1) >> 1, j >> 1, 0);
        expect(Math.abs(byteAt(child, i, j, 1) - ends / 2)).toBeLessThanOrEqual(1);
      }
    }
  });
});

describe('the quadtree', () => {
  /** A tree over level ground, whose chunks arrive at once. */
  function plantTree(budgetBytes, heightOf = () => 0) {
    const layout = chunkLayoutOf(world.manifest);
    const bytesByLevel = Array.from({ length: FINEST + 1 }, (_, level) => bytesAt(layout, level));
    const held = new Set();
    const make = ({ address, isOutline = false }) => {
      const content = {
        ...meshChunk(
          address,
          () => heightOf(address),
          () => 0,
        ),
        address,
        isOutline,
        bytes: bytesByLevel[address.level],
      };
      held.add(content);
      return Object.assign(content, { dispose: () => expect(held.delete(content)).toBe(true) });
    };
    const tree = new Quadtree(budgetBytes, 2, bytesByLevel);
    tree.plant(ROOTS.map((address) => make({ address })));
    const grow = (eye, headingRad = 0) => {
      const camera = new PerspectiveCamera(50, 1, 1e-6, 10);
      camera.position.copy(eye);
      camera.lookAt(0, 0, 0);
      camera.rotateZ(headingRad).rotateX(1.2).updateMatrixWorld();
      const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
      const planes = new Frustum().setFromProjectionMatrix(toClip).planes.slice(0, 4);
      const sides = planes.map(({ normal, constant }) => [...normal, constant]);
      const view = { eye: [...eye], planes: sides, pixel: [2e-3, 0], exaggeration: 1, floor: 1 };
      const selection = tree.select(view, 1e9);
      for (const node of selection.wanted) {
        const orders = tree.reserve(node, view);
        if (orders) tree.take(node, orders.map(make), 0);
        expect([...held].reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(budgetBytes);
      }
      return selection;
    };
    const settle = (eye, headingRad = 0) => {
      for (let round = 0; round < 60; round++)
        if (grow(eye, headingRad).wanted.length === 0) return grow(eye, headingRad);
      throw new Error('the tree never settles');
    };
    return { tree, held, grow, settle };
  }

  // Near a border each level takes two or three families of chunks, at 1.3 MB each.
  test.each([
    [16e6, 4],
    [32e6, 8],
    [100e6, 12],
  ])('flies round a planet within %i bytes, down to level %i, and frees all that it held', (budgetBytes, level) => {
    const { tree, held, settle } = plantTree(budgetBytes);
    let first = [];
    for (let stop = 0; stop < 6; stop++) {
      const eye = new Vector3(Math.cos(stop), 0.4, Math.sin(stop)).setLength(1.00005);
      const { drawn } = settle(eye);
      expect(drawn.every(({ content }) => held.has(content))).toBe(true);
      expect(Math.max(...drawn.map(({ content }) => content.address.level))).toBeGreaterThanOrEqual(level);
      // Nothing of the far side is drawn.
      expect(drawn.every(({ content }) => eye.dot(new Vector3(...content.origin)) > 0)).toBe(true);
      if (stop === 0) first = drawn.filter(({ content }) => content.address.level > 4);
    }
    expect(first.length).toBeGreaterThan(0);
    expect(first.filter(({ content }) => held.has(content))).toEqual([]);
    expect(tree.size).toBe(held.size);
    tree.dispose();
    expect([held.size, tree.bytes]).toEqual([0, 0]);
  });

  test('leaves as outlines only the chunks that would show nothing of their own, and fills them as the camera turns', () => {
    const { held, settle } = plantTree(256e6);
    const eye = new Vector3(1, 2, 3).setLength(1.002);
    const outlines = () => [...held].filter(({ isOutline }) => isOutline);
    const check = ({ drawn, above, tolerance: [spread] }) => {
      expect(above.filter(({ content }) => content.isOutline)).toEqual([]);
      for (const { content, distance } of drawn.filter(({ content }) => content.isOutline)) {
        expect(spread * distance).toBeGreaterThanOrEqual(2 * toleranceAt(content.address.level));
      }
    };
    check(settle(eye));
    const before = outlines();
    expect(before.length).toBeGreaterThan(held.size / 4);
    check(settle(eye, 1));
    expect(before.filter((outline) => !held.has(outline)).length).toBeGreaterThan(10);
  });

  test('morphs a dozen levels that arrive at once in the time of a few', () => {
    const { tree, settle } = plantTree(256e6);
    const { drawn } = settle(new Vector3(1, 2, 3).setLength(1.00005));
    expect(Math.max(...drawn.map(({ content }) => content.address.level))).toBeGreaterThanOrEqual(12);
    expect(tree.stillMs).toBeGreaterThan(2 * FADE_MS);
    expect(tree.stillMs).toBeLessThan(6 * FADE_MS);
  });

  test("holds the viewer's camera over coarse chunks that lie above the true ground", () => {
    const heightOf = ({ level }) => 0.01 * Math.max(0, 1 - level / 12);
    const { tree, grow } = plantTree(256e6, heightOf);
    const probe = new GroundProbe(1000, 0.02, true, finestFootprintOf(world.manifest));
    const up = new Vector3(1, 2, 3).normalize();
    probe.sampler = { manifest: { radiusKm: 1000 }, sample: () => ({ surfaceKm: 0 }) };
    probe.terrain = { drawnHeightAt: () => undefined };
    expect(probe.cameraRadius(up, 1e-4)).toBeGreaterThan(1.02);
    probe.terrain = { drawnHeightAt: (place) => tree.heightAt(facePoint(...place), 1e9) };
    for (let level = 0; level <= 12; level++) {
      const radius = probe.cameraRadius(up, 1e-4);
      expect(radius).toBeGreaterThan(1 + heightOf({ level }));
      grow(up.clone().setLength(radius));
    }
    expect(probe.cameraRadius(up, 1e-4)).toBeCloseTo(1.0001, 9);
  });
});

test.each([{ budgetBytes: 256 }, { pixelError: 0 }, { workers: Number.NaN }, { workers: '2' }])(
  'refuses %o',
  (options) => {
    expect(() => resolveOptions(options)).toThrow(new RegExp(`${Object.keys(options)} is .*; use a number from`));
  },
);
