/** What the CPU's shading reads of a baked world's folder. */

import { join } from 'node:path';
import sharp from 'sharp';
import { readInside } from '../files/read-inside.js';
import { StoredWorld } from '../files/stored-world.js';
import { ORBIT_MAPS } from '../format/channels.js';
import { MANIFEST_FILE, type Manifest, type MapEntry } from '../format/manifest.js';
import type { Texels } from '../graph/texture-block.js';
import { completePreset, presetSchema } from '../modules/preset.js';
import { InputError } from '../recipe/input-error.js';
import { SHADED_MAPS, type ShadedWorld } from '../shading/cpu/shader.js';
import { cubeTexture, ringTextures } from '../shading/cpu/textures.js';
import { withChannels } from '../shading/ground/guessed-channels.js';
import { readFace, unreadableImage } from './baked-face.js';

/** Each thread holds a copy of every texture, so a larger map is reduced to this many bytes a face. */
const MOST_FACE_BYTES = 2048 * 2048;

async function readCube(folder: string, name: string, map: MapEntry, mostSize: number): Promise<Texels> {
  // WebP has no grey form.
  const isColor = !ORBIT_MAPS.get(name)?.isGrey && (await readFace(folder, map.faces[0], 1)).channels > 1;
  const size = Math.min(map.size, mostSize, Math.sqrt(MOST_FACE_BYTES / (isColor ? 16 : 1)));
  const faces = await Promise.all(map.faces.map((path) => readFace(folder, path, size)));
  const [{ channels, white }] = faces;
  const stride = isColor ? 4 : 1;
  const values = new (white === 255 ? Uint8Array : Float32Array)(6 * stride * size * size);
  const scale = white === 255 ? 1 : 1 / white;
  for (const [face, { texels }] of faces.entries()) {
    for (let from = 0, to = face * stride * size * size; from < texels.length; from += channels, to += stride) {
      for (let channel = 0; channel < stride; channel++)
        values[to + channel] = scale * (channel < 3 ? texels[from + channel] : white);
    }
  }
  return cubeTexture(size, values, map.colorSpace === 'srgb');
}

async function readRings(folder: string, { rings }: Manifest): Promise<Record<string, Texels>> {
  if (!rings) return {};
  const read = (path: string, colorSpace: string): Promise<Buffer> =>
    readInside(folder, path)
      .then((bytes) =>
        sharp(bytes).resize(rings.size, 1, { fit: 'fill' }).removeAlpha().toColourspace(colorSpace).raw().toBuffer(),
      )
      .catch((cause) => {
        throw unreadableImage(join(folder, path), cause);
      });
  return ringTextures({ color: await read(rings.color, 'srgb'), opacity: await read(rings.opacity, 'b-w') });
}

/** Opens a world whose preset can be drawn by. Another version may have had other keys and ranges, but no other types. */
export async function openToDraw(location: string): Promise<StoredWorld> {
  const world = await StoredWorld.open(location);
  const issue = presetSchema.safeParse(world.manifest.preset).error?.issues.find(({ code }) => code === 'invalid_type');
  if (!issue) return world;
  const file = join(world.folder, MANIFEST_FILE);
  throw new InputError(`${file}: preset.${issue.path.join('.')} has the wrong type; copy or bake the world again`);
}

/** `mostSize` caps the texels along a face, for a small picture. */
export async function readShadedWorld(
  { folder, manifest: stored }: StoredWorld,
  mostSize = Infinity,
): Promise<ShadedWorld> {
  // Another version's preset may lack keys that this one draws by.
  const manifest = withChannels({ ...stored, preset: completePreset(stored.preset) });
  const textures = await readRings(folder, manifest);
  for (const name of SHADED_MAPS) {
    if (manifest.maps[name]) textures[`${name}Cube`] = await readCube(folder, name, manifest.maps[name], mostSize);
  }
  return { manifest, isGuessed: !stored.channels, textures };
}
