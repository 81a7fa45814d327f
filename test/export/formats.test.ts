import { join } from 'node:path';
import { decode } from 'fast-png';
import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';
import { type ExportReport, exportWorld, loadSampler } from '../../src/index.js';
import {
  cross,
  degreesBetween,
  directionOf,
  dot,
  mean,
  minus,
  openWorld,
  texelsOf,
  unit,
} from '../bake/baked-world.js';
import { quickBake, smallPelagia } from '../worlds.js';
import {
  bytesOf,
  combine,
  complaintsOf,
  expectAgreement,
  frameAt,
  imageOf,
  leanOf,
  lookUps,
  misfit,
  pixelOf,
  rootOf,
  suiteFolder,
  toVector,
  transcodeCube,
} from './read.js';

const SIZE = 64;
const out = suiteFolder();
const MOON = { preset: 'moon', size: 16, out, without: ['biomes', 'normal', 'roughness', 'preview'] };
let world: ReturnType<typeof openWorld>;
let baked: ReturnType<typeof lookUps>;

beforeAll(async () => {
  world = openWorld((await smallPelagia()).folder);
  baked = lookUps(world);
});

const exportAs = (options) => exportWorld({ world: world.folder, out, threads: 1, ...options });
const gridOf = (width, height) => Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
const meshesOf = async (glb) => (await rootOf(glb)).listMeshes();

/** A glb's vertices, with what its textures hold there. */
function verticesOf(primitive) {
  const material = primitive.getMaterial();
  const [albedo, roughness, bumps] = ['BaseColor', 'MetallicRoughness', 'Normal'].map((slot) =>
    decode(material[`get${slot}Texture`]().getImage()),
  );
  return Array.from({ length: primitive.getAttribute('POSITION').getCount() }, (_, vertex) => {
    const [position, up, tangent, uv] = ['POSITION', 'NORMAL', 'TANGENT', 'TEXCOORD_0'].map((name) =>
      primitive.getAttribute(name).getElement(vertex, []),
    );
    const at = (image) => pixelOf(image, ...uv.map((share) => Math.floor(share * image.width)));
    const bitangent = cross(up, tangent).map((value) => value * tangent[3]);
    const normal = combine([tangent, bitangent, up], toVector(at(bumps)));
    return { position, albedo: at(albedo), roughness: at(roughness), normal };
  });
}

/** Normals that lean as the baked ones do, and would not if either tangent axis were reversed. */
function expectBumps(normals) {
  const leaning = normals.map(([direction, normal]) => [direction, leanOf(normal, direction)]);
  const steep = leaning.filter(([, lean]) => dot(lean, lean) > 0.0004);
  expectAgreement(steep, baked.lean, 0.55);
}

describe('cross and strip', () => {
  it.each([
    [
      'cross',
      [
        [2, 1],
        [0, 1],
        [1, 0],
        [1, 2],
        [1, 1],
        [3, 1],
      ],
    ],
    [
      'strip',
      [
        [0, 0],
        [1, 0],
        [2, 0],
        [3, 0],
        [4, 0],
        [5, 0],
      ],
    ],
  ])('%s holds the baked faces, texel for texel', async (format, cells) => {
    const report = await exportAs({ format });
    for (const name of ['albedo', 'roughness', 'normal', 'height', 'biomes0', 'temperature']) {
      const image = imageOf(report, `${name}.png`);
      let worst = 0;
      for (const [face, x, y] of texelsOf(SIZE)) {
        const found = pixelOf(image, SIZE * cells[face][0] + x, SIZE * cells[face][1] + y);
        worst = Math.max(
          worst,
          ...world
            .map(name)
            .at([face, x, y])
            .map((value, k) => Math.abs(value - found[k])),
        );
      }
      expect(worst, name).toBeLessThanOrEqual(1);
    }
  });
});

