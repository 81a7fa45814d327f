/** An input file that is replaced during a bake. The manifest must vouch for the bytes that made the world. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { bake } from '../../src/bake/bake.js';
import { checkBake, planBake } from '../../src/bake/options.js';
import { bakeKey } from '../../src/bake/request.js';
import { sha256Of } from '../../src/files/hash.js';
import { readImage } from '../../src/import/read-image.js';
import { redPost } from '../foliage/red-post.js';
import { scratch } from '../scratch.js';
import { writePng } from './images.js';
import { bytes, heightRange, read, WIDTH } from './read.js';

const NEGATIVE = bytes.map((level) => 255 - level);

test('an image that changes while it is read is read again, and one that keeps changing is refused', async () => {
  const file = writePng(join(scratch(), 'a.png'), WIDTH, bytes);
  const firstPixel = (replacements: number) =>
    readImage('--heightmap', file, {
      check: () => {},
      async read(image) {
        let first: number | undefined;
        for await (const { channels } of image.rows()) first ??= channels[0][0];
        if (replacements-- > 0) writePng(file, WIDTH, first === bytes[0] ? NEGATIVE : bytes);
        return first;
      },
    });
  expect(await firstPixel(1)).toEqual({ result: NEGATIVE[0], sha256: sha256Of(readFileSync(file)) });
  await expect(firstPixel(Infinity)).rejects.toThrow(/keeps changing/);
});

test('an interlaced PNG that is saved again under its name is decoded again', async () => {
  const heightmap = join(scratch(), 'a.png');
  const save = async (levels: number[]) => {
    const raw = { width: WIDTH, height: WIDTH / 2, channels: 1 } as const;
    writeFileSync(heightmap, await sharp(Uint8Array.from(levels), { raw }).png({ progressive: true }).toBuffer());
    return (await read({ heightmap, heightRange })).values[0];
  };
  expect(await save(NEGATIVE)).toBeCloseTo(-(await save(bytes)), 2);
});

test.each([
  ['heightmap', { heightRange: [-300, 300] }],
  ['landMask', {}],
])('a %s that is replaced once it has been read is baked by the next run', async (kind, more) => {
  const out = scratch();
  const file = writePng(join(out, 'a.png'), WIDTH, bytes);
  const baked = sha256Of(readFileSync(file));
  const options = {
    [kind]: file,
    ...more,
    out,
    size: 16,
    without: ['meshes', 'maps'],
    set: ['worldCells=96', 'climate=null', 'clouds=null'],
  };
  const { folder } = await bake({ ...options, onWarning: () => writePng(file, WIDTH, NEGATIVE) });
  expect(sha256Of(readFileSync(file))).not.toBe(baked);
  expect(JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')).imported.sha256).toBe(baked);
  expect((await bake({ ...options, onWarning() {} })).skipped).toBe(false);
  expect((await bake({ ...options, onWarning() {} })).skipped).toBe(true);
});

test("a plant's model counts in the key as it was read", async () => {
  const model = join(scratch(), 'post.glb');
  const [before, after] = [await redPost(6), await redPost(7)];
  writeFileSync(model, before);
  // The idle layer's warning comes after the models are read.
  const options = { preset: 'garden', set: [`foliage.pine.model=${model}`, 'hollows={}'] };
  const keyBefore = await bakeKey(await checkBake(options));
  const { key } = await planBake({ ...options, onWarning: () => writeFileSync(model, after) });
  expect(key).toBe(keyBefore);
  expect(await bakeKey(await checkBake(options))).not.toBe(keyBefore);
});
