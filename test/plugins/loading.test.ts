/** What loads a plug-in, what never does, and what its world keeps of it. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planBake } from '../../src/bake/options.js';
import { bake, bakeMany, loadPreset, loadSampler, preview, validate } from '../../src/index.js';
import { planetgen } from '../cli/executable.js';
import { readFiles, writeFiles } from '../scratch.js';
import { landform, pluginProject } from './project.js';

const SMALL = { preset: { bumps: {} }, size: 16, threads: 1, without: ['meshes'] };

test('a file or a package adds a layer whose keys are checked, set and described like any other', async () => {
  const project = pluginProject({
    'bumps.js': landform(),
    'node_modules/dents/package.json': '{ "type": "module", "exports": { "import": "./main.js" } }',
    'node_modules/dents/main.js': landform(undefined, "name: 'dents',"),
  });
  const flags = ['--plugin', 'bumps.js', '--plugin', 'dents', '--plugin', './bumps.js'];
  const { stdout } = await planetgen(project, 'presets', 'moon', ...flags, '--set', 'dents.height=0.3');
  expect(JSON.parse(stdout)).toMatchObject({ bumps: null, dents: { height: 0.3 } });
  const schema = await planetgen(project, 'presets', '--schema', ...flags);
  expect(JSON.parse(schema.stdout).properties.dents.description).toBe('Bumps.');

  const plugins = [join(project, 'bumps.js')];
  await expect(loadPreset({ bumps: { height: 30 } }, [], { plugins })).rejects.toThrow(/bumps.height is 30;.* 0.3/);
  await expect(loadPreset('gas-giant', ['bumps={}'], { plugins })).rejects.toThrow(/^--set: .*cannot have bumps/);
  await expect(loadPreset({ plugins: ['bumps'], bumsp: {} }, [], { plugins })).rejects.toThrow(/did you mean bumps\?$/);
  // One call's plug-ins are not the next one's.
  await expect(loadPreset({ bumps: {} })).rejects.toThrow('if a plug-in adds bumps, give that with --plugin');
});

test('a preset or a job file loads no code, and says which plug-in it needs', async () => {
  const project = pluginProject({
    'mine/loud.js': "import { writeFileSync } from 'node:fs'; writeFileSync(new URL('ran', import.meta.url), '');",
    'mine/base.json': '{ "plugins": ["./loud.js"], "bumps": {} }',
    'child.json': '{ "extends": "mine/base.json" }',
    'jobs.json': '{ "plugins": ["./mine/loud.js"], "jobs": [{ "preset": "moon" }] }',
  });
  await expect(loadPreset(join(project, 'child.json'))).rejects.toThrow(
    /base.json:1: unknown key bumps.*loud.js.*--plugin/,
  );
  await expect(bakeMany({ jobs: join(project, 'jobs.json') })).rejects.toThrow(/never loads code.*loud.js.*--plugin/);
  await expect(bakeMany({ jobs: [{ plugins: [join(project, 'mine/loud.js')] }] })).rejects.toThrow('never loads code');
  expect(existsSync(join(project, 'mine/ran'))).toBe(false);
});

test('a bake is skipped until the plug-in changes, and one that the preset does not use is warned of', async () => {
  const project = pluginProject({ 'bumps.js': landform() });
  const warnings = [];
  const options = {
    ...SMALL,
    out: project,
    plugins: [join(project, 'bumps.js')],
    onWarning: (line) => warnings.push(line),
  };
  const isSkipped = async () => (await bake(options)).skipped;
  expect([await isSkipped(), await isSkipped()]).toEqual([false, true]);
  writeFiles(project, { 'bumps.js': `${landform()} // edited` });
  expect([await isSkipped(), warnings]).toEqual([false, []]);
  await planBake({ ...options, preset: 'moon' });
  expect(warnings).toEqual([expect.stringContaining("--set 'bumps={}'")]);
});

test('a program that runs on reads edited files again, and the world opens without it', async () => {
  const project = pluginProject({
    'bumps.js': landform("body.raise(body.cause('lift', float(LIFT)));", '', "import { LIFT } from './lift.js';"),
    'lift.js': 'export const LIFT = 0.25;',
  });
  const options = { ...SMALL, out: project, plugins: [join(project, 'bumps.js')] };
  await bake(options);
  writeFiles(project, { 'lift.js': 'export const LIFT = 0.5;' });
  const { folder, skipped } = await bake(options);
  expect(skipped).toBe(false);

  rmSync(options.plugins[0]);
  expect(await validate(folder)).toMatchObject({ valid: true });
  expect((await loadSampler(folder)).sample([0, 1, 0])).toMatchObject({ elevation: 0.5, causes: { lift: 0.5 } });
  const manifest = readFileSync(join(folder, 'manifest.json'), 'utf8');
  expect(JSON.parse(manifest).plugins).toEqual([{ name: 'bumps.js', sha256: expect.stringMatching(/^\w{64}$/) }]);
  expect(manifest).not.toContain(project);
});

test('threads that bake or draw whole worlds load it too', async () => {
  const project = pluginProject({ 'bumps.js': landform() });
  const plugins = [join(project, 'bumps.js')];
  const { folder } = await bake({ ...SMALL, plugins, seed: 2, out: join(project, 'one') });
  const { worlds } = await bakeMany({ ...SMALL, plugins, seed: '1..2', out: join(project, 'many') });
  expect(readFiles(worlds[1].folder)).toEqual(readFiles(folder));
  const sheet = await preview({
    preset: SMALL.preset,
    plugins,
    seed: '1,2',
    panelSize: 64,
    threads: 1,
    out: join(project, 's.png'),
  });
  expect(sheet.panels).toHaveLength(2);
});
