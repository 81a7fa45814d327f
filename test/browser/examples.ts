/** The examples, served as they lie in the repository. */
import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratch } from '../scratch.js';
import { sharedChromium } from './chromium.js';
import { startHost } from './host.js';
import { watchConsole } from './open-stage.js';

/** A page that has run `setUp`, and the repository's address. `worlds` gives the folder to serve at each path. */
export async function serveExamples(worlds: Record<string, string>, viewport, setUp, { hasWebGpu = false } = {}) {
  const root = scratch();
  const folders = { dist: 'dist', examples: 'examples', node_modules: 'node_modules', ...worlds };
  for (const [path, folder] of Object.entries(folders)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    symlinkSync(realpathSync(folder), join(root, path), 'junction');
  }
  const [host, browser] = await Promise.all([startHost(root), sharedChromium({ hasWebGpu })]);
  onTestFinished(async () => {
    await browser.close();
    host.close();
  });
  const page = await browser.newPage({ viewport });
  const problems = watchConsole(page);
  await page.addInitScript(setUp);
  return { url: host.url, page, problems };
}
