/**
 * Finds the paints that a picture was made with. Each is a hill in the histogram of its even areas, so that a wash, a
 * gradient or a noisy colour is one paint, and a blend along an edge is none. Hills join unless a deep valley parts
 * them (Chazal, Guibas, Oudot and Skraba 2013).
 */
import type { Triple } from '../../sphere/cube.js';
import { angleOf, difference, type Hue, hueOf, isWatery, type Oklab, oklabOf } from './hues.js';
import { type LabelMap, scaleOf } from './labels.js';
import { contrast, type Pixels } from './pixels.js';

export interface Swatch {
  /** Its commonest colour. */
  rgb: Triple;
  /** Its mean. */
  color: Oklab;
  hue: Hue;
  /** It gathers the colours of one hue that cover no even area: thin lines, blends and noise. */
  isStray: boolean;
}

export interface Palette {
  swatches: Swatch[];
  /** Each pixel's index in `swatches`. */
  map: LabelMap;
  /** Whether a pixel is unlike every paint that covers an even area. */
  isOffColor(at: number): boolean;
  /** How many of the histogram's bins hold nine tenths of the picture. */
  variety: number;
}

/** The histogram has 32 steps of each channel, and one more bin for what is transparent. */
const CLEAR = 32 * 32 * 32;
/** The `contrast` with its neighbours under which a pixel lies in an even area. */
const EVEN = 36;
/** Two hills are one if the pass between them is at least this share of the lower one's height. */
const SHALLOW = 0.3;
/** The `difference` within which a colour belongs to a paint whatever its hue is called. */
const ALIKE = 0.055;
/** A paint covers at least this share of the picture evenly. */
const LEAST_SHARE = 0.0002;
const MOST_SWATCHES = 200;

interface Bin {
  index: number;
  count: number;
  evenCount: number;
  rgb: Triple;
  color: Oklab;
  hue: Hue;
}

/** A layer may be faint all over, so a pixel is clear if it has under half of the most opacity. */
function binPixels({ rgba }: Pixels): { binByPixel: Uint16Array; counts: Int32Array } {
  let most = 1;
  for (let at = 3; at < rgba.length && most < 255; at += 4) most = Math.max(most, rgba[at]);
  const [binByPixel, counts] = [new Uint16Array(rgba.length / 4), new Int32Array(CLEAR + 1)];
  const words = new DataView(rgba.buffer);
  for (let at = 0; at < binByPixel.length; at++) {
    const word = words.getInt32(4 * at, true);
    const bin = 2 * (word >>> 24) < most ? CLEAR : ((word & 0xf8) << 7) | ((word & 0xf800) >> 6) | ((word >> 19) & 31);
    binByPixel[at] = bin;
    counts[bin]++;
  }
  return { binByPixel, counts };
}

/** By bin, from a sample of the pixels: the sums of red, green and blue, their count, and the area that is even. */
function sampleBins(pixels: Pixels, binByPixel: Uint16Array): Float64Array {
  const { width, rgba } = pixels;
  const reach = 4 * Math.ceil(1.5 * scaleOf(pixels));
  const sums = new Float64Array(5 * (CLEAR + 1));
  const [step, down] = [width > 500 ? 7 : 1, reach * width];
  for (let from = down; from + down < rgba.length; from += 4 * step) {
    const bin = 5 * binByPixel[from >> 2];
    for (let channel = 0; channel < 3; channel++) sums[bin + channel] += rgba[from + channel];
    sums[bin + 3]++;
    if (contrast(rgba, from, from + reach) > EVEN || contrast(rgba, from, from - reach) > EVEN) continue;
    if (contrast(rgba, from, from + down) <= EVEN && contrast(rgba, from, from - down) <= EVEN) sums[bin + 4] += step;
  }
  return sums;
}

function listBins(counts: Int32Array, sums: Float64Array): Bin[] {
  const bins: Bin[] = [];
  for (let index = 0; index <= CLEAR; index++) {
    if (counts[index] === 0) continue;
    const [sampled, evenCount] = [sums[5 * index + 3], sums[5 * index + 4]];
    const middles = [index >> 10, (index >> 5) & 31, index & 31].map((level) => 8 * level + 4);
    const rgb = middles.map((middle, channel) => (sampled ? sums[5 * index + channel] / sampled : middle)) as Triple;
    // Far from every colour.
    const color: Oklab = index === CLEAR ? [9, 0, 0] : oklabOf(rgb);
    bins.push({ index, count: counts[index], evenCount, rgb, color, hue: index === CLEAR ? 'clear' : hueOf(color) });
  }
  return bins;
}

const AROUND = [-1024, 0, 1024].flatMap((red) =>
  [-32, 0, 32].flatMap((green) => [-1, 0, 1].map((blue) => red + green + blue)),
);

