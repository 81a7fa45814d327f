import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { expect, it, onTestFinished } from 'vitest';
import { bestPlace } from '../browser/channel-worlds.js';
import { sharedChromium } from '../browser/chromium.js';
import { openViewer } from '../browser/viewer-page.js';
import { scratch, writeFiles } from '../scratch.js';

const INSTALL_TIMEOUT_MS = 600_000;
const GENERATED = /^(node_modules|dist|out|\.git|\.cache|presets.preset\.schema\.json)$/;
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

/** The share of the viewer's picture that is orange, the level of its brightest red, and whether terrain streams. */
async function lookAtNight(browser: Browser, url: string, view: Record<string, string | number>) {
  const query = new URLSearchParams({
    ...view,
    tilt: '0',
    sunLat: '0',
    sunLon: `${Number(view.lon) + 180}`,
    stars: '0',
    ui: '0',
  });
  const { page, problems, state } = await openViewer(browser, `${url}?${query}`, {
    viewport: { width: 64, height: 64 },
  });
  const levels = await sharp(await page.screenshot())
    .removeAlpha()
    .raw()
    .toBuffer();
  const reds = levels.filter((_, at) => at % 3 === 0);
  const orange = reds.filter((red, pixel) => red > 80 && red > levels[3 * pixel + 2] + 40).length / reds.length;
  const seen = { orange, brightest: Math.max(...reds), isStreamed: page.workers().length > 0 };
  expect([await state(), problems]).toEqual(['ready', []]);
  await page.close();
  return seen;
}

/** Bakes the example plug-in's world with the installed command, and sees it in the installed viewer. */
async function expectExampleToGlow(project: string) {
  const [planetgen, example] = [join(project, 'node_modules/.bin/planetgen'), join(project, 'landform')];
  cpSync('examples/landform', example, { recursive: true });
  const { plugins, fissures, ...plain } = JSON.parse(readFileSync(join(example, 'preset.json'), 'utf8'));
  writeFiles(project, { 'plain.json': JSON.stringify(plain) });
  const bake = (name: string, ...args: string[]) =>
    run(
      project,
      planetgen,
      'bake',
      '--size',
      '128',
      '--without',
      'meshes,height,biomes',
      '--out',
      'worlds',
      '--name',
      name,
      ...args,
    );
  await bake('fissured', '--plugin', 'landform/index.js', '--preset', 'landform/preset.json');
  await bake('plain', '--preset', 'plain.json');
  rmSync(example, { recursive: true });

  const viewer = spawn(planetgen, ['view', 'worlds', '--port', '0'], { cwd: project });
  onTestFinished(() => void viewer.kill());
  const [[address], browser] = await Promise.all([once(viewer.stdout, 'data'), sharedChromium()]);
  onTestFinished(() => browser.close());
  const place = await bestPlace(
    join(project, 'worlds/fissured'),
    (read, y) => read('emission.x') * Number(Math.abs(y) < 0.5),
  );
  for (const [altitudeKm, isStreamed, leastOrange] of [
    [1000, false, 0.01],
    [1, true, 0.5],
  ] as const) {
    const look = (world: string) => lookAtNight(browser, `${address}`.trim(), { world, ...place, altitudeKm });
    const [glowing, dark] = [await look('fissured'), await look('plain')];
    expect([glowing.isStreamed, dark.isStreamed]).toEqual([isStreamed, isStreamed]);
    expect(glowing.orange).toBeGreaterThan(leastOrange);
    // The viewer lights the night faintly.
    expect(dark.brightest).toBeLessThan(50);
  }
}

it('bakes when installed from npm pack: as a command, as a library, and with the example plug-in', {
  timeout: INSTALL_TIMEOUT_MS,
}, async () => {
  const copy = copySources();
  // The test of a git URL builds from nothing, so this one packs what is built.
  for (const path of ['dist', 'presets']) cpSync(path, join(copy, path), { recursive: true });
  await run(copy, 'npm', 'pkg', 'delete', 'scripts.prepare');
  const tarball = (await run(copy, 'npm', 'pack')).trim().split('\n').at(-1);
  const project = await installAndBake(join(copy, String(tarball)));

  const script = `import { bake } from 'planetgen';
    console.log((await bake({ preset: { name: 'plain', relief: {} }, seed: 'api', size: 16, without: ['meshes', 'field'] })).folder);`;
  expect(await run(project, process.execPath, '--input-type=module', '--eval', script)).toMatch(/plain-api\n$/);
  await expectExampleToGlow(project);
});

it('bakes when installed from a git URL', { timeout: INSTALL_TIMEOUT_MS }, async () => {
  const copy = copySources();
  // npm prepares a git dependency twice in one folder: after it installs there, and before it packs.
  const { prepare } = JSON.parse(readFileSync('package.json', 'utf8')).scripts;
  await run(copy, 'npm', 'pkg', 'set', `scripts.prepare=test -d dist || (${prepare})`);
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  await run(copy, 'git', 'init');
  await run(copy, 'git', 'add', '.');
  await run(copy, 'git', ...author, 'commit', '--message', 'Sources');
  await installAndBake(`git+${pathToFileURL(copy)}`);
});
