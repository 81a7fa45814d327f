/** The swap by itself, in real processes: killed before each of its steps, short of room at each, and raced. */
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { StoredWorld } from '../../src/files/stored-world.js';
import { findWorlds } from '../../src/site/find-worlds.js';
import { mockWorld } from '../bake/mock-world.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';
import { here } from './small-world.js';

const OLD = mockWorld({ 'maps/a/px.png': 'old', 'preview.png': 'old' });
const NEW = mockWorld({ 'maps/b/px.png': 'new', 'preview.png': 'new' });
const OWN = { 'notes.txt': 'mine', 'maps/a/px.xcf': 'mine' };

function setUp() {
  const out = scratch();
  writeFiles(join(out, 'w'), { ...OLD, ...OWN });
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

test('processes that swap one folder over and over all succeed, and lose no file', async () => {
  const { out, folder } = setUp();
  const worlds = ['x', 'y', 'z'].map((name) => mockWorld({ [`maps/${name}/px.png`]: name, 'preview.png': name }));
  const results = await Promise.all(worlds.map((files) => swap(folder, files, { times: 150 })));
  expect(results).toEqual(worlds.map(() => ({ failed: false, stderr: '' })));
  expect(worlds.map((files) => ({ ...files, ...OWN }))).toContainEqual(readFiles(folder));
  expect(readdirSync(out)).toEqual(['w']);
});
