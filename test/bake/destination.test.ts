import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { WORLD } from '../../src/files/swap/folder-kinds.js';
import { replaceFolder } from '../../src/files/swap/replace-folder.js';
import { createWorkspace } from '../../src/files/swap/workspace.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';
import { mockExport, mockWorld } from './mock-world.js';

const OLD = mockWorld({ 'maps/albedo/px.png': 'old', 'maps/humidity/px.png': 'old' });
const NEW = mockWorld({ 'maps/albedo/px.png': 'new', 'preview.png': 'new' });
const cube = (name: string) =>
  Object.fromEntries(['px', 'nx', 'py', 'ny', 'pz', 'nz'].map((face) => [`maps/${name}/${face}.png`, 'old']));
const writeWorld = (folder: string, write) => replaceFolder(folder, { kind: WORLD }, write);
const writeNew = async (staging: string) => writeFiles(staging, NEW);
const setUp = (files: Record<string, string> = OLD) => {
  const out = scratch();
  writeFiles(join(out, 'w'), files);
  return { out, folder: join(out, 'w') };
};

it('creates missing folders', async () => {
  const folder = join(scratch(), 'a/b/w');
  await writeWorld(folder, writeNew);
  expect(readFiles(folder)).toEqual(NEW);
});

it('replaces a world whole, and only once the new one is complete', async () => {
  const { out, folder } = setUp();
  await writeWorld(folder, async (staging) => {
    await writeNew(staging);
    expect(readFiles(folder)).toEqual(OLD);
  });
  expect(readFiles(folder)).toEqual(NEW);
  expect(readdirSync(join(folder, 'maps'))).toEqual(['albedo']);
  expect(readdirSync(out)).toEqual(['w']);
});

it('leaves the old world and nothing else when the work fails', async () => {
  const { out, folder } = setUp();
  const failing = writeWorld(folder, (staging) => writeNew(staging).then(() => Promise.reject(new Error('disk full'))));
  await expect(failing).rejects.toThrow('disk full');
  expect(readFiles(folder)).toEqual(OLD);
  expect(readdirSync(out)).toEqual(['w']);
});

it("keeps the user's own files", async () => {
  const own = { 'notes.txt': 'mine', 'maps/humidity/px.xcf': 'mine', 'renders/a/b.png': 'mine' };
  const { folder } = setUp({ ...OLD, ...own });
  await writeWorld(folder, writeNew);
  expect(readFiles(folder)).toEqual({ ...NEW, ...own });
});

it("stops rather than overwrite a user's file", async () => {
  const { folder } = setUp({ ...OLD, 'preview.png': 'mine' });
  await expect(writeWorld(folder, writeNew)).rejects.toThrow(/cannot keep your .*preview\.png/);
  expect(readFiles(folder)).toEqual({ ...OLD, 'preview.png': 'mine' });
});

it.each([
  { 'thesis.tex': 'mine' },
  { 'manifest.json': '{ "name": "a web app", "files": {} }' },
  { 'manifest.json': '{' },
  { 'preview.png': 'mine', 'maps/albedo/px.png': 'mine', 'meshes/lod0.glb': 'mine' },
  cube('albedo'),
  { ...cube('albedo'), 'preview.png': 'mine', 'manifest.json': '{ "name": "a web app" }' },
])('refuses a folder of %j before any work', async (files) => {
  const { out, folder } = setUp(files);
  const write = vi.fn();
  await expect(writeWorld(folder, write)).rejects.toThrow('is not a baked world');
  expect(write).not.toHaveBeenCalled();
  expect(readFiles(folder)).toEqual(files);
  expect(readdirSync(out)).toEqual(['w']);
});

it('replaces the world behind a link', async () => {
  const { folder } = setUp();
  const link = join(scratch(), 'link');
  symlinkSync(folder, link, 'junction');
  await writeWorld(link, writeNew);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readFiles(folder)).toEqual(NEW);
});

