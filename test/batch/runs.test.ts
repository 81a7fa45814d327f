/** Real bakes, all judged against one run of three worlds. */
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { finishedWorld } from '../../src/bake/finished-world.js';
import { WORLD } from '../../src/files/swap/folder-kinds.js';
import { createWorkspace } from '../../src/files/swap/workspace.js';
import { bake, bakeMany } from '../../src/index.js';
import { planetgen } from '../cli/executable.js';
import { readFiles, scratch, untilHalfWritten, writeFiles } from '../scratch.js';

const SMALL = { preset: 'gas-giant', size: 16, without: ['meshes', 'field'] };
const FLAGS = ['bake', '--preset=gas-giant', '--size=16', '--without=meshes,field', '--json', '--quiet'];
const reference = mkdtempSync(join(tmpdir(), 'planetgen-test-'));

beforeAll(async () => {
  expect(await bakeMany({ ...SMALL, seed: '1..3', out: reference, threads: 2 })).toMatchObject({ baked: 3, failed: 0 });
});
afterAll(() => rmSync(reference, { recursive: true }));

function copy() {
  const out = scratch();
  cpSync(reference, out, { recursive: true });
  return out;
}

test('shards run at once into one folder, from a job file saved on Windows, give the bytes of one run', async () => {
  const jobs = JSON.stringify({ ...SMALL, out: 'mes planètes' }).replace(
    /}$/,
    ', // all\r\n"jobs": [{ "seed": "1..3", },],\r\n}',
  );
  const folder = scratch({ 'à faire.json': `\ufeff${jobs}` });
  const runs = await Promise.all(
    ['1/2', '2/2'].map((shard) => planetgen(folder, 'bake', '--jobs', 'à faire.json', '--shard', shard, '--json')),
  );
  expect(runs.map(({ code }) => code)).toEqual([0, 0]);
  expect(runs.map(({ stdout }) => JSON.parse(stdout).worlds)).toMatchObject([
    [{ seed: 1 }, { seed: 3 }],
    [{ seed: 2 }],
  ]);
  expect(readFiles(join(folder, 'mes planètes'))).toEqual(readFiles(reference));
});

test('a copied world is skipped untouched, and force bakes it alone to the same bytes', async () => {
  const out = copy();
  const identity = () => statSync(join(out, 'gas-giant-1')).ino;
  const before = identity();
  const bytes = Object.values(readFiles(join(out, 'gas-giant-1'))).join('').length;
  expect(await bake({ ...SMALL, seed: 1, out })).toMatchObject({ skipped: true, stages: [], bytes });
  expect(identity()).toBe(before);
  expect(await bake({ ...SMALL, seed: 1, out, force: true, threads: 1 })).toMatchObject({ skipped: false, bytes });
  expect(identity()).not.toBe(before);
  expect(readFiles(out)).toEqual(readFiles(reference));
});

test('damage to any file, or another key, makes a world unfinished', async () => {
  const world = join(copy(), 'gas-giant-1');
  const files = readFiles(world);
  const { bakeKey } = JSON.parse(files['manifest.json']);
  const flip = (text: string) => text.replace(/\d/, (digit) => String((Number(digit) + 1) % 10));
  expect(await finishedWorld(world, 'another')).toBeUndefined();
  for (const [path, text] of Object.entries(files)) {
    for (const damaged of [flip(text), text.slice(0, text.length / 2), '', undefined]) {
      if (damaged === undefined) rmSync(join(world, path));
      else writeFileSync(join(world, path), damaged, 'latin1');
      expect(await finishedWorld(world, bakeKey), path).toBeUndefined();
    }
    writeFileSync(join(world, path), text, 'latin1');
  }
  expect((await finishedWorld(world, bakeKey))?.bytes).toBeGreaterThan(0);
  writeFiles(world, { 'manifest.json': files['manifest.json'].replace(/"radiusKm": ?/, '$&1') });
  expect(await finishedWorld(world, bakeKey)).toBeUndefined();
});

test('one failure stops no other world, and a rerun bakes only what is missing or damaged', async () => {
  const out = copy();
  rmSync(join(out, 'gas-giant-1'), { recursive: true });
  writeFiles(out, { 'gas-giant-1/notes.txt': 'mine', 'gas-giant-3/preview.png': 'damaged' });
  const first = await planetgen(out, ...FLAGS, '--seed=1..3', '--out=.', '--threads=1');
  expect(first.code).toBe(1);
  expect(first.stderr).toMatch(/gas-giant-1 is not a baked world.*\n.*1 of 3 worlds failed/);
  expect(JSON.parse(first.stdout)).toMatchObject({ failed: 1, skipped: 1, baked: 1 });
  expect(readFileSync(join(out, 'gas-giant-1/notes.txt'), 'utf8')).toBe('mine');

  rmSync(join(out, 'gas-giant-1/notes.txt'));
  expect(await bakeMany({ ...SMALL, seed: '1..3', out, threads: 1 })).toMatchObject({
    failed: 0,
    skipped: 2,
    baked: 1,
  });
  expect(readFiles(out)).toEqual(readFiles(reference));
});

test('a world that a cut-short swap left aside is put back, and not baked again', async () => {
  const out = copy();
  renameSync(join(out, 'gas-giant-2'), join(createWorkspace(out, WORLD), 'replaced-abc123-gas-giant-2'));
  expect(await bakeMany({ ...SMALL, seed: '1..3', out })).toMatchObject({ skipped: 3, baked: 0 });
});

test('an abort keeps what was there and leaves nothing half done', async () => {
  const out = copy();
  const stopping = new AbortController();
  // At this size every world is baked anew, and the first has most of its maps to go when one is written.
  const run = bakeMany({ ...SMALL, size: 512, seed: '1..9', out, threads: 1, signal: stopping.signal });
  await untilHalfWritten(out);
  stopping.abort(new Error('enough'));
  await expect(run).rejects.toThrow('enough');
  expect(readdirSync(out)).toEqual(readdirSync(reference));
  expect(readFiles(out)).toEqual(readFiles(reference));
});

test('a shard with no worlds succeeds', async () => {
  expect(await bakeMany({ ...SMALL, seed: '1..3', shard: '4/4', out: scratch() })).toMatchObject({ worlds: [] });
});
