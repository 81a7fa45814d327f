import { expect, it } from 'vitest';
import { exportWorld } from '../../src/index.js';
import { scratch } from '../scratch.js';
import { quickBake } from '../worlds.js';

it('a glb is the same from a KTX2 and meshopt world, on any number of threads', async () => {
  const out = scratch();
  const moon = { preset: 'moon', size: 16, out, without: ['biomes', 'normal', 'roughness', 'preview'] };
  const plain = await quickBake(moon);
  const packed = await quickBake({ ...moon, name: 'packed', textures: 'ktx2', meshopt: true });
  const filesOf = async ({ folder }, threads) => (await exportWorld({ world: folder, out, lod: [3], threads })).files;
  expect(await filesOf(packed, 2)).toEqual(await filesOf(plain, 1));
});
