import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type BakeOptions, checkBake, planBake } from '../../src/bake/options.js';
import { bakeKey } from '../../src/bake/request.js';
import { bakeMany, inspect } from '../../src/index.js';
import { planetgen } from '../cli/executable.js';
import { scratch } from '../scratch.js';
import { read } from './read.js';
import { paintSketch, STYLES } from './sketches.js';

const paint = (folder: string, name: string, seed = 1) => paintSketch(join(folder, name), seed, STYLES.plain, 256);

test('a sketch goes with no other image, and needs continents', async () => {
  const sketch = await paint(scratch(), 'map.png');
  const cases: [BakeOptions, RegExp][] = [
    [{ landMask: sketch }, /--land-mask and --sketch both set the coasts/],
    [{ heightmap: sketch }, /--heightmap and --sketch both set the coasts/],
    [{ invertMask: true }, /needs --land-mask/],
    [{ heightRange: [0, 1] }, /needs --heightmap/],
    [{ preset: 'gas-giant' }, /--sketch shapes ground/],
    [{ preset: 'moon' }, /--sketch raises continents/],
  ];
  for (const [options, message] of cases) await expect(planBake({ sketch, ...options })).rejects.toThrow(message);
  expect((await read({ landMask: sketch })).warnings).toEqual([expect.stringContaining('--sketch')]);
});

test('a sketch counts by its contents, and not by its name', async () => {
  const folder = scratch();
  const keyOf = async (name: string, seed: number) =>
    bakeKey(await checkBake({ sketch: await paint(folder, name, seed) }));
  const first = await keyOf('one.png', 1);
  expect(await keyOf('two.png', 1)).toBe(first);
  expect(await keyOf('one.png', 2)).not.toBe(first);
});

test("a job's sketch lies beside its file, and every report tells how it was read", async () => {
  const set = ['worldCells=96', 'climate=null', 'clouds=null', 'rivers=null', 'gullies=null', 'foliage=null'];
  const job = { sketch: 'map.png', size: 16, name: 'drawn', out: 'worlds', set, without: ['meshes', 'field'] };
  const folder = scratch({ 'maps/jobs.json': JSON.stringify([job]) });
  await paint(folder, 'maps/map.png');
  const [world] = (await bakeMany({ jobs: join(folder, 'maps/jobs.json'), threads: 1, onWarning() {} })).worlds;
  expect(world.sketch.colors[0]).toEqual({ color: '#3f8fd9', share: expect.closeTo(0.59, 1), meaning: 'sea' });
  const { imported } = JSON.parse(readFileSync(join(world.folder, 'manifest.json'), 'utf8'));
  expect(imported).toMatchObject({ kind: 'sketch', width: 256, colors: world.sketch.colors });
  expect((await inspect(world.folder)).sketch).toEqual(world.sketch);

  const line = /whole globe.*\n +#3f8fd9 +5\d\.\d% +sea\n/;
  const skipped = await planetgen(folder, 'bake', '--jobs', 'maps/jobs.json');
  expect(skipped).toMatchObject({ code: 0, stdout: expect.stringMatching(line) });
  expect(skipped.stdout).toContain('skipped');
  expect(await planetgen(folder, 'bake', '--jobs', 'maps/jobs.json', '--quiet')).toMatchObject({
    stdout: '',
    stderr: '',
  });
  expect((await planetgen(folder, 'preview', world.folder, '--panel-size', '64')).stdout).toMatch(line);
});
