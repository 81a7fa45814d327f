/** From a height map's samples to elevations, with a warning for everything that cannot be kept as it is. */
import { InputError } from '../../preset/input-error.js';
import type { Preset } from '../../preset/schema.js';
import { deepenSea, fillVoids, SHALLOWS } from './gaps.js';
import { type Image, readRows } from './image.js';
import { MAX_RASTER_WIDTH } from './limits.js';
import { evenOutPoles, type Raster, Shrinker } from './raster.js';
import { Levels, smoothTerraces } from './terraces.js';

export type HeightRange = readonly [lowMetres: number, highMetres: number];

interface Reading {
  range?: HeightRange;
  preset: Preset;
  warn(message: string): void;
  signal?: AbortSignal;
}

/** In metres, apart from `voids`, which is a share of the pixels. */
interface Survey {
  raster: Raster;
  lowest: number;
  nextLowest: number;
  highest: number;
  step: number;
  voids: number;
}

/** What elevation files write for "no data", besides NaN and the ends of the floating-point range. */
const NO_DATA = [-9999, -32767, -32768, -99999, -999999];
const LARGEST_SAMPLE = 2e9;
/** With more than this share missing, the file is one of those that map only the land. */
const MOST_VOIDS = 0.1;
/** Relief under this share of the peak height looks like a plain in a puddle. */
const LEAST_RELIEF = 0.2;
const FLOOR_DEPTH = 0.45;

async function surveyMetres(image: Image, { range, signal }: Reading, noData = Number.NaN): Promise<Survey> {
  const [shrinker, levels] = [new Shrinker(image, MAX_RASTER_WIDTH), new Levels()];
  const [low, high] = range ?? [0, 1];
  const [black, white] = range ? [image.black, image.white] : [0, 1];
  const found = { lowest: Infinity, nextLowest: Infinity, highest: -Infinity, voids: 0 };
  const take = (row: Float32Array): void => {
    let { lowest, nextLowest, highest, voids } = found;
    for (let column = 0; column < row.length; column++) {
      const share = (row[column] - black) / (white - black);
      if (!(Math.abs(share) < LARGEST_SAMPLE) || share === noData) {
        row[column] = Number.NaN;
        voids++;
        continue;
      }
      // Rounding to a millimetre's 1024th makes sea level exactly 0, whichever way the file reaches it.
      const metres = Math.fround(Math.round((low + share * (high - low)) * 1048576) / 1048576);
      row[column] = metres;
      if (metres > highest) highest = metres;
      if (metres < lowest) [lowest, nextLowest] = [metres, lowest];
      else if (metres > lowest && metres < nextLowest) nextLowest = metres;
    }
    Object.assign(found, { lowest, nextLowest, highest, voids });
    levels.add(row);
    shrinker.add(row);
  };
  await readRows(image, take, signal);
  // A colour image can mix more than 256 levels out of 8 bits, and a poster's few levels are further apart than a step.
  const byteStep = range ? (high - low) / 255 : (found.highest - found.lowest) / 16;
  const step = levels.step > 1.5 * byteStep ? byteStep : levels.step || (range && white === 255 ? byteStep : 0);
  return { ...found, raster: shrinker.raster, step, voids: found.voids / (image.width * image.height) };
}

/** Two significant digits, rounded up. */
const roundUp = (value: number): number => Number((value * 1.05).toPrecision(2));

function checkFit({ label }: Image, { lowest, highest }: Survey, peak: number, { warn }: Reading): void {
  const reach = Math.max(highest, -lowest);
  const spans = `${label} runs from ${Math.round(lowest)} to ${Math.round(highest)} m`;
  const fit = `--set peakHeightKm=${roundUp(reach / 1000)}`;
  const limit = `the preset's peak height of ${Math.round(peak)} m`;
  if (reach > peak * 1.0001) warn(`${spans} and is cut off at ${limit}, up and down; ${fit} keeps it all`);
  else if (reach > 0 && reach < LEAST_RELIEF * peak) {
    warn(`${spans}, so beside ${limit} it is all lowland and shallows; ${fit} makes its summits the peaks`);
  }
}

export async function readHeights(image: Image, reading: Reading): Promise<Raster> {
  const { range, preset, warn } = reading;
  const { label } = image;
  const peak = 1000 * preset.peakHeightKm;

  let survey = await surveyMetres(image, reading);
  // A real depth has others near it.
  if (!range && NO_DATA.includes(survey.lowest) && survey.nextLowest - survey.lowest > 500) {
    survey = await surveyMetres(image, reading, survey.lowest);
  }
  const { raster, lowest, highest, step, voids } = survey;
  const { values } = raster;
  if (voids === 1) throw new InputError(`${label} has no data in any pixel; export it again with its heights`);
  if (range && Math.max(range[0] - lowest, highest - range[1]) > range[1] - range[0]) {
    throw new InputError(
      `${label} has samples far outside 0 (black) to 1 (white); if they are metres, drop --height-range`,
    );
  }
  checkFit(image, survey, peak, reading);

  const isLandOnly = voids > MOST_VOIDS;
  if (voids > 0) {
    const remedy = isLandOnly ? 'taken as sea level' : 'filled from the ground around them';
    warn(`${label} has no data in ${Number((100 * voids).toPrecision(2))}% of its pixels; they are ${remedy}`);
    if (!isLandOnly) fillVoids(raster);
  }
  let [atSeaLevel, under] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    values[at] = Math.max(-1, Math.min(1, (values[at] || 0) / peak));
    if (values[at] === 0) atSeaLevel++;
    if (values[at] < 0) under++;
  }
  if (step > 0) smoothTerraces(raster, step / peak, preset.ocean !== null);
  if (preset.ocean && atSeaLevel > 20 * under && atSeaLevel > 0.05 * values.length) {
    warn(`${label} has a flat sea at 0 m, so a floor is made up for it; give depths under 0 m to keep your own`);
    deepenSea(raster, preset.continents?.floorDepth ?? FLOOR_DEPTH);
  }
  if (preset.ocean) {
    for (let at = 0; at < values.length; at++) if (values[at] <= 0) values[at] = Math.min(values[at], SHALLOWS);
  }
  evenOutPoles(raster);
  return raster;
}
