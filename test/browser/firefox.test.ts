/** Another engine and, on Linux, another shader compiler: from orbit to the ground of a stored world. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { launch } from 'puppeteer-core';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { WORLDS } from '../format-1/stored.js';
import { findBrowser } from './chromium.js';
import { HOLD_DRAWING } from './open-stage.js';

/** On Linux, Firefox has WebGL only on a display. */
async function startDisplay() {
  if (process.platform !== 'linux') return undefined;
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void server.kill());
  const [number] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  return `:${String(number).trim()}`;
}

test('Firefox orbits and lands', async () => {
  const [server, display] = await Promise.all([serveWorlds(WORLDS, 0), startDisplay()]);
  onTestFinished(server.close);
  const browser = await launch({
    browser: 'firefox',
    executablePath: findBrowser('FIREFOX', ['firefox-esr', 'firefox']),
    headless: !display,
    // Mesa's usual driver would spend over a minute compiling what this one interprets in seconds.
    env: { ...process.env, GALLIUM_DRIVER: 'softpipe', ...(display && { DISPLAY: display }) },
    // Only rows are compared, and a narrow view needs fewer chunks.
    defaultViewport: { width: 24, height: 48 },
    extraPrefsFirefox: { 'webgl.force-enabled': true, 'ui.prefersReducedMotion': 1 },
    timeout: 120_000,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.evaluateOnNewDocument(HOLD_DRAWING);

  const settle = async () => {
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    await page.waitForSelector('body[data-state="ready"], body[data-state="failed"]', { timeout: 120_000 });
  };
  /** The mean red, green and blue of the top and the bottom. Only this frame is drawn. */
  const picture = async () => {
    await settle();
    await page.evaluate('isDrawing = true');
    await page.keyboard.press('ArrowRight');
    await settle();
    const bytes = await sharp(await page.screenshot())
      .removeAlpha()
      .resize(1, 8, { fit: 'fill' })
      .raw()
      .toBuffer();
    await page.evaluate('isDrawing = false');
    expect(await page.evaluate('[document.body.dataset.state, message.textContent]')).toEqual(['ready', '']);
    return { top: [...bytes.subarray(0, 3)], middle: [...bytes.subarray(12, 15)], bottom: [...bytes.subarray(21)] };
  };

  await page.goto(`${server.url}?world=tiny&ui=0&stars=0&clouds=0&lat=0&lon=0`);
  const orbit = await picture();
  expect(orbit.middle[2]).toBeGreaterThan(orbit.top[2] + 20);

  await page.mouse.move(12, 24);
  await page.mouse.wheel({ deltaY: -10_000 });
  await page.waitForFunction('location.search.includes("altitudeKm=0.0017&")', { timeout: 120_000 });
  const { top, bottom } = await picture();
  // A blue sky over lit ground.
  expect(top[2]).toBeGreaterThan(top[0] + 20);
  expect(Math.max(...bottom)).toBeGreaterThan(30);
  expect(await page.evaluate('readout.textContent')).toMatch(/altitude [12](\.\d+)? m$/);
  expect(problems).toEqual([]);
});