it('leaves a running bake alone', async () => {
  const { out, folder } = setUp();
  await writeWorld(folder, async (staging) => {
    await writeNew(staging);
    await writeWorld(join(out, 'other'), writeNew);
  });
  expect(readFiles(folder)).toEqual(NEW);
});

it('puts back a world whose bake died between the two renames', async () => {
  const out = scratch();
  const workspace = createWorkspace(out, WORLD);
  writeFiles(join(workspace, 'replaced-abcdef-w'), OLD);
  const deadPid = spawnSync(process.execPath, ['--version']).pid;
  renameSync(workspace, workspace.replace(`-${process.pid}-`, `-${deadPid}-`));
  await writeWorld(join(out, 'other'), writeNew);
  expect(readFiles(join(out, 'w'))).toEqual(OLD);
  expect(readdirSync(out)).toEqual(['other', 'w']);
});

it.each<[string, (text: string) => string | undefined]>([
  ['missing', () => undefined],
  ['empty', () => ''],
  ['cut short', (text) => text.slice(0, 90)],
  ['zeroed', (text) => '\0'.repeat(text.length)],
  ['an empty object', () => '{}'],
  ['without its list', (text) => text.replace('"files"', '"filet"')],
  ['under a changed name', (text) => text.replace('planetgen', 'planetgem')],
])("replaces a world whose manifest is %s, and keeps all that may be the user's", async (_, damage) => {
  const own = { 'notes.txt': 'mine', 'maps/albedo/px.xcf': 'mine', ...cube('sky') };
  const { 'manifest.json': manifest, ...old } = mockWorld({ ...cube('albedo'), 'preview.png': 'old' });
  const damaged = damage(manifest);
  const { out, folder } = setUp({ ...old, ...own, ...(damaged !== undefined && { 'manifest.json': damaged }) });
  await writeWorld(folder, writeNew);
  expect(readFiles(folder)).toEqual({ ...old, ...own, ...NEW });
  expect(readdirSync(out)).toEqual(['w']);
});

it('keeps a file that the user adds during the bake, and a link as a link', async () => {
  const { folder } = setUp();
  const elsewhere = scratch({ 'a.txt': 'mine' });
  symlinkSync(elsewhere, join(folder, 'link'), 'junction');
  await writeWorld(folder, async (staging) => {
    await writeNew(staging);
    writeFiles(folder, { 'late.txt': 'mine' });
  });
  expect(readFiles(folder)).toMatchObject({ ...NEW, 'late.txt': 'mine' });
  expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
  expect(readFiles(elsewhere)).toEqual({ 'a.txt': 'mine' });
});

it('does not swap in a world that lost files while it was baked', async () => {
  const { folder } = setUp();
  const robbed = writeWorld(folder, async (staging) => {
    await writeNew(staging);
    rmSync(join(staging, 'maps'), { recursive: true });
  });
  await expect(robbed).rejects.toThrow('is not whole');
  expect(readFiles(folder)).toEqual(OLD);
});

it("puts back at once what another machine's bake set aside, and clears its folder after a day", async () => {
  const name = '.planetgen-00000000-1-abcdef';
  const out = scratch();
  writeFiles(join(out, name, 'replaced-abcdef-w'), OLD);
  await writeWorld(join(out, 'other'), writeNew);
  expect(readFiles(join(out, 'w'))).toEqual(OLD);
  expect(readdirSync(out)).toEqual([name, 'other', 'w']);
  utimesSync(join(out, name), 0, 0);
  await writeWorld(join(out, 'other'), writeNew);
  expect(readdirSync(out)).toEqual(['other', 'w']);
});

it("takes an export's record and files in a world as the user's", async () => {
  const own = mockExport({ 'albedo.png': 'mine' });
  const { folder } = setUp({ ...OLD, ...own });
  await writeWorld(folder, writeNew);
  expect(readFiles(folder)).toEqual({ ...NEW, ...own });
});
