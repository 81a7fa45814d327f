import sharp from 'sharp';
import { onTestFinished } from 'vitest';
import { HOLD_DRAWING, watchConsole } from './open-stage.js';

export const patiently = { timeout: 60_000 };

/** Opens the viewer for one test, and waits as the manual says to. A test that looks at no picture need not draw. */
export async function openViewer(browser, url, { script = () => {}, draws = true, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 360, height: 320 }, ...options });
  const problems = watchConsole(page);
  onTestFinished(() => page.close());
  page.setDefaultTimeout(120_000);
  await page.addInitScript(script);
  if (!draws) await page.addInitScript(HOLD_DRAWING);
  await page.goto(url);
  const ready = () => page.waitForSelector('body[data-state="ready"], body[data-state="failed"]');
  await ready();
  return {
    page,
    problems,
    ready,
    state: () => page.getAttribute('body', 'data-state'),
    message: () => page.textContent('#message'),
    readout: () => page.textContent('#readout'),
    parameter: (name) => new URL(page.url()).searchParams.get(name),
    async middle() {
      const { width, height } = page.viewportSize();
      const clip = { x: width / 2 - 20, y: height / 2 - 20, width: 40, height: 40 };
      return sharp(await page.screenshot({ clip, style: '#legend { opacity: 0 }' }))
        .resize(2, 2)
        .raw()
        .toBuffer();
    },
  };
}
