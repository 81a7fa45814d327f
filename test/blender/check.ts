/**
 * `npm run check:blender`: headless Blender imports an exported glb and renders it. The export must show no seam and
 * have its bumps lit from the right side on all six faces, and two spoilt copies of it must fail.
 */
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Document, NodeIO } from '@gltf-transform/core';
import sharp from 'sharp';
import { bake, exportWorld } from '../../dist/index.js';
import { openWorld } from '../bake/baked-world.js';
import { bumpAgreement, CORNER_VIEWS, FACE_VIEWS, seamRatios } from './judge.js';
import { blender, shoot } from './shoot.js';

const SIZE = 64;
const LEAST_AGREEMENT = 0.5;
const MOST_SEAM = 1.5;
const PICTURES = join('out', 'check-blender');

async function flipGreen(document: Document) {
  for (const material of document.getRoot().listMaterials()) {
    const texture = material.getNormalTexture();
    texture.setImage(await sharp(texture.getImage()).linear([1, -1, 1], [0, 255, 0]).png().toBuffer());
  }
}

/** Each face's textures stop two texels short of its edges. */
function cropFaces(document: Document) {
  for (const primitive of document.getRoot().listMeshes()[0].listPrimitives()) {
    const uvs = primitive.getAttribute('TEXCOORD_0');
    uvs.setArray(uvs.getArray().map((uv) => 0.5 + (uv - 0.5) * (1 - 4 / SIZE)));
  }
}

const CASES = [
  { name: 'exported', holds: ({ bumps, seams }) => bumps.flat().every(isLit) && seams.every(isSmooth) },
  {
    name: 'green-flipped',
    spoil: flipGreen,
    holds: ({ bumps }) => bumps.every(([across, up]) => isLit(across) && isLit(-up)),
  },
  { name: 'faces-cropped', spoil: cropFaces, holds: ({ seams }) => !seams.some(isSmooth) },
];
const isLit = (agreement: number) => agreement > LEAST_AGREEMENT;
const isSmooth = (ratio: number) => ratio < MOST_SEAM;
const list = (values: number[]) => values.map((value) => value.toFixed(2).padStart(6)).join('');

function savePicture(corners, file: string) {
  const { pixels } = corners[0];
  const tiles = corners.map(({ images }, index) => ({
    input: Buffer.from(Uint8ClampedArray.from(images[0], (light: number) => 255 * Math.pow(light, 1 / 2.2))),
    raw: { width: pixels, height: pixels, channels: 4 },
    left: pixels * (index % 4),
    top: pixels * (index >> 2),
  }));
  const sheet = sharp({ create: { width: 4 * pixels, height: 2 * pixels, channels: 3, background: 'black' } });
  return sheet
    .composite(tiles)
    .png()
    .toBuffer()
    .then((png) => sharp(png).flip().toFile(file));
}

console.log(blender('--version').split('\n')[0]);
mkdirSync(PICTURES, { recursive: true });
const scratch = mkdtempSync(join(tmpdir(), 'planetgen-blender-'));
try {
  const { folder } = await bake({ preset: 'moon', size: SIZE, out: scratch });
  const exported = join((await exportWorld({ world: folder })).folder, 'lod0.glb');
  const world = openWorld(folder);
  for (const { name, spoil, holds } of CASES) {
    const glb = spoil ? join(scratch, `${name}.glb`) : exported;
    if (spoil) {
      const document = await new NodeIO().read(exported);
      await spoil(document);
      await new NodeIO().write(glb, document);
    }
    const views = shoot(glb, [...FACE_VIEWS, ...CORNER_VIEWS], scratch);
    const [faces, corners] = [views.slice(0, FACE_VIEWS.length), views.slice(FACE_VIEWS.length)];
    await savePicture(corners, join(PICTURES, `${name}.png`));
    if (views.some(({ directions }) => directions.includes(null))) throw new Error(`${name}: the mesh has a hole`);
    const [bumps, seams] = [faces.map((view) => bumpAgreement(view, world)), seamRatios(corners)];
    const isAsExpected = seams.length === 12 && holds({ bumps, seams });
    console.log(`\n${name}, which must ${spoil ? 'fail' : 'pass'}: ${isAsExpected ? 'it does' : 'IT DOES NOT'}`);
    console.log(`  bumps lit from the side (over ${LEAST_AGREEMENT}) ${list(bumps.map(([across]) => across))}`);
    console.log(`  bumps lit from the top  (over ${LEAST_AGREEMENT}) ${list(bumps.map(([, up]) => up))}`);
    console.log(`  step across each edge  (under ${MOST_SEAM}) ${list(seams)}`);
    if (!isAsExpected) process.exitCode = 1;
  }
  console.log(`\nPictures are in ${PICTURES}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
