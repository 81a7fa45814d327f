import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { listWorlds } from '../../src/bake/batch/list-worlds.js';
import { batchSchema } from '../../src/bake/batch/options.js';
import { checkBake } from '../../src/bake/options.js';
import { bakeKey } from '../../src/bake/request.js';
import { bakeMany, InputError } from '../../src/index.js';
import { parseOptions } from '../../src/recipe/check-option.js';
import { scratch, writeFiles } from '../scratch.js';

const requestsOf = async (jobs?: string, flags = {}) =>
  (await listWorlds(parseOptions(batchSchema, { jobs, ...flags }))).map(({ request }) => request);

test('lists give every preset with every seed, once and in order', async () => {
  const requests = await requestsOf(undefined, { preset: 'moon, astra', seed: ['1..2,moss', '02'] });
  const names = ['moon-1', 'moon-2', 'moon-moss', 'astra-1', 'astra-2', 'astra-moss'];
  expect(requests.map(({ folder }) => relative('out', folder))).toEqual(names);
});

test('a job overrides its file and a flag both, while set gathers', async () => {
  const jobs = [{ seed: 1 }, { seed: 2, size: 64, textures: 'png', set: ['worldCells=128'] }];
  const text = JSON.stringify({ preset: 'moon', size: 32, set: ['radiusKm=900', 'worldCells=96'], jobs });
  const requests = await requestsOf(join(scratch({ 'jobs.json': text }), 'jobs.json'), { textures: 'webp' });
  expect(requests).toMatchObject([
    { size: 32, textures: 'webp', preset: { radiusKm: 900, worldCells: 96 } },
    { size: 64, textures: 'webp', preset: { radiusKm: 900, worldCells: 128 } },
  ]);
});

test('null in a job leaves an option as the file has it', async () => {
  const text = JSON.stringify({ preset: 'moon', size: '32', jobs: [{ size: null, name: null, seed: null }] });
  const requests = await requestsOf(join(scratch({ 'jobs.json': text }), 'jobs.json'));
  expect(requests).toMatchObject([{ size: 32, seed: 42, folder: join('out', 'moon-42') }]);
});

test("the workflow's job file is accepted", async () => {
  const file = fileURLToPath(new URL('../../examples/github-actions/jobs.json', import.meta.url));
  expect(await requestsOf(file)).toHaveLength(21);
});

test.each([1, 3, 20])('%i shards deal out every world once, evenly', async (parts) => {
  const worlds = [...Array(11).keys()];
  const handOf = async (part: number) =>
    (await requestsOf(undefined, { seed: worlds, shard: `${part + 1}/${parts}` })).map(({ seed }) => seed);
  const hands = await Promise.all(Array.from({ length: parts }, (_, part) => handOf(part)));
  expect(hands.flat().sort((a, b) => a - b)).toEqual(worlds);
  expect(Math.max(...hands.map(({ length }) => length))).toBe(Math.ceil(11 / parts));
});

describe('the key of a bake', () => {
  const keyOf = async (options = {}) => bakeKey(await checkBake({ preset: 'moon', ...options }));

  test('changes with whatever changes the world', async () => {
    const changes = [
      {},
      { seed: 1 },
      { size: 64 },
      { preset: 'astra' },
      { set: ['radiusKm=900'] },
      { textures: 'webp' },
      { meshopt: true },
      { with: ['temperature'] },
      { without: ['field'] },
      { without: ['meshes'] },
    ];
    expect(new Set(await Promise.all(changes.map(keyOf))).size).toBe(changes.length);
  });

  test('ignores the folder, the threads and the spelling', async () => {
    expect(await keyOf({ out: 'a', name: 'b', threads: 7, seed: '042', without: ['meshes', 'Field'] })).toBe(
      await keyOf({ without: ['field', 'meshes'] }),
    );
  });

  test.each(['heightmap', 'landMask'])('follows the contents of a %s, and not its name', async (option) => {
    const folder = scratch({ 'a.png': 'one', 'b.png': 'one' });
    const before = await keyOf({ [option]: join(folder, 'a.png') });
    writeFiles(folder, { 'a.png': 'two' });
    expect(await keyOf({ [option]: join(folder, 'a.png') })).not.toBe(before);
    expect(await keyOf({ [option]: join(folder, 'b.png') })).toBe(before);
  });
});

