/** examples/solar-system, served as it lies in the repository, on the worlds that its jobs name. */
import { mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../scratch.js';
import { presetWorld } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { startHost } from './host.js';
import { watchConsole } from './open-stage.js';

/** Software takes long over a frame, so the test asks for each, and gets its red, green, blue and alpha. */
function holdFrames() {
  const [request, waiting] = [requestAnimationFrame, []];
  globalThis.requestAnimationFrame = (draw) => waiting.push(draw);
  globalThis.drawFrame = async () => {
    const nowMs = await new Promise(request);
    for (const draw of waiting.splice(0)) draw(nowMs);
    const copy = new OffscreenCanvas(innerWidth, innerHeight).getContext('2d');
    copy.drawImage(document.querySelector('canvas'), 0, 0);
    return [...copy.getImageData(0, 0, innerWidth, innerHeight).data];
  };
}

test('the example shows its giant with either renderer', async () => {
  const root = scratch();
  const link = (from, to) => symlinkSync(realpathSync(from), join(root, to), 'junction');
  for (const folder of ['dist', 'examples', 'node_modules']) link(folder, folder);
  mkdirSync(join(root, 'out/solar-system'), { recursive: true });
  const [{ preset, seed }] = JSON.parse(readFileSync('examples/solar-system/jobs.json', 'utf8')).jobs;
  for (const name of preset) link((await presetWorld(name)).folder, `out/solar-system/${name}-${seed}`);
  const [host, browser] = await Promise.all([startHost(root), sharedChromium({ hasWebGpu: true })]);
  onTestFinished(async () => {
    await browser.close();
    host.close();
  });
  const page = await browser.newPage({ viewport: { width: 96, height: 64 } });
  const problems = watchConsole(page);
  await page.addInitScript(holdFrames);

  /** The pixels that have the giant's cream. Stars are grey. */
  const creamPixels = async (): Promise<number> => {
    const levels = await page.evaluate('drawFrame()');
    return levels.filter((red, at) => at % 4 === 0 && red > 120 && red > levels[at + 2] + 20).length;
  };
  const expectGiant = async (context: string): Promise<void> => {
    const status = async () => problems[0] ?? page.locator('output').textContent();
    await expect.poll(status, { timeout: 120_000 }).toBe('');
    await expect.poll(creamPixels, { timeout: 120_000 }).toBeGreaterThan(60);
    expect(await page.evaluate((kind) => document.querySelector('canvas').getContext(kind) !== null, context)).toBe(
      true,
    );
  };
  await page.goto(`${host.url}examples/solar-system/?time=0`);
  await expectGiant('webgl2');
  await Promise.all([page.waitForURL(/webgpu/), page.selectOption('[name=renderer]', 'webgpu', { force: true })]);
  await expectGiant('webgpu');
  expect(problems).toEqual([]);
});
