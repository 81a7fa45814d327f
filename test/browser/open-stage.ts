import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Browser, Page } from 'playwright-core';

/** Software WebGL takes seconds for a frame. With this script, a page draws nothing until it sets `isDrawing`. */
export const HOLD_DRAWING = `
  globalThis.isDrawing = false;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      if (isDrawing) draw.apply(this, args);
    };
  }`;

/** Gathers what a user would see in red or yellow in the console, but for the notice about reading pixels back. */
export function watchConsole(page: Page): string[] {
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    const isProblem = ['error', 'warning'].includes(message.type()) && !message.text().includes('GPU stall');
    if (isProblem) problems.push(message.text());
  });
  return problems;
}

const bundles = new Map<string, Promise<string>>();

function bundle(script: string, alias: Record<string, string>): Promise<string> {
  const key = JSON.stringify([script, alias]);
  const entryPoints = [fileURLToPath(new URL(script, import.meta.url))];
  const text =
    bundles.get(key) ??
    build({ entryPoints, bundle: true, write: false, format: 'esm', alias }).then(
      ({ outputFiles }) => outputFiles[0].text,
    );
  bundles.set(key, text);
  return text;
}

/** A page on the server's origin with the global `stage` of stage.ts. */
export async function openStage(browser: Browser, serverUrl: string, script = 'stage.ts', alias = {}): Promise<Page> {
  const [content, page] = await Promise.all([bundle(script, alias), browser.newPage()]);
  await page.goto(`${serverUrl}worlds.json`);
  await page.addScriptTag({ content, type: 'module' });
  await page.waitForFunction('globalThis.stage !== undefined');
  return page;
}
