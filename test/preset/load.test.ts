import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { builtInNames } from '../../src/files/presets/find.js';
import { presetJsonSchema } from '../../src/files/presets/json-schema.js';
import { listPresets, loadPreset } from '../../src/files/presets/load.js';
import { presetSchema } from '../../src/modules/preset.js';
import { InputError } from '../../src/recipe/input-error.js';
import { formsOf, listKeys, shapeOf } from '../../src/recipe/shape.js';
import { valueAt } from '../../src/recipe/source.js';
import { scratch } from '../scratch.js';

const loadText = (text: string | Uint8Array) => loadPreset(join(scratch({ 'dune.json': text }), 'dune.json'));
const refusal = async (loading: Promise<unknown>) => {
  const error = await loading.catch((caught) => caught);
  expect(error).toBeInstanceOf(InputError);
  return (error as InputError).message;
};

describe('built-in presets', () => {
  it('load in any letter case, each under the name of its file', async () => {
    expect(await loadPreset('PeLaGiA')).toEqual(await loadPreset('pelagia'));
    expect((await listPresets()).map(({ name }) => name)).toEqual(builtInNames());
  });

  it('resolve to values that load again unchanged', async () => {
    for (const preset of await listPresets()) expect(await loadText(JSON.stringify(preset))).toEqual(preset);
  });
});

describe('extends', () => {
  it('merges deeply, and names the world after the file', async () => {
    const base = await loadPreset('pelagia');
    expect(await loadText('{ "extends": "pelagia", "radiusKm": 6371, "ocean": { "share": 0.5 } }')).toEqual({
      ...base,
      name: 'dune',
      radiusKm: 6371,
      ocean: { ...base.ocean, share: 0.5 },
    });
  });

  it('follows paths from the file that names them, and lets null remove a layer', async () => {
    const folder = scratch({
      'worlds/dune.json': '{ "extends": "../bases/dry.json" }',
      'bases/dry.json': '{ "extends": "small.json", "atmosphere": null }',
      'bases/small.json': '{ "extends": "Pelagia", "radiusKm": 900 }',
    });
    const preset = await loadPreset(join(folder, 'worlds/dune.json'));
    expect(preset).toMatchObject({ name: 'dune', radiusKm: 900, atmosphere: null });
  });

  it('blames the file that wrote a bad value, and reports a cycle', async () => {
    const folder = scratch({
      'child.json': '{ "extends": "base.json" }',
      'base.json': '{\n"radiusKm": -1 }',
      'a.json': '{ "extends": "b.json" }',
      'b.json': '{\n\n"extends": "./a.json" }',
    });
    expect(await refusal(loadPreset(join(folder, 'child.json')))).toMatch(/base\.json:2: radiusKm is -1/);
    expect(await refusal(loadPreset(join(folder, 'a.json')))).toMatch(/b\.json:3: extends makes a cycle/);
  });

  it('takes an object, and leaves it as it was', async () => {
    const source = { extends: 'pelagia', ocean: { share: 0.2 } };
    expect(await loadPreset(source, ['ocean.share=0.3'])).toMatchObject({ name: 'pelagia', ocean: { share: 0.3 } });
    expect(source).toEqual({ extends: 'pelagia', ocean: { share: 0.2 } });
  });
});

