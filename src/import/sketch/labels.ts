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
 * Walks outward from some pixels, one ring for each step, taking the neighbours that `enter` accepts. It must accept
 * none twice. Every other ring takes the diagonals too, so that the rings are nearly round. Gives the pixels in order.
 */
export function spread(
  { width, height }: Size,
  start: readonly number[],
  steps: number,
  enter: (to: number, from: number, step: number) => boolean,
): number[] {
  const queue = start.slice();
  const lastRow = width * (height - 1);
  for (let step = 1, next = 0; step <= steps && next < queue.length; step++) {
    for (const end = queue.length; next < end; next++) {
      const from = queue[next];
      const x = from % width;
      const left = x > 0 ? -1 : 0;
      const right = x < width - 1 ? 1 : 0;
      for (let dy = from < width ? 0 : -width; dy <= (from < lastRow ? width : 0); dy += width) {
        const isWide = dy === 0 || step % 2 === 0;
        for (let dx = isWide ? left : 0; dx <= (isWide ? right : 0); dx++) {
          if (enter(from + dy + dx, from, step)) queue.push(from + dy + dx);
        }
      }
    }
  }
  return queue;
}

/** The pixels that lie beside one of another label. */
export function edgesOf({ width, labels }: LabelMap): number[] {
  const edges: number[] = [];
  for (let first = 0; first < labels.length; first += width) {
    const [up, down] = [first > 0 ? width : 0, first + width < labels.length ? width : 0];
    for (let at = first, last = first + width - 1, before = labels[at]; at <= last; at++) {
      const label = labels[at];
      const after = at < last ? labels[at + 1] : label;
      if (label !== before || label !== after || label !== labels[at - up] || label !== labels[at + down])
        edges.push(at);
      before = label;
    }
  }
  return edges;
}

export interface Depths {
  /** 1 beside another label, and rising inward. Past the depth that was asked for, `DEEP`. */
  depths: Uint8Array;
  /** The pixels that are not `DEEP`, shallowest first. */
  rim: number[];
}

const DEEP = 255;

export function depthsOf(map: LabelMap, most: number): Depths {
  const depths = new Uint8Array(map.labels.length).fill(DEEP);
  const edges = edgesOf(map);
  for (const at of edges) depths[at] = 1;
  const rim = spread(map, edges, most - 1, (to, _, step) => {
    if (depths[to] !== DEEP) return false;
    depths[to] = step + 1;
    return true;
  });
  return { depths, rim };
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
