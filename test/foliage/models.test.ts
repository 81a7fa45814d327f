import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { plantGlb } from '../../src/bake/foliage/plant-glb.js';
import { foliage } from '../../src/modules/covers/foliage.js';
import { InputError } from '../../src/recipe/input-error.js';
import { scratch } from '../scratch.js';
import { quickBake } from '../worlds.js';
import { redPost } from './red-post.js';

test.each([...Object.keys(foliage.keys), 'stone'])(
  'the %s is small, valid glTF, and the same at every build',
  async (kind) => {
    const glb = await plantGlb(kind);
    const { issues, info } = await validateBytes(glb);
    expect(issues.messages.filter(({ severity }) => severity <= 1)).toEqual([]);
    expect(info.totalTriangleCount).toBeLessThan(600);
    expect(glb.length).toBeLessThan(200_000);
    expect(readFileSync(`dist/bake/foliage/built/${kind}.glb`).equals(glb)).toBe(true);
  },
);

/** Bakes a preset file that names a model beside it. */
function bakeWith(folder, bytes) {
  if (bytes) writeFileSync(join(folder, 'my palm.glb'), bytes);
  const preset = join(folder, 'mine.json');
  writeFileSync(preset, JSON.stringify({ extends: 'island', foliage: { palm: { model: 'my palm.glb' } } }));
  const without = ['meshes', 'maps', 'preview'];
  return quickBake({ preset, out: join(folder, 'out'), size: 16, set: ['worldCells=96'], without });
}

test("a user's model replaces one kind's, and the world does not say where it came from", async () => {
  const [source, post] = [scratch(), await redPost()];
  const { folder } = await bakeWith(source, post);
  const text = readFileSync(join(folder, 'manifest.json'), 'utf8');
  const isPost = (kind) => readFileSync(join(folder, JSON.parse(text).foliage[kind].file)).equals(post);
  expect([isPost('palm'), isPost('broadleaf')]).toEqual([true, false]);
  expect(text).not.toContain('my palm');
});

test.each([
  ['missing', async () => undefined, 'is not a file'],
  ['empty', async () => new Uint8Array(), 'is not a whole glTF'],
  ['text', async () => Buffer.from('{"asset":{"version":"2.0"}}'), 'is not a whole glTF'],
  ['cut short', async () => (await redPost()).slice(0, -8), 'is not a whole glTF'],
  ['without a mesh', () => new NodeIO().writeBinary(new Document()), 'holds no mesh'],
  ['too fine', () => redPost(6000), 'simplify it'],
])('a model that is %s is refused before anything is written', async (_, make, problem) => {
  const folder = scratch();
  const error = await bakeWith(folder, await make()).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/foliage\.palm\.model: /);
  expect(error.message).toContain(problem);
  expect(existsSync(join(folder, 'out'))).toBe(false);
});
