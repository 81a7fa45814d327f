/** Whatever befalls a real bake, one whole world is left with the user's files, and the next run tidies up. */
import { existsSync, mkdtempSync, readdirSync, rmSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { bake } from '../../src/bake/bake.js';
import { Random } from '../../src/noise/random.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';
import { PLAIN, startBake, WITHOUT } from './small-world.js';

const OWN = { 'notes.txt': 'mine', 'maps/albedo/px.xcf': 'mine' };
/** The files of seeds 1 and 2, with the user's. */
const worlds: Record<string, string>[] = [];
let bakeMs = 0;

beforeAll(async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'planetgen-mishaps-'));
  writeFiles(cwd, { 'plain.json': PLAIN });
  for (const seed of [1, 2]) {
    const start = performance.now();
    expect((await startBake(cwd, ['--seed', `${seed}`]).finished).code).toBe(0);
    bakeMs = performance.now() - start;
    worlds.push({ ...readFiles(join(cwd, 'out/w')), ...OWN });
  }
  rmSync(cwd, { recursive: true });
});

function setUp() {
  const cwd = scratch({ 'plain.json': PLAIN });
  const [out, folder] = [join(cwd, 'out'), join(cwd, 'out/w')];
  writeFiles(
    folder,
    Object.fromEntries(Object.entries(worlds[0]).map(([path, text]) => [path, Buffer.from(text, 'latin1')])),
  );
  const seedThere = () => JSON.parse(readFiles(folder)['manifest.json']).seed;
  const rerun = (seed: number) =>
    bake({ preset: join(cwd, 'plain.json'), seed, out, name: 'w', size: 16, threads: 1, without: WITHOUT });
  const expectOnly = (seed: number) => {
    expect(readFiles(folder)).toEqual(worlds[seed - 1]);
    expect(readdirSync(out)).toEqual(['w']);
  };
  return { cwd, out, folder, seedThere, rerun, expectOnly };
}

const random = new Random('mishaps');
/** KILL_MOMENTS asks for more than the usual. */
const MOMENTS = Number(process.env.KILL_MOMENTS ?? 5);
/** Shares of a bake's time, one in each equal part of it. */
const drawMoments = () => Array.from({ length: MOMENTS }, (_, part) => (part + random.next()) / MOMENTS);

test.skipIf(process.platform === 'win32').each(drawMoments())('Ctrl-C %f of the way through', async (share) => {
  const { cwd, seedThere, expectOnly } = setUp();
  const { child, finished } = startBake(cwd, ['--seed', '2', '--quiet']);
  await sleep(share * bakeMs);
  child.kill('SIGINT');
  const { code, stderr } = await finished;
  // Before the bake has begun and after it has ended, the signal ends the process by itself.
  expect([
    { code: 130, stderr: 'interrupted; nothing was replaced\n', seed: 1 },
    { code: 0, stderr: '', seed: 2 },
    ...[1, 2].map((seed) => ({ code: 'SIGINT', stderr: '', seed })),
  ]).toContainEqual({ code, stderr, seed: seedThere() });
  expectOnly(seedThere());
});

test.each(drawMoments())('SIGKILL %f of the way through', async (share) => {
  const { cwd, folder, seedThere, rerun, expectOnly } = setUp();
  const { child, finished } = startBake(cwd, ['--seed', '2', '--quiet']);
  await sleep(share * bakeMs);
  child.kill('SIGKILL');
  expect(['SIGKILL', 0]).toContain((await finished).code);
  // Between the two renames the old world is aside, and comes back.
  const seed = existsSync(folder) ? seedThere() : 1;
  expect((await rerun(seed)).skipped).toBe(true);
  expectOnly(seed);
});

test('SIGKILL at seeded steps leaves a world that the next run skips, and tidies round', async () => {
  const seeds = new Set<number>();
  for (let step = 2, code: unknown; code !== 0; step += Math.ceil(random.between(3, 12))) {
    const { cwd, out, rerun, expectOnly } = setUp();
    ({ code } = await startBake(cwd, ['--seed', '2'], `kill:${step}`).finished);
    if (code === 0) break;
    expect(code).toBe('SIGKILL');
    const isNew = readFiles(out)['w/preview.png'] === worlds[1]['preview.png'];
    seeds.add(isNew ? 2 : 1);
    expect((await rerun(isNew ? 2 : 1)).skipped, `step ${step}`).toBe(true);
    expectOnly(isNew ? 2 : 1);
  }
  expect([...seeds]).toEqual([1, 2]);
});

test.each([
  [
    'a disk that is full from the start',
    'full:1',
    /^error: cannot write out.w: no space left on device; nothing was replaced; free some space/,
  ],
  [
    'a disk that fills',
    'full:9',
    /^error: cannot write \S+: no space left on device; nothing was replaced; free some space/,
  ],
  ['a worker that ends', 'exit:3', /^error: a worker thread crashed/],
])('%s fails in one line', async (_, fault, message) => {
  const { cwd, expectOnly } = setUp();
  const { code, stderr } = await startBake(cwd, ['--seed', '2', '--quiet', '--threads', '2'], fault).finished;
  expect(stderr).toMatch(message);
  expect([code, stderr.split('\n').length]).toEqual([1, 2]);
  expectOnly(1);
});

test('a worker that dies of an uncaught error fails the bake only if it had a task', async () => {
  const { cwd, seedThere, expectOnly } = setUp();
  const { code, stderr } = await startBake(cwd, ['--seed', '2', '--quiet'], 'throw:4').finished;
  expect([
    { code: 1, stderr: 'error: out of order\n', seed: 1 },
    { code: 0, stderr: '', seed: 2 },
  ]).toContainEqual({ code, stderr, seed: seedThere() });
  expectOnly(seedThere());
});

test('two bakes to one folder at once both succeed', async () => {
  const { cwd, seedThere, expectOnly } = setUp();
  const both = await Promise.all(
    ['1', '2'].map((seed) => startBake(cwd, ['--seed', seed, '--force', '--quiet']).finished),
  );
  expect(both).toMatchObject([0, 0].map((code) => ({ code, stderr: '' })));
  expectOnly(seedThere());
});

test.each<[string, (file: string) => void]>([
  ['deleted', rmSync],
  ['cut short', (file) => truncateSync(file, 30)],
])('a world whose manifest was %s is baked again', async (_, damage) => {
  const { folder, rerun, expectOnly } = setUp();
  damage(join(folder, 'manifest.json'));
  expect((await rerun(1)).skipped).toBe(false);
  expectOnly(1);
});
