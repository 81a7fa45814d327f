/** The figures by which a script chooses a seed. */
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { loadPreset, preview } from '../../src/index.js';
import { measureField } from '../../src/render/land-figures.js';
import type { GroundSource } from '../../src/sampling/pictures/ground-source.js';
import { facePoint } from '../../src/sphere/cube.js';
import { pixelDirection } from '../import/images.js';
import { scratch } from '../scratch.js';
import { smallPelagia } from '../worlds.js';

/** Round lands, each a direction and its share of the sphere. */
const groundWith = (lands: [x: number, y: number, z: number, share: number][]): GroundSource => ({
  amplitude: 0.01,
  outputs: ['elevation'],
  sample({ x, y, z }, indices, { elevation }) {
    for (const at of indices) {
      const isOn = ([a, b, c, share]) => (a * x[at] + b * y[at] + c * z[at]) / Math.hypot(a, b, c) > 1 - 2 * share;
      elevation[at] = lands.some(isOn) ? 1 : -1;
    }
  },
});

test("land is one across a pole, the antimeridian and a cube's corner, and an island is no continent", async () => {
  const preset = await loadPreset('pelagia');
  const ground = groundWith([
    [0, -1, 0, 0.05],
    [0, 0, -1, 0.1],
    [1, 1, 1, 0.02],
    [-1, 0, 0.5, 0.008],
  ]);
  expect(measureField(ground, preset)).toEqual({
    landShare: expect.closeTo(0.178, 2),
    continents: 3,
    largestContinentShare: expect.closeTo(0.1 / 0.178, 2),
  });
  expect(measureField(groundWith([]), preset)).toEqual({ landShare: 0, continents: 0, largestContinentShare: 0 });
});

/** Counts the baked heights on a flat map, and so shares no grid with the preview. */
async function countBaked(folder: string, faces: string[]) {
  const [width, size] = [512, 64];
  const decode = (path: string) =>
    sharp(join(folder, path)).toColourspace('grey16').raw({ depth: 'ushort' }).toBuffer();
  const texels = await Promise.all(faces.map(decode));
  const land = new Set<number>();
  for (let at = 0; at < (width * width) / 2; at++) {
    const [face, ...place] = facePoint(...pixelDirection(width, at));
    const [column, row] = place.map((value) => Math.min(size - 1, Math.floor(((value + 1) * size) / 2)));
    if (texels[face].readUInt16LE(2 * (row * size + column)) >= 32768) land.add(at);
  }
  const shares = [];
  for (const first of land) {
    const mass = new Set([first]);
    let share = 0;
    for (const at of mass) {
      land.delete(at);
      share += (Math.sin((2 * Math.PI * (Math.floor(at / width) + 0.5)) / width) * Math.PI) / (width * width);
      const beside = [1, width - 1].map((step) => at - (at % width) + ((at + step) % width));
      for (const next of [...beside, at - width, at + width]) if (land.has(next)) mass.add(next);
    }
    shares.push(share);
  }
  const landShare = shares.reduce((sum, share) => sum + share);
  return {
    landShare: expect.closeTo(landShare, 1.7),
    continents: shares.filter((share) => share >= 0.01).length,
    largestContinentShare: expect.closeTo(Math.max(...shares) / landShare, 1.3),
  };
}

test('a sheet of several planets, and one of a baked world, agree with a count of its heights', async () => {
  const { folder } = await smallPelagia();
  const faces = ['px', 'nx', 'py', 'ny', 'pz', 'nz'].map((face) => `maps/height/${face}.png`);
  const pelagia = { preset: 'pelagia', seed: 42, ...(await countBaked(folder, faces)) };
  const options = { panelSize: 64, out: join(scratch(), 'sheet.png') };
  expect((await preview({ ...options, world: folder })).seeds).toEqual([pelagia]);
  expect((await preview({ ...options, preset: 'pelagia,moon,gas-giant', threads: 1 })).seeds).toEqual([
    pelagia,
    { preset: 'moon', seed: 42, landShare: 1, continents: 1, largestContinentShare: 1 },
    { preset: 'gas-giant', seed: 42, landShare: null, continents: null, largestContinentShare: null },
  ]);
});
