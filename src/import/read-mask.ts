/** From a painted map to 1 on land and -1 at sea, whatever shades stand for white and black in it. */
import { InputError } from '../recipe/input-error.js';
import { directionIn, type Placement } from '../simulation/imported/placement.js';
import { fitted, type Raster, Shrinker } from '../simulation/imported/raster.js';
import { brightness, type Image, percent, type Row } from './image.js';
import { findKey, LEAST_CONTRAST, type MaskKey, PaintCounts, plainKey } from './mask-key.js';

/** A mask's coasts are laid on the world's grid, whose `worldCells` are at most 1024. */
const MAX_MASK_WIDTH = 4096;
/** With more land than this share of the area, the mask may be one of the many whose white is water. */
const MOST_LAND = 0.55;

/** From 1 at black to 2 at white, in the first channel: all on one side of 0, so that shrinking takes plain means. */
function shadeRow({ channels, opacity }: Row, { white, shade }: MaskKey, backdrop: number): void {
  const [reds, greens = reds, blues = reds] = channels;
  const scale = 1 / white;
  const isGrey = channels.length === 1 && shade === brightness;
  for (let column = 0; column < reds.length; column++) {
    const red = reds[column] * scale;
    const paint = isGrey ? red : shade(red, greens[column] * scale, blues[column] * scale);
    const bounded = Math.max(0, Math.min(1, paint));
    reds[column] = 1 + backdrop + (Number.isNaN(red) ? 0 : (bounded - backdrop) * opacity[column]);
  }
}

async function readShades(image: Image, key: MaskKey, backdrop: number, counts?: PaintCounts): Promise<Raster> {
  const shrinker = new Shrinker(image, fitted(image, MAX_MASK_WIDTH));
  for await (const row of image.rows()) {
    counts?.add(row);
    shadeRow(row, key, backdrop);
    shrinker.add(row.channels[0]);
  }
  return shrinker.raster;
}

/** The mean dark and light shades, split halfway between them (Ridler and Calvard 1978). */
function findPaints({ values }: Raster): { dark: number; light: number } | undefined {
  let [dark, light] = [2, 1];
  for (let at = 0; at < values.length; at++) {
    dark = Math.min(dark, values[at]);
    light = Math.max(light, values[at]);
  }
  for (let round = 0; round < 4 && light - dark >= LEAST_CONTRAST; round++) {
    const split = (dark + light) / 2;
    let [darkSum, lightSum, lightCount] = [0, 0, 0];
    for (let at = 0; at < values.length; at++) {
      if (values[at] > split) {
        lightSum += values[at];
        lightCount++;
      } else darkSum += values[at];
    }
    [dark, light] = [darkSum / (values.length - lightCount), lightSum / lightCount];
  }
  return light - dark >= LEAST_CONTRAST ? { dark, light } : undefined;
}

interface MaskSettings {
  isInverted: boolean;
  placement: Placement;
  warn(message: string): void;
}

/** Shares of the area: the land, and what is painted neither as land nor as sea. */
function measure({ width, height, values }: Raster, placement: Placement): { land: number; between: number } {
  let [land, between, total] = [0, 0, 0];
  for (let row = 0, at = 0; row < height; row++) {
    const [, y] = directionIn(placement, 0.5, (row + 0.5) / height);
    const area = Math.sqrt(1 - y * y);
    for (let column = 0; column < width; column++, at++) {
      if (values[at] > 0) land += area;
      if (Math.abs(values[at]) < 0.5) between += area;
    }
    total += area * width;
  }
  return { land: land / total, between: between / total };
}

/** Warns of a mask that may have been misunderstood. The raster runs from -1 at sea to 1 on land. */
function adviseOnMask(
  { label }: Image,
  key: MaskKey,
  raster: Raster,
  { isInverted, placement }: MaskSettings,
): string | undefined {
  const { land, between } = measure(raster, placement);
  const gives = `${percent(land)} land`;
  const mayBeWater = !isInverted && land > MOST_LAND;
  const swap = 'if land and sea are swapped, add --invert-mask';
  if (key.caveat) return `${label} ${key.caveat} (it gives ${gives}${mayBeWater ? `; ${swap}` : ''})`;
  if (mayBeWater) return `${label} gives ${gives}, since what is white or painted is land; ${swap}`;
  if (key.shade !== brightness || between < 0.5 * Math.min(land, 1 - land)) return undefined;
  return `${label} has many shades, so its coast is drawn halfway from dark to light (${gives}); if they are heights, use --heightmap`;
}

/** The raster lies as the image does. */
export async function readMask(image: Image, settings: MaskSettings): Promise<Raster> {
  const { isInverted, warn } = settings;
  const [counts, plain] = [new PaintCounts(image), plainKey(image)];
  const first = await readShades(image, plain, 0, counts);
  const key = findKey(image, counts, isInverted);
  const isPlain = key.shade === plain.shade && key.white === plain.white;
  for (const backdrop of key.backdrops) {
    const raster = isPlain && backdrop === 0 ? first : await readShades(image, key, backdrop);
    const paints = findPaints(raster);
    if (!paints) continue;
    const { dark, light } = paints;
    const { values } = raster;
    const contrast = isInverted ? dark - light : light - dark;
    for (let at = 0; at < values.length; at++) {
      values[at] = Math.max(-1, Math.min(1, (2 * values[at] - dark - light) / contrast));
    }
    const advice = adviseOnMask(image, key, raster, settings);
    if (advice) warn(advice);
    return raster;
  }
  throw new InputError(
    `${image.label} is all one colour, or its shades are too close to tell apart, so it has no coast; paint land white and sea black, or give heights to --heightmap`,
  );
}
