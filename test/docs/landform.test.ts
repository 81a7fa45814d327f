/** Follows docs/adding-a-landform.md in a copy of the sources. */
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../scratch.js';
import { blocksOf } from './manual.js';

const read = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
const [[source], [listDiff, schemaDiff]] = ['newFile', 'diff'].map((kind) => blocksOf(kind).map(({ code }) => code));
const [NEW_FILE, LIST, SCHEMA] = [
  /src\S+/.exec(source)[0],
  'src/modules/landforms/landforms.ts',
  'src/modules/preset.ts',
];

/** Each hunk is one line that must be there, and the lines to add after it. */
const patched = (path, diff) =>
  diff
    .trimEnd()
    .split('\n\n')
    .reduce((text, hunk) => {
      const [anchor, ...added] = hunk
        .trimEnd()
        .split('\n')
        .map((line) => line.slice(1));
      expect(text).toContain(`\n${anchor}\n`);
      return text.replace(`\n${anchor}\n`, `\n${[anchor, ...added].join('\n')}\n`);
    }, read(path));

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

async function samplerWith(files) {
  const tsconfig = JSON.stringify({ extends: resolve('tsconfig.json'), include: [LIST] });
  const copy = scratch({ 'probe.js': PROBE, 'tsconfig.json': tsconfig });
  for (const path of ['src', 'package.json']) cpSync(path, join(copy, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  writeFiles(copy, files);
  const checked = spawnSync(join(copy, 'node_modules/.bin/tsc'), { cwd: copy, encoding: 'utf8' });
  expect(checked).toMatchObject({ status: 0, stdout: '' });
  const [entryPoints, outfile] = [[join(copy, 'probe.js')], join(copy, 'probe.mjs')];
  await build({ entryPoints, outfile, bundle: true, packages: 'external', format: 'esm', platform: 'node' });
  const { sample } = await import(pathToFileURL(outfile).href);
  return (layers) => sample(layers, DIRECTIONS);
}

test('one file and one line raise and darken tepuis, and a layer of their own switches them', async () => {
  const withLine = await samplerWith({ [NEW_FILE]: source, [LIST]: patched(LIST, listDiff) });
  const withLayer = await samplerWith({
    [NEW_FILE]: source.replace("'relief'", "'tepuis'"),
    [LIST]: patched(LIST, listDiff.replace("'relief', tepuis", "'tepuis', tepuis")),
    [SCHEMA]: patched(SCHEMA, schemaDiff),
  });
  const relief = { frequency: 10, height: 0.3 };
  const [plain, raised] = [withLayer({ relief }), withLine({ relief })];
  expect(plain.cap).toBeUndefined();
  expect(withLayer({ relief, tepuis: {} })).toEqual(raised);

  const [top, beside] = [raised.cap.indexOf(1), raised.cap.indexOf(0)];
  expect(raised.elevation[top]).toBeGreaterThan(plain.elevation[top] + 0.05);
  expect(raised.red[top]).toBeLessThan(0.8 * plain.red[top]);
  expect(raised.elevation[beside]).toBe(plain.elevation[beside]);
});
