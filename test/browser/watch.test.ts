import { expect, onTestFinished, test } from 'vitest';
import { scratch, writeFiles } from '../scratch.js';
import { PATIENCE, startWatch } from '../watch/watching.js';
import { sharedChromium } from './chromium.js';
import { openViewer } from './viewer-page.js';

/** Counts the programs that the page links. */
function countLinks() {
  const { linkProgram } = WebGL2RenderingContext.prototype;
  globalThis.links = 0;
  WebGL2RenderingContext.prototype.linkProgram = function (program) {
    globalThis.links++;
    linkProgram.call(this, program);
  };
}

test('a save swaps the planet under the same view, a mistake keeps it, and a click gives its place', async () => {
  const folder = scratch({ 'my.json': '{ "radiusKm": 1000 }' });
  const { url } = await startWatch(folder, 'my.json');
  const browser = await sharedChromium();
  onTestFinished(() => browser.close());
  const link = `${url}?lat=-20&lon=140&altitudeKm=3000&sunLon=100&exaggeration=2&time=0`;
  const { page, problems, message, parameter, state } = await openViewer(browser, link, { script: countLinks });
  const linksBefore = await page.evaluate('links');

  writeFiles(folder, { 'my.json': '{ "<b>": 1 }' });
  await expect.poll(message, PATIENCE).toMatch(/my.json:1: unknown key .*<b>/);
  expect(await page.textContent('#name')).toBe('my-42');

  await page.evaluate(() => {
    const states = new Set();
    Object.assign(globalThis, { states });
    new MutationObserver(() => states.add(document.body.dataset.state)).observe(document.body, { attributes: true });
  });
  writeFiles(folder, { 'my.json': '{ "name": "dune", "radiusKm": 2000 }' });
  await expect.poll(() => parameter('world'), PATIENCE).toBe('dune-42');
  await expect.poll(state, PATIENCE).toBe('ready');
  const kept = ['lat', 'lon', 'altitudeKm', 'sunLon', 'exaggeration'].map((name) => parameter(name));
  expect(kept).toEqual(['-20', '140', '6000', '100', '2']);
  expect(await message()).toBe('');
  expect(await page.evaluate("[links, states.has('loading')]")).toEqual([linksBefore, false]);

  await page.mouse.click(180, 160);
  await expect.poll(() => page.textContent('#at'), PATIENCE).toBe('"at": [-20.00, 140.00]');
  expect(await page.locator('#marker').boundingBox()).toMatchObject({ x: expect.closeTo(173), y: expect.closeTo(153) });
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.click('#copy');
  await expect.poll(() => page.evaluate('navigator.clipboard.readText()'), PATIENCE).toBe('"at": [-20.00, 140.00]');

  // A drag carries the marker along, and picks nothing.
  await page.mouse.move(150, 160);
  await page.mouse.down();
  await page.mouse.move(190, 160);
  await page.mouse.up();
  await expect.poll(async () => (await page.locator('#marker').boundingBox()).x, PATIENCE).toBeGreaterThan(200);
  expect(await page.textContent('#at')).toBe('"at": [-20.00, 140.00]');
  expect(problems).toEqual([]);
});
