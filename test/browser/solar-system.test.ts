/** examples/solar-system, served as it lies in the repository, on the worlds that its jobs name. */

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { presetWorld } from '../worlds.js';
import { serveExamples } from './examples.js';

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
  const [{ preset, seed }] = JSON.parse(readFileSync('examples/solar-system/jobs.json', 'utf8')).jobs;
  const worlds = {};
  for (const name of preset) worlds[`out/solar-system/${name}-${seed}`] = (await presetWorld(name)).folder;
  const { url, page, problems } = await serveExamples(worlds, { width: 96, height: 64 }, holdFrames, {
    hasWebGpu: true,
  });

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
  await page.goto(`${url}examples/solar-system/?time=0`);
  await expectGiant('webgl2');
  await Promise.all([page.waitForURL(/webgpu/), page.selectOption('[name=renderer]', 'webgpu', { force: true })]);
  await expectGiant('webgpu');
  expect(problems).toEqual([]);
});