describe('files as people save them', () => {
  it('reads a BOM, CRLF, comments and trailing commas', async () => {
    const text = '\ufeff{\r\n// small\r\n"radiusKm": 1.5e3, /* km */\r\n"description": "Désert // sec",\r\n}\r\n';
    expect(await loadText(text)).toMatchObject({ radiusKm: 1500, description: 'Désert // sec' });
  });

  it.each([
    ['{\n"radiusKm": 1,\n"radiusKm": 2 }', /:3: "radiusKm" is already set on line 2/],
    ['{ "ocean": {\r\n"share": 0,5 } }', /:2: 0,5 has a comma in it; .*decimal point/],
    ['{ "radiusKm": 12,000 }', /12,000 has a comma/],
    ['{ "radiusKm": 1\n"name": "a" }', /:2: broken JSON at "name"; a comma is missing/],
    ['{ "radiusKm": 1', /the end of the file; a closing } is missing/],
    ['{ “radiusKm”: 1 }', /straight double quotes/],
    ['', /is empty; a preset is one JSON object/],
    ['[1]', /holds \[1\]; a preset is one JSON object/],
    [Buffer.from('\ufeff{}', 'utf16le'), /not UTF-8/],
    ['{ "ocean": { "share": 70 } }', /:1: ocean\.share is 70; use a fraction from 0 to 1, such as 0\.7$/],
    ['{ "radiusKm": "6371 km" }', /radiusKm is "6371 km"; use a number from .* such as 6371$/],
    ['{ "radiusKm": 1e999 }', /radiusKm is Infinity; use a number/],
    ['{ "radius": 1 }', /unknown key radius; did you mean radiusKm\?/],
    ['{ "ocean": { "shaer": 1 } }', /unknown key ocean\.shaer; did you mean ocean\.share\?/],
    ['{ "ocean": { "radiusKm": 1 } }', /did you mean radiusKm\?/],
    ['{ "ocean.share": 1 }', /nest it, as "ocean": { "share": … }/],
    ['{ "extend": "pelagia" }', /did you mean extends\?/],
    ['{ "extends": "pelagio" }', /:1: unknown preset "pelagio"; did you mean pelagia\?/],
    ['{ "extends": ["pelagia"] }', /use one built-in name or file/],
    ['{ "ocean": false }', /ocean is false; use an object or null; its keys are share/],
    ['{ "lod": { "class": "rocki" } }', /did you mean rocky\?/],
    ['{ "ocean": { "deepColor": "#04a" } }', /use a colour as #rrggbb, such as "#0044aa"/],
    ['{ "name": "../up" }', /name is "\.\.\/up"; use a plain folder name .* such as "up"/],
    ['{ "name": "NUL" }', /plain folder name/],
  ])('explains %j', async (text, message) => {
    expect(await refusal(loadText(text))).toMatch(message);
  });

  it('gives a preset or an input error for any damage to a file', async () => {
    const text = '{ "extends": "pelagia", "radiusKm": 6371, "ocean": { "share": 0.5 }, "lod": { "class": "rocky" } }';
    const damage = fc.tuple(fc.nat(text.length), fc.nat(8), fc.string({ maxLength: 3 }));
    const property = fc.asyncProperty(damage, ([at, cut, insert]) =>
      loadText(text.slice(0, at) + insert + text.slice(at + cut)).then(
        (preset) => preset.radiusKm > 0,
        (error) => error instanceof InputError && !error.message.includes('undefined'),
      ),
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe('--set', () => {
  it('reads each value as what its key takes, in order', async () => {
    const overrides = ['radiusKm=1', 'radiusKm = .5e4', 'lod.class=Rocky', 'ocean.deepColor=001122', 'name=1999'];
    expect(await loadPreset('pelagia', [...overrides, 'description=a=b', 'atmosphere=null'])).toMatchObject({
      radiusKm: 5000,
      lod: { class: 'rocky' },
      ocean: { deepColor: '#001122' },
      name: '1999',
      description: 'a=b',
      atmosphere: null,
    });
  });

  it('adds a missing layer with its defaults', async () => {
    const { atmosphere } = await loadPreset({ atmosphere: {} });
    expect((await loadPreset({}, ['atmosphere.density=2'])).atmosphere).toEqual({ ...atmosphere, density: 2 });
    expect((await loadPreset({}, ['atmosphere={"density":3}'])).atmosphere).toEqual({ ...atmosphere, density: 3 });
  });

  it('reaches every number, and names its range when it is exceeded', async () => {
    const pelagia = await loadPreset('pelagia');
    const numbers = listKeys(shapeOf(presetSchema)).filter(([, shape]) => formsOf(shape)[0].maximum !== undefined);
    expect(numbers.length).toBeGreaterThan(5);
    for (const [path, shape] of numbers) {
      const value = valueAt(pelagia, path.split('.'));
      if (typeof value !== 'number') continue;
      expect(await loadPreset(pelagia, [`${path}=${value}`])).toEqual(pelagia);
      const message = await refusal(loadPreset(pelagia, [`${path}=1e12`]));
      expect(message).toContain(`--set: ${path} is 1000000000000; use `);
      expect(message).toContain(`to ${formsOf(shape)[0].maximum}`);
    }
  });

  it.each([
    ['ocean.share', /use path=value/],
    ['ocaen.share=1', /did you mean ocean\?/],
    ['ocean.share=', /ocean\.share is ""; use a fraction/],
    ['ocean.share=0,5', /ocean\.share is "0,5"; use a fraction/],
    ['ocean.share=70%', /such as 0\.7$/],
    ['radiusKm.x=1', /radiusKm is a number/],
  ])('explains %s', async (override, message) => {
    expect(await refusal(loadPreset('pelagia', [override]))).toMatch(message);
  });
});

it('treats the names of prototypes as unknown keys', async () => {
  for (const path of ['__proto__.wet', 'constructor.prototype.wet', 'ocean.__proto__.wet', 'toString']) {
    expect(await refusal(loadPreset('pelagia', [`${path}=1`]))).toMatch(/unknown key/);
  }
  expect(await refusal(loadText('{ "__proto__": { "wet": 1 } }'))).toMatch(/unknown key __proto__/);
  expect(await refusal(loadPreset('pelagia', ['ocean={"__proto__":{"wet":1}}']))).toMatch(/unknown key/);
  expect({}).not.toHaveProperty('wet');
});

it('has a JSON Schema that accepts files as they are written and refuses mistakes', () => {
  const editor = z.fromJSONSchema(presetJsonSchema());
  const accepts = (file: unknown) => editor.safeParse(file).success;
  for (const name of builtInNames())
    expect(accepts(JSON.parse(readFileSync(`presets/${name}.json`, 'utf8')))).toBe(true);
  expect(accepts({ extends: 'pelagia', ocean: { share: 0.5 }, atmosphere: null })).toBe(true);
  expect(accepts({ ocean: { share: 70 } })).toBe(false);
  expect(accepts({ radius: 1 })).toBe(false);
});
