/** Whatever befalls a real bake, one whole world is left with the user's files, and the next run tidies up. */
import { mkdtempSync, readdirSync, rmSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { bake } from '../../src/bake/bake.js';
import { Random } from '../../src/noise/random.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';
import { PLAIN, startBake, WITHOUT } from './small-world.js';

const OWN = { 'notes.txt': 'mine', 'maps/albedo/px.xcf': 'mine' };
/** The files of seeds 1 and 2, with the user's. */
const worlds: Record<string, string>[] = [];

beforeAll(async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'planetgen-mishaps-'));
  writeFiles(cwd, { 'plain.json': PLAIN });
  for (const seed of [1, 2]) {
    expect((await startBake(cwd, ['--seed', `${seed}`]).finished).code).toBe(0);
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

/** Each moment is told by the change to the disk that the bake is about to make, so no signal can come too late. */
const MOMENTS = [
  ['before the world is simulated', 'mkdir .*\\.planetgen-'],
  ['at the first map', 'writeFile .*albedo.px\\.png'],
  ['at the last map', 'writeFile .*height.nz\\.png'],
];

describe.skipIf(process.platform === 'win32')('Ctrl-C', () => {
  test.each(MOMENTS)('%s stops the bake, and leaves only the old world', async (_, change) => {
    const { cwd, expectOnly } = setUp();
    expect(await startBake(cwd, ['--seed', '2', '--quiet'], `SIGINT:${change}`).finished).toMatchObject({
      code: 130,
      stderr: 'sent SIGINT\ninterrupted; nothing was replaced\n',
    });
    expectOnly(1);
  });

  test('as the old world is moved aside lets the swap finish', async () => {
    const { cwd, expectOnly } = setUp();
    const { finished } = startBake(cwd, ['--seed', '2', '--quiet'], 'SIGINT:rename .*out.w$');
    expect(await finished).toMatchObject({ code: 0, stderr: 'sent SIGINT\n' });
    expectOnly(2);
  });
});

test.skipIf(process.platform === 'win32')(
  'SIGKILL among the maps leaves a part-made world, which the next run clears',
  async () => {
    const { cwd, out, rerun, expectOnly } = setUp();
    const { finished } = startBake(cwd, ['--seed', '2', '--quiet'], `SIGKILL:${MOMENTS[2][1]}`);
    expect((await finished).code).toBe('SIGKILL');
    expect(Object.keys(readFiles(out))).toContainEqual(expect.stringMatching(/^\.planetgen-.*\.png$/));
    expect((await rerun(1)).skipped).toBe(true);
    expectOnly(1);
  },
);

test('SIGKILL at seeded steps leaves a world that the next run skips, and tidies round', async () => {
  const [random, seeds] = [new Random('mishaps'), new Set<number>()];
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
