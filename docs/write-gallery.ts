/** `npm run docs:gallery [PRESET…]`: bakes the built-in presets, pictures them in the viewer and writes gallery.md. */
import { rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { listPresets, preview, type Sampler } from '../src/index.js';
import { appearanceOf } from '../src/shading/appearance.js';
import { picturePreset, type Shot } from './picture-preset.js';

/** The viewer's address for the full disc, a crescent or the night, the limb and a low orbit. */
function shotsOf({ manifest }: Sampler): Shot[] {
  const { radiusKm, rings, channels } = manifest;
  const { latitudeDeg: lat = 0, longitudeDeg: lon = 0 } = manifest.preview ?? {};
  const { terrainAmplitude, atmosphere, corona, climate } = appearanceOf(manifest);
  const reach =
    1 + Math.max(0.8 * terrainAmplitude, (atmosphere?.heightKm ?? 0) / radiusKm, 0.5 * (corona?.height ?? 0));
  const whole = { lat, lon, altitudeKm: (rings ? 5 : 3.7 * reach - 1) * radiusKm, sunLat: rings ? 18 : 8 };
  const shots = [
    { ...whole, sunLon: lon - 38 },
    { ...whole, sunLon: lon + (channels?.emission ? 150 : 112) },
    { lat: lat - 22, lon, altitudeKm: 0.3 * radiusKm, tilt: 40, sunLat: lat, sunLon: lon - 55 },
    { lat: lat - 8, lon, altitudeKm: 0.08 * radiusKm, tilt: 52, sunLat: lat, sunLon: lon + 62 },
  ];
  // A locked world keeps its sun, so the camera goes round it.
  const underSun = (shot: Shot): Shot => ({ ...shot, lon: 0.7 * (shot.lon - shot.sunLon), sunLat: 0, sunLon: 0 });
  return climate?.spin === 'locked' ? shots.map(underSun) : shots;
}

/** The presets whose point is their variety, and how many seeds of each to show. */
const SEED_COUNTS: Record<string, number> = { 'alien-world': 12, 'any-world': 24 };

const VIEWPORT = { width: 640, height: 440 };

const pictureAt = (file: string): string => fileURLToPath(new URL(`pictures/${file}`, import.meta.url));

async function pictureSeeds(preset: string): Promise<void> {
  const out = pictureAt(`${preset}.png`);
  await preview({ preset, seed: `1..${SEED_COUNTS[preset]}`, panelSize: 280, out });
  await sharp(out)
    .jpeg({ quality: 84, mozjpeg: true })
    .toFile(pictureAt(`${preset}.jpg`));
  rmSync(out);
}

/** The README's sheet of bodies, each cut from its picture in the gallery. */
const BODIES = [
  'lava-world',
  'ice-moon',
  'sulfur-moon',
  'dwarf-planet',
  'eyeball-world',
  'greenhouse-world',
  'haze-moon',
  'asteroid',
  'inhabited-world',
  'star',
];

async function pictureBodies(): Promise<void> {
  const { width, height } = VIEWPORT;
  const discs = BODIES.map((preset) => {
    // Lamps show only in the second shot, which is of the night.
    const left = (preset === 'inhabited-world' ? width : 0) + (width - height) / 2;
    return sharp(pictureAt(`${preset}.jpg`))
      .extract({ left, top: 0, width: height, height })
      .resize(240)
      .png()
      .toBuffer();
  });
  await sharp(await Promise.all(discs), { join: { across: 5 } })
    .jpeg({ quality: 84, mozjpeg: true })
    .toFile(pictureAt('bodies.jpg'));
}

const presets = await listPresets();
const wanted = process.argv.slice(2);
for (const { name } of presets.filter((preset) => wanted.length === 0 || wanted.includes(preset.name))) {
  if (name in SEED_COUNTS) await pictureSeeds(name);
  else
    await picturePreset({
      preset: name,
      file: `${name}.jpg`,
      columns: 2,
      viewport: VIEWPORT,
      shotsOf,
    });
}

await pictureBodies();

const introduction = `# Gallery

Every built-in preset, baked with \`planetgen bake --preset NAME\` and shown in the viewer: the full disc, a crescent or
the night, the limb and a low orbit. \`alien-world\` and \`any-world\` are sheets of their first seeds, from \`planetgen preview\`.
[Further bodies](bodies.md) shows many of them down to the ground. \`npm run docs:gallery\` writes this page and its pictures,
and \`npm run docs:guides\` the pictures of sketches, features and atlases.
`;
const sections = presets.map(
  ({ name, description }) => `## \`${name}\`\n\n${description}.\n\n![${name}](pictures/${name}.jpg)\n`,
);
writeFileSync(new URL('gallery.md', import.meta.url), [introduction, ...sections].join('\n'));
