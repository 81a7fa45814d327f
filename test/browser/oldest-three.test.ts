/** The oldest three that package.json accepts draws what the newest does. */
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { WORLDS } from '../format-1/stored.js';
import { sharedChromium } from './chromium.js';
import { HOLD_DRAWING, openStage, watchConsole } from './open-stage.js';

const { peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const mean = (levels) => levels.reduce((sum, level) => sum + level) / levels.length;

test('from orbit and on the ground, through the pass with reversed depth', async () => {
  const [server, browser] = await Promise.all([serveWorlds(WORLDS, 0), sharedChromium()]);
  onTestFinished(() => Promise.all([browser.close(), server.close()]).then(() => {}));
  const [newest, oldest] = await Promise.all(
    [{}, { three: 'three-oldest' }].map(async (alias) => {
      const page = await openStage(browser, server.url, 'shots.ts', alias);
      const problems = watchConsole(page);
      await page.evaluate(HOLD_DRAWING);
      const { revision, isReversed } = await page.evaluate(() =>
        stage.openScene('tiny', { reversedDepthBuffer: true }),
      );
      const pictures = [];
      for (const altitude of [2, 1e-3])
        pictures.push(JSON.parse(await page.evaluate((view) => stage.shoot(view), { altitude })));
      expect([isReversed, problems]).toEqual([true, []]);
      return { revision, pictures };
    }),
  );
  for (const [index, picture] of newest.pictures.entries()) {
    expect(mean(picture)).toBeGreaterThan(15);
    expect(mean(picture.map((level, at) => Math.abs(level - oldest.pictures[index][at])))).toBeLessThan(3);
  }
  expect(peerDependencies.three).toBe(`>=0.${oldest.revision}.0`);
});
