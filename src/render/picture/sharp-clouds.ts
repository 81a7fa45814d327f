/**
 * Shading reads clouds from a map, since a pixel looks them up many times. Where the baked one is too coarse for a
 * picture, the part that is in view is sampled again from the field.
 */
import type { Manifest } from '../../format/manifest.js';
import type { Kernel } from '../../graph/kernel.js';
import { along, lengthOf } from '../../sampling/place.js';
import { cloudTurn } from '../../shading/air/clouds.js';
import { faceDirection, footprintOf, type Triple, texelCentre } from '../../sphere/cube.js';
import { dot } from '../../sphere/directions.js';
import type { Shot } from './choose-view.js';

const OUTPUT = 'cause.clouds';
/** Texels along the side of a block, which is one batch of the field. */
const BLOCK = 32;
/** Clouds are soft, so a texel may be this many pixels wide where they are nearest. */
const TEXEL_PIXELS = 1.6;
/** Each thread holds a copy of the map. Closer than this can show, shading adds billows of its own. */
const MOST_SIZE = 2048;
/** A map that is less than this much finer than the baked one is not worth its time. */
const LEAST_GAIN = 1.4;
/** In radii: how far out of view clouds still count, for their height and their shadows. */
const MARGIN = 0.06;

export interface CloudPlan {
  size: number;
  /** What 0 and 255 stand for. */
  range: [number, number];
  /** Each is a face, and the column and row of its first texel. */
  blocks: [face: number, column: number, row: number][];
}

/** Whether any of a patch of cloud, `reach` radii around a place on its map, may be in a frame. */
function isInView(manifest: Manifest, { camera, viewpoint }: Shot, [x, y, z]: Triple, reach: number): boolean {
  const [cosine, sine] = cloudTurn(manifest, viewpoint.time);
  const place: Triple = [x * cosine + z * sine, y, z * cosine - x * sine];
  const radius = lengthOf(camera.eye);
  const horizon = Math.acos(Math.min(1, 1 / radius)) + Math.sqrt(MARGIN);
  if (dot(place, camera.eye) / radius < Math.cos(horizon + reach)) return false;
  const offset = along(place, camera.eye, -1);
  const isWithin = (axis: Triple, pixels: number): boolean => {
    const slope = (camera.pixel[0] * pixels) / 2;
    return Math.abs(dot(offset, axis)) - slope * dot(offset, camera.forward) < (reach + MARGIN) * (1 + slope);
  };
  return isWithin(camera.right, camera.width) && isWithin(camera.up, camera.height);
}

/** Nothing, if the baked map will do. `footprint` is that of the nearest pixel. */
export function planClouds(manifest: Manifest, shots: Shot[], footprint: number): CloudPlan | undefined {
  const { maps, field } = manifest;
  if (!maps.clouds || !field?.outputs.includes(OUTPUT) || shots[0].viewpoint.without?.includes('clouds')) return;
  const size = Math.min(MOST_SIZE, 2 * BLOCK * Math.ceil(footprintOf(2 * BLOCK) / (TEXEL_PIXELS * footprint)));
  if (size < LEAST_GAIN * maps.clouds.size) return;
  const blocks: CloudPlan['blocks'] = [];
  for (let face = 0; face < 6; face++) {
    for (let row = 0; row < size; row += BLOCK) {
      for (let column = 0; column < size; column += BLOCK) {
        const middle = faceDirection(face, (2 * column + BLOCK) / size - 1, (2 * row + BLOCK) / size - 1);
        const reach = (Math.SQRT2 * BLOCK) / size;
        if (shots.some((shot) => isInView(manifest, shot, middle, reach))) blocks.push([face, column, row]);
      }
    }
  }
  return { size, range: [maps.clouds.min ?? 0, maps.clouds.max ?? 1], blocks };
}

/** Overwrites those blocks of a map, whose six faces lie one after another. */
export function sampleClouds(field: Kernel, { size, range, blocks }: CloudPlan, texels: Uint8Array): void {
  const bytes = new Uint8ClampedArray(texels.buffer, texels.byteOffset, texels.length);
  const [x, y, z, cover] = ['x', 'y', 'z', OUTPUT].map((name) => field.plane(name));
  const direction: Triple = [0, 0, 0];
  for (const [face, column, row] of blocks) {
    for (let at = 0; at < BLOCK * BLOCK; at++) {
      const [across, down] = [column + (at % BLOCK), row + Math.floor(at / BLOCK)];
      faceDirection(face, texelCentre(across, size), texelCentre(down, size), direction);
      x[at] = direction[0];
      y[at] = direction[1];
      z[at] = direction[2];
    }
    field.evaluate(BLOCK * BLOCK, footprintOf(size), 0, [OUTPUT]);
    for (let at = 0; at < BLOCK * BLOCK; at++) {
      const texel = (face * size + row + Math.floor(at / BLOCK)) * size + column + (at % BLOCK);
      bytes[texel] = (255 * (cover[at] - range[0])) / (range[1] - range[0]);
    }
  }
}
