/** Every release must pass this with the files beside it unchanged: see README.md. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bakeMany } from '../../src/index.js';
import { readJson } from '../format-1/stored.js';
import { scratch } from '../scratch.js';
import { ANSWERS_FILE, JOBS, NAMES, PROJECT } from './stored.js';

test('the job file bakes, with its plug-in, and its sketch is read as it was', async () => {
  const out = scratch();
  const { worlds } = await bakeMany({ ...JOBS, out, textures: 'png', without: ['meshes', 'field'] });
  expect(worlds.map(({ error }) => error)).toEqual(NAMES.map(() => undefined));
  const { colors } = worlds[0].sketch;
  expect(colors.map(({ meaning }) => meaning)).toEqual(
    readJson(ANSWERS_FILE).painted.sketch.colors.map(({ meaning }) => meaning),
  );
  expect(readJson(out, 'molten', 'manifest.json').maps).toHaveProperty('embers');
});

test('the job file of regions bakes', async () => {
  const out = scratch();
  expect((await bakeMany({ jobs: join(PROJECT, 'regions.json'), out, threads: 1, onWarning() {} })).failed).toBe(0);
  const boundsDeg = [-70, -20, -30, 20];
  expect(['heights', 'mask'].map((name) => readJson(out, name, 'manifest.json').imported)).toMatchObject([
    { boundsDeg, heightUnit: 'km' },
    { boundsDeg, invertMask: true },
  ]);
});
