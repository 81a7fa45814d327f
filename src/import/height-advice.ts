/** Tells from a height map's heights that it may have been misunderstood, and names the flag that would mend it. */
import type { Preset } from '../modules/preset.js';
import type { Raster } from '../simulation/imported/raster.js';
import { type Image, percent } from './image.js';
import type { HeightSurvey } from './survey-heights.js';

export type HeightRange = readonly [lowMetres: number, highMetres: number];

export interface HeightContext {
  image: Image;
  preset: Preset;
  range?: HeightRange;
  /** Whether a flag or the file says what the samples count. */
  hasUnit: boolean;
}

/** Relief under this share of the peak height looks like a plain in a puddle. */
const LEAST_RELIEF = 0.2;
/** No body's relief is more kilometres than this, and no planet's is so few metres. */
const MOST_KM = 60;
/** No height or depth on Earth is more metres than this, though many are more feet. */
const MOST_EARTH_METRES = 11_500;
/** Samples that span less of the way from black to white than this were probably not stretched to fill it. */
const LEAST_SPAN = 0.4;
/** A height that this share of the pixels have in common is a painted sea. */
const FLAT_SHARE = 0.15;
/** More coloured pixels than this share are no stray mark. */
const COLOURED_SHARE = 0.001;
const PROBES = 20_011;

/** Two significant digits, rounded up. */
const roundUp = (value: number): number => Number((value * 1.05).toPrecision(2));
const show = (value: number): number => (Math.abs(value) < 100 ? Number(value.toPrecision(2)) : Math.round(value));

/** For samples that hold metres themselves, and are squashed by a range. */
function squashAdvice(
  { image, range }: HeightContext,
  { lowest, highest }: HeightSurvey,
  isLow: boolean,
): string | undefined {
  const { black, white, measure } = image;
  if (!range || white <= 255 || !(isLow || measure)) return undefined;
  const metresPerSample = (range[1] - range[0]) / (white - black);
  if (metresPerSample > 0.5 || highest - lowest > LEAST_SPAN * (range[1] - range[0])) return undefined;
  const [least, most] = [lowest, highest].map((metres) => Math.round(black + (metres - range[0]) / metresPerSample));
  const fix = measure ? 'drop --height-range' : `use --height-range ${black},${white}`;
  return `, since its samples reach only from ${least} to ${most} and the range is for ${black} to ${white}; if they are metres, ${fix}`;
}

/** For a TIFF that was taken to hold metres. */
function unitAdvice({ image, range, hasUnit }: HeightContext, reach: number, isLow: boolean): string | undefined {
  if (range || hasUnit || !isLow) return undefined;
  const shades = 'if its samples are shades, give --height-range LOW,HIGH';
  if (image.white === 255) return `; ${shades}`;
  if (reach > MOST_KM) return undefined;
  return `; if it holds kilometres, add --height-unit km${reach <= 1 ? `, and ${shades}` : ''}`;
}

/** Whether the heights suit the preset's peak height, and if not, the likeliest reason. */
export function adviseOnFit(context: HeightContext, survey: HeightSurvey): string | undefined {
  const { image, preset, range, hasUnit } = context;
  const peak = 1000 * preset.peakHeightKm;
  const reach = Math.max(survey.highest, -survey.lowest);
  const isLow = reach > 0 && reach < LEAST_RELIEF * peak;
  const spans = `${image.label} runs from ${show(survey.lowest)} to ${show(survey.highest)} m`;
  const misread = squashAdvice(context, survey, isLow) ?? unitAdvice(context, reach, isLow);
  if (misread) return spans + misread;

  const fit = `--set peakHeightKm=${roundUp(reach / 1000)}`;
  const limit = `the preset's peak height of ${Math.round(peak)} m`;
  if (isLow) return `${spans}, so beside ${limit} it is all lowland and shallows; ${fit} makes its summits the peaks`;
  if (reach <= peak * 1.0001) return undefined;
  const otherwise =
    range || hasUnit || reach < MOST_EARTH_METRES
      ? ''
      : ' (if it holds feet, add --height-unit ft; if shades, --height-range)';
  return `${spans} and is cut off at ${limit}, up and down; ${fit} keeps it all${otherwise}`;
}

export const adviseOnColour = ({ label }: Image, { coloured }: HeightSurvey): string | undefined =>
  coloured > COLOURED_SHARE
    ? `${label} has colour in ${percent(coloured)} of its pixels, and its colours are not grey heights: only their ` +
      'brightness is read, which is wrong for a tinted map or Terrain-RGB; export the heights as grey, or as a TIFF of metres'
    : undefined;

/** The commonest height, and the share of the pixels that have it and that lie lower. */
function findFlat({ values }: Raster): { level: number; share: number; lower: number } {
  const probes = Float32Array.from(
    { length: PROBES },
    (_, probe) => values[Math.floor((probe * values.length) / PROBES)],
  );
  probes.sort();
  let best = { level: 0, share: 0, lower: 0 };
  for (let start = 0, end = 1; end <= PROBES; end++) {
    if (probes[end] === probes[start]) continue;
    if ((end - start) / PROBES > best.share)
      best = { level: probes[start], share: (end - start) / PROBES, lower: start / PROBES };
    start = end;
  }
  return best;
}

/** For a preset with a sea, on which the map leaves none, or no land. A region may well lie all on one side. */
export function adviseOnSea(
  { image, range }: HeightContext,
  survey: HeightSurvey,
  isRegion: boolean,
): string | undefined {
  const { label } = image;
  const { level, share, lower } = findFlat(survey.raster);
  if (level > 0 && share > FLAT_SHARE && share < 1 && lower < share / 10) {
    const lowered = range?.map((metres) => Math.floor(metres - level + 1e-3));
    const fix = lowered ? `--height-range ${lowered} sinks it` : 'lower the heights by that, or declare it as no data';
    return `${label} is flat at ${show(level)} m in ${percent(share)} of its pixels, which is land; if that is the sea, ${fix}`;
  }
  if (isRegion || survey.voids > 0 || (survey.lowest <= 0 && survey.highest > 0)) return undefined;
  const [side, missing] = survey.lowest > 0 ? ['at or under', 'sea'] : ['above', 'land'];
  return `${label} has nothing ${side} 0 m, so the planet has no ${missing}; check ${range ? '--height-range' : 'what its samples count'}`;
}

/** A preset's exaggeration suits the relief of a globe. It stands the steeper slopes of a small region on end. */
export function adviseOnSlopes(
  { image, preset }: HeightContext,
  { raster }: HeightSurvey,
  pixelRadians: number,
): string | undefined {
  const { values } = raster;
  const rises = Float32Array.from({ length: PROBES }, (_, probe) => {
    const at = Math.floor((probe * (values.length - 1)) / PROBES);
    return Math.abs(values[at + 1] - values[at]) || 0;
  });
  const trueScale = preset.peakHeightKm / preset.radiusKm;
  const exaggeration = preset.terrainAmplitude / trueScale;
  const slope = (exaggeration * rises.sort()[PROBES >> 1]) / (1000 * preset.radiusKm * pixelRadians);
  if (slope < 1 || exaggeration < 2) return undefined;
  const fix = `--set terrainAmplitude=${Number(trueScale.toPrecision(3))} is true scale`;
  return `${image.label} is mostly cliffs once ${preset.name} has exaggerated it ${Math.round(exaggeration)} times; ${fix}`;
}
