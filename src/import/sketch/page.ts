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
export function eraseGrid(map: LabelMap, contrastOf: (one: number, other: number) => number): void {
  const { labels } = map;
  const reach = Math.ceil(6 * scaleOf(map));
  for (const lines of linesOf(map)) {
    const side = reach * lines.across;
    const standsOut = (at: number): boolean =>
      Math.min(contrastOf(at, at - side), contrastOf(at, at + side)) > 15 + contrastOf(at - side, at + side) / 2;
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
  const isLine = swatches.map(({ hue }) => ['black', 'grey', 'brown'].includes(hue));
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
    left.isStraight && right.isStraight && [left.margin + blur, width - 1 - right.margin - blur].some(isShore);
  if (!isFramed) return { left: 0, top: 0, right: width, bottom: height };
  // An ice cap may run into a white margin, which then ends at a ruled line, or else is as wide as at the sides.
  const isRuled = (row: number): boolean => shareOfLine(rows, row, (at) => isLine[labels[at]]) > 0.7;
  const [above, below] = [top, bottom].map(({ margin, isStraight }, side) => {
    if (isStraight) return margin;
    for (let rule = margin; rule > 0; rule--) if (isRuled(side === 0 ? rule - 1 : height - rule)) return rule;
    return Math.min(margin, left.margin, right.margin);
  });
  return { left: left.margin, top: above, right: width - right.margin, bottom: height - below };
}

/** A paint, and how it lies in the map. */
export interface SurveyedPaint extends Swatch {
  share: number;
  /** The share of the map's left and right sides that it holds. The other two may be ice caps. */
  sideShare: number;
  /** The share of it that lies in the top and bottom fifths. */
  polarShare: number;
  /** The mean length of a line across it, in pixels of a 2000 x 1000 picture. */
  breadth: number;
  /** The share of the lines across it that have different paints at their two ends. */
  partingShare: number;
  /** How often it meets each paint, looking past outlines and blends. */
  meetings: number[];
}

export const shareOf = (paints: SurveyedPaint[]): number => paints.reduce((sum, { share }) => sum + share, 0);

export function surveyPaints({ map, swatches }: Palette): SurveyedPaint[] {
  const { labels, height } = map;
  const step = Math.ceil(5 * scaleOf(map));
  const isSolid = swatches.map(({ isStray, hue }) => !isStray && hue !== 'black');
  const tallies = swatches.map(() => ({ count: 0, runs: 0, partings: 0, polar: 0, meetings: swatches.map(() => 0) }));
  let count = 0;
  for (const lines of linesOf(map)) {
    const { length, across, along } = lines;
    for (let line = step >> 1; line < lines.count; line += step) {
      const first = line * across;
      count += length;
      for (let start = 0, end = 0, before = -1, earlier = -1; start < length; start = end) {
        const label = labels[first + start * along];
        while (end < length && labels[first + end * along] === label) end++;
        const tally = tallies[label];
        const row = along === 1 ? line : (start + end) / 2;
        tally.count += end - start;
        if (Math.abs(row / height - 0.5) > 0.3) tally.polar += end - start;
        if (isSolid[label] && (end - start < 3 || label === before)) continue;
        tally.runs++;
        if (!isSolid[label]) continue;
        if (earlier >= 0 && earlier !== label) tallies[before].partings++;
        if (before >= 0) {
          tally.meetings[before]++;
          tallies[before].meetings[label]++;
        }
        earlier = before;
        before = label;
      }
    }
  }
  const [, columns] = linesOf(map);
  const inset = Math.floor(0.02 * columns.count);
  const onSide = (column: number, index: number): number => shareOfLine(columns, column, (at) => labels[at] === index);
  return tallies.map((tally, index) => ({
    ...swatches[index],
    share: tally.count / count,
    sideShare: (onSide(inset, index) + onSide(columns.count - 1 - inset, index)) / 2,
    polarShare: tally.polar / (tally.count || 1),
    breadth: tally.runs && tally.count / tally.runs / scaleOf(map),
    partingShare: tally.partings / (tally.runs || 1),
    meetings: tally.meetings,
  }));
}
