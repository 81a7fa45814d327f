import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { writeWorld } from '../../src/bake/destination.js';
import { createWorkspace } from '../../src/bake/workspace.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';

const world = (files: Record<string, string>) => ({
  ...files,
  'manifest.json': JSON.stringify({ generator: { name: 'planetgen' }, files }),
});
const OLD = world({ 'maps/albedo/px.png': 'old', 'maps/humidity/px.png': 'old' });
const NEW = world({ 'maps/albedo/px.png': 'new', 'preview.png': 'new' });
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
  const workspace = await createWorkspace(out);
  writeFiles(join(workspace, 'replaced/w'), OLD);
  const deadPid = spawnSync(process.execPath, ['--version']).pid;
  renameSync(workspace, workspace.replace(`-${process.pid}-`, `-${deadPid}-`));
  await writeWorld(join(out, 'other'), writeNew);
  expect(readFiles(join(out, 'w'))).toEqual(OLD);
  expect(readdirSync(out)).toEqual(['other', 'w']);
});
