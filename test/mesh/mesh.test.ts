import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { Color, Triangle, Vector3 } from 'three';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listPresets, type Manifest } from '../../src/index.js';
import { facePoint } from '../../src/sphere/cube.js';
import { openWorld } from '../bake/baked-world.js';
import { presetWorld, smallPresetWorld } from '../worlds.js';
import { loadMesh, quantile } from './load-mesh.js';

const TRIANGLES = {
  terrestrial: [108300, 65712, 38988, 22188],
  rocky: [88752, 53868, 32448, 18252],
  generic: [76800, 46128, 27648, 16428],
};
const SIZE = 128;

/** A bilinear reader of one channel of a baked map, from 0 to 1. */
function readMap({ images, size }, channel = 0) {
  const placeOf = (share) => Math.min(size - 1.001, Math.max(0, ((share + 1) * size - 1) / 2));
  const mix = (from, to, place) => from + (to - from) * (place - Math.floor(place));
  return (direction) => {
    const [face, s, t] = facePoint(direction.x, direction.y, direction.z);
    const { data, channels, depth } = images[face];
    const x = placeOf(s);
    const y = placeOf(t);
    const at = (Math.floor(y) * size + Math.floor(x)) * channels + channel;
    const below = at + size * channels;
    return (
      mix(mix(data[at], data[at + channels], x), mix(data[below], data[below + channels], x), y) / ((1 << depth) - 1)
    );
  };
}

describe.each(await listPresets())('the meshes of $name', (preset) => {
  let [folder, small] = [];
  let manifest: Manifest;
  let meshes: Awaited<ReturnType<typeof loadMesh>>[];
  beforeAll(async () => {
    ({ folder } = await presetWorld(preset.name));
    small = openWorld((await smallPresetWorld(preset.name)).folder);
    manifest = JSON.parse(await readFile(join(folder, 'manifest.json'), 'utf8'));
    meshes = await Promise.all(manifest.lods.map(async ({ file }) => loadMesh(await readFile(join(folder, file)))));
  });

  afterAll(() => {
    meshes = [];
  });

  test('have the triangles of their class, as the manifest says', () => {
    expect(meshes.map(({ indices }) => indices.length / 3)).toEqual(TRIANGLES[preset.lod.class]);
    expect(manifest.lods.map(({ triangles }) => triangles)).toEqual(TRIANGLES[preset.lod.class]);
  });

  test('pass the Khronos validator with no error or warning', async () => {
    for (const { glb } of meshes) {
      const { issues } = await validateBytes(new Uint8Array(glb));
      expect(issues.messages.filter(({ severity }) => severity <= 1)).toEqual([]);
    }
  });

  test('are watertight spheres, wound outward', () => {
    for (const { positions, indices } of meshes) {
      const [edges, reversed] = [new Uint32Array(indices.length), new Uint32Array(indices.length)];
      expect(positions.length ** 2).toBeLessThan(2 ** 32);
      for (let corner = 0; corner < indices.length; corner++) {
        const [from, to] = [indices[corner], indices[corner - (corner % 3) + ((corner + 1) % 3)]];
        edges[corner] = from * positions.length + to;
        reversed[corner] = to * positions.length + from;
      }
      edges.sort();
      expect(edges.every((edge, at) => edge !== edges[at + 1])).toBe(true);
      expect(reversed.sort().every((edge, at) => edge === edges[at])).toBe(true);
      expect(positions.length - edges.length / 2 + indices.length / 3).toBe(2);

      const normal = new Vector3();
      const facesOutward = (vertex, corner) =>
        corner % 3 > 0 ||
        Triangle.getNormal(
          positions[vertex],
          positions[indices[corner + 1]],
          positions[indices[corner + 2]],
          normal,
        ).dot(positions[vertex]) > 0;
      expect(indices.every(facesOutward)).toBe(true);
    }
  });

  test('keep the unit direction of each vertex', () => {
    for (const { positions, directions } of meshes) {
      const errors = positions.map((position, i) => position.clone().normalize().distanceTo(directions[i]));
      expect(quantile(errors, 1)).toBeLessThan(1e-6);
    }
  });

  test('stand at the heights of the height map, with the sea at sea level', () => {
    const { minKm = 0, maxKm = 0 } = manifest.maps.height ?? {};
    const stored = manifest.maps.height ? readMap(small.map('height')) : () => 0;
    const expected = (direction) =>
      Math.max(preset.ocean ? 0 : -Infinity, minKm + stored(direction) * (maxKm - minKm)) / preset.radiusKm;
    for (const { positions, directions } of meshes) {
      let [error, relief, steps] = [0, 0, 0];
      for (const [i, direction] of directions.entries()) {
        const here = expected(direction);
        error += Math.abs(positions[i].length() - 1 - here);
        relief += Math.abs(here);
        const beside = direction
          .clone()
          .addScalar(0.5 / SIZE)
          .normalize();
        steps += Math.abs(expected(beside) - here);
      }
      // The map is interpolated and has a footprint of its own, so half a texel's step is allowed too.
      // A flat mesh would score 1, and a mirrored one more.
      expect(error).toBeLessThan(0.1 * relief + steps + 1e-7 * positions.length);
      expect(steps).toBeLessThanOrEqual(0.4 * relief);
      if (preset.ocean)
        expect(
          quantile(
            positions.map((position) => position.length()),
            0,
          ),
        ).toBeGreaterThan(1 - 1e-6);
    }
  });

  test('are tinted with the albedo map, in linear light', () => {
    const green = readMap(small.map('albedo'), 1);
    for (const { colors, directions } of meshes) {
      const errors = colors.map((color, i) => {
        const [here, beside] = [directions[i], directions[i].clone().addScalar(0.5 / SIZE)].map(green);
        // As for heights, half a texel's step is allowed.
        return Math.abs(new Color(color.x, color.y, color.z).convertLinearToSRGB().g - here) - Math.abs(beside - here);
      });
      expect(quantile(errors, 0.75)).toBeLessThan(0.02);
    }
  });
});
