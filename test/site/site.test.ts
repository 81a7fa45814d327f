/** What `site` writes and warns of. browser/site.test.ts opens the page. */
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { InputError, site } from '../../src/index.js';
import { paintWorld } from '../browser/painted-world.js';
import { planetgen } from '../cli/executable.js';

const root = await mkdtemp(join(tmpdir(), 'planetgen-site-'));
afterAll(() => rm(root, { recursive: true }));

describe('the folder', () => {
  test('loses only our old scripts on a rerun, and gets the same bytes', async () => {
    const dir = join(root, 'rerun');
    for (const name of ['w-10', 'w-9']) await paintWorld(join(dir, name));
    const { files, worlds } = await site({ dir });
    expect(worlds).toEqual(['w-9', 'w-10']);
    const html = await readFile(join(dir, 'index.html'), 'utf8');
    const theirs = ['viewer.js', 'worlds.json', 'planetgen-viewer-mine.js'];
    for (const name of [...theirs, 'planetgen-viewer-0123456789ab.js']) await writeFile(join(dir, name), '');
    await site({ dir });
    expect((await readdir(dir)).sort()).toEqual([...files, ...worlds, ...theirs].sort());
    expect(await readFile(join(dir, 'index.html'), 'utf8')).toBe(html);
  });

  test('is measured against the limits of hosts, and its worlds against their manifests', async () => {
    const dir = join(root, 'large');
    await paintWorld(join(dir, 'world'));
    // Sparse, so they take no room.
    const add = (name, bytes) => writeFile(join(dir, name), '').then(() => truncate(join(dir, name), bytes));
    await add('video.mp4', 25 * 1024 * 1024);
    await add('.hidden', 2e9);
    const { files, warnings } = await site({ dir });
    for (let count = files.length + 25; count < 1000; count++) await add(`note-${count}`, 0);
    expect([warnings, (await site({ dir })).warnings]).toEqual([[], []]);

    await rm(join(dir, 'world/maps/albedo/px.png'));
    await truncate(join(dir, 'world/meshes/lod1.glb'), 10);
    await Promise.all([add('archive.zip', 1e9), add('one-more', 0)]);
    expect((await site({ dir })).warnings).toEqual([
      expect.stringMatching(/^world has 1 of its 23 files missing, such as maps\/albedo\/px.png, .*length.*lod1/),
      expect.stringMatching(/1,0\d\d MB, and GitHub Pages allows 1 GB/),
      expect.stringMatching(/1,001 files, and itch.io allows 1,000/),
      expect.stringMatching(/^archive.zip takes 954 MiB, and Cloudflare allows 25 MiB a file;/),
    ]);
    expect((await planetgen(dir, 'site', '.')).stderr.match(/^warning: /gm)).toHaveLength(4);
  });

  test.each([
    ['file', (path) => writeFile(path, '<h1>My planetgen worlds</h1>')],
    ['folder', (path) => mkdir(path)],
    ['link', (path) => symlink('elsewhere.html', path)],
  ])('is left alone if its index.html is the user’s %s', async (kind, make) => {
    const dir = join(root, kind);
    await paintWorld(join(dir, 'world'));
    await make(join(dir, 'index.html'));
    const error = await site({ dir }).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/index\.html was not written by planetgen/);
    expect((await readdir(dir)).sort()).toEqual(['index.html', 'world']);
  });
});

test('the command reports as JSON, warns of a world it cannot read, and refuses a missing folder', async () => {
  await paintWorld(join(root, 'out/good'));
  await paintWorld(join(root, 'out/future'), { overrides: { format: 2 } });
  const { code, stdout, stderr } = await planetgen(root, 'site', '--json');
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ worlds: ['good'], unreadable: [{ name: 'future' }] });
  expect(stderr).toMatch(/^warning: left out future: .*format 2/);
  expect(await planetgen(root, 'site', 'absent')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/absent does not exist/),
  });
});
