/** Follows docs/plugins.md: as a plug-in, and then as a built-in landform in a copy of the sources. */
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { planetgen } from '../cli/executable.js';
import { pluginProject } from '../plugins/project.js';
import { scratch, writeFiles } from '../scratch.js';
import { blocksOf } from './manual.js';

const FILES = Object.fromEntries(blocksOf('pluginFile').map(({ code }) => [/^\/\/ (\S+)/.exec(code)[1], code]));
const LIST = 'src/modules/recipe.ts';
const CHEAP = { preview: ['--panel-size', '64'], bake: ['--size', '16', '--without', 'meshes,field'] };

test("the guide's commands run its plug-in", async () => {
  const project = pluginProject(FILES);
  for (const line of blocksOf('pluginShell').flatMap(({ code }) => code.trim().split('\n'))) {
    const args = line.replace('npx --no planetgen ', '').split(' ');
    expect(await planetgen(project, ...args, ...CHEAP[args[0]], '--quiet'), line).toMatchObject({
      code: 0,
      stderr: '',
    });
  }
  const { maps, preset } = JSON.parse(readFileSync(join(project, 'out/moon-42/manifest.json'), 'utf8'));
  expect(maps).toHaveProperty('tepuis');
  expect(preset.tepuis).toEqual({ frequency: 12, height: 0.1 });
});

const PROBE = `
  import { buildField } from './src/modules/build-field.js';
  import { compileKernel } from './src/graph/compile.js';
  import { evaluateAt, Kernel } from './src/graph/kernel.js';
  import { presetSchema } from './src/modules/preset.js';
  import { blankWorld } from './src/simulation/world.js';

  export function sample(layers, directions) {
    const { ground, albedo, causes } = buildField(blankWorld(presetSchema.parse({ name: 'test', ...layers })));
    const outputs = { elevation: ground.elevation, red: albedo.x, ...(causes.tepuis && { cap: causes.tepuis.value }) };
    return evaluateAt(new Kernel(compileKernel(outputs)), directions, 0.002);
  }`;
const DIRECTIONS = Float32Array.from({ length: 600 }, (_, index) => Math.sin(index * index + 1));

test('that file and one line make a built-in layer, which raises and darkens tepuis', async () => {
  const tsconfig = JSON.stringify({ extends: resolve('tsconfig.json'), include: [LIST] });
  const copy = scratch({ 'probe.js': PROBE, 'tsconfig.json': tsconfig });
  for (const path of ['src', 'package.json']) cpSync(path, join(copy, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  const [anchor, added] = blocksOf('diff')[0]
    .code.split('\n')
    .map((line) => line.slice(1));
  const list = readFileSync(LIST, 'utf8').replace(new RegExp(`^${anchor}`, 'm'), `${anchor}\n${added}`);
  writeFiles(copy, {
    'src/modules/landforms/tepuis.ts': FILES['tepuis.js']
      .replace('planetgen/landform', '../../landform.js')
      .replace('export default', 'export const tepuis ='),
    [LIST]: `import { tepuis } from './landforms/tepuis.js';\n${list}`,
  });
  const checked = spawnSync(join(copy, 'node_modules/.bin/tsc'), { cwd: copy, encoding: 'utf8' });
  expect(checked).toMatchObject({ status: 0, stdout: '' });
  const [entryPoints, outfile] = [[join(copy, 'probe.js')], join(copy, 'probe.mjs')];
  await build({ entryPoints, outfile, bundle: true, packages: 'external', format: 'esm', platform: 'node' });
  const { sample } = await import(pathToFileURL(outfile).href);

  const [plain, raised] = [{ relief: {} }, { relief: {}, tepuis: {} }].map((layers) => sample(layers, DIRECTIONS));
  expect(plain.cap).toBeUndefined();
  const [top, beside] = [raised.cap.indexOf(1), raised.cap.indexOf(0)];
  expect(raised.elevation[top]).toBeCloseTo(plain.elevation[top] + 0.1, 5);
  expect(raised.red[top]).toBeCloseTo(0.6 * plain.red[top], 5);
  expect(raised.elevation[beside]).toBe(plain.elevation[beside]);
});
