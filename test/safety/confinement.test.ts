/**
 * No name or path leads a command out of its folder. What lies outside is a true copy of the world, hashes and all,
 * so a command that read it would succeed.
 */
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { compile } from 'watr';
import { serveWorlds } from '../../src/cli/view-server.js';
import { bake, bakeMany, InputError, inspect, loadSampler, preview, render, site, validate } from '../../src/index.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';

const SMALL = { preset: { relief: {}, worldCells: 96 }, size: 16, threads: 1, without: ['meshes'] };
const original = mkdtempSync(join(tmpdir(), 'planetgen-confined-'));
beforeAll(() => bake({ ...SMALL, out: original, name: 'w' }));
afterAll(() => rmSync(original, { recursive: true }));

function setUp() {
  const root = scratch();
  const [out, world, outside] = ['out', 'out/w', 'outside'].map((path) => join(root, path));
  for (const copy of [world, outside]) cpSync(join(original, 'w'), copy, { recursive: true });
  const before = readFiles(outside);
  return {
    root,
    out,
    world,
    outside,
    linkOut(path: string) {
      rmSync(join(world, path), { recursive: true });
      symlinkSync(join(outside, path), join(world, path));
    },
    editManifest: (edit: (text: string) => string) =>
      writeFiles(world, { 'manifest.json': edit(readFileSync(join(world, 'manifest.json'), 'utf8')) }),
    expectOutsideUntouched: () => expect(readFiles(outside)).toEqual(before),
  };
}

/** Each resolves only if it was able to use the world's maps or field. */
const READERS = {
  preview: (world: string) => preview({ world, panelSize: 128 }),
  render: (world: string) => render({ world, out: join(world, '../picture.png'), size: 8 }),
  sample: loadSampler,
  inspect,
  async validate(world: string) {
    const { valid, faults } = await validate(world);
    if (!valid) throw new InputError(JSON.stringify(faults));
  },
  async view(world: string) {
    const server = await serveWorlds(world, 0);
    onTestFinished(server.close);
    const { status } = await fetch(`${server.url}w/maps/height/px.png`);
    if (status !== 200) throw new InputError(`${status}`);
  },
};

