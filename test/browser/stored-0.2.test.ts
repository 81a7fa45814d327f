/** The stored worlds of release 0.2.0 are drawn as their files say. Every release must pass this with them unchanged. */
import { expect, onTestFinished, test } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { open, WORLDS } from '../stored-0.2/stored.js';
import { sharedChromium } from './chromium.js';
import { openStage, watchConsole } from './open-stage.js';

test('a star shines by its own light, and a browser gets the precise heights of a world with a plug-in', async () => {
  const [server, browser] = await Promise.all([serveWorlds(WORLDS, 0), sharedChromium()]);
  onTestFinished(async () => void (await Promise.all([browser.close(), server.close()])));
  const page = await openStage(browser, server.url);
  const problems = watchConsole(page);
  const place = { latitudeDeg: 10, longitudeDeg: 20 };
  const [light, heightKm] = await page.evaluate(async (place) => {
    await stage.show('star');
    const light = stage.colorAt([0, 0, 1], { altitude: 40 });
    return [light, (await (await stage.show('molten')).loadSampler()).heightKm(place)];
  }, place);
  expect(Math.max(...light.slice(0, 3))).toBeGreaterThan(150);
  expect(heightKm).toBeCloseTo((await open('molten')).heightKm(place), 9);
  expect(problems).toEqual([]);
});
