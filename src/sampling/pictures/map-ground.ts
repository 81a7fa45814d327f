/** The ground of a world that has no field: its baked maps, filtered as a GPU would, and with no seam at a face's edge. */
import { linearFromSrgb } from '../../shading/srgb.js';
import { type FacePoint, faceDirection, facePoint, texelCentre } from '../../sphere/cube.js';
import type { GroundSource, Places } from './ground-source.js';

type Texels = Uint8Array | Uint16Array;

/** Can be sent to a worker as it is, and cheaply if its texels lie in shared memory. */
export interface GroundMap {
  /** The field's output that each value of a texel stands for. */
  outputs: string[];
  size: number;
  /** The six faces one after another, at `size` and then at each half of it. */
  levels: Texels[];
  /** A value is `offset + scale * texel`, and at least `least`. */
  offset: number;
  scale: number;
  least?: number;
  /** Texels are then blended by their squares, which is near to blending the light that they stand for. */
  isSrgb?: boolean;
  /** Of light: that value is sRGB, and stands for a share of this. */
  intensity?: number;
}

/** The levels of a map, from its six faces at full size. */
export function levelsOf(texels: Texels, size: number, isSrgb = false): Texels[] {
  if (size % 2 > 0) return [texels];
  const channels = texels.length / (6 * size * size);
  const buffer = new SharedArrayBuffer(texels.byteLength / 4);
  const halved = texels instanceof Uint16Array ? new Uint16Array(buffer) : new Uint8Array(buffer);
  const row = channels * size;
  for (let start = 0, to = 0; start < texels.length; start += 2 * row) {
    for (let texel = start; texel < start + row; texel += 2 * channels) {
      for (let at = texel; at < texel + channels; at++) {
        const a = texels[at];
        const b = texels[at + channels];
        const c = texels[at + row];
        const d = texels[at + row + channels];
        halved[to++] = isSrgb ? (Math.sqrt(a * a + b * b + c * c + d * d) + 1) / 2 : (a + b + c + d + 2) >> 2;
      }
    }
  }
  return [texels, ...levelsOf(halved, size / 2, isSrgb)];
}

/** The index of a texel, which may lie one step past the face's edge and so on the next face. */
function texelAt(face: number, column: number, row: number, size: number): number {
  if (column >= 0 && column < size && row >= 0 && row < size) return (face * size + row) * size + column;
  const [next, ...place] = facePoint(...faceDirection(face, texelCentre(column, size), texelCentre(row, size)));
  const [across, down] = place.map((coordinate) => Math.min(size - 1, Math.floor(((coordinate + 1) * size) / 2)));
  return (next * size + down) * size + across;
}

/** Adds a share of one level's bilinear value. */
function addLevel(map: GroundMap, level: number, onCube: FacePoint, share: number, sums: Float64Array): void {
  const [texels, size, channels] = [map.levels[level], map.size >> level, sums.length];
  const x = ((onCube[1] + 1) * size - 1) / 2;
  const y = ((onCube[2] + 1) * size - 1) / 2;
  for (let corner = 0; corner < 4; corner++) {
    const column = Math.floor(x) + (corner & 1);
    const row = Math.floor(y) + (corner >> 1);
    const weight = share * (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
    const at = channels * texelAt(onCube[0], column, row, size);
    for (let channel = 0; channel < channels; channel++) {
      const texel = texels[at + channel];
      sums[channel] += weight * (map.isSrgb ? texel * texel : texel);
    }
  }
}

function sampleMap(map: GroundMap, places: Places, indices: Int32Array, planes: (Float32Array | undefined)[]): void {
  const { offset, scale, least = -Infinity, intensity } = map;
  const onCube: FacePoint = [0, 0, 0];
  const sums = new Float64Array(planes.length);
  for (const index of indices) {
    facePoint(places.x[index], places.y[index], places.z[index], onCube);
    // Texels are smaller toward a face's corners.
    const stretch = Math.sqrt(1 + onCube[1] * onCube[1] + onCube[2] * onCube[2]);
    const texels = Math.max(1, (places.footprint[index] * map.size * stretch * Math.sqrt(stretch)) / 2);
    const level = Math.min(map.levels.length - 1, Math.log(texels) / Math.LN2);
    const finer = Math.floor(level);
    addLevel(map, finer, onCube, 1 - (level - finer), sums.fill(0));
    if (level > finer) addLevel(map, finer + 1, onCube, level - finer, sums);
    for (let channel = 0; channel < planes.length; channel++) {
      const plane = planes[channel];
      const value = Math.max(least, offset + scale * (map.isSrgb ? Math.sqrt(sums[channel]) : sums[channel]));
      if (plane) plane[index] = intensity ? intensity * linearFromSrgb(value) : value;
    }
  }
}

export function mapGround(maps: readonly GroundMap[], amplitude: number): GroundSource {
  const outputs = maps.flatMap((map) => map.outputs);
  return {
    amplitude: outputs.includes('surface') ? amplitude : 0,
    outputs,
    isFiltered: true,
    sample(places, indices, planes) {
      for (const map of maps) {
        const wanted = map.outputs.map((name): Float32Array | undefined => planes[name]);
        if (wanted.some(Boolean)) sampleMap(map, places, indices, wanted);
      }
    },
  };
}
