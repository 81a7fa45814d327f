import { join } from 'node:path';
import { expect, it } from 'vitest';
import { STANDARD_MAPS } from '../../src/bake/defaults.js';
import { planBake } from '../../src/bake/options.js';
import { InputError } from '../../src/recipe/input-error.js';
import { parseSeed } from '../../src/recipe/seed.js';

it('plans Pelagia 42 at 1024 by default', async () => {
  expect(await planBake()).toMatchObject({
    seed: 42,
    size: 1024,
    folder: join('out', 'pelagia-42'),
    causes: ['clouds'],
  });
});

it('names the folder from the canonical preset and seed, or from name', async () => {
  expect((await planBake({ preset: 'PELAGIA', seed: '007', out: 'a' })).folder).toBe(join('a', 'pelagia-7'));
  expect((await planBake({ name: 'Terre neuve' })).folder).toBe(join('out', 'Terre neuve'));
});

it('plans the same whatever the order or case of its lists', async () => {
  const plan = await planBake({ with: ['temperature', 'humidity'], without: ['maps'] });
  expect(await planBake({ with: ['Humidity', 'temperature', 'humidity'], without: ['MAPS'] })).toEqual(plan);
  expect(plan.causes).toHaveLength(2);
  expect([...plan.without]).toEqual(STANDARD_MAPS);
});

it('takes numbers as text, names in any case, and null for an option left out', async () => {
  const typed = { size: '64', threads: '3', textures: 'WebP', name: 7, out: null, set: null, onWarning: null };
  expect(await planBake(typed as never)).toEqual(await planBake({ size: 64, threads: 3, textures: 'webp', name: '7' }));
});

it.each([
  ['042', 42],
  ['0', 0],
  ['new_Eden-2', 'new_Eden-2'],
  ['1e3', '1e3'],
  ['e\u0301te\u0301', 'été'],
  ['09007199254740993', '9007199254740993'],
])('reads the seed %s', (text, seed) => {
  expect(parseSeed(text)).toBe(seed);
});

it.each([
  [{ seed: 4.5 }, /seed is 4\.5; use a whole number or a word/],
  [{ seed: Number.NaN }, /seed is NaN/],
  [{ seed: '' }, /seed is ""/],
  [{ seed: '1..5' }, /give one seed/],
  [{ seed: 'a/b' }, /seed is "a\/b"/],
  [{ size: 0 }, /such as 16$/],
  [{ size: 3000 }, /such as 4096$/],
  [{ size: 16384 }, /such as 8192$/],
  [{ size: Number.NaN }, /such as 1024$/],
  [{ threads: 1.5 }, /threads is 1\.5/],
  [{ name: '..' }, /plain folder name/],
  [{ name: '' }, /plain folder name/],
  [{ out: '' }, /out is ""/],
  [{ with: 'temperature' }, /use an array/],
  [{ with: ['humidity'], without: ['humidity'] }, /both/],
  [{ force: 'yes' }, /force is "yes"; use true or false/],
  [{ signal: new AbortController() }, /signal is .*; use an AbortController's signal/],
  [{ onProgress: true }, /onProgress is true; use a function/],
  [{ heightmap: 'a.tif', heightUnit: 'yards' }, /--height-unit is "yards"; use m, km, ft/],
  [{ heightmap: 'a.png', heightRange: [9, 1] }, /--height-range is "9,1"; give LOW,HIGH/],
  [{ landMask: 'a.png', bounds: '5,43,17,49' }, /--bounds is "5,43,17,49"; as a list of four numbers, give WEST/],
  [{ landMask: 'a.png', bounds: [5, 43, 5, 49] }, /--bounds is "5,43,5,49"; WEST and EAST must differ: give WEST/],
  ['moon', /the options are "moon"; give them as an object/],
  [{ size: 3, sead: 1 }, /unknown option sead; did you mean seed\?/],
  [{ sise: 64 }, /unknown option sise; did you mean size\?/],
])('refuses %o', async (options, message) => {
  const planning = planBake(options as never);
  await expect(planning).rejects.toThrow(message);
  await expect(planning).rejects.toBeInstanceOf(InputError);
});
