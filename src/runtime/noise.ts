/** The two kinds of noise that shaders add below the field's finest detail: gradient noise, and a texture of billows. */
import { Data3DTexture, LinearFilter, RepeatWrapping } from 'three';

/** The noise repeats after this many cells, so an offset can be wrapped without loss of precision. */
export const NOISE_PERIOD = 256;

/** Gradient noise for what lives in the material alone. Its value is in x, and its slope per cell in yzw. */
export const NOISE_GLSL = /* glsl */ `
vec4 surfaceNoiseCorner(uvec3 cell, vec3 within, uvec3 corner) {
  uvec3 at = (cell + corner) & ${NOISE_PERIOD - 1}u;
  uint hash = (at.x + (at.y << 8) + (at.z << 16)) * 0x9e3779b1u;
  hash = (hash ^ (hash >> 15)) * 0x85ebca6bu;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35u;
  vec3 gradient = vec3(ivec3(uvec3(hash >> 24, hash >> 16, hash >> 8) & 255u)) / 127.5 - 1.0;
  vec3 offset = within - vec3(corner);
  float reach = max(0.0, 1.0 - dot(offset, offset)), along = dot(gradient, offset);
  return reach * reach * vec4(reach * along, reach * gradient - 6.0 * along * offset);
}

// Standard deviations are near 0.3 for the value, and 0.9 for each component of the slope.
vec4 surfaceNoise(vec3 at) {
  uvec3 cell = uvec3(ivec3(floor(at)) + ${NOISE_PERIOD * 256});
  vec3 within = fract(at);
  return 2.7 * (${Array.from({ length: 8 }, (_, i) => `surfaceNoiseCorner(cell, within, uvec3(${i & 1}, ${(i >> 1) & 1}, ${i >> 2}))`).join(' + ')});
}
`;

/** Texels along an edge of the billows' texture. */
const SIZE = 48;
/** One puff stands somewhere in each cell. */
export const BILLOW_CELLS = 8;
const REACH = 1.15 * (SIZE / BILLOW_CELLS);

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
  for (let puff = 0; puff < BILLOW_CELLS * BILLOW_CELLS * BILLOW_CELLS; puff++) {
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
