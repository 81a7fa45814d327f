/** One pass over a height map: its samples as metres, averaged down to a raster, and what a warning may need of them. */

import { MAX_RASTER_WIDTH } from '../simulation/imported/heightmap-source.js';
import { fitted, type Raster, Shrinker } from '../simulation/imported/raster.js';
import { brightness, type Image, type Row } from './image.js';
import { Levels } from './terraces.js';

/** The samples `from` and `to` stand for the heights `low` and `high`, in metres. */
export type HeightScale = Record<'from' | 'to' | 'low' | 'high', number>;

/** Heights are in metres. */
export interface HeightSurvey {
  raster: Raster;
  lowest: number;
  nextLowest: number;
  highest: number;
  /** Between the heights that occur, if they are few. */
  step: number;
  /** Shares of the pixels: those with no data, and those that are not grey. */
  voids: number;
  coloured: number;
}

/** Larger samples are the ends of the floating-point range, which elevation files write for "no data". */
const LARGEST_SAMPLE = 2e9;
/** Near this number, doubles lie 1/1048576 apart. */
const ROUNDING = 6442450944;
/** Of the way from black to white. Channels that differ by less are a grey that compression has disturbed. */
const LEAST_TINT = 0.03;

/** Leaves the brightness in the first channel, and returns the number of pixels that had a colour. */
function turnGrey({ channels: [red, green, blue] }: Row, leastTint: number): number {
  let coloured = 0;
  for (let column = 0; green && column < red.length; column++) {
    if (Math.abs(green[column] - red[column]) + Math.abs(blue[column] - red[column]) > 2 * leastTint) coloured++;
    red[column] = brightness(red[column], green[column], blue[column]);
  }
  return coloured;
}

type Extremes = Pick<HeightSurvey, 'lowest' | 'nextLowest' | 'highest' | 'voids'>;

function toMetres(row: Float32Array, { from, to, low, high }: HeightScale, noData: number, found: Extremes): void {
  let { lowest, nextLowest, highest, voids } = found;
  const gain = (high - low) / (to - from);
  const largest = LARGEST_SAMPLE * (to - from);
  for (let column = 0; column < row.length; column++) {
    const above = row[column] - from;
    // Rounding to a millimetre's 1024th makes sea level exactly 0, whichever way the file reaches it.
    const metres = Math.fround(low + above * gain + ROUNDING - ROUNDING);
    if (!(Math.abs(above) < largest) || metres === noData) {
      row[column] = Number.NaN;
      voids++;
      continue;
    }
    row[column] = metres;
    if (metres > highest) highest = metres;
    if (metres < nextLowest && metres !== lowest) {
      nextLowest = Math.max(metres, lowest);
      lowest = Math.min(metres, lowest);
    }
  }
  Object.assign(found, { lowest, nextLowest, highest, voids });
}

/** `noData` is a height that the file writes for none without declaring it. */
export async function surveyHeights(image: Image, scale: HeightScale, noData = Number.NaN): Promise<HeightSurvey> {
  const [shrinker, levels] = [new Shrinker(image, fitted(image, MAX_RASTER_WIDTH)), new Levels()];
  const found = { lowest: Infinity, nextLowest: Infinity, highest: -Infinity, voids: 0 };
  let coloured = 0;
  for await (const row of image.rows()) {
    const [samples] = row.channels;
    coloured += turnGrey(row, LEAST_TINT * (image.white - image.black));
    // A program that places a map marks with alpha the corners that it has no data for.
    for (let column = image.frame?.units ? row.opacity.indexOf(0) : -1; column >= 0 && column < image.width; column++) {
      if (row.opacity[column] === 0) samples[column] = Number.NaN;
    }
    toMetres(samples, scale, noData, found);
    levels.add(samples);
    shrinker.add(samples);
  }
  const pixels = image.width * image.height;
  return {
    ...found,
    raster: shrinker.raster,
    step: levels.step,
    voids: found.voids / pixels,
    coloured: coloured / pixels,
  };
}
