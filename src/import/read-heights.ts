/** From a height map's samples to elevations, with a warning for everything that cannot be kept as it is. */

import type { Preset } from '../modules/preset.js';
import { InputError, quote } from '../recipe/input-error.js';
import { isGlobe, type Placement } from '../simulation/imported/placement.js';
import type { Raster } from '../simulation/imported/raster.js';
import { deepenSea, fillVoids, floodVoids, SHALLOWS } from './gaps.js';
import { adviseOnColour, adviseOnFit, adviseOnSea, adviseOnSlopes, type HeightRange } from './height-advice.js';
import { type Image, percent } from './image.js';
import { HEIGHT_UNITS, type HeightUnit } from './options.js';
import { type HeightScale, type HeightSurvey, surveyHeights } from './survey-heights.js';
import { smoothTerraces } from './terraces.js';

interface HeightSettings {
  range?: HeightRange;
  unit?: HeightUnit;
  placement: Placement;
  preset: Preset;
  warn(message: string): void;
}

/** What elevation files write for "no data", often without declaring it. */
const NO_DATA = [-9999, -32767, -32768, -99999, -999999];
/** With more than this share missing, the file is one of those that map only the land. */
const MOST_VOIDS = 0.1;
/** Metres. Missing pixels with only higher ground around them are a hole in the land, and not the sea. */
const HIGHEST_SHORE = 100;
/** Metres. A greater offset makes the samples distances from the centre, as in maps of the Moon. */
const LEAST_RADIUS = 100_000;
const FLOOR_DEPTH = 0.45;

/** With no range, the samples 0 and 1 are scaled as the file declares. */
function scaleOf(
  { label, black, white, measure }: Image,
  { range, unit, warn }: HeightSettings,
): HeightScale & { hasUnit: boolean } {
  if (range || !measure) return { from: black, to: white, low: range?.[0] ?? 0, high: range?.[1] ?? 1, hasUnit: false };
  const declared = measure.unit?.trim() ?? '';
  const known = unit ? HEIGHT_UNITS[unit] : Object.values(HEIGHT_UNITS).find(({ names }) => names.test(declared));
  if (!known && declared) {
    warn(`${label} says that it counts ${quote(declared)}, which is taken as metres; --height-range can scale it`);
  }
  const metres = known?.metres ?? 1;
  const isRadius = measure.offset * metres > LEAST_RADIUS;
  const low = isRadius ? 0 : measure.offset * metres;
  if (isRadius) {
    warn(`${label} has an offset of ${measure.offset * metres} m, which is taken as the body's radius and left out`);
  }
  return { from: 0, to: 1, low, high: low + measure.scale * metres, hasUnit: Boolean(known) };
}

async function surveyValid(image: Image, scale: HeightScale, range?: HeightRange): Promise<HeightSurvey> {
  const first = await surveyHeights(image, scale);
  const rise = scale.high - scale.low;
  const isMarker = NO_DATA.some((sample) => Math.fround(scale.low + sample * rise) === first.lowest);
  // A real depth has others near it.
  const isUndeclared = !range && isMarker && first.nextLowest - first.lowest > 500;
  const survey = isUndeclared ? await surveyHeights(image, scale, first.lowest) : first;
  if (survey.voids === 1) {
    throw new InputError(`${image.label} has no data in any pixel; export it again with its heights`);
  }
  if (range && Math.max(range[0] - survey.lowest, survey.highest - range[1]) > rise) {
    throw new InputError(
      `${image.label} has samples far outside 0 (black) to 1 (white); if they are metres, drop --height-range`,
    );
  }
  return survey;
}

/** Leaves no NaN in the raster, and says what became of them. */
function mendVoids({ raster, voids }: HeightSurvey, isRegion: boolean): string {
  const { values } = raster;
  const filled = 'filled from the ground around them';
  if (voids > MOST_VOIDS) floodVoids(raster, HIGHEST_SHORE);
  let left = 0;
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) left++;
  // On a globe, so much is the sea however high its shores. A region may be cut out along a border.
  if (left > MOST_VOIDS * values.length && !isRegion) {
    floodVoids(raster, Infinity);
    return 'taken as sea level';
  }
  fillVoids(raster);
  if (voids <= MOST_VOIDS || left > 0.9 * voids * values.length) return filled;
  return left > 0 ? `taken as sea level, and on high ground ${filled}` : 'taken as sea level';
}

/** The height of a terrace, or 0 if there are none. */
function stepOf({ step, lowest, highest }: HeightSurvey, { white }: Image, range?: HeightRange): number {
  // A colour image can mix more than 256 levels out of 8 bits, and a poster's few levels are further apart than a step.
  const byteStep = range ? (range[1] - range[0]) / 255 : (highest - lowest) / 16;
  return step > 1.5 * byteStep ? byteStep : step || (range && white === 255 ? byteStep : 0);
}

/** The raster lies as the image does. */
export async function readHeights(image: Image, settings: HeightSettings): Promise<Raster> {
  const { range, preset, placement, warn } = settings;
  const { label } = image;
  const [peak, isRegion] = [1000 * preset.peakHeightKm, !isGlobe(placement)];
  const scale = scaleOf(image, settings);
  const survey = await surveyValid(image, scale, range);
  const { raster, voids } = survey;
  const { values } = raster;

  // Only the likeliest cause is named, since the other signs follow from it.
  const context = { image, preset, range, hasUnit: scale.hasUnit };
  const colour = adviseOnColour(image, survey);
  const advice = colour
    ? [colour]
    : [adviseOnFit(context, survey), preset.ocean && adviseOnSea(context, survey, isRegion)];
  const turns = isRegion ? (Math.abs(placement.across[0]) + Math.abs(placement.across[1])) / 360 : 1;
  if (isRegion && !colour) advice.push(adviseOnSlopes(context, survey, (2 * Math.PI * turns) / raster.width));
  for (const line of advice) if (line) warn(line);
  if (voids > 0)
    warn(`${label} has no data in ${percent(voids)} of its pixels; they are ${mendVoids(survey, isRegion)}`);

  // A range in whole metres cannot always put a painted sea at exactly 0.
  const flat = range ? -1 : 0;
  let [atSeaLevel, under] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    if (values[at] < flat) under++;
    else if (values[at] <= 0) atSeaLevel++;
    values[at] = Math.max(-1, Math.min(1, values[at] / peak));
  }
  const step = stepOf(survey, image, range);
  if (step > 0) smoothTerraces(raster, step / peak, preset.ocean !== null);
  if (!preset.ocean) return raster;
  if (atSeaLevel > 20 * under && atSeaLevel > 0.05 * values.length) {
    warn(`${label} has a flat sea at 0 m, so a floor is made up for it; give depths under 0 m to keep your own`);
    deepenSea(raster, preset.continents?.floorDepth ?? FLOOR_DEPTH, turns);
  }
  for (let at = 0; at < values.length; at++) if (values[at] <= 0) values[at] = Math.min(values[at], SHALLOWS);
  return raster;
}
