import { Data3DTexture, LinearFilter, RepeatWrapping } from 'three';

const SIZE = 48;
/** One puff stands somewhere in each cell. */
const CELLS = 8;
const REACH = 1.15 * (SIZE / CELLS);

let texels: Uint8Array | undefined;

/** A block of overlapping round puffs that tiles: the slope in RGB and the height in alpha, each about a mean of half. */
function heapPuffs(): Uint8Array {
  const heights = new Float32Array(SIZE * SIZE * SIZE);
  const index = (x: number, y: number, z: number): number =>
    (((z + SIZE) % SIZE) * SIZE + ((y + SIZE) % SIZE)) * SIZE + ((x + SIZE) % SIZE);
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  for (let puff = 0; puff < CELLS * CELLS * CELLS; puff++) {
    const cell = [puff, puff / CELLS, puff / CELLS / CELLS].map((value) => Math.floor(value) % CELLS);
    const [cx, cy, cz] = cell.map((value) => ((value + random()) * SIZE) / CELLS);
    const peak = 0.55 + 0.45 * random();
    for (let z = Math.ceil(cz - REACH); z < cz + REACH; z++) {
      for (let y = Math.ceil(cy - REACH); y < cy + REACH; y++) {
        for (let x = Math.ceil(cx - REACH); x < cx + REACH; x++) {
          const away = ((x - cx) * (x - cx) + (y - cy) * (y - cy) + (z - cz) * (z - cz)) / (REACH * REACH);
          if (away < peak) heights[index(x, y, z)] = Math.max(heights[index(x, y, z)], peak - away);
        }
      }
    }
  }
  const mean = heights.reduce((sum, height) => sum + height) / heights.length;
  const bytes = new Uint8ClampedArray(4 * heights.length);
  for (let i = 0; i < heights.length; i++) {
    const [x, y, z] = [i % SIZE, Math.floor(i / SIZE) % SIZE, Math.floor(i / SIZE / SIZE)];
    bytes[4 * i] = 127.5 + 255 * (heights[index(x + 1, y, z)] - heights[index(x - 1, y, z)]);
    bytes[4 * i + 1] = 127.5 + 255 * (heights[index(x, y + 1, z)] - heights[index(x, y - 1, z)]);
    bytes[4 * i + 2] = 127.5 + 255 * (heights[index(x, y, z + 1)] - heights[index(x, y, z - 1)]);
    bytes[4 * i + 3] = 127.5 + 255 * (heights[i] - mean);
  }
  return new Uint8Array(bytes.buffer);
}

/** The detail that clouds gain below their map's texel, and the sea's eddies. */
export function billowTexture(): Data3DTexture {
  texels ??= heapPuffs();
  const texture = new Data3DTexture(texels, SIZE, SIZE, SIZE);
  texture.wrapS = texture.wrapT = texture.wrapR = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export const BILLOW_CELLS = CELLS;