const mayJoin = (peak: Bin, bin: Bin): boolean =>
  peak.hue === bin.hue || (isWatery(peak.hue) && isWatery(bin.hue)) || difference(peak.color, bin.color) < ALIKE;

/** Each hill's bins, with its peak first. */
function findHills(bins: Bin[]): Bin[][] {
  const hillByIndex = new Map<number, Bin[]>();
  for (const bin of bins.filter(({ evenCount }) => evenCount > 0).sort((a, b) => b.evenCount - a.evenCount)) {
    const near = new Set<Bin[]>();
    for (const offset of AROUND) {
      const hill = hillByIndex.get(bin.index + offset);
      // A step past the last blue comes round to the first.
      const isBeside = Math.abs(((bin.index + offset) & 31) - (bin.index & 31)) <= 1;
      if (hill && isBeside && mayJoin(hill[0], bin)) near.add(hill);
    }
    const [highest = [], ...others] = [...near].sort((a, b) => b[0].evenCount - a[0].evenCount);
    const joined = others.filter(([peak]) => bin.evenCount >= SHALLOW * peak.evenCount && mayJoin(highest[0], peak));
    for (const member of [bin, ...joined.flat()]) {
      highest.push(member);
      hillByIndex.set(member.index, highest);
    }
  }
  return [...new Set(hillByIndex.values())];
}

const total = (bins: Bin[], of: (bin: Bin) => number): number => bins.reduce((sum, bin) => sum + of(bin), 0);

function swatchOf(bins: Bin[]): Swatch {
  const count = total(bins, (bin) => bin.count);
  const color = [0, 1, 2].map((axis) => total(bins, (bin) => bin.count * bin.color[axis]) / count) as Oklab;
  const [{ rgb, hue }] = bins;
  return { rgb, color, hue: hue === 'clear' ? hue : hueOf(color), isStray: false };
}

/** A thin line takes on the tinge of the paint about it: black goes dark green or navy, and brown goes olive. */
function strayHue({ color, hue }: Bin): Hue {
  if (color[0] < 0.38) return 'black';
  return hue === 'green' && color[0] < 0.58 && angleOf(color) < 128 ? 'brown' : hue;
}

/** The paint that a colour is most like, of those that it could be a blemish in. -1 if there is none. */
function nearestSwatch(swatches: Swatch[], bin: Bin): number {
  const [color, hue] = [bin.color, strayHue(bin)];
  let [nearest, least] = [-1, Number.POSITIVE_INFINITY];
  for (let index = 0; index < swatches.length; index++) {
    const apart = difference(swatches[index].color, color);
    const isShade = swatches[index].hue === hue && hue === bin.hue;
    if (apart < least && apart < (isShade ? 3 * ALIKE : ALIKE)) [nearest, least] = [index, apart];
  }
  return nearest;
}

function lookUp(indices: Uint16Array, table: Int16Array): Uint8Array {
  const values = new Uint8Array(indices.length);
  for (let at = 0; at < values.length; at++) values[at] = table[indices[at]];
  return values;
}

export function findPalette(pixels: Pixels): Palette {
  const { width, height } = pixels;
  const { binByPixel, counts } = binPixels(pixels);
  const bins = listBins(counts, sampleBins(pixels, binByPixel)).sort((a, b) => b.count - a.count);
  const hills = findHills(bins)
    .filter((hill) => total(hill, (bin) => bin.evenCount) >= LEAST_SHARE * binByPixel.length)
    .slice(0, MOST_SWATCHES);
  const swatches = hills.map((hill) => swatchOf(hill));
  const swatchByBin = new Int16Array(CLEAR + 1).fill(-1);
  for (const [swatch, hill] of hills.entries()) for (const { index } of hill) swatchByBin[index] = swatch;

  const offColor = new Uint8Array(CLEAR + 1);
  for (const { index, color } of bins) {
    offColor[index] = Number(swatches.every((swatch) => difference(swatch.color, color) >= ALIKE));
  }

  const strays = new Map<Hue, Bin[]>();
  for (const bin of bins) {
    if (swatchByBin[bin.index] < 0) swatchByBin[bin.index] = nearestSwatch(swatches, bin);
    const hue = strayHue(bin);
    if (swatchByBin[bin.index] < 0 && !strays.get(hue)?.push(bin)) strays.set(hue, [bin]);
  }
  for (const [hue, members] of strays) {
    for (const { index } of members) swatchByBin[index] = swatches.length;
    swatches.push({ ...swatchOf(members), hue, isStray: true });
  }

  const labels = lookUp(binByPixel, swatchByBin);
  let variety = 0;
  for (let left = 0.9 * labels.length; left > 0; variety++) left -= bins[variety].count;
  return { swatches, map: { width, height, labels }, isOffColor: (at) => offColor[binByPixel[at]] === 1, variety };
}
