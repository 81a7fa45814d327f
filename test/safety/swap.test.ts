/** The swap by itself, in real processes: killed before each of its steps, short of room at each, and raced. */
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { StoredWorld } from '../../src/files/stored-world.js';
import { recoverSwaps } from '../../src/files/swap/workspace.js';
import { findWorlds } from '../../src/site/find-worlds.js';
import { mockExport, mockWorld } from '../bake/mock-world.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';
import { here } from './small-world.js';

const OLD = mockWorld({ 'maps/a/px.png': 'old', 'preview.png': 'old' });
const NEW = mockWorld({ 'maps/b/px.png': 'new', 'preview.png': 'new' });
const OWN = { 'notes.txt': 'mine', 'maps/a/px.xcf': 'mine' };

function setUp(old: object = OLD) {
  const out = scratch();
  writeFiles(join(out, 'w'), { ...old, ...OWN });
  return { out, folder: join(out, 'w') };
}

const swap = (folder: string, files: object, { times = 1, fault = 'kill:Infinity' }) =>
  new Promise<{ failed: boolean; stderr: string }>((resolve) => {
    const args = ['-r', here('faults.cjs'), here('swap-worlds.mjs'), folder, JSON.stringify(files), `${times}`];
    execFile(process.execPath, args, { env: { ...process.env, FAULT: fault } }, (error, _, stderr) =>
      resolve({ failed: error !== null, stderr }),
    );
  });

const READERS = [
  (_: string, folder: string) => StoredWorld.open(folder),
  (out: string) => findWorlds(out),
  (_: string, folder: string) => {
    const link = join(scratch(), 'link');
    symlinkSync(folder, link, 'junction');
    return StoredWorld.open(link);
  },
];

test.each(['kill', 'full'])('after a %s at any step, a reader finds one whole world and no leftovers', async (kind) => {
  const seen = new Set<string>();
  for (let step = 1, failed = true; failed; step++) {
    const { out, folder } = setUp();
    ({ failed } = await swap(folder, NEW, { fault: `${kind}:${step}` }));
    const readers = existsSync(folder) ? [READERS[step % READERS.length]] : READERS;
    if (!existsSync(folder)) seen.add('absent');
    for (const [index, read] of readers.entries()) {
      const state = index === 0 ? { out, folder } : setUp();
      if (index > 0) await swap(state.folder, NEW, { fault: `${kind}:${step}` });
      await read(state.out, state.folder);
      const files = readFiles(state.folder);
      seen.add(files['preview.png']);
      expect(files, `step ${step}`).toEqual({ ...(files['preview.png'] === 'old' ? OLD : NEW), ...OWN });
      expect(readdirSync(state.out), `step ${step}`).toEqual(['w']);
    }
  }
  expect([...seen]).toEqual(kind === 'kill' ? ['old', 'absent', 'new'] : ['old', 'new']);
});

test('after a kill at any step of an export, one whole export is left, with the file that was retouched', async () => {
  const old = { ...mockExport({ 'a.png': 'old', 'b.png': 'old' }), 'b.png': 'odd' };
  const fresh = mockExport({ 'a.png': 'new' });
  const seen = new Set<string>();
  for (let step = 1, failed = true; failed; step++) {
    const { out, folder } = setUp(old);
    ({ failed } = await swap(folder, fresh, { fault: `kill:${step}` }));
    if (!existsSync(folder)) seen.add('absent');
    await recoverSwaps(out);
    const files = readFiles(folder);
    seen.add(files['a.png']);
    expect(files, `step ${step}`).toEqual({ ...(files['a.png'] === 'old' ? old : fresh), 'b.png': 'odd', ...OWN });
    expect(readdirSync(out), `step ${step}`).toEqual(['w']);
  }
  expect([...seen]).toEqual(['old', 'absent', 'new']);
});

test.each([
  ['world', (name: string) => mockWorld({ [`maps/${name}/px.png`]: name, 'preview.png': name })],
  ['export', (name: string) => mockExport({ [`${name}.png`]: name, 'albedo.png': name })],
])('processes that swap one %s over and over all succeed, and lose no file', async (_, filesOf) => {
  const { out, folder } = setUp(filesOf('a'));
  const versions = ['x', 'y', 'z'].map(filesOf);
  const results = await Promise.all(versions.map((files) => swap(folder, files, { times: 150 })));
  expect(results).toEqual(versions.map(() => ({ failed: false, stderr: '' })));
  expect(versions.map((files) => ({ ...files, ...OWN }))).toContainEqual(readFiles(folder));
  expect(readdirSync(out)).toEqual(['w']);
});
