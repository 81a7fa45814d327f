/** From a sketch's pixels to what each of them means. */
import type { SketchColor } from '../../format/manifest.js';
import { DESERT, ICE, type LabelMap, LOWLAND, MOUNTAINS, SEA } from './labels.js';
import type { Pixels } from './pixels.js';

function labelOf(red: number, green: number, blue: number): number {
  if (Math.min(red, green, blue) > 220) return ICE;
  if (blue > red + 20 && blue > green - 10) return SEA;
  if (green > red + 10) return LOWLAND;
  return green > 170 ? DESERT : MOUNTAINS;
}

export function understand({ width, height, rgba }: Pixels, _name: string): { map: LabelMap; colors: SketchColor[] } {
  const labels = new Uint8Array(width * height).map((_, at) =>
    rgba[4 * at + 3] < 128 ? SEA : labelOf(rgba[4 * at], rgba[4 * at + 1], rgba[4 * at + 2]),
  );
  return { map: { width, height, labels }, colors: [] };
}
