/** What belongs to the page and not to the map: its margin, its ruled lines, and how each paint lies within them. */
import { isWatery } from './hues.js';
import { type Box, type LabelMap, scaleOf } from './labels.js';
import type { Palette, Swatch } from './palette.js';

/** The rows of a picture, or its columns. */
interface Lines {
  count: number;
  length: number;
  /** From a pixel to the one in the next line, and to the next in its own. */
  across: number;
  along: number;
}

const linesOf = ({ width, height }: LabelMap): Lines[] => [
  { count: height, length: width, across: width, along: 1 },
  { count: width, length: height, across: 1, along: width },
];

/** How many places along a line are looked at. */
const PROBES = 100;

function shareOfLine({ length, across, along }: Lines, line: number, counts: (at: number) => boolean): number {
  let found = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    if (counts(line * across + Math.floor(((probe + 0.5) * length) / PROBES) * along)) found++;
  }
  return found / PROBES;
}

/** Paints over thin lines that cross nearly all of the picture. Blue ones would pass for straits. */
export function eraseGrid(map: LabelMap): void {
  const { labels } = map;
  const reach = Math.ceil(6 * scaleOf(map));
  for (const lines of linesOf(map)) {
    const side = reach * lines.across;
    const standsOut = (at: number): boolean => labels[at] !== labels[at - side] && labels[at] !== labels[at + side];
    const inner = Array.from({ length: Math.max(0, lines.count - 2 * reach) }, (_, index) => index + reach);
    const ruled = new Set(inner.filter((line) => shareOfLine(lines, line, standsOut) >= 0.8));
    // A line's soft edge shows on some paints only.
    for (const line of inner.filter((line) => [-2, -1, 0, 1, 2].some((offset) => ruled.has(line + offset)))) {
      for (let step = 0, at = line * lines.across; step < lines.length; step++, at += lines.along) {
        if (standsOut(at)) labels[at] = labels[at - side];
      }
    }
  }
}

/** The map within any frame or margin. Its sea ends in a straight line at both sides, which no coast does. */
export function findMap({ map, swatches }: Palette): Box {
  const { width, height, labels } = map;
  const isWet = swatches.map(({ hue }) => isWatery(hue));
  const isMapped = swatches.map(({ hue }, index) => isWet[index] || hue === 'green');
  const blur = Math.ceil(2 + 2 * scaleOf(map));
  const [rows, columns] = linesOf(map);
  const [top, bottom, left, right] = [rows, columns].flatMap((lines) => {
    const shares = Array.from({ length: lines.count }, (_, line) =>
      shareOfLine(lines, line, (at) => isMapped[labels[at]]),
    );
    const most = Math.max(...shares);
    return [shares, [...shares].reverse()].map((inward) => {
      const margin = inward.findIndex((share) => share >= 0.4 * most);
      return { margin, isStraight: margin > 0 && inward[Math.max(0, margin - blur)] < 0.1 * most };
    });
  });
  const isShore = (column: number): boolean => shareOfLine(columns, column, (at) => isWet[labels[at]]) > 0.1;
  const isFramed =
    left.isStraight && right.isStraight && isShore(left.margin + blur) && isShore(width - 1 - right.margin - blur);
  if (!isFramed) return { left: 0, top: 0, right: width, bottom: height };
  // An ice cap may run into a white margin, which is then taken to be as wide as at the sides.
  const [above, below] = [top, bottom].map(({ margin, isStraight }) =>
    isStraight ? margin : Math.min(margin, left.margin, right.margin),
  );
  return { left: left.margin, top: above, right: width - right.margin, bottom: height - below };
}

/** A paint, and how it lies in the map. */
export interface Paint extends Swatch {
  share: number;
  /** The share of a ring just inside the map's edge that it holds. */
  rimShare: number;
  /** The share of it that lies in the top and bottom fifths. */
  polarShare: number;
  /** The mean length of a line across it, in pixels of a 2000 x 1000 picture. */
  breadth: number;
  /** How often it meets each paint, looking past outlines and blends. */
  meetings: number[];
}

export function surveyPaints({ map, swatches }: Palette): Paint[] {
  const { labels, height } = map;
  const step = Math.ceil(5 * scaleOf(map));
  const isSolid = swatches.map(({ isStray, hue }) => !isStray && hue !== 'black');
  const tallies = swatches.map(() => ({ count: 0, runs: 0, rim: 0, polar: 0, meetings: swatches.map(() => 0) }));
  let [count, rim] = [0, 0];
  for (const lines of linesOf(map)) {
    const { length, across, along } = lines;
    const inset = Math.floor(0.03 * length);
    for (let line = step >> 1; line < lines.count; line += step) {
      const first = line * across;
      tallies[labels[first + inset * along]].rim++;
      tallies[labels[first + (length - 1 - inset) * along]].rim++;
      rim += 2;
      count += length;
      for (let start = 0, end = 0, before = -1; start < length; start = end) {
        const label = labels[first + start * along];
        while (end < length && labels[first + end * along] === label) end++;
        const tally = tallies[label];
        const row = along === 1 ? line : (start + end) / 2;
        tally.count += end - start;
        if (Math.abs(row / height - 0.5) > 0.3) tally.polar += end - start;
        if (!isSolid[label] || end - start < 3 || label === before) {
          if (!isSolid[label]) tally.runs++;
          continue;
        }
        tally.runs++;
        if (before >= 0) {
          tally.meetings[before]++;
          tallies[before].meetings[label]++;
        }
        before = label;
      }
    }
  }
  return tallies.map((tally, index) => ({
    ...swatches[index],
    share: tally.count / count,
    rimShare: tally.rim / rim,
    polarShare: tally.polar / (tally.count || 1),
    breadth: tally.runs && tally.count / tally.runs / scaleOf(map),
    meetings: tally.meetings,
  }));
}
