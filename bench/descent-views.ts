/** How long the viewer takes to settle on low views, in this checkout and in the first release. It needs a real GPU. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { serveWorlds } from '../src/cli/view-server.js';
import { loadSampler } from '../src/files/load-sampler.js';
import { CHECKOUT, runBakeInto } from './bake-run.js';
import { landingOf, launchOnGpu } from './descend.js';
import { buildRelease, RELEASE } from './first-release.js';
import type { Row } from './section.js';

/** In radii. The views on the way down are not timed. They leave the browser with some shaders, as a visit would. */
const [ON_THE_WAY, LOW] = [
  [2.7, 0.3, 0.06],
  [0.012, 0.002, 0.0002],
];
const ANGLE = process.env.ANGLE ?? (process.platform === 'linux' ? 'vulkan' : 'default');

/** The mean seconds from opening a low view's link to `ready`, with the viewer of the build at `root`. */
async function secondsToSettle(root: string, folder: string, lat: number, lon: number): Promise<number> {
  const build: { serveWorlds: typeof serveWorlds } = await import(
    pathToFileURL(join(root, 'dist/cli/view-server.js')).href
  );
  const { radiusKm } = (await loadSampler(folder)).manifest;
  const [server, browser] = [await build.serveWorlds(folder, 0), await launchOnGpu(ANGLE)];
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    let totalMs = 0;
    for (const altitude of [...ON_THE_WAY, ...LOW]) {
      const link = `?lat=${lat}&lon=${lon}&altitudeKm=${altitude * radiusKm}&sunLat=${lat / 2}&sunLon=${lon - 55}&time=0`;
      const startMs = performance.now();
      await page.goto(server.url + link);
      await page.waitForFunction('document.body.dataset.state === "ready"', undefined, { timeout: 90_000 });
      if (LOW.includes(altitude)) totalMs += performance.now() - startMs;
    }
    return totalMs / 1000 / LOW.length;
  } finally {
    await browser.close();
    await server.close();
  }
}

/** Each build shows the Pelagia that it has baked into `out`, over the same place. */
export async function lowViews(out: string, seed: string): Promise<Row[]> {
  buildRelease();
  const [firstWorld, ourWorld] = [RELEASE, CHECKOUT].map(
    (root, index) => runBakeInto(join(out, `build${index}`), { preset: 'pelagia', seed }, root).report.folder,
  );
  const { lat, lon } = landingOf(await loadSampler(ourWorld));
  const first = await secondsToSettle(RELEASE, firstWorld, lat, lon);
  const ours = await secondsToSettle(CHECKOUT, ourWorld, lat, lon);
  return [
    { label: 'A low view, first release', value: first, unit: 's to settle' },
    { label: '  this checkout', value: ours, unit: 's to settle' },
    { label: '  over the first release', value: ours / first, unit: 'times', atMost: 0.5 },
  ];
}
