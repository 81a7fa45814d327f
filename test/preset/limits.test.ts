import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bakeMany } from '../../src/bake/batch/bake-many.js';
import { planBake } from '../../src/bake/options.js';
import { loadPreset } from '../../src/files/presets/load.js';
import { InputError } from '../../src/recipe/input-error.js';
import { scratch } from '../scratch.js';

const refusal = async (attempt: Promise<unknown>): Promise<string> => {
  const error = await attempt.catch((reason) => reason);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
};

test('a file or value that is too large or too deep is refused', async () => {
  const folder = scratch({ 'deep.json': `\n${'[{"a":'.repeat(50_000)}`, 'large.json': `{}${' '.repeat(16e6)}` });
  for (const open of [loadPreset, (jobs: string) => bakeMany({ jobs })]) {
    expect(await refusal(open(join(folder, 'deep.json')))).toMatch(/deep.json:2: .*nested more than 32 deep/);
    for (const file of ['/dev/zero', join(folder, 'large.json')])
      expect(await refusal(open(file))).toMatch(/limit of 16 MB/);
  }
  const circular = { ocean: {} };
  circular.ocean.share = circular;
  expect(await refusal(loadPreset(circular))).toMatch(/nested/);
  expect(await refusal(bakeMany({ jobs: [{ preset: circular }] }))).toMatch(/nested/);
  expect(await refusal(loadPreset('moon', [`craters=${'['.repeat(50_000)}${']'.repeat(50_000)}`]))).toMatch(/nested/);
});

test('extends takes either kind of slash', async () => {
  const folder = scratch({ 'base.json': '{"radiusKm": 7}', 'mine.json': String.raw`{"extends": ".\\base.json"}` });
  expect((await loadPreset(join(folder, 'mine.json'))).radiusKm).toBe(7);
});

test.each([
  ['raduisKm', 'radiusKm'],
  ['radius', 'radiusKm'],
  ['ocaen', 'ocean'],
  ['climate.temperature', 'climate.meanTemperatureC'],
  ['ocean.tiltDeg', 'climate.tiltDeg'],
])('%s is taken for %s', async (key, meant) => {
  expect(await refusal(loadPreset('pelagia', [`${key}=1`]))).toContain(`did you mean ${meant}`);
});

test('what is near no name gets the choices, and no guess', async () => {
  for (const key of ['gravity', 'mass', 'moons', 'water', 'ocean.level', 'x']) {
    expect(await refusal(loadPreset('pelagia', [`${key}=1`]))).toMatch(/^[^?]*the keys of .* are /);
  }
  for (const name of ['mars', 'earth', 'nowhere/x.json'])
    expect(await refusal(loadPreset(name))).toMatch(/^[^?]*pelagia[^?]*$/);
  expect(await refusal(planBake({ colour: 1 }))).toMatch(/^[^?]*the options are/);
});

test('--without takes what only other bodies have, but not a misspelling', async () => {
  const plan = await planBake({ preset: 'moon', without: ['clouds', 'flow', 'Vegetation'], with: ['slope'] });
  expect(plan.causes).toEqual(['slope']);
  expect(await refusal(planBake({ preset: 'moon', without: ['cluods'] }))).toContain('did you mean clouds?');
});
