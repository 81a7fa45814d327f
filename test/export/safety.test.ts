import { cpSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { exportWorld, InputError } from '../../src/index.js';
import { planetgen, start } from '../cli/executable.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';
import { copyWorld, tinyMoon } from '../worlds.js';
import { suiteFolder } from './read.js';

const worlds = suiteFolder();
const world = join(worlds, 'moon-42');
const QUICK = { world, format: 'strip', maps: ['albedo'], threads: 1, name: 'flat' };
const FLAGS = ['--format', 'strip', '--maps', 'albedo', '--threads', '1', '--name', 'flat', '--out', '.'];

beforeAll(() => copyWorld(tinyMoon(), world));

it("replaces an earlier export whole, and keeps the user's files and edits", async () => {
  const out = scratch();
  const { folder } = await exportWorld({ ...QUICK, out, maps: ['albedo', 'roughness', 'normal'] });
  const mine = { 'notes/todo.txt': 'paint it', 'normal.png': 'retouched' };
  writeFiles(folder, mine);
  await exportWorld({ ...QUICK, out });
  const after = readFiles(folder);
  expect(after).toEqual({ ...mine, 'albedo.png': expect.any(String), 'export.json': expect.any(String) });
  await expect(exportWorld({ ...QUICK, out, maps: ['normal'] })).rejects.toThrow(/normal.png is yours/);
  expect([readFiles(folder), readdirSync(out)]).toEqual([after, ['flat']]);
});

it('keeps a file that the user saves while the export runs', async () => {
  const out = scratch();
  const { folder } = await exportWorld({ ...QUICK, out });
  await exportWorld({ ...QUICK, out, onProgress: () => writeFiles(folder, { 'albedo.png': 'retouched' }) });
  const kept = Object.entries(readFiles(folder)).filter(([, content]) => content === 'retouched');
  expect(kept).toEqual([[expect.stringMatching(/^albedo.png.kept-/), 'retouched']]);
});

it.each([{ flat: 'a file' }, { 'flat/albedo.png': 'mine' }])('refuses to replace %j', async (files) => {
  const out = scratch(files);
  await expect(exportWorld({ ...QUICK, out })).rejects.toThrow(/not an earlier export/);
  expect(readFiles(out)).toEqual(files);
});

it('leaves the earlier export when aborted or killed, and clears up on the next run', async () => {
  const out = scratch();
  const { folder } = await exportWorld({ ...QUICK, out });
  const before = readFiles(folder);
  const stop = new AbortController();
  await expect(
    exportWorld({ ...QUICK, out, size: 64, signal: stop.signal, onProgress: () => stop.abort() }),
  ).rejects.toThrow(/abort/);
  expect(readdirSync(out)).toEqual(['flat']);

  const { child, finished } = start(out, ['export', world, ...FLAGS, '--size', '2048']);
  await expect.poll(() => readdirSync(out).length, { timeout: 60_000 }).toBe(2);
  child.kill('SIGKILL');
  expect([(await finished).code, readdirSync(out).length]).toEqual(['SIGKILL', 2]);
  expect(readFiles(folder)).toEqual(before);
  await exportWorld({ ...QUICK, out });
  expect(readdirSync(out)).toEqual(['flat']);
});

it('recovers from a kill between the two renames, and lets two exports race', async () => {
  const out = scratch();
  const { folder } = await exportWorld({ ...QUICK, out });
  writeFiles(folder, { 'notes.txt': 'mine' });
  const before = readFiles(out);
  renameSync(folder, join(out, '.flat.replaced-export-abcdef'));
  await Promise.all([exportWorld({ ...QUICK, out }), exportWorld({ ...QUICK, out })]);
  expect(readFiles(out)).toEqual(before);
});

it('touches nothing outside its folder, whatever an earlier record or a link says', async () => {
  const out = scratch();
  const { folder, files } = await exportWorld({ ...QUICK, out });
  cpSync(folder, join(out, 'other'), { recursive: true });
  const before = readFiles(join(out, 'other'));
  const record = { generator: { name: 'planetgen' }, files: { ...files, '../other/albedo.png': files['albedo.png'] } };
  writeFileSync(join(folder, 'export.json'), JSON.stringify(record));
  symlinkSync(join(out, 'other'), join(out, '.flat.replaced-export-abcdef'), 'junction');
  await exportWorld({ ...QUICK, out });
  expect(readFiles(join(out, 'other'))).toEqual(before);
});

it.each([
  [
    /inside the world/,
    ({ field, files }) => {
      files['../field.wasm'] = files[field.wasm];
      field.wasm = '../field.wasm';
    },
  ],
  [
    /link to outside/,
    ({ field }, folder) => {
      rmSync(join(folder, field.wasm));
      symlinkSync(join(world, field.wasm), join(folder, field.wasm));
    },
  ],
  [/misnamed/, ({ field }) => field.outputs.push('cause./../../escaped')],
  [/no field/, (manifest) => delete manifest.field],
])('refuses a damaged world: %s', async (message, damage) => {
  const out = scratch();
  const folder = join(out, 'copy');
  cpSync(world, folder, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  damage(manifest, folder);
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
  await expect(exportWorld({ ...QUICK, world: folder, out })).rejects.toThrow(message);
  expect(readdirSync(out)).toEqual(['copy']);
});

it.each([
  [{ name: '../up' }, /plain folder name/],
  [{ name: 'moon-42' }, /overlaps the world/],
  [{ out: world }, /overlaps the world/],
  [{ maps: ['../albedo'] }, /--maps cannot be/],
  [{ format: 'equirect', size: 32768 }, /such as 16384/],
  [{ format: 'ktx2', maps: ['height'] }, /would spoil height/],
  [{ lod: [1] }, /--lod does nothing for strip/],
  [{ format: 'glb', maps: undefined, lod: [4] }, /levels from 0 to 3/],
  [{ format: 'patch', at: [95, 0], widthKm: 10 }, /--at is/],
  [{ format: 'patch', at: [5, 0] }, /needs both/],
])('refuses %j before any work', async (options, message) => {
  const error = await exportWorld({ ...QUICK, ...options }).catch((thrown) => thrown);
  expect([error instanceof InputError, error.message]).toEqual([true, expect.stringMatching(message)]);
  expect(readdirSync(worlds)).toEqual(['moon-42']);
});

it('prints the record with --json, and takes a southern latitude', async () => {
  const out = scratch();
  const flags = ['--at', '-35,-120', '--width-km', '200', '--size', '33', '--threads', '1', '--out', '.', '--json'];
  const { code, stdout } = await planetgen(out, 'export', world, ...flags);
  const { folder, bytes, seconds: _, ...record } = JSON.parse(stdout);
  expect([code, folder]).toEqual([0, 'moon-42-patch-35s-120w-200km']);
  const files = readFiles(join(out, folder));
  expect(JSON.parse(files['export.json'])).toEqual(record);
  expect(Object.values(files).join('').length).toBe(bytes);
});
