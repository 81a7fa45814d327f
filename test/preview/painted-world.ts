import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';

/** The GPU's cube-map convention, written out apart from the code under test. */
const FACES = {
  px: (s, t) => [1, -t, -s],
  nx: (s, t) => [-1, -t, s],
  py: (s, t) => [s, 1, t],
  ny: (s, t) => [s, -1, -t],
  pz: (s, t) => [s, -t, 1],
  nz: (s, t) => [-s, -t, -1],
};

export const RADIUS_KM = 1000;
const RANGE_KM = 40;

/** Cones of land in a deep sea, by latitude and longitude: a broad one at 0,90 and a small one at 0,180. */
const heightKm = ([x, _y, z]) => Math.max(-30, 40 - 80 * Math.acos(x), 30 - 150 * Math.acos(-z));

const MAPS = {
  albedo: { entry: { colorSpace: 'srgb' }, texel: (direction) => direction.map((value) => value / 2 + 0.5) },
  roughness: { texel: (direction) => [heightKm(direction) > 0 ? 1 : 0.2] },
  height: {
    entry: { minKm: -RANGE_KM, maxKm: RANGE_KM },
    texel: (direction) => [heightKm(direction) / RANGE_KM / 2 + 0.5],
  },
  normal: { texel: (direction) => direction.map((value) => value / 2 + 0.5) },
  biomes0: {
    entry: { channels: ['water', 'snow', null] },
    texel: (direction) => (heightKm(direction) > 0 ? [0, 1, 0] : [1, 0, 0]),
  },
  clouds: { entry: { min: 0, max: 1, unit: '' }, texel: ([_x, y]) => [y > 0 ? 1 : 0] },
};

/** A world whose albedo is its direction, so that any pixel of a preview says where it looked. */
export async function paintWorld(
  folder,
  { maps = ['albedo', 'roughness', 'height', 'biomes0'], size = 64, preset = {} } = {},
) {
  const manifest = {
    format: 1,
    generator: { name: 'planetgen', version: '0.0.0' },
    seed: 1,
    preset: { name: 'painted', ocean: {}, atmosphere: null, ...preset },
    radiusKm: RADIUS_KM,
    maps: {},
    lods: [],
    files: {},
  };
  for (const name of maps) {
    await mkdir(join(folder, 'maps', name), { recursive: true });
    manifest.maps[name] = { size, faces: [], ...MAPS[name].entry };
    for (const [face, pointAt] of Object.entries(FACES)) {
      const values = [];
      for (let texel = 0; texel < size * size; texel++) {
        const point = pointAt((2 * (texel % size) + 1) / size - 1, (2 * Math.floor(texel / size) + 1) / size - 1);
        const length = Math.hypot(...point);
        for (const value of MAPS[name].texel(point.map((axis) => axis / length))) {
          values.push(Math.round(value * (name === 'height' ? 65535 : 255)));
        }
      }
      const channels = values.length / (size * size);
      const path = `maps/${name}/${face}.png`;
      const texels = name === 'height' ? Uint16Array.from(values) : Uint8Array.from(values);
      const { size: bytes } = await sharp(texels, { raw: { width: size, height: size, channels } })
        .toColourspace(name === 'height' ? 'grey16' : channels === 1 ? 'b-w' : 'srgb')
        .toFile(join(folder, path));
      manifest.maps[name].faces.push(path);
      manifest.files[path] = { bytes, sha256: '' };
    }
  }
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'manifest.json'), JSON.stringify(manifest));
  return folder;
}

/** A sheet's panels by name. `at` takes shares of the panel's width and height, from its top left. */
export async function readPanels({ file, panels }) {
  const entries = panels.map(async ({ name, label, ...box }) => {
    const pixels = await sharp(file).extract(box).raw().toBuffer();
    const at = (x, y) => {
      const start = 3 * (Math.floor(y * box.height) * box.width + Math.floor(x * box.width));
      return [...pixels.subarray(start, start + 3)];
    };
    return [name, { label, pixels, at, ...box }];
  });
  return Object.fromEntries(await Promise.all(entries));
}

export const meanDifference = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