describe('equirect', () => {
  const WIDTH = 4 * SIZE;
  const pixels = gridOf(WIDTH, WIDTH / 2).map(([x, y]) => ({
    x,
    y,
    frame: frameAt(Math.PI * (0.5 - (2 * y + 1) / WIDTH), Math.PI * ((2 * x + 1) / WIDTH - 1)),
  }));
  let report: ExportReport;
  beforeAll(async () => {
    report = await exportAs({ format: 'equirect', heightFormat: ['png', 'raw', 'tiff'] });
  });

  it.each(['albedo', 'roughness'])('agrees with the baked %s', (name) => {
    const image = imageOf(report, `${name}.png`);
    expectAgreement(
      pixels.map(({ x, y, frame }) => [frame[2], pixelOf(image, x, y)]),
      baked[name],
    );
  });

  it('holds the same metres in PNG, RAW and TIFF, on the scale that it states', async () => {
    const { minM, maxM, files } = report.height;
    const words = new Uint16Array(bytesOf(report, files.raw).buffer);
    expect(
      Buffer.from(words.buffer).equals(Buffer.from(Uint16Array.from(imageOf(report, files.png).data).buffer)),
    ).toBe(true);
    const tiff = sharp(join(report.folder, files.tiff)).pipelineColourspace('b-w').toColourspace('b-w');
    const metres = new Float32Array(new Uint8Array(await tiff.raw({ depth: 'float' }).toBuffer()).buffer);
    const step = (maxM - minM) / 65535;
    expect(metres.length).toBe(words.length);
    expect(metres.every((value, at) => Math.abs(minM + step * words[at] - value) < 1.01 * step)).toBe(true);
    expectAgreement(
      pixels.map(({ frame }, at) => [frame[2], [metres[at]]]),
      baked.metres,
    );
  });

  it('has OpenGL normals with green to the north, and DirectX ones with it to the south', async () => {
    const image = imageOf(report, 'normal.png');
    expectBumps(pixels.map(({ x, y, frame }) => [frame[2], combine(frame, toVector(pixelOf(image, x, y)))]));
    const directx = await exportAs({ format: 'equirect', maps: ['normal'], normals: 'directx', name: 'directx' });
    const { data } = imageOf(directx, 'normal.png');
    expect(data.every((byte, at) => byte === (at % 3 === 1 ? 255 - image.data[at] : image.data[at]))).toBe(true);
  });

  it('has one normal all round each pole', async () => {
    // Broad swells, so that the ground a texel from a pole leans as the pole does.
    const preset = { name: 'swells', terrainAmplitude: 0.2, relief: { frequency: 2, ridges: 0 } };
    const { folder } = await quickBake({ ...MOON, preset });
    const image = imageOf(
      await exportAs({ world: folder, format: 'equirect', size: WIDTH, maps: ['normal'] }),
      'normal.png',
    );
    const spread = (row) => {
      const leans = pixels
        .filter(({ y }) => y === row)
        .map(({ x, y, frame }) => leanOf(combine(frame, toVector(pixelOf(image, x, y))), frame[2]));
      const middle = [0, 1, 2].map((axis) => mean(leans.map((lean) => lean[axis])));
      return Math.sqrt(mean(leans.map((lean) => dot(minus(lean, middle), minus(lean, middle)))));
    };
    // The ring around a pole is a texel across, so it varies far less than the equator does.
    for (const row of [0, WIDTH / 2 - 1]) expect(spread(row)).toBeLessThan(spread(WIDTH / 4) / 2);
  });
});

describe('glb', () => {
  let report: ExportReport;
  beforeAll(async () => {
    report = await exportAs({ lod: 'all' });
  });

  it('is valid at every level, with the vertices of the baked mesh', async () => {
    const placesOf = async (glb) =>
      new Set(
        (await meshesOf(glb))[0].listPrimitives().flatMap((primitive) => {
          const positions = primitive.getAttribute('POSITION');
          return Array.from({ length: positions.getCount() }, (_, vertex) => positions.getElement(vertex, []).join());
        }),
      );
    expect(report.meshes.map(({ triangles }) => triangles)).toEqual(world.manifest.lods.map((lod) => lod.triangles));
    for (const [level, { file }] of report.meshes.entries()) {
      expect(await complaintsOf(bytesOf(report, file))).toEqual([]);
      const places = await placesOf(bytesOf(report, file));
      const bakedPlaces = await placesOf(new Uint8Array(world.read(world.manifest.lods[level].file)));
      expect([...bakedPlaces].filter((place) => !places.has(place)).length).toBe(0);
      expect(places.size).toBe(bakedPlaces.size);
    }
  });

  it('agrees with the cube maps on each face, and with itself along the edges', async () => {
    const faces = (await meshesOf(bytesOf(report, 'lod0.glb')))[0].listPrimitives().map(verticesOf);
    const vertices = faces.flat();
    for (const name of ['albedo', 'roughness']) {
      const samples = vertices.map((vertex) => [unit(vertex.position), vertex[name]]);
      // A glb's water is as rough as a breeze leaves it.
      const choppy = (direction) => baked.roughness(direction).map((byte) => Math.max(byte, 0.6 * 255));
      expectAgreement(samples, name === 'roughness' ? choppy : baked.albedo);
    }
    for (const face of faces) {
      expect(
        misfit(
          face.map(({ position, albedo }) => [position, albedo]),
          baked.albedo,
        ),
      ).toBeLessThan(0.4);
    }
    expectBumps(vertices.map(({ position, normal }) => [unit(position), normal]));
    const firstByPlace = new Map(vertices.toReversed().map((vertex) => [vertex.position.join(), vertex]));
    const twins = vertices
      .map((vertex) => [vertex, firstByPlace.get(vertex.position.join())])
      .filter(([a, b]) => a !== b);
    expect(twins.length).toBeGreaterThan(500);
    expect(mean(twins.map(([a, b]) => Math.abs(a.albedo[1] - b.albedo[1])))).toBeLessThan(0.5);
    expect(mean(twins.map(([a, b]) => degreesBetween(a.normal, b.normal)))).toBeLessThan(0.5);
  });

  it('gives a WebP giant its rings and no normal map', async () => {
    const { folder } = await quickBake({
      preset: 'ringed-giant',
      size: 16,
      out,
      textures: 'webp',
      without: ['preview'],
    });
    const glb = bytesOf(await exportAs({ world: folder, lod: [3] }), 'lod3.glb');
    expect(await complaintsOf(glb)).toEqual([]);
    const [globe, rings] = (await meshesOf(glb)).map((mesh) => mesh.listPrimitives()[0]);
    const { manifest } = openWorld(folder);
    expect(globe.getMaterial().getNormalTexture()).toBe(null);
    expect(rings.getAttribute('POSITION').getMax([])[0]).toBeCloseTo(manifest.rings.outerRadiusKm / manifest.radiusKm);
    expect(decode(rings.getMaterial().getBaseColorTexture().getImage()).channels).toBe(4);
    await expect(exportAs({ world: folder, at: [0, 0], widthKm: 100 })).rejects.toThrow(/no ground/);
  });
});

