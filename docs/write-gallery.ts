/** `npm run docs:gallery [PRESET…]`: bakes the built-in presets, pictures them in the viewer and writes gallery.md. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { serveWorlds } from '../src/cli/view-server.js';
import { bake, listPresets, type Manifest } from '../src/index.js';
import { launchChromium } from '../test/browser/chromium.js';

const [WIDTH, HEIGHT] = [640, 440];

/** The viewer's address for the full disc, a crescent, the limb and a low orbit. */
function shotsOf({ preview, radiusKm, rings }: Manifest): Record<string, number>[] {
  const { latitudeDeg: lat = 0, longitudeDeg: lon = 0 } = preview ?? {};
  const whole = { lat, lon, altitudeKm: (rings ? 5 : 2.7) * radiusKm, sunLat: rings ? 18 : 8 };
  return [
    { ...whole, sunLon: lon - 38 },
    { ...whole, sunLon: lon + 112 },
    { lat: lat - 22, lon, altitudeKm: 0.3 * radiusKm, tilt: 40, sunLat: lat, sunLon: lon - 55 },
    { lat: lat - 8, lon, altitudeKm: 0.08 * radiusKm, tilt: 52, sunLat: lat, sunLon: lon + 62 },
  ];
}

const presets = await listPresets();
const wanted = process.argv.slice(2);
const out = mkdtempSync(join(tmpdir(), 'planetgen-gallery-'));
const browser = await launchChromium();
for (const { name } of presets.filter((preset) => wanted.length === 0 || wanted.includes(preset.name))) {
  const { folder } = await bake({ preset: name, out });
  const server = await serveWorlds(folder, 0);
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  page.setDefaultTimeout(300_000);
  const tiles: sharp.OverlayOptions[] = [];
  for (const [index, shot] of shotsOf(JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'))).entries()) {
    const query = Object.entries({ ...shot, time: 0 }).map(([key, value]) => {
      return [key, String(key === 'sunLon' ? ((value + 540) % 360) - 180 : value)];
    });
    await page.goto(`${server.url}?${new URLSearchParams(query)}`);
    await page.waitForSelector('[data-state=ready]', { state: 'attached' });
    const input = await page.screenshot({ style: 'body * { visibility: hidden } canvas { visibility: visible }' });
    tiles.push({ input, left: (index % 2) * WIDTH, top: (index >> 1) * HEIGHT });
  }
  await Promise.all([page.close(), server.close()]);
  await sharp({ create: { width: 2 * WIDTH, height: 2 * HEIGHT, channels: 3, background: 'black' } })
    .composite(tiles)
    .jpeg({ quality: 84, mozjpeg: true })
    .toFile(fileURLToPath(new URL(`pictures/${name}.jpg`, import.meta.url)));
}
await browser.close();
rmSync(out, { recursive: true });

const introduction = `# Gallery

Every built-in preset, baked with \`planetgen bake --preset NAME\` and shown in the viewer: the full disc, a crescent, the
limb and a low orbit. \`npm run docs:gallery\` writes this page and its pictures.
`;
const sections = presets.map(
  ({ name, description }) => `## \`${name}\`\n\n${description}.\n\n![${name}](pictures/${name}.jpg)\n`,
);
writeFileSync(new URL('gallery.md', import.meta.url), [introduction, ...sections].join('\n'));
