/** Godot 3 saves materials by name beside their glb, so files that may share a folder must not share a name. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { plantGlb } from '../../src/bake/foliage/plant-glb.js';
import { encodeGlb } from '../../src/bake/mesh/glb.js';
import { exportWorld } from '../../src/index.js';
import { WORLDS } from '../format-1/stored.js';
import { scratch } from '../scratch.js';
import { rootOf } from './read.js';

async function exported(world: string, options: object): Promise<Uint8Array> {
  const { folder, meshes } = await exportWorld({ world: join(WORLDS, world), out: scratch(), threads: 1, ...options });
  return readFileSync(join(folder, meshes[0].file));
}

function triangle(grey: number): Promise<Uint8Array> {
  const positions = Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);
  const [colors, indices] = [new Uint16Array(9).fill(grey), Uint32Array.of(0, 1, 2)];
  return encodeGlb({ positions, normals: positions, directions: positions, colors, indices });
}

test('globes, rings, patches, plants and baked meshes share no name of a material or a texture', async () => {
  const files = await Promise.all([
    ...['tiny', 'ringed'].map((world) => exported(world, { size: 16, lod: [3] })),
    ...[0, 40].map((latitude) => exported('tiny', { size: 33, at: [latitude, 0], widthKm: 10, maps: ['albedo'] })),
    plantGlb('grass'),
    plantGlb('fern'),
    triangle(1),
    triangle(2),
  ]);
  const roots = await Promise.all(files.map(rootOf));
  for (const list of ['listMaterials', 'listTextures']) {
    const names = roots.flatMap((root) => root[list]().map((item) => item.getName()));
    expect(names).toEqual([...new Set(names)]);
  }
});
