/** Reads exports as another program would, and compares them with a world's cube maps. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { decode } from 'fast-png';
import { validateBytes } from 'gltf-validator';
import { afterAll, expect } from 'vitest';
import { CubeMap, dot, FACES, mean, minus, texelAt, times, unit } from '../bake/baked-world.js';

/** A folder that lasts as long as the test file. */
export function suiteFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'planetgen-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const bytesOf = (report, file) => new Uint8Array(readFileSync(join(report.folder, file)));
export const rootOf = async (glb) => (await new NodeIO().registerExtensions(ALL_EXTENSIONS).readBinary(glb)).getRoot();
export const imageOf = (report, file) => decode(bytesOf(report, file));
export const pixelOf = ({ data, width, channels }, x, y) =>
  Array.from({ length: channels }, (_, channel) => data[(y * width + x) * channels + channel]);
export const toVector = (bytes) => bytes.map((byte) => (2 * byte) / 255 - 1);
export const combine = (axes, weights) =>
  [0, 1, 2].map((axis) =>
    dot(
      weights,
      [0, 1, 2].map((k) => axes[k][axis]),
    ),
  );

export function frameAt(latitude, longitude) {
  const [sine, cosine] = [Math.sin(longitude), Math.cos(longitude)];
  return [
    [cosine, 0, -sine],
    [-Math.sin(latitude) * sine, Math.cos(latitude), -Math.sin(latitude) * cosine],
    [Math.cos(latitude) * sine, Math.sin(latitude), Math.cos(latitude) * cosine],
  ];
}

/** The part of a normal that is not radial. */
export const leanOf = (normal, direction) => minus(normal, times(direction, dot(normal, direction)));

/** The share of a map's variation that `samples`, each a direction and its values, leave unexplained. */
export function misfit(samples, valuesAt) {
  const distance = (a, b) => Math.sqrt(mean(a.map((value, channel) => Math.pow(value - b[channel], 2))));
  const truth = samples.map(([direction]) => valuesAt(direction));
  const apart = (shift) => mean(samples.map(([, values], at) => distance(values, truth[(at + shift) % truth.length])));
  return apart(0) / apart(Math.round(0.382 * truth.length));
}

/** The samples match the map, and would not if they were mirrored in any axis. */
export function expectAgreement(samples, valuesAt, most = 0.4) {
  expect(samples.length).toBeGreaterThan(500);
  expect(misfit(samples, valuesAt)).toBeLessThan(most);
  for (const axis of [0, 1, 2]) {
    const mirrored = (direction) => valuesAt(direction.with(axis, -direction[axis]));
    expect(misfit(samples, mirrored)).toBeGreaterThan(most);
  }
}

export function lookUps(world) {
  const { size } = world.manifest.maps.albedo;
  return {
    albedo: (direction) => world.map('albedo').at(texelAt(direction, size)),
    roughness: (direction) => world.map('roughness').at(texelAt(direction, size)),
    metres: (direction) => [1000 * world.heightKm(texelAt(direction, size))],
    biome: (direction, name) => world.biomeBytes(texelAt(direction, size))[world.biomeNames.indexOf(name)],
    lean: (direction) => leanOf(world.normal(texelAt(direction, size)), unit(direction)),
  };
}

/** The validator's errors and warnings. */
export const complaintsOf = async (glb) =>
  (await validateBytes(glb)).issues.messages.filter(({ severity }) => severity < 2);

/** Every level of a KTX2 cube, decoded by the transcoder that ships with three. */
export async function transcodeCube(bytes) {
  const require = createRequire(import.meta.url);
  const script = require.resolve('three/examples/jsm/libs/basis/basis_transcoder.js');
  const load = runInThisContext(`(require, __dirname, __filename) => {${readFileSync(script, 'utf8')}\nreturn BASIS}`);
  const basis = await load(require, '', script)({ wasmBinary: readFileSync(script.replace(/js$/, 'wasm')) });
  basis.initializeBasis();
  const file = new basis.KTX2File(bytes);
  const RGBA32 = 13;
  expect([file.getFaces(), file.startTranscoding()]).toEqual([6, 1]);
  return Array.from({ length: file.getLevels() }, (_, level) => {
    const width = file.getWidth() >> level;
    const faces = FACES.map((face) => {
      const data = new Uint8Array(4 * width * width);
      expect(file.transcodeImage(data, level, 0, face, RGBA32, 0, -1, -1)).toBeTruthy();
      return { width, channels: 4, data };
    });
    return new CubeMap(faces);
  });
}
