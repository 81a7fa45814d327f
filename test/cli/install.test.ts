import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { scratch } from '../scratch.js';

const INSTALL_TIMEOUT_MS = 600_000;
const GENERATED = /^(node_modules|dist|out|\.git|presets.preset\.schema\.json)$/;
const env = { ...process.env, npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

const run = async (cwd: string, command: string, ...args: string[]) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout;

/** Packing builds, which must not happen under the other tests, and must work with nothing built before. */
const copySources = () => {
  const copy = scratch();
  cpSync('.', copy, { recursive: true, filter: (path) => !GENERATED.test(relative('.', path)) });
  return copy;
};

const installAndBake = async (specifier: string) => {
  const project = scratch({ 'package.json': '{ "private": true, "type": "module" }' });
  await run(project, 'npm', 'install', specifier);
  await run(project, join(project, 'node_modules/.bin/planetgen'), 'bake', '--preset', 'gas-giant', '--size', '16');
  const manifest = JSON.parse(readFileSync(join(project, 'out/gas-giant-42/manifest.json'), 'utf8'));
  expect(manifest.lods).toHaveLength(4);
  for (const file of Object.keys(manifest.files))
    expect(existsSync(join(project, 'out/gas-giant-42', file))).toBe(true);
  for (const file of ['presets/preset.schema.json', 'dist/index.d.ts', 'dist/runtime/index.js']) {
    expect(existsSync(join(project, 'node_modules/planetgen', file)), file).toBe(true);
  }
  return project;
};

it('bakes when installed from npm pack, as a command and as a library', { timeout: INSTALL_TIMEOUT_MS }, async () => {
  const copy = copySources();
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  const tarball = (await run(copy, 'npm', 'pack')).trim().split('\n').at(-1);
  const project = await installAndBake(join(copy, String(tarball)));

  const script = `import { bake } from 'planetgen';
    console.log((await bake({ preset: { name: 'plain', relief: {} }, seed: 'api', size: 16, without: ['meshes', 'field'] })).folder);`;
  expect(await run(project, process.execPath, '--input-type=module', '--eval', script)).toMatch(/plain-api\n$/);
});

it('bakes when installed from a git URL', { timeout: INSTALL_TIMEOUT_MS }, async () => {
  const copy = copySources();
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  await run(copy, 'git', 'init');
  await run(copy, 'git', 'add', '.');
  await run(copy, 'git', ...author, 'commit', '--message', 'Sources');
  await installAndBake(`git+${pathToFileURL(copy)}`);
});
