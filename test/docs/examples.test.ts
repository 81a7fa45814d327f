/** Runs the manual's commands and snippets in order, in one project. stand-in.ts has the rule that makes this cheap. */
import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { bake, bakeMany, loadPreset } from '../../src/index.js';
import { redPost } from '../foliage/red-post.js';
import { blocksOf, fileOf, pages, ROOT } from './manual.js';
import { GIVEN, openPage, shaderAround } from './page.js';
import { makeProject } from './project.js';
import { runShell } from './shell.js';

vi.mock('../../src/bake/bake.js', async (load) => {
  const [real, { cheapBake }] = [await load(), await import('./stand-in.js')];
  return { ...real, bake: cheapBake(real.bake) };
});
vi.mock('../../src/bake/batch/bake-many.js', async (load) => {
  const [real, { cheapBakeMany }] = [await load(), await import('./stand-in.js')];
  return { ...real, bakeMany: cheapBakeMany(real.bakeMany) };
});
vi.mock('../../src/render/preview.js', async (load) => {
  const [real, { cheapPreview }] = [await load(), await import('./stand-in.js')];
  return { ...real, preview: cheapPreview(real.preview) };
});
vi.mock('../../src/render/picture/render.js', async (load) => {
  const [real, { cheapRender }] = [await load(), await import('./stand-in.js')];
  return { ...real, render: cheapRender(real.render) };
});
vi.mock('../../src/export/export-world.js', async (load) => {
  const [real, { cheapExport }] = [await load(), await import('./stand-in.js')];
  return { ...real, exportWorld: cheapExport(real.exportWorld) };
});
// `view` would serve for ever.
vi.mock('../../src/cli/view-server.js', async (load) => {
  const real = await load();
  const serveWorlds = async (dir) => {
    const server = await real.serveWorlds(dir, 0);
    expect((await fetch(server.url)).status).toBe(200);
    await server.close();
    return server;
  };
  return { ...real, serveWorlds };
});
// `view --watch` has its bake planned, and is then interrupted.
vi.mock('../../src/watch/preset-watch.js', async () => {
  const [{ EventEmitter }, { planBake }] = [await import('node:events'), await import('../../src/bake/options.js')];
  const open = async (options) => {
    await planBake(options);
    process.emit('SIGINT', 'SIGINT');
    return Object.assign(new EventEmitter(), { close: async () => {} });
  };
  return { PresetWatch: { open } };
});

let project: string;

beforeAll(async () => {
  project = await makeProject();
  process.chdir(project);
  for (const stream of [process.stdout, process.stderr])
    vi.spyOn(stream.setMaxListeners(0), 'write').mockReturnValue(true);
  vi.spyOn(console, 'log').mockImplementation(() => {});
  mkdirSync('models');
  writeFileSync('models/date-palm.glb', await redPost());
  await bake({});
  for (const folder of ['out/island-42', 'public/worlds/pelagia-42', 'public/worlds/island-42']) {
    cpSync('out/pelagia-42', folder, { recursive: true });
  }
});

afterAll(() => {
  vi.restoreAllMocks();
  process.chdir(ROOT);
  rmSync(project, { recursive: true });
});

test.each(blocksOf('shell'))('the commands at $where succeed', ({ code }) => runShell(code));

