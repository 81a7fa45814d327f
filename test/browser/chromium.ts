import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';

/** The shell opens a page in half the time, since it builds no window around it. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** The executable that a variable of the environment names, or else the first of `names` on the PATH. */
export function findBrowser(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  const path = process.env[variable] ?? onPath;
  if (!path)
    throw new Error(`The browser tests need ${names[0]}: run .ci/setup, or set ${variable} to its executable.`);
  return path;
}

export const findChromium = (): string => findBrowser('CHROMIUM', NAMES);

/** No background traffic. */
export const QUIET_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Headless Chromium with WebGL2 in software, so that every machine draws the same, and no background traffic. */
export function launchChromium({ hasWebGpu = false, flags = [] as string[] } = {}): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    // It has an allocator of its own, and with this set its processes cannot rename themselves.
    env: { ...process.env, GLIBC_TUNABLES: undefined },
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      ...(hasWebGpu ? ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader'] : []),
      ...QUIET_FLAGS,
      ...flags,
    ],
  });
}

/**
 * Most of a test's time goes to compiling shaders in software. With these, one is compiled only if it is drawn, and
 * every later page takes the result from one cache. That is done on the thread that the watchdog would think hung.
 */
const CACHING_FLAGS = [
  '--disable-angle-features=warmUpPipelineCacheAtLink,syncMonolithicPipelinesToBlobCache',
  '--enable-angle-features=preferGlobalPipelineCache,cacheCompiledShader',
  '--gpu-program-cache-size-kb=200000',
  '--disable-gpu-watchdog',
];

const kept = new Map<boolean, Promise<Browser>>();

function launchToKeep(hasWebGpu: boolean): Promise<Browser> {
  // A worker is given no time to close a browser, but on exit Playwright kills it and removes its profile at once.
  process.once('SIGTERM', () => process.exit());
  return launchChromium({ hasWebGpu, flags: CACHING_FLAGS });
}

/**
 * For tests: a Chromium that this worker keeps from one file to the next, with its compiled shaders. Each page has a
 * context of its own, and `close` closes only the pages that were opened through this call's result.
 */
export async function sharedChromium({ hasWebGpu = false } = {}): Promise<Pick<Browser, 'newPage' | 'close'>> {
  if (!(await kept.get(hasWebGpu))?.isConnected()) kept.set(hasWebGpu, launchToKeep(hasWebGpu));
  const [browser, pages] = [(await kept.get(hasWebGpu)) as Browser, [] as Page[]];
  return {
    async newPage(options) {
      const page = await browser.newPage(options);
      pages.push(page);
      return page;
    },
    async close() {
      for (const page of pages.splice(0)) await page.close();
    },
  };
}
