/** `project/` holds the first release's presets, job files and the programs of its manual. They are never edited. */
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { checkBatch } from '../../src/bake/batch/check-batch.js';
import { listWorlds } from '../../src/bake/batch/list-worlds.js';
import { batchSchema } from '../../src/bake/batch/options.js';
import { loadPreset, loadSampler } from '../../src/index.js';
import { parseOptions } from '../../src/recipe/check-option.js';
import { scratch, writeFiles } from '../scratch.js';
import { copyWorld, smallPelagia } from '../worlds.js';
import { readJson } from './stored.js';

const [ROOT, PROJECT] = ['../..', 'project'].map((path) => join(import.meta.dirname, path));
const BUILT_IN = readdirSync(join(PROJECT, 'presets'));

/** A copy of the project, with this release installed. */
function install(): string {
  const folder = scratch({ 'package.json': '{ "type": "module" }' });
  cpSync(PROJECT, folder, { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((name) => !name.startsWith('.'))) {
    symlinkSync(realpathSync(join(ROOT, 'node_modules', name)), join(folder, 'node_modules', name), 'junction');
  }
  symlinkSync(ROOT, join(folder, 'node_modules/planetgen'), 'junction');
  return folder;
}

test.each([...BUILT_IN.map((file) => `presets/${file}`), 'snowy-pines.json'])('%s keeps its values', async (file) => {
  const { $schema: _, extends: __, ...written } = readJson(PROJECT, file);
  expect(await loadPreset(join(PROJECT, file))).toMatchObject(written);
});

test('a preset that made a giant of a moon need not null the layers that the moon has gained', async () => {
  const layers = Object.entries(readJson(PROJECT, 'presets/moon.json')).filter(
    ([key, value]) => typeof value === 'object' && !['lod', 'colors'].includes(key),
  );
  const giant = { extends: 'moon', giant: {}, ...Object.fromEntries(layers.map(([layer]) => [layer, null])) };
  expect(await loadPreset(giant)).toMatchObject({ stones: null });
  await expect(loadPreset({ ...giant, stones: {} })).rejects.toThrow('a giant has no ground, so it cannot have stones');
});

test.each([
  ['jobs.json', 17],
  ['example-jobs.json', 21],
])('%s passes the checks that come before its %i bakes', async (file, count) => {
  const options = { jobs: join(PROJECT, file), out: scratch() };
  const worlds = await listWorlds(parseOptions(batchSchema, options));
  expect(worlds).toHaveLength(count);
  await checkBatch(worlds, () => 1, options);
});

test('every program type-checks', () => {
  const folder = install();
  const { compilerOptions } = readJson(ROOT, 'tsconfig.json');
  const forJs = { allowJs: true, checkJs: true, jsx: 'react-jsx', noImplicitAny: false, moduleDetection: 'force' };
  writeFiles(folder, {
    'tsconfig.json': JSON.stringify({ compilerOptions: { ...compilerOptions, ...forJs } }),
    'given.d.ts': `import type * as THREE from 'three'; import type { Planet } from 'planetgen/runtime';
      declare global { var scene: THREE.Scene, camera: THREE.Camera, renderer: THREE.WebGLRenderer, planet: Planet; }`,
  });
  const { status, stdout } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), { cwd: folder, encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

test('programs that read a world by themselves read a new one', async () => {
  const cwd = install();
  const sampler = await loadSampler(await copyWorld(smallPelagia(), join(cwd, 'out/pelagia-42')));
  const printedBy = (file: string): number =>
    Number(/-?\d[\d.e-]*/.exec(execFileSync(process.execPath, [file], { cwd, encoding: 'utf8' }))[0]);
  const { radiusKm, maps } = sampler.manifest;
  expect(printedBy('sample.js')).toBe(sampler.heightKm({ latitudeDeg: 35, longitudeDeg: -120 }));
  expect(printedBy('host-field.js')).toBeCloseTo(sampler.sample([0, 1, 0]).elevation, 3);
  const texel = 1 / maps.height.size;
  const footprintKm = (Math.PI / 2) * texel * radiusKm;
  expect(printedBy('read-height.js')).toBeCloseTo(sampler.heightKm([texel, -texel, 1], { footprintKm }), 1);
});

test('the import map leads to every module that a page loads', async () => {
  const folder = install();
  const { imports } = JSON.parse(/\{.*\}/s.exec(readFileSync(join(folder, 'import-map.html'), 'utf8'))[0]);
  const isMapped = (path: string): boolean =>
    Object.keys(imports).some((name) => (name.endsWith('/') ? path.startsWith(name) : path === name));
  const { metafile } = await build({
    entryPoints: ['planetgen/runtime', 'planetgen/terrain'].map((name) => join(folder, imports[name])),
    ...{ bundle: true, packages: 'external', format: 'esm', outdir: folder, write: false, metafile: true },
  });
  const bare = Object.values(metafile.inputs).flatMap((file) => file.imports.filter(({ external }) => external));
  expect(bare.map(({ path }) => path)).toContain('three');
  expect(bare.filter(({ path }) => !isMapped(path))).toEqual([]);
});
