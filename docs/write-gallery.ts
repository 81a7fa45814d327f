/** `npm run docs:gallery`: bakes every built-in preset and writes gallery.md from the baked maps. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { bake, listPresets, preview } from '../src/index.js';

const SHOWN = ['lit', 'grazing', 'albedo', 'crop'];
const PANEL = 400;
const ACROSS = 3;

const out = mkdtempSync(join(tmpdir(), 'planetgen-gallery-'));
const sections: string[] = [];
for (const { name, description } of await listPresets()) {
  const { folder } = await bake({ preset: name, out, without: ['meshes', 'field'] });
  const { file, panels } = await preview({ world: folder, panelSize: PANEL });
  const shown = panels.filter((panel) => SHOWN.includes(panel.name));
  const chosen = shown.length > ACROSS ? shown.filter((panel) => panel.name !== 'albedo') : shown;
  const tiles = await Promise.all(
    chosen.map(async ({ left, top, width, height }, column) => ({
      input: await sharp(file).extract({ left, top, width, height }).toBuffer(),
      left: column * PANEL,
      top: 0,
    })),
  );
  await sharp({ create: { width: chosen.length * PANEL, height: PANEL, channels: 3, background: 'black' } })
    .composite(tiles)
    .jpeg({ quality: 82, mozjpeg: true })
    .toFile(new URL(`pictures/baked-${name}.jpg`, import.meta.url).pathname);
  sections.push(`## \`${name}\`\n\n${description}.\n\n![${name}](pictures/baked-${name}.jpg)\n`);
}
rmSync(out, { recursive: true });

const introduction = `# Gallery

Every built-in preset, baked with \`planetgen bake --preset NAME\` and drawn from its maps by \`planetgen preview\`: in
sunlight, then its relief under a low sun (a giant's bare colour), then a close crop. \`npm run docs:gallery\` writes
this page.
`;
writeFileSync(new URL('gallery.md', import.meta.url), [introduction, ...sections].join('\n'));
