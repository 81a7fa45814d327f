/** Writes a world straight from the format's description, with maps simple enough to predict any pixel. */
import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import sharp from 'sharp';
import { SphereGeometry } from 'three';

const SIZE = 32;
const SWITCH_ALTITUDES_KM = [0, 2400, 5600, 7600];
/** Every normal leans this way, as on a slope that faces it. */
const LEAN = [0.35, 0.2, -0.3];

export const FACES = {
  px: (s, t) => [1, -t, -s],
  nx: (s, t) => [-1, -t, s],
  py: (s, t) => [s, 1, t],
  ny: (s, t) => [s, -1, -t],
  pz: (s, t) => [s, -t, 1],
  nz: (s, t) => [-s, -t, -1],
};

export const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
export const paintedAlbedo = (direction) => unit(direction).map((value) => 140 + 100 * value);
export const paintedNormal = (direction) => unit(unit(direction).map((value, axis) => value + LEAN[axis]));
export const VERTEX_COLOR = [0.6, 0.2, 0.05];

const PAINTERS = {
  albedo: paintedAlbedo,
  normal: (direction) => paintedNormal(direction).map((value) => 127.5 + 127.5 * value),
  // Polished in the south, matte in the north.
  roughness: ([, y]) => [y < 0 ? 70 : 255],
};

function paintFace(paint, toDirection) {
  const centre = (index) => (2 * index + 1) / SIZE - 1;
  const texels = Array.from({ length: SIZE * SIZE }, (_, i) =>
    paint(toDirection(centre(i % SIZE), centre(Math.floor(i / SIZE)))),
  );
  const raw = { width: SIZE, height: SIZE, channels: texels[0].length };
  return sharp(Uint8ClampedArray.from(texels.flat()), { raw }).png().toBuffer();
}

function sphereGlb(segments) {
  const sphere = new SphereGeometry(1, segments, segments / 2);
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const points = sphere.attributes.position.array;
  const primitive = document.createPrimitive().setIndices(accessor('SCALAR', sphere.index.array));
  for (const name of ['POSITION', 'NORMAL', '_SURFACE_DIRECTION'])
    primitive.setAttribute(name, accessor('VEC3', points));
  primitive.setAttribute(
    'COLOR_0',
    accessor(
      'VEC3',
      points.map((_, i) => VERTEX_COLOR[i % 3]),
    ),
  );
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return new NodeIO().writeBinary(document);
}

export async function paintWorld(folder, { without = [], overrides = {} } = {}) {
  const files = {};
  const write = async (path, bytes) => {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes);
    files[path] = { bytes: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') };
    return path;
  };
  const maps = {};
  for (const [name, paint] of Object.entries(PAINTERS).filter(([name]) => !without.includes(name))) {
    const faces = Object.entries(FACES).map(async ([face, toDirection]) =>
      write(`maps/${name}/${face}.png`, await paintFace(paint, toDirection)),
    );
    maps[name] = { size: SIZE, faces: await Promise.all(faces), colorSpace: name === 'albedo' ? 'srgb' : undefined };
  }
  const lods = [];
  for (const [level, fromAltitudeKm] of without.includes('meshes') ? [] : SWITCH_ALTITUDES_KM.entries()) {
    const segments = 48 - 8 * level;
    const file = await write(`meshes/lod${level}.glb`, await sphereGlb(segments));
    lods.push({ file, fromAltitudeKm, triangles: segments * (segments - 2) });
  }
  await write('preview.png', await paintFace(paintedAlbedo, FACES.pz));
  const generator = { name: 'planetgen', version: '0.0.0' };
  const preset = { name: 'painted', terrainAmplitude: 0 };
  const manifest = { format: 1, generator, seed: 1, preset, radiusKm: 12000, maps, lods, files, ...overrides };
  await writeFile(join(folder, 'manifest.json'), JSON.stringify(manifest));
  return manifest;
}
