/** Bakes and exports treat an awkward destination alike. */
import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { EXPORT, WORLD } from '../../src/files/swap/folder-kinds.js';
import { replaceFolder } from '../../src/files/swap/replace-folder.js';
import { recoverSwaps } from '../../src/files/swap/workspace.js';
import { preview } from '../../src/index.js';
import { mockExport, mockWorld } from '../bake/mock-world.js';
import { EXECUTABLE, node } from '../cli/executable.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';
import { copyWorld, tinyMoon } from '../worlds.js';
import { here } from './small-world.js';

const HOUSEKEEPING = { '.DS_Store': 'a', 'Thumbs.db': 'b', 'Desktop.ini': 'c', 'lost+found/#12': 'd', '.gitkeep': '' };

describe.each([
  {
    kind: 'a bake',
    filesOf: (text: string) => mockWorld({ 'a.png': text }),
    replacement: { kind: WORLD },
    aside: '.planetgen-00000000-1-abcdef/replaced-abcdef-w',
  },
  {
    kind: 'an export',
    filesOf: (text: string) => mockExport({ 'a.png': text }),
    replacement: { kind: EXPORT, files: ['a.png'] },
    aside: '.planetgen-00000000-1-abcdef-export/replaced-abcdef-w',
  },
])('$kind', ({ filesOf, replacement, aside }) => {
  const write = (folder: string, fill) => replaceFolder(folder, replacement, fill);
  const [OLD, NEW] = ['old', 'new'].map(filesOf);
  const writeNew = (folder: string) => write(folder, async (staging) => writeFiles(staging, NEW));

  test.each(['link', 'link/w'])('follows a dangling link to %s', async (path) => {
    const out = scratch();
    symlinkSync('far/away', join(out, 'link'));
    await writeNew(join(out, path));
    expect(lstatSync(join(out, 'link')).isSymbolicLink()).toBe(true);
    expect(readFiles(join(out, path.replace('link', 'far/away')))).toEqual(NEW);
  });

  test('refuses a loop of links before any work', async () => {
    const [link, fill] = [join(scratch(), 'link'), vi.fn()];
    symlinkSync('link', link);
    await expect(write(link, fill)).rejects.toThrow(/too many symbolic links/);
    expect(fill).not.toHaveBeenCalled();
  });

  test('takes a folder of housekeeping files as empty, and keeps them', async () => {
    const folder = join(scratch(), 'w');
    writeFiles(folder, HOUSEKEEPING);
    await writeNew(folder);
    expect(readFiles(folder)).toEqual({ ...NEW, ...HOUSEKEEPING });
  });

  test("keeps the folder's mode, group and owner", async () => {
    const folder = join(scratch(), 'w');
    writeFiles(folder, OLD);
    if (process.getuid?.() === 0) chownSync(folder, 1234, 5678);
    chmodSync(folder, 0o2770);
    const { mode, uid, gid } = statSync(folder);
    await writeNew(folder);
    expect(statSync(folder)).toMatchObject({ mode, uid, gid });
    expect(statSync(join(folder, 'a.png')).gid).toBe(gid);
  });

  test.each([{}, { '.DS_Store': 'a' }])('puts back what a kill left aside, into a folder of %j', async (files) => {
    const out = scratch();
    writeFiles(join(out, aside), OLD);
    mkdirSync(join(out, 'w'));
    writeFiles(join(out, 'w'), files);
    await expect(write(join(out, 'w'), () => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
    expect(readFiles(join(out, 'w'))).toEqual({ ...OLD, ...files });
  });
});

describe('an export that an earlier version left aside', () => {
  const ASIDE = '.w.replaced-export-abcdef';
  const [OLD, NEW] = ['old', 'new'].map((text) => mockExport({ 'a.png': text, 'b.png': text }));
  const MINE = { 'notes/todo.txt': 'mine' };

  test.each([
    ['goes back if its place is free', { ...OLD, ...MINE }, {}, { ...OLD, ...MINE }],
    ['goes back past housekeeping files', OLD, { '.DS_Store': 'a' }, { ...OLD, '.DS_Store': 'a' }],
    ["gives the user's files to its successor", { ...OLD, ...MINE }, NEW, { ...NEW, ...MINE }],
    ['is cleared if half deleted', { 'export.json': OLD['export.json'], 'b.png': 'old' }, NEW, NEW],
  ])('%s', async (_, aside, there, expected) => {
    const out = scratch({ '.planetgen-00000000-1-abcdef/0.tif': 'its scratch file' });
    utimesSync(join(out, '.planetgen-00000000-1-abcdef'), 0, 0);
    writeFiles(join(out, ASIDE), aside);
    writeFiles(join(out, 'w'), there);
    await recoverSwaps(out);
    expect([readFiles(join(out, 'w')), readdirSync(out)]).toEqual([expected, ['w']]);
  });

  test('keeps a file that was retouched', async () => {
    const out = scratch();
    writeFiles(join(out, ASIDE), { ...OLD, 'a.png': 'odd' });
    writeFiles(join(out, 'w'), NEW);
    await recoverSwaps(out);
    const kept = Object.entries(readFiles(join(out, 'w'))).filter(([name]) => !(name in NEW));
    expect(kept).toEqual([[expect.stringMatching(/^a.png.kept-/), 'odd']]);
  });
});

test('a preview follows a dangling link to its folder', async () => {
  const out = scratch();
  symlinkSync('far/away', join(out, 'link'));
  await preview({ world: (await tinyMoon()).folder, panelSize: 64, out: join(out, 'link/sheet.png') });
  expect(readdirSync(join(out, 'far/away'))).toEqual(['sheet.png']);
});

const BAKE = ['bake', '--preset', 'moon', '--size', '16', '--threads', '1', '--out', '.', '--name', 'w'];
const EXPORT_FLAT = [
  'export',
  'w',
  '--format',
  'equirect',
  '--size',
  '64',
  '--maps',
  'height',
  '--height-format',
  'tiff',
];

/** `disk` is one of those in strict-disk.cjs. */
const runOn = (disk: string, cwd: string, args: string[]) =>
  node(cwd, ['--require', here('strict-disk.cjs'), EXECUTABLE, ...args], { DISK: disk });

test('a mount point is refused before any work, unless the bake is done', async () => {
  const cwd = realpathSync(scratch());
  await copyWorld(tinyMoon(), join(cwd, 'w'));
  mkdirSync(join(cwd, 'volume'));
  const before = readFiles(cwd);
  const [done, ...refused] = await Promise.all([
    runOn(`mount:${cwd}/w`, cwd, [...BAKE, '--json']),
    runOn(`mount:${cwd}/w`, cwd, [...BAKE, '--force']),
    runOn(`mount:${cwd}/volume`, cwd, [...EXPORT_FLAT, '--name', 'volume']),
  ]);
  expect(JSON.parse(done.stdout).skipped).toBe(true);
  const stderr = expect.stringMatching(/^error: \w+ is a mount point.*--out.*\n$/);
  expect(refused).toMatchObject([2, 2].map((code) => ({ code, stderr })));
  expect([readFiles(cwd), readdirSync(cwd)]).toEqual([before, ['volume', 'w']]);
});

test("swaps and recoveries outlast Windows' locks, and rename onto no folder", async () => {
  const cwd = scratch();
  await copyWorld(tinyMoon(), join(cwd, '.planetgen-00000000-1-abcdef/replaced-abcdef-w'));
  mkdirSync(join(cwd, 'w'));
  const succeeds = async (args: string[]) =>
    expect(await runOn('windows', cwd, [...args, '--quiet'])).toMatchObject({ code: 0, stderr: '' });
  writeFiles(join(cwd, '.flat.replaced-export-abcdef'), mockExport({ 'a.png': 'old' }));
  mkdirSync(join(cwd, 'flat'));
  await Promise.all([succeeds([...EXPORT_FLAT, '--name', 'flat']), succeeds(['site', 'w'])]);

  const files = mockWorld({ 'a.png': 'new' });
  const swap = ['--require', here('strict-disk.cjs'), here('swap-worlds.mjs'), 'w', JSON.stringify(files), '1'];
  expect(await node(cwd, swap, { DISK: 'windows' })).toMatchObject({ code: 0, stderr: '' });
  expect(readFiles(join(cwd, 'w'))).toMatchObject({ ...files, 'index.html': expect.any(String) });
});