it('writes KTX2 cubes with every mip, which another decoder reads as the baked map', async () => {
  const levels = await transcodeCube(bytesOf(await exportAs({ format: 'ktx2', maps: ['albedo'] }), 'albedo.ktx2'));
  expect(levels.map(({ size }) => size)).toEqual([64, 32, 16, 8, 4, 2, 1]);
  for (const level of levels.slice(0, 2)) {
    expectAgreement(
      [...texelsOf(level.size)].map((texel) => [directionOf(texel, level.size), level.at(texel)]),
      baked.albedo,
    );
  }
});

describe('patch', () => {
  const SIDE = 65;
  const SPAN = Math.PI / 2;
  let report: ExportReport;
  let samples: { x: number; y: number; direction: number[] }[];
  beforeAll(async () => {
    const { latitudeDeg, longitudeDeg } = world.manifest.preview;
    report = await exportAs({ at: [latitudeDeg, longitudeDeg], widthKm: SPAN * world.manifest.radiusKm, size: SIDE });
    const frame = frameAt((latitudeDeg * Math.PI) / 180, (longitudeDeg * Math.PI) / 180);
    samples = gridOf(SIDE, SIDE).map(([x, y]) => {
      const [east, north] = [x / (SIDE - 1) - 0.5, 0.5 - y / (SIDE - 1)].map((share) => share * SPAN);
      const angle = Math.sqrt(east * east + north * north) || 1e-9;
      const outward = Math.sin(angle) / angle;
      return { x, y, direction: combine(frame, [east * outward, north * outward, Math.cos(angle)]) };
    });
  });

  it('agrees with the cube maps with north up and east right, and uses all 16 bits', () => {
    const [albedo, height] = ['albedo.png', 'height.png'].map((file) => imageOf(report, file));
    const { minM, maxM } = report.height;
    const metres = (x, y) => [minM + ((maxM - minM) * pixelOf(height, x, y)[0]) / 65535];
    expectAgreement(
      samples.map(({ x, y, direction }) => [direction, pixelOf(albedo, x, y)]),
      baked.albedo,
    );
    expectAgreement(
      samples.map(({ x, y, direction }) => [direction, metres(x, y)]),
      baked.metres,
    );
    expect(Math.max(...height.data) - Math.min(...height.data)).toBeGreaterThan(65530);
  });

  it('has normals that lean down its own height map', () => {
    const [normal, height, water] = ['normal', 'height', 'mask-water'].map((name) => imageOf(report, `${name}.png`));
    const { minM, maxM } = report.height;
    const metres = (x, y) => minM + ((maxM - minM) * pixelOf(height, x, y)[0]) / 65535;
    const isInland = ({ x, y }) =>
      [x, y].every((index) => index > 0 && index < SIDE - 1) &&
      gridOf(3, 3).every(([i, j]) => pixelOf(water, x + i - 1, y + j - 1)[0] < 127 && metres(x + i - 1, y + j - 1) > 0);
    const apart = samples.filter(isInland).map(({ x, y }) => {
      const falls = [metres(x - 1, y) - metres(x + 1, y), metres(x, y + 1) - metres(x, y - 1)];
      return degreesBetween(toVector(pixelOf(normal, x, y)), [...falls, 2 * report.patch.spacingM]);
    });
    expect(apart.length).toBeGreaterThan(300);
    expect(Math.max(...apart)).toBeLessThan(0.5);
  });

  it('follows queries to a centimetre with cells of under a metre, in its mesh, heights and slopes', async () => {
    const sampler = await loadSampler(world.folder);
    const isHill = ({ elevation, causes }) => elevation > 0.02 && causes.slope > 0.1 && causes.slope < 0.8;
    const { latitudeDeg, longitudeDeg } = samples.map(({ direction }) => sampler.sample(direction)).find(isHill);
    const { radiusKm } = world.manifest;
    const close = await exportAs({
      at: [latitudeDeg, longitudeDeg],
      widthKm: 0.018,
      size: 33,
      maps: ['height', 'slope'],
    });
    const frame = frameAt((latitudeDeg * Math.PI) / 180, (longitudeDeg * Math.PI) / 180);
    const [height, slope] = ['height.png', 'slope.png'].map((file) => imageOf(close, file));
    const { minM, maxM } = close.height;
    const vertices = verticesOf((await meshesOf(bytesOf(close, 'terrain.glb')))[0].listPrimitives()[0]);
    expect(vertices).toHaveLength(33 * 33);
    for (const [x, y, z] of vertices.map(({ position }) => position)) {
      const sample = sampler.sample(combine(frame, [x / 1000 / radiusKm, -z / 1000 / radiusKm, 1]), {
        footprintKm: close.patch.spacingM / 1000,
      });
      const pixel = [x, z].map((metres) => Math.round(16 + metres / close.patch.spacingM));
      expect(Math.abs(y - 1000 * sample.surfaceKm)).toBeLessThan(0.01);
      expect(
        Math.abs(minM + ((maxM - minM) * pixelOf(height, ...pixel)[0]) / 65535 - 1000 * sample.heightKm),
      ).toBeLessThan(0.01);
      expect(Math.abs(pixelOf(slope, ...pixel)[0] / 255 - Math.min(1, sample.causes.slope))).toBeLessThan(0.01);
    }
  });

  it('has splat maps that sum to 255 and match the masks and the baked biomes', () => {
    const splats = Object.values(report.maps).filter(({ file }) => file.startsWith('splat'));
    const images = splats.map(({ file }) => imageOf(report, file));
    const names = splats.flatMap(({ channels }) => channels);
    const weights = samples.map(({ x, y }) => images.flatMap((image) => pixelOf(image, x, y)));
    expect(new Set(weights.map((bytes) => bytes.reduce((sum, byte) => sum + byte)))).toEqual(new Set([255]));
    for (const [index, name] of names.entries()) {
      if (name) expect([...imageOf(report, `mask-${name}.png`).data]).toEqual(weights.map((bytes) => bytes[index]));
    }
    const water = samples.map(({ direction }, at) => [direction, [weights[at][names.indexOf('water')]]]);
    expectAgreement(water, (direction) => [baked.biome(direction, 'water')]);
  });

  it('has a valid glb in metres, with east at +X and north at -Z', async () => {
    const glb = bytesOf(report, 'terrain.glb');
    expect(await complaintsOf(glb)).toEqual([]);
    const vertices = verticesOf((await meshesOf(glb))[0].listPrimitives()[0]);
    const indexOf = (metres) => Math.round((metres + report.patch.widthM / 2) / report.patch.spacingM);
    const directionAt = ([x, , z]) => samples[indexOf(z) * SIDE + indexOf(x)].direction;
    expectAgreement(
      vertices.map(({ position, albedo }) => [directionAt(position), albedo]),
      baked.albedo,
    );
    const surface = (direction) => [Math.max(0, baked.metres(direction)[0])];
    expectAgreement(
      vertices.map(({ position }) => [directionAt(position), [position[1]]]),
      surface,
    );
    // The mesh's tangents and its normal map together give the normals of normal.png.
    const image = imageOf(report, 'normal.png');
    const apart = vertices.map(({ position: [x, , z], normal }) => {
      const [east, north, up] = toVector(pixelOf(image, indexOf(x), indexOf(z)));
      return degreesBetween(normal, [east, up, -north]);
    });
    expect(Math.max(...apart)).toBeLessThan(1);
  });
});
