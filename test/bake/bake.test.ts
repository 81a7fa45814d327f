import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bake, bakeOnPool } from '../../src/bake/bake.js';
import { planBake } from '../../src/bake/options.js';
import { Pool } from '../../src/bake/pool.js';
import { openWorld } from './baked-world.js';

const out = mkdtempSync(join(tmpdir(), 'planetgen-bake-'));
const pool = new Pool('bake/tasks', 2);
afterAll(async () => {
  await pool.close();
  rmSync(out, { recursive: true });
});

const set = ['worldCells=96', 'clouds=null', 'foliage=null', 'stones=null'];
const options = { out: join(out, 'kept'), size: 16, set, without: ['meshes', 'field'], threads: 1 };
/** Another world for the same folder, with nothing to simulate. */
const replacement = { ...options, preset: { relief: {} }, name: 'pelagia-42', size: 256 };
const updates = [];
let report = null;
beforeAll(async () => {
  report = await bake({ ...options, onProgress: (progress) => updates.push(progress) });
});

test('progress rises from 0 to 1 through the stages, with the time remaining', () => {
  const shares = updates.map(({ share }) => share);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(new Set(shares).size).toBeGreaterThan(10);
  expect(updates[0]).toEqual({ stage: 'world', share: 0, remainingSeconds: undefined });
  expect(updates.at(-1)).toMatchObject({ share: 1, remainingSeconds: 0 });
  expect(updates.find(({ share }) => share > 0.5).remainingSeconds).toBeGreaterThan(0);
  expect([...new Set(updates.map(({ stage }) => stage))]).toEqual(report.stages.map(({ name }) => name));
});

test('what is left out is neither run, written nor listed', () => {
  const { manifest, list } = openWorld(report.folder);
  expect(report.stages.map(({ name }) => name)).toEqual(['world', 'maps', 'preview']);
  expect(list().filter((path) => !path.startsWith('maps/'))).toEqual(['manifest.json', 'preview.png']);
  expect(manifest.lods).toEqual([]);
  expect(manifest).not.toHaveProperty('field');
});

function expectUntouched(manifest) {
  expect(readdirSync(options.out)).toEqual(['pelagia-42']);
  expect(openWorld(report.folder).manifest).toEqual(manifest);
}

test.each([
  ['at the start', () => true],
  ['among the maps', ({ stage, share }) => stage === 'maps' && share > 0.4],
  ['at the last moment', ({ share }) => share === 1],
])('aborting %s rejects with the reason and leaves the old world', async (_, isTime) => {
  const { manifest } = openWorld(report.folder);
  const controller = new AbortController();
  const reason = new Error('enough');
  let late = 0;
  const onProgress = (progress) => {
    if (controller.signal.aborted) late++;
    else if (isTime(progress)) controller.abort(reason);
  };
  const plan = await planBake(replacement);
  await expect(bakeOnPool(plan, pool, { signal: controller.signal, onProgress })).rejects.toBe(reason);
  expect(late).toBe(0);
  expectUntouched(manifest);
});

test('a signal that has already fired stops the bake before anything is made', async () => {
  await expect(bake({ out: join(out, 'never'), signal: AbortSignal.abort() })).rejects.toThrow(/abort/i);
  expect(readdirSync(out)).not.toContain('never');
});

test('an error thrown by onProgress fails the bake and leaves the old world', async () => {
  const { manifest } = openWorld(report.folder);
  const onProgress = ({ stage, share }) => {
    if (stage === 'maps' && share > 0.4) throw new Error('listener');
  };
  await expect(bakeOnPool(await planBake(replacement), pool, { onProgress })).rejects.toThrow('listener');
  expectUntouched(manifest);
});

test('worlds that share a pool come out as they do alone', async () => {
  const [same, other] = await Promise.all(
    [42, 43].map(async (seed) => bakeOnPool(await planBake({ ...options, seed, out: join(out, 'shared') }), pool)),
  );
  const { files } = openWorld(report.folder).manifest;
  expect(openWorld(same.folder).manifest.files).toEqual(files);
  expect(openWorld(other.folder).manifest.files['maps/height/px.png']).not.toEqual(files['maps/height/px.png']);
});
