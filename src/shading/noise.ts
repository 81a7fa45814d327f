/** What the hosts need of noise.glsl: the texels of its billows. */

/** Texels along an edge of the billows' texture. */
const SIZE = 48;

export { SIZE as BILLOW_SIZE };

/** One puff stands somewhere in each cell. */
export const BILLOW_CELLS = 8;
const REACH = 1.15 * (SIZE / BILLOW_CELLS);

/** A place on an axis, from one block before to one after, within the block. */
const WRAPPED = Uint8Array.from({ length: 3 * SIZE }, (_, place) => place % SIZE);

let texels: Uint8Array | undefined;

/** A block of overlapping round puffs that tiles: the slope in RGB and the height in alpha, each about a mean of half. */
function heapPuffs(): Uint8Array {
  const heights = new Float32Array(SIZE * SIZE * SIZE);
  const index = (x: number, y: number, z: number): number =>
    (WRAPPED[z + SIZE] * SIZE + WRAPPED[y + SIZE]) * SIZE + WRAPPED[x + SIZE];
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const addPuff = (puff: number): void => {
    const cell = [puff, puff / BILLOW_CELLS, puff / BILLOW_CELLS / BILLOW_CELLS].map(
      (value) => Math.floor(value) % BILLOW_CELLS,
    );
    const [cx, cy, cz] = cell.map((value) => ((value + random()) * SIZE) / BILLOW_CELLS);
    const peak = 0.55 + 0.45 * random();
    for (let z = Math.ceil(cz - REACH); z < cz + REACH; z++) {
      for (let y = Math.ceil(cy - REACH); y < cy + REACH; y++) {
        for (let x = Math.ceil(cx - REACH); x < cx + REACH; x++) {
          const away = ((x - cx) * (x - cx) + (y - cy) * (y - cy) + (z - cz) * (z - cz)) / (REACH * REACH);
          if (away < peak) heights[index(x, y, z)] = Math.max(heights[index(x, y, z)], peak - away);
        }
      }
    }
  };
  for (let puff = 0; puff < BILLOW_CELLS * BILLOW_CELLS * BILLOW_CELLS; puff++) addPuff(puff);
  const mean = heights.reduce((sum, height) => sum + height) / heights.length;
  const bytes = new Uint8ClampedArray(4 * heights.length);
  for (let i = 0; i < heights.length; i++) {
    const x = i % SIZE;
    const y = Math.floor(i / SIZE) % SIZE;
    const z = Math.floor(i / SIZE / SIZE);
    bytes[4 * i] = 127.5 + 255 * (heights[index(x + 1, y, z)] - heights[index(x - 1, y, z)]);
    bytes[4 * i + 1] = 127.5 + 255 * (heights[index(x, y + 1, z)] - heights[index(x, y - 1, z)]);
    bytes[4 * i + 2] = 127.5 + 255 * (heights[index(x, y, z + 1)] - heights[index(x, y, z - 1)]);
    bytes[4 * i + 3] = 127.5 + 255 * (heights[i] - mean);
  }
  return new Uint8Array(bytes.buffer);
}

/** RGBA bytes for the uniform `planetBillows`, which repeats and is filtered linearly. */
export function billowTexels(): Uint8Array {
  texels ??= heapPuffs();
  return texels;
}