test('the whole commands in the prose succeed', async () => {
  const isWhole = (span) => /^planetgen \w+ \S/.test(span) && !/[A-Z]{3}|\[/.test(span);
  const commands = new Set(pages.flatMap(({ spans }) => spans.filter(isWhole)));
  expect(commands.size).toBeGreaterThan(2);
  for (const command of commands) await runShell(command);
});

test.each(blocksOf('preset', 'jobs'))('the file at $where bakes', async (block) => {
  const file = `${fileOf(block)}.json`.replace(/\.jsonc?\./, '.');
  writeFileSync(file, block.code);
  if (block.kind === 'jobs') expect((await bakeMany({ jobs: file })).failed).toBe(0);
  else expect(existsSync((await bake({ preset: file })).folder)).toBe(true);
});

test('the example of a workflow has jobs that bake', async () => {
  copyFileSync(join(ROOT, 'examples/github-actions/jobs.json'), 'example.json');
  expect((await bakeMany({ jobs: 'example.json' })).failed).toBe(0);
});

test.each(blocksOf('node'))('the script at $where runs', async (block) => {
  const file = resolve(`run-${fileOf(block)}`);
  writeFileSync(file, block.code.replace("from 'planetgen'", "from './src/index.js'"));
  await expect(import(file)).resolves.toBeDefined();
});

const TEXTS = {
  /** The files of a world. */
  'docs/format.md': (code) => {
    const { files } = JSON.parse(readFileSync('out/pelagia-42/manifest.json', 'utf8'));
    for (const path of Object.keys(files))
      expect(code).toContain(
        path
          .split('/')
          .at(-1)
          .replace(/lod[12]/, 'lod0')
          .replace(/^(?!lod).*\.glb$/, '<kind>.glb'),
      );
  },
  /** The messages about a bad preset. */
  'docs/presets.md': async (code) => {
    const good = readFileSync('dune.json', 'utf8');
    const messages = [];
    mkdirSync('bad');
    for (const bad of [good.replace('0.1', '70'), good.replace('radiusKm', 'radius')]) {
      writeFileSync('bad/dune.json', bad);
      await loadPreset('bad/dune.json').catch(({ message }) =>
        messages.push(`error: ${message.replace('bad/', '')}\n`),
      );
    }
    expect(code).toBe(messages.join(''));
  },
};

test.each(blocksOf('text'))('the listing at $where is true', async ({ page, code }) => {
  expect(Object.keys(TEXTS)).toContain(page);
  await TEXTS[page](code);
});

test('every snippet type-checks against the built package', () => {
  const snippets = blocksOf('node', 'browser', 'react', 'webgpu');
  for (const block of snippets) writeFileSync(fileOf(block), `${block.code}\nexport {};`);
  const given = Object.entries(GIVEN).map(([name, type]) => `var ${name}: ${type};`);
  const imports = "import type * as THREE from 'three'; import type { Planet } from 'planetgen/runtime';";
  writeFileSync('given.d.ts', `${imports} declare global { ${given.join(' ')} }`);
  const { compilerOptions } = JSON.parse(readFileSync(join(ROOT, 'tsconfig.json'), 'utf8'));
  const forJs = { allowJs: true, checkJs: true, jsx: 'react-jsx', noImplicitAny: false };
  const config = { compilerOptions: { ...compilerOptions, ...forJs }, files: ['given.d.ts', ...snippets.map(fileOf)] };
  writeFileSync('tsconfig.json', JSON.stringify(config));
  const { status, stdout } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), { encoding: 'utf8' });
  rmSync('tsconfig.json');
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

test('every browser snippet draws a planet, and every shader compiles', async () => {
  expect(blocksOf('importMap')).toHaveLength(1);
  const { page, problems } = await openPage(project);
  for (const block of blocksOf('browser', 'react')) {
    const file = `./${fileOf(block)}${block.kind === 'react' ? '.js' : ''}`;
    const drawsItself = /new THREE.WebGLRenderer|<Canvas/.test(block.code);
    const lit = await page.evaluate(`runSnippet('${file}', ${drawsItself})`);
    expect(lit, `${block.where} ${problems}`).toBeGreaterThan(20);
  }
  const { field } = JSON.parse(readFileSync('out/pelagia-42/manifest.json', 'utf8'));
  const glsl = readFileSync(join('out/pelagia-42', field.glsl), 'utf8');
  for (const block of blocksOf('glsl')) {
    const source = JSON.stringify(shaderAround(block, { ...field, glsl }));
    expect(await page.evaluate(`compileShader(${source})`), block.where).toBe(true);
  }
  // The page ends each snippet's own context, and React Three Fiber uses a class that three has deprecated.
  expect(problems.filter((problem) => !/context.lost|THREE.Clock/i.test(problem))).toEqual([]);
});
