/** A sketch as one label for each pixel, and the morphology that tidies it. All distances are in whole pixels. */

export interface Size {
  width: number;
  height: number;
}

/** In pixels. `right` and `bottom` lie just outside. */
export type Box = Record<'left' | 'top' | 'right' | 'bottom', number>;

export interface LabelMap extends Size {
  /** By row, then column. */
  labels: Uint8Array;
}

/** Each label's meaning, in the order of their numbers. */
export const MEANINGS = ['ignored', 'sea', 'lowland', 'mountains', 'forest', 'desert', 'ice', 'rivers'] as const;
export const [IGNORED, SEA, LOWLAND, MOUNTAINS, FOREST, DESERT, ICE, RIVERS] = MEANINGS.keys();
/** Sea that was left clear or unpainted. It draws no rivers. */
export const PAPER = MEANINGS.length;
export const LABEL_COUNT = PAPER + 1;

/** Pens and lettering grow with the picture, so sizes are given for one of 2000 x 1000 and multiplied by this. */
export const scaleOf = ({ width, height }: Size): number => Math.sqrt((width * height) / 2e6);

/**
 * Spreads the labels of the pixels in `start` over those that are `empty`, one ring for each step, adding `rise` each
 * time. Every other ring takes the diagonals too, so that the rings are nearly round. Gives all their pixels in order.
 */
export function spread(
  { width, labels }: LabelMap,
  start: ArrayLike<number>,
  steps: number,
  empty = 0,
  rise = 0,
): Int32Array {
  let queue = new Int32Array(start.length);
  queue.set(start);
  let count = start.length;
  for (let step = 1, next = 0; step <= steps && next < count; step++) {
    if (queue.length < count + 8 * (count - next)) {
      const longer = new Int32Array(2 * count + 8 * (count - next));
      longer.set(queue);
      queue = longer;
    }
    for (const end = count; next < end; next++) {
      const from = queue[next];
      const x = from % width;
      const last = Math.min(from + width, labels.length - 1);
      for (let row = from < width ? from : from - width; row <= last; row += width) {
        const isWide = row === from || (step & 1) === 0;
        const right = isWide && x < width - 1 ? row + 1 : row;
        for (let to = isWide && x > 0 ? row - 1 : row; to <= right; to++) {
          if (labels[to] !== empty) continue;
          labels[to] = labels[from] + rise;
          queue[count++] = to;
        }
      }
    }
  }
  return queue.subarray(0, count);
}

/** Where each run of one label in a row starts, and then where the last ends. */
export function runsOf({ width, labels }: LabelMap): number[] {
  const words = new DataView(labels.buffer, labels.byteOffset);
  const starts: number[] = [];
  for (let end = width, at = 0; at < labels.length; ) {
    starts.push(at);
    const label = labels[at];
    const word = Math.imul(label, 0x01010101);
    while (at + 4 <= end && words.getInt32(at, true) === word) at += 4;
    while (at < end && labels[at] === label) at++;
    if (at === end) end += width;
  }
  starts.push(labels.length);
  return starts;
}

/** A map with each label replaced by its entry in a table. */
export function relabel(map: LabelMap, table: ArrayLike<number>): LabelMap {
  const [starts, labels] = [runsOf(map), new Uint8Array(map.labels.length)];
  for (let run = 1; run < starts.length; run++) {
    labels.fill(table[map.labels[starts[run - 1]]], starts[run - 1], starts[run]);
  }
  return { ...map, labels };
}

/**
 * Visits each stretch of border between two runs of different labels, the earlier run first. The later one's pixels
 * there are from `start` up to `end`, and the earlier one's are `step` before those: 1, or a whole row.
 */
export function forEachBorder(
  { width, labels }: LabelMap,
  starts: number[],
  visit: (first: number, second: number, start: number, end: number, step: number) => void,
): void {
  for (let run = 0, above = 0; run < starts.length - 1; run++) {
    if (starts[run] % width > 0) visit(run - 1, run, starts[run], starts[run] + 1, 1);
    for (let at = Math.max(width, starts[run]), end = at; at < starts[run + 1]; at = end) {
      while (starts[above + 1] <= at - width) above++;
      end = Math.min(starts[run + 1], starts[above + 1] + width);
      if (labels[at] !== labels[at - width]) visit(above, run, at, end, width);
    }
  }
}

export interface Depths {
  /** 1 beside another label, and rising inward. Past the depth that was asked for, `DEEP`. */
  depths: Uint8Array;
  /** The pixels that are not `DEEP`, shallowest first. */
  rim: Int32Array;
}

export const DEEP = 255;

export function depthsOf(map: LabelMap, most: number): Depths {
  const depths = new Uint8Array(map.labels.length).fill(DEEP);
  const edges: number[] = [];
  forEachBorder(map, runsOf(map), (_first, _second, start, end, step) => {
    for (let at = start; at < end; at++) {
      if (depths[at - step] === DEEP) edges.push(at - step);
      if (depths[at] === DEEP) edges.push(at);
      depths[at - step] = depths[at] = 1;
    }
  });
  return { depths, rim: spread({ ...map, labels: depths }, edges, most - 1, DEEP, 1) };
}

/**
 * The pixels that a round brush would miss, kept within their own label: a morphological opening. Its radius is the
 * label's entry in `leastDepths`, which `depths` must reach.
 */
export function thinPixels({ width, labels }: LabelMap, { depths, rim }: Depths, leastDepths: number[]): number[] {
  const isThin = new Uint8Array(labels.length);
  const thin: number[] = [];
  for (let index = rim.length - 1; index >= 0; index--) {
    const at = rim[index];
    if (depths[at] >= leastDepths[labels[at]]) continue;
    // Deepest first, so each pixel that leads up to a thick part is known by now.
    const x = at % width;
    let isHeld = false;
    for (let row = at < width ? at : at - width; row <= at + width && row < labels.length; row += width) {
      for (let other = x > 0 ? row - 1 : row; other <= (x < width - 1 ? row + 1 : row); other++) {
        if (depths[other] > depths[at] && labels[other] === labels[at] && isThin[other] === 0) isHeld = true;
      }
    }
    if (isHeld) continue;
    isThin[at] = 1;
    thin.push(at);
  }
  return thin;
}

export function crop({ width, labels }: LabelMap, { left, top, right, bottom }: Box): LabelMap {
  const inner = { width: right - left, height: bottom - top, labels: new Uint8Array((right - left) * (bottom - top)) };
  for (let y = top; y < bottom; y++) {
    inner.labels.set(labels.subarray(y * width + left, y * width + right), (y - top) * inner.width);
  }
  return inner;
}

/** The inverse of `crop`. The map's edges go on to those of the page. */
export function extend(inner: LabelMap, { left, top, right, bottom }: Box, { width, height }: Size): LabelMap {
  const labels = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const first = (Math.max(top, Math.min(bottom - 1, y)) - top) * inner.width;
    const row = inner.labels.subarray(first, first + inner.width);
    labels.fill(row[0], y * width, y * width + left).set(row, y * width + left);
    labels.fill(row[inner.width - 1], y * width + right, (y + 1) * width);
  }
  return { width, height, labels };
}