describe('job and preset files as people save them', () => {
  const PRESET = '{\n"extends": "moon",\n"name": "dune",\n"radiusKm": 900.5\n}\n';
  const JOBS = '{\n"size": 32,\n"jobs": [\n{ "preset": "mes préréglages/dune, sèche.json", "seed": "1..2" }\n]\n}\n';

  test.each<[string, (text: string) => string]>([
    ['nothing odd', (text) => text],
    ['a byte-order mark', (text) => `\ufeff${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['comments', (text) => `/* été */${text.replaceAll('\n', ' // "note",\n')}`],
    ['trailing commas', (text) => text.replace(/\n([\]}])/g, ',\n$1')],
    ['spaces around a name', (text) => text.replace('"moon"', '" Moon "')],
    ['backslashes in paths', (text) => text.replace('/', '\\\\')],
  ])('ask for the same worlds with %s', async (_, save) => {
    const folder = scratch({
      'à faire/jobs.json': save(JOBS),
      'à faire/mes préréglages/dune, sèche.json': save(PRESET),
    });
    const preset = { extends: 'moon', name: 'dune', radiusKm: 900.5 };
    const clean = await Promise.all([1, 2].map((seed) => checkBake({ preset, seed, size: 32 })));
    expect(await requestsOf(join(folder, 'à faire/jobs.json'))).toEqual(clean);
  });

  test.each([
    ['[{ "preset": "a.json" }]', /b\.json:2: extends makes a cycle.*a\.json/],
    ['[{ "seed": 1,\r\n"seed": 2 }]', /jobs\.json:2: "seed" is already set on line 1/],
    ['[{ "preset": "twice.json" }]', /twice\.json:2: "radiusKm" is already set on line 1/],
    ['[{ "preset":\n{ "radiusKm": 900,5 } }]', /jobs\.json:2: 900,5 has a comma in it/],
    ['[{ "preset": "comma.json" }]', /comma\.json:2: 0,5 has a comma in it/],
    ['[{},\n{ "sead": 1 }]', /jobs\.json:2: unknown option sead; did you mean seed\?/],
    ['{ "jobs": [{}],\n"size": 100 }', /jobs\.json:2: size is 100; use a power of two/],
    ['[{\n"preset": "mon" }]', /jobs\.json:2: unknown preset "mon"; did you mean moon\?/],
    ['[{ "threads": 2 }]', /jobs\.json:1: threads holds for a whole run/],
    ['[{ "seed": 12345678901234567890 }]', /put a number this long in quotes/],
    ['[{ "seed": 1 },\n{ "seed": "1..2" }]', /jobs\.json:1\) and .*jobs\.json:2\) would both land in/],
    ['[{ "seed": "Moss,moss" }]', /which some systems take for/],
    ['[{ "seed": "1..6000" },\n{ "seed": "6001..12000" }]', /jobs\.json:2: that makes 12000 worlds.* at most 10000/],
    ['[{ "seed": "1..99999999999999" }]', /at most 10000 seeds/],
    ['[{ "seed": "9..1" }]', /the lower first/],
    ['```json\n[{}]\n```', /jobs\.json:1: this is a Markdown code fence/],
    ['[7]', /jobs\.json:1: the job is 7; use an object/],
    ['', /jobs is missing/],
  ])('%j is refused with its place and cause', async (text, message) => {
    const folder = scratch({
      'jobs.json': text,
      'a.json': '{ "extends": "b.json" }',
      'b.json': '{\n"extends": "a.json" }',
      'twice.json': '{ "radiusKm": 1,\n"radiusKm": 2 }',
      'comma.json': '{ "ocean":\n{ "share": 0,5 } }',
    });
    const refusal = await requestsOf(join(folder, 'jobs.json')).catch((error) => error);
    expect(refusal).toBeInstanceOf(InputError);
    expect(refusal.message).toMatch(message);
  });
});

test.each(['0/4', '5/4', '3', '1/0', 'a/b'])('the shard %s is refused', async (shard) => {
  await expect(bakeMany({ shard })).rejects.toThrow(/use PART\/PARTS with PART from 1 to PARTS/);
});
