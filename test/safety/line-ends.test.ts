/** What git checks out with `core.autocrlf=true` is as good as what was committed. */
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { StoredWorld } from '../../src/files/stored-world.js';
import { bake, exportWorld, loadSampler, site, validate } from '../../src/index.js';
import { loadFieldShader } from '../../src/runtime/field-shader.js';
import { WorldSource } from '../../src/runtime/world-source.js';
import { WORLDS } from '../format-1/stored.js';
import { scratch } from '../scratch.js';
import { copyWorld, tinyMoon } from '../worlds.js';

function checkOutWithCrlf(cwd: string): void {
  const git = (...args: string[]) => execFileSync('git', ['-c', 'core.autocrlf=true', ...args], { cwd, stdio: 'pipe' });
  git('init');
  git('add', '.');
  for (const path of git('ls-files').toString().trim().split('\n')) rmSync(join(cwd, path));
  git('checkout-index', '--all');
}

test('worlds, exports and sites still serve, and damage is still found', async () => {
  const out = scratch();
  const world = await copyWorld(tinyMoon(), join(out, 'moon-42'));
  cpSync(join(WORLDS, 'tiny'), join(out, 'released'), { recursive: true });
  const flat = { world, format: 'strip', maps: ['height'], heightFormat: ['raw'], threads: 1 };
  await Promise.all([exportWorld(flat), site({ dir: world })]);
  checkOutWithCrlf(out);

  const shader = join(world, 'field/field.glsl');
  expect(readFileSync(shader, 'utf8')).toContain('\r\n');
  expect((await validate(join(out, 'released'))).faults).toEqual([]);
  await loadSampler(join(out, 'released'));
  expect((await bake({ preset: 'moon', size: 16, out })).skipped).toBe(true);
  expect((await site({ dir: world })).warnings).toEqual([]);
  await exportWorld(flat);

  writeFileSync(shader, readFileSync(shader, 'utf8').replace('float', 'flaot'));
  await expect((await StoredWorld.open(world)).read('field/field.glsl')).rejects.toThrow('not the file');
});

test('the runtime reads the shader as it was baked, and fetches it once', async () => {
  const out = scratch();
  cpSync(join(WORLDS, 'tiny'), join(out, 'w'), { recursive: true });
  checkOutWithCrlf(out);
  const server = await serveWorlds(out, 0);
  onTestFinished(() => server.close());
  expect(server.warnings).toEqual([]);
  const source = await WorldSource.open(`${server.url}w`, new AbortController());
  const requests = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => requests.mockRestore());
  const { glsl } = await loadFieldShader(source, source.manifest.field, Promise.resolve(new ArrayBuffer(4)));
  expect(glsl).toBe(readFileSync(join(WORLDS, 'tiny/field/field.glsl'), 'utf8'));
  expect(requests.mock.calls.filter(([url]) => `${url}`.includes('.glsl'))).toHaveLength(1);
});
