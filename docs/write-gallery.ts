/** `npm run docs:gallery [PRESET…]`: bakes the built-in presets, pictures them in the viewer and writes gallery.md. */
import { writeFileSync } from 'node:fs';
import { listPresets, type Sampler } from '../src/index.js';
import { picturePreset, type Shot } from './picture-preset.js';

/** The viewer's address for the full disc, a crescent, the limb and a low orbit. */
function shotsOf({ manifest: { preview, radiusKm, rings } }: Sampler): Shot[] {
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
for (const { name } of presets.filter((preset) => wanted.length === 0 || wanted.includes(preset.name))) {
  await picturePreset({
    preset: name,
    file: `${name}.jpg`,
    columns: 2,
    viewport: { width: 640, height: 440 },
    shotsOf,
  });
}

const introduction = `# Gallery

Every built-in preset, baked with \`planetgen bake --preset NAME\` and shown in the viewer: the full disc, a crescent, the
limb and a low orbit. \`npm run docs:gallery\` writes this page and its pictures.
`;
const sections = presets.map(
  ({ name, description }) => `## \`${name}\`\n\n${description}.\n\n![${name}](pictures/${name}.jpg)\n`,
);
writeFileSync(new URL('gallery.md', import.meta.url), [introduction, ...sections].join('\n'));
