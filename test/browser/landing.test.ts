/** examples/landing, served as it lies in the repository. */

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadGeography, loadSampler } from '../../src/index.js';
import { WORLDS } from '../format-1/stored.js';
import { presetWorld } from '../worlds.js';
import { serveExamples } from './examples.js';

/** Software takes minutes over a wood, and terrain.test.ts looks at edited ground. So frames run, and draw nothing. */
function holdFrames() {
  const waiting = [];
  globalThis.requestAnimationFrame = (draw) => waiting.push(draw);
  globalThis.runFrames = ({ AtmospherePass }, count) => {
    AtmospherePass.prototype.render = (_, scene) => Object.assign(globalThis, { scene }).scene.updateMatrixWorld();
    for (let frame = 0; frame < count; frame++) for (const draw of waiting.splice(0)) draw(100 * frame);
    return document.querySelector('output').value;
  };
}

test('the ship levels a site by a river, its crates rest there, and the edits are saved', async () => {
  const { folder } = await presetWorld('pelagia');
  const worlds = { 'out/landing/pelagia-42': folder, tiny: join(WORLDS, 'tiny') };
  const { url, page, problems } = await serveExamples(worlds, { width: 64, height: 64 }, holdFrames);
  await page.goto(`${url}examples/landing/?time=25`);
  await expect
    .poll(
      async () => problems[0] ?? page.evaluate("import('planetgen/runtime').then((runtime) => runFrames(runtime, 90))"),
      { timeout: 120_000 },
    )
    .toMatch(/base is built/);

  const [cleared, pad] = await page.evaluate('JSON.parse(Object.values(localStorage)[0])');
  expect([cleared.kind, pad.kind]).toEqual(['clear', 'level']);
  const sampler = await loadSampler(folder);
  expect(sampler.sample(pad.at)).toMatchObject({ heightKm: expect.closeTo(pad.heightKm, 6), liquid: 0 });
  const heights = await page.evaluate(
    'scene.children.filter(({ isMesh }) => isMesh).map(({ position }) => position.y)',
  );
  expect(heights).toHaveLength(6);
  // Crates are 1.6 m wide, and some lie on others.
  expect([Math.min(...heights), Math.max(...heights) < 5]).toEqual([expect.closeTo(0.8, 1), true]);

  const inPage =
    "import('planetgen/query').then(async (query) => JSON.stringify(await query.loadGeography(await query.loadSampler('/tiny'))))";
  expect(await page.evaluate(inPage)).toBe(
    JSON.stringify(await loadGeography(await loadSampler(join(WORLDS, 'tiny')))),
  );
  expect(problems).toEqual([]);
});
