/** Reads a baked world as another program would: from the written format alone, sharing no code with the baker. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { decode } from 'fast-png';

export const FACES = [0, 1, 2, 3, 4, 5];

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a, k) => [a[0] * k, a[1] * k, a[2] * k];
export const unit = (a) => times(a, 1 / Math.sqrt(dot(a, a)));
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const degreesBetween = (a, b) => (Math.acos(Math.min(1, dot(unit(a), unit(b)))) * 180) / Math.PI;
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

const CUBE_POINTS = [
  (s, t) => [1, -t, -s],
  (s, t) => [-1, -t, s],
  (s, t) => [s, 1, t],
  (s, t) => [s, -1, -t],
  (s, t) => [s, -t, 1],
  (s, t) => [-s, -t, -1],
];
const OUTWARD = CUBE_POINTS.map((point) => point(0, 0));

/** The direction of a texel, which may lie past the edge of its face. */
export const directionOf = ([face, x, y], size) =>
  unit(CUBE_POINTS[face]((2 * x + 1) / size - 1, (2 * y + 1) / size - 1));

export function texelAt(direction, size) {
  const depths = OUTWARD.map((outward) => dot(direction, outward));
  const face = depths.indexOf(Math.max(...depths));
  const point = CUBE_POINTS[face];
  const index = (axis) => {
    const along = dot(direction, minus(axis, OUTWARD[face])) / depths[face];
    return Math.min(size - 1, Math.floor(((along + 1) / 2) * size));
  };
  return [face, index(point(1, 0)), index(point(0, 1))];
}

export function* texelsOf(size) {
  for (const face of FACES) for (let y = 0; y < size; y++) for (let x = 0; x < size; x++) yield [face, x, y];
}

export class CubeMap {
  constructor(images) {
    this.images = images;
    this.size = images[0].width;
    this.channels = images[0].channels;
  }

  /** The stored channels of a texel. */
  at([face, x, y]) {
    const start = (y * this.size + x) * this.channels;
    const { data } = this.images[face];
    return this.channels === 1 ? [data[start]] : [data[start], data[start + 1], data[start + 2]];
  }
}

export function openWorld(folder) {
  const read = (path) => readFileSync(join(folder, path));
  const manifest = JSON.parse(read('manifest.json').toString());
  const load = (entry) => new CubeMap(entry.faces.map((path) => decode(read(path))));
  const maps = {};
  const map = (name) => (maps[name] ??= load(manifest.maps[name]));
  const biomeMaps = Object.keys(manifest.maps).filter((name) => manifest.maps[name].channels);
  return {
    folder,
    manifest,
    read,
    load,
    map,
    list: () =>
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
        .sort(),
    heightKm(texel) {
      const { minKm, maxKm } = manifest.maps.height;
      const km = minKm + ((maxKm - minKm) * map('height').at(texel)[0]) / 65535;
      return Math.abs(km) < 1e-9 * maxKm ? 0 : km;
    },
    normal(texel) {
      const [x, y, z] = map('normal').at(texel);
      return [(2 * x) / 255 - 1, (2 * y) / 255 - 1, (2 * z) / 255 - 1];
    },
    /** The weights of one of `biomeNames`, in the order of `texelsOf`. */
    biomePlane(biome) {
      const { images, size, channels } = map(biomeMaps[Math.floor(biome / 3)]);
      const plane = new Uint8Array(6 * size * size);
      for (const [face, { data }] of images.entries()) {
        for (let from = biome % 3, to = face * size * size; from < data.length; from += channels)
          plane[to++] = data[from];
      }
      return plane;
    },
    biomeNames: biomeMaps.flatMap((name) => manifest.maps[name].channels),
    biomeBytes(texel) {
      const bytes = [];
      for (const name of biomeMaps) bytes.push(...map(name).at(texel));
      return bytes;
    },
  };
}

/** Every output of a world's stored field, by name, at up to 1,040 directions given as x, y, z triples. */
export function sampleField({ manifest: { field }, read }, directions, footprint) {
  const [names, data, count] = [
    [...field.inputs, ...field.outputs],
    gunzipSync(read(field.data)),
    directions.length / 3,
  ];
  const planes = 65536 + Math.ceil(data.length / 16) * 16;
  const memory = new WebAssembly.Memory({ initial: Math.ceil((planes + 4160 * names.length + data.length) / 65536) });
  new Uint8Array(memory.buffer).set(data, 65536);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(read(field.wasm)), { field: { memory } });
  const plane = (name) => new Float32Array(memory.buffer, planes + 4160 * names.indexOf(name), count);
  for (const [axis, name] of ['x', 'y', 'z'].entries()) plane(name).set(directions.filter((_, i) => i % 3 === axis));
  plane('footprint').fill(footprint);
  exports.evaluate(planes, count);
  return Object.fromEntries(field.outputs.map((name) => [name, plane(name)]));
}
