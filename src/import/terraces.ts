/**
 * Turns the steps of a coarsely quantised height map back into slopes. It blurs from wide to narrow, and after each
 * pass pulls every pixel back to within half a step of what the image says, and to its own side of sea level.
 */

import type { Raster } from '../simulation/imported/raster.js';
import { blurRaster } from './blur-raster.js';

const MOST_LEVELS = 256;
const REACHES = [32, 16, 16, 8, 8, 4, 4, 2, 2, 1, 1, 1];

/** Finds the step from the heights and not from the file's depth, since 8 bits are often saved as 16 or as floats. */
export class Levels {
  private readonly seen = new Set<number>();

  add(row: Float32Array): void {
    for (let column = 0; column < row.length && this.seen.size <= MOST_LEVELS; column++) {
      if (row[column] !== row[column - 1] && !Number.isNaN(row[column])) this.seen.add(row[column]);
    }
  }

  /** 0 where there are too many levels to show as terraces, or so few that they must be meant. */
  get step(): number {
    if (this.seen.size > MOST_LEVELS || this.seen.size < 4) return 0;
    const levels = Float32Array.from(this.seen).sort();
    return Math.min(...levels.slice(1).map((level, below) => level - levels[below]));
  }
}

export function smoothTerraces(raster: Raster, step: number, hasSea: boolean): void {
  const { width, values } = raster;
  const [given, scratch] = [values.slice(), new Float32Array(values.length)];
  for (const reach of REACHES.filter((pixels) => pixels === 1 || pixels <= width / 32)) {
    blurRaster(raster, reach, values, scratch);
    for (let at = 0; at < values.length; at++) {
      const level = given[at];
      const near = Math.max(level - step / 2, Math.min(level + step / 2, values[at]));
      values[at] = !hasSea ? near : level > 0 ? Math.max(near, level / 8) : Math.min(near, level / 8);
    }
  }
}