type Place = ReturnType<typeof setUp>;
const repath =
  (prefix: (outside: string) => string) =>
  ({ editManifest, outside }: Place) =>
    editManifest((text) => text.replace(/"(maps|field)\//g, `${JSON.stringify(prefix(outside)).slice(0, -1)}$1/`));

const MANIFEST_ESCAPES: [string, (place: Place) => void][] = [
  ['paths that climb', repath(() => '../../outside/')],
  ['paths that climb from within', repath(() => 'maps/../../../outside/')],
  ['paths that climb with backslashes', repath(() => '..\\..\\outside\\')],
  ['absolute paths', repath((outside) => `${outside}/`)],
  ['a linked manifest', ({ linkOut }) => linkOut('manifest.json')],
];
const ESCAPES: typeof MANIFEST_ESCAPES = [
  ...MANIFEST_ESCAPES,
  ['linked files', ({ linkOut }) => ['maps/height/px.png', 'maps/biomes0/px.png', 'field/field.wasm'].forEach(linkOut)],
  ['linked folders', ({ linkOut }) => ['maps', 'field'].forEach(linkOut)],
];

describe.each(Object.entries(READERS))('%s', (_, read) => {
  test('reads a sound world', async () => {
    await read(setUp().world);
  });

  test.each(ESCAPES)('refuses %s', async (_, lead) => {
    const place = setUp();
    lead(place);
    await expect(read(place.world)).rejects.toBeInstanceOf(InputError);
  });
});

test.each([inspect, validate, loadSampler])('%o asks for a folder if it is given options', async (read) => {
  await expect(read({ world: 'out/w' } as never)).rejects.toThrow(/the world is {"world":"out.w"}; name its folder/);
});

test.each(MANIFEST_ESCAPES)('site leaves out a world with %s', async (_, lead) => {
  const place = setUp();
  cpSync(place.world, join(place.out, 'sound'), { recursive: true });
  symlinkSync(place.outside, join(place.out, 'linked'));
  lead(place);
  expect(await site({ dir: place.out })).toMatchObject({ worlds: ['sound'], unreadable: [{ name: 'w' }] });
  place.expectOutsideUntouched();
});

test.each([ESCAPES[0], ...ESCAPES.slice(-3)])(
  'a bake over a world with %s trusts and touches nothing outside',
  async (_, lead) => {
    const place = setUp();
    lead(place);
    const outcome = await bake({ ...SMALL, out: place.out, name: 'w' }).catch((error) => error);
    if (outcome instanceof InputError) expect(outcome.message).toMatch(/cannot keep your/);
    else expect([outcome.skipped, (await validate(place.world)).faults]).toEqual([false, []]);
    place.expectOutsideUntouched();
  },
);

test('preview and site do not write through a link that has the name of their output', async () => {
  const { out, world, outside, expectOutsideUntouched } = setUp();
  symlinkSync(join(outside, 'preview.png'), join(out, 'w-sheet.png'));
  expect((await READERS.preview(world)).file).toBe(join(out, 'w-sheet.png'));
  for (const name of (await site({ dir: out })).files) {
    rmSync(join(out, name));
    symlinkSync(join(outside, 'preview.png'), join(out, name));
  }
  await expect(site({ dir: out })).rejects.toThrow(/index.html was not written by planetgen/);
  rmSync(join(out, 'index.html'));
  await site({ dir: out });
  expectOutsideUntouched();
});

test.each(['replaced', 'discarded'])('a false %s world is not carried through a link', async (state) => {
  const { out, world, outside, expectOutsideUntouched } = setUp();
  const workspace = join(out, '.planetgen-00000000-1-abcdef');
  mkdirSync(workspace);
  writeFiles(workspace, { [`${state}-abcdef-linked/planted.txt`]: 'planted' });
  utimesSync(workspace, 0, 0);
  symlinkSync(outside, join(out, 'linked'));
  await inspect(world);
  expectOutsideUntouched();
});

test.each(['..', '../x', 'a/../../x', '..\\x', '/x', 'C:x', '.', 'a\0b'])('%j names no output', async (name) => {
  const root = scratch();
  const [out, preset] = [join(root, 'a/out'), { ...SMALL.preset, name }];
  for (const attempt of [
    () => bake({ ...SMALL, out, name }),
    () => bake({ ...SMALL, out, seed: name }),
    () => bake({ ...SMALL, out, preset }),
    () => bake({ ...SMALL, out, set: [`name=${name}`] }),
    () => bake({ ...SMALL, out, with: [name] }),
    () => bakeMany({ ...SMALL, out, jobs: [{ name }] }),
    () => preview({ preset, out: join(out, 'sheet.png') }),
    () => preview({ seed: name, out: join(out, 'sheet.png') }),
  ]) {
    await expect(attempt(), String(attempt)).rejects.toBeInstanceOf(InputError);
  }
  expect(readFiles(root)).toEqual({});
});

describe("a world's WebAssembly", () => {
  test('imports only its memory', () => {
    const module = new WebAssembly.Module(readFileSync(join(original, 'w/field/field.wasm')));
    expect(WebAssembly.Module.imports(module)).toEqual([{ module: 'field', name: 'memory', kind: 'memory' }]);
  });

  function withImport(declaration: string) {
    const { world, editManifest } = setUp();
    const entries = '(func (export "evaluate")) (func (export "evaluatePrecise"))';
    const wasm = compile(`(module (import "field" "memory" (memory 1)) ${declaration} ${entries})`);
    writeFiles(world, { 'field/field.wasm': wasm });
    editManifest((text) => {
      const { checksum: _, ...manifest } = JSON.parse(text);
      const sha256 = createHash('sha256').update(wasm).digest('hex');
      manifest.files['field/field.wasm'] = { bytes: wasm.length, sha256 };
      return JSON.stringify(manifest);
    });
    return world;
  }

  test('is given that', async () => {
    await loadSampler(withImport(''));
  });

  test.each([
    '(import "env" "log" (func))',
    '(import "wasi_snapshot_preview1" "fd_write" (func))',
    '(import "field" "table" (table 1 funcref))',
    // What every object inherits is an import too, unless it is kept out.
    '(import "field" "constructor" (func))',
    '(import "constructor" "getPrototypeOf" (func))',
    '(import "field" "__proto__" (global externref))',
    '(import "field" "memory" (global externref))',
  ])('is not given %s', async (declaration) => {
    const world = withImport(declaration);
    await expect(loadSampler(world)).rejects.toThrow(/cannot run the field of .* is given only field.memory/);
    expect((await validate(world)).faults).toMatchObject([{ problem: expect.stringMatching(/only field.memory/) }]);
  });
});
