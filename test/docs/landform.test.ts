/** Follows docs/adding-a-landform.md in a copy of the sources. */
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../scratch.js';
import { blocksOf, ROOT } from './manual.js';

/** The guide's diffs change these, in order. */
const PATCHED = ['src/field/landforms/landforms.ts', 'src/preset/schema.ts'];

const CHECK = `
import { chooseCauses } from './src/bake/choose-causes.js';
import { presetSchema } from './src/preset/schema.js';

const preset = presetSchema.parse({ name: 'guide', relief: {}, tepuis: {} });
const request = { preset, seed: 1, named: { with: ['tepuis'], without: [] }, without: new Set(), terrain: {} };
console.log(chooseCauses(request as never).join(), preset.tepuis?.frequency);`;

/** Each hunk is a line of context and the lines to add after it. */
function patch(source, diff) {
  return diff
    .trimEnd()
    .split('\n\n')
    .reduce((text, hunk) => {
      const [context, ...added] = hunk.split('\n').map((line) => line.slice(1));
      expect(text).toContain(`\n${context}\n`);
      return text.replace(`\n${context}\n`, `\n${[context, ...added].join('\n')}\n`);
    }, source);
}

test('the guide to adding a landform type-checks, and gives a new cause and a new layer', () => {
  const [diffs, files] = [blocksOf('diff'), blocksOf('newFile')];
  expect(diffs).toHaveLength(PATCHED.length);
  const copy = scratch({
    'check.ts': CHECK,
    'tsconfig.json': JSON.stringify({ extends: join(ROOT, 'tsconfig.json'), include: ['check.ts'] }),
  });
  for (const path of ['src', 'package.json']) cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(realpathSync(join(ROOT, 'node_modules')), join(copy, 'node_modules'), 'junction');
  for (const { code } of files) writeFiles(copy, { [code.match(/src\S+/)[0]]: code });
  for (const [index, path] of PATCHED.entries()) {
    writeFiles(copy, { [path]: patch(readFileSync(join(copy, path), 'utf8'), diffs[index].code) });
  }

  const run = (program, ...args) => spawnSync(program, args, { cwd: copy, encoding: 'utf8' });
  expect(run(join(copy, 'node_modules/.bin/tsc'))).toMatchObject({ status: 0, stdout: '' });
  const outfile = join(copy, 'dist/bake/check.js');
  buildSync({
    entryPoints: [join(copy, 'check.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  expect(run(process.execPath, outfile)).toMatchObject({ stdout: 'tepuis 10\n', stderr: '' });
});
