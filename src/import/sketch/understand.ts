/** From a sketch's pixels to what each of them means, or to the reason why the picture is no sketch. */
import { hexOf } from '../../format/hex-color.js';
import type { SketchColor } from '../../format/manifest.js';
import { InputError } from '../../recipe/input-error.js';
import { percent } from '../image.js';
import { type Box, crop, IGNORED, type LabelMap, MEANINGS, PAPER, RIVERS, relabel, SEA, scaleOf } from './labels.js';
import { PEN, readMeanings } from './meanings.js';
import { eraseGrid, findMap, type SurveyedPaint, shareOf, surveyPaints } from './page.js';
import { findPalette, type Palette, type Swatch } from './palette.js';
import { contrast, type Pixels, roughShare, soften } from './pixels.js';
import { tidy } from './tidy.js';

const KEY = 'paint the sea blue, lowland green, mountains brown or grey, desert yellow and ice white';
const PHOTOGRAPH = `has too many colours for a painted map, and may be a photograph; ${KEY}`;
/**
 * With more than this share of its pixels rough, a picture is in crayon, dithered or grainy, and is softened first.
 * Lines and letters make more of a smaller picture rough.
 */
const GRAINY = 0.045;
/** The most `variety` that a painting has, and the most of a fairly varied one that is lines and specks. */
const [MOST_VARIETY, MOST_LOST] = [700, 0.15];
/** A main colour covers at least this share of the picture. */
const [LEAST_REPORTED, MOST_REPORTED] = [0.0005, 12];

/** Shares are counted at pixels this far apart. A prime, so that they seldom line up in columns. */
const SAMPLE_STEP = 7;

const nameOf = ({ rgb, hue }: Swatch): string =>
  hue === 'clear' ? 'transparent' : hexOf(rgb.map((value) => Math.round(value) / 255));

const listOf = (paints: SurveyedPaint[]): string =>
  [...paints]
    .sort((a, b) => b.share - a.share)
    .filter(({ share }, index) => index === 0 || (index < 4 && share >= LEAST_REPORTED))
    .map((paint) => `${nameOf(paint)} ${percent(paint.share)}`)
    .join(', ');

/** Why a picture's colours are not those of a sketch, if they are not. */
function faultInColors(paints: SurveyedPaint[], meanings: number[], { variety }: Palette): string | undefined {
  const seen = listOf(paints);
  const plain = paints.filter(({ hue }) => ['white', 'grey', 'black', 'clear'].includes(hue));
  const isColorless = shareOf(plain) > 0.9995;
  if (isColorless && variety > 4)
    return `has only shades of grey (${seen}); if they are heights, use --heightmap, or else ${KEY}`;
  if (paints.some(({ share }) => share > 0.9999)) return `is all one colour (${seen}), so it has no coast; ${KEY}`;
  if (isColorless) {
    return `has only black, white or grey (${seen}); use --land-mask for coasts, --heightmap for heights, or else ${KEY}`;
  }
  if (variety > MOST_VARIETY) return PHOTOGRAPH;
  const unknown = paints.filter((paint, index) => meanings[index] === IGNORED && paint.breadth > 2 * PEN);
  const land = paints.filter((_, index) => ![IGNORED, SEA, PAPER].includes(meanings[index]));
  const ignored = paints.filter((_, index) => meanings[index] === IGNORED);
  if (shareOf(ignored) > 0.3 || shareOf(unknown) > shareOf(land)) {
    return `is largely in colours that mean nothing in a sketch (${listOf(ignored)}); ${KEY}`;
  }
  return undefined;
}

/** By paint, then label: how many of its pixels have come to mean that. Those that were painted over are ignored. */
function countOutcomes({ map: paints, swatches }: Palette, { labels }: LabelMap, kept: Uint8Array): Int32Array[] {
  const counts = swatches.map(() => new Int32Array(MEANINGS.length));
  for (let at = 0; at < labels.length; at += SAMPLE_STEP) {
    counts[paints.labels[at]][kept[at] === IGNORED && labels[at] !== RIVERS ? IGNORED : labels[at]]++;
  }
  return counts;
}

/** A paint is reported as what it became: it may have been only a margin, a title, rivers, or snow on a range. */
function reportColors({ swatches, map }: Palette, outcomes: Int32Array[], meanings: number[]): SketchColor[] {
  const counts = new Int32Array(swatches.length);
  for (let at = 0; at < map.labels.length; at += SAMPLE_STEP) counts[map.labels[at]]++;
  const colors: SketchColor[] = [];
  for (const index of [...swatches.keys()].sort((a, b) => counts[b] - counts[a])) {
    const { isStray } = swatches[index];
    const became = outcomes[index].map((count, label) => (label === IGNORED ? 0 : count));
    const [most, isInk] = [Math.max(...became), meanings[index] === IGNORED];
    const isKept = !isInk && most > (isStray ? 0.5 : 0.15) * counts[index];
    const meaning = MEANINGS[isKept ? became.indexOf(most) : IGNORED];
    const share = Number((counts[index] / Math.ceil(map.labels.length / SAMPLE_STEP)).toPrecision(3));
    // Stray colours are blends, unless they are ink or were kept, and nothing larger has their meaning.
    const isBlend = isStray && (!(isInk || isKept) || colors.some((color) => color.meaning === meaning));
    if (share >= LEAST_REPORTED && !isBlend) colors.push({ color: nameOf(swatches[index]), share, meaning });
  }
  return colors.slice(0, MOST_REPORTED);
}

export interface Understanding {
  map: LabelMap;
  /** Where the map lies in the picture, which may have a margin. */
  box: Box;
  colors: SketchColor[];
}

/** Throws an `InputError` that begins with `name`. It may change the pixels. */
export function understand(pixels: Pixels, name: string): Understanding {
  const refuse = (fault: string): never => {
    throw new InputError(`${name} ${fault}`);
  };
  if (roughShare(pixels, 150) > 0.5) refuse(`has no areas of even colour, and may be noise or a photograph; ${KEY}`);
  const scale = scaleOf(pixels);
  for (let pass = 1; pass <= 2 && scale > 0.25 && roughShare(pixels, 30) > GRAINY / scale; pass++) {
    soften(pixels, pass * Math.round(2 * scale));
  }

  const page = findPalette(pixels);
  const box = findMap(page);
  const palette = { ...page, map: crop(page.map, box) };
  const { width } = palette.map;
  const pageIndex = (at: number): number => (box.top + Math.floor(at / width)) * pixels.width + box.left + (at % width);
  eraseGrid(palette.map, (one, other) => contrast(pixels.rgba, 4 * pageIndex(one), 4 * pageIndex(other)));
  const paints = surveyPaints(palette);
  const meanings = readMeanings(paints);
  const fault = faultInColors(paints, meanings, palette);
  if (fault) refuse(fault);

  const map = relabel(palette.map, meanings);
  const kept = tidy(map, (at) => page.isOffColor(pageIndex(at)));
  const outcomes = countOutcomes(palette, map, kept);
  const lostShare = (SAMPLE_STEP * outcomes.reduce((sum, became) => sum + became[IGNORED], 0)) / kept.length;
  if (lostShare > MOST_LOST && page.variety > MOST_VARIETY / 5) refuse(PHOTOGRAPH);
  const seen = `its colours are ${listOf(paints)}`;
  if (!map.labels.includes(SEA)) refuse(`has no sea (${seen}); paint the sea blue, or leave it clear`);
  if (MEANINGS.every((_, label) => label === SEA || !map.labels.includes(label)))
    refuse(`has no land (${seen}); ${KEY}`);
  return { map, box, colors: reportColors(page, outcomes, meanings) };
}
