/** The connected patches of each label, and their shapes. Pixels that touch at a corner are connected. */
import { type Box, type Depths, LABEL_COUNT, type LabelMap } from './labels.js';

export interface Patch extends Box {
  label: number;
  area: number;
  /** Half of its greatest thickness, as far as the depths go. */
  depth: number;
  /** The length of its edge, and the part of that along each label. */
  edge: number;
  edgeByLabel: number[];
  /** How often a column enters it from above. That is its width for a blob or a peak, and more for most letters. */
  tops: number;
  /** The start and the end of each of its runs of pixels. */
  runs: number[];
}

export const widthOf = ({ left, right }: Box): number => right - left;
export const heightOf = ({ top, bottom }: Box): number => bottom - top;
export const lengthOf = (box: Box): number => Math.max(widthOf(box), heightOf(box));

/** Where each run of one label in a row starts, and then where the last ends. */
function findRuns({ width, labels }: LabelMap): number[] {
  const starts: number[] = [];
  for (let first = 0; first < labels.length; first += width) {
    starts.push(first);
    for (let at = first + 1; at < first + width; at++) if (labels[at] !== labels[at - 1]) starts.push(at);
  }
  starts.push(labels.length);
  return starts;
}

/** For each run, an earlier one of its patch, or itself if it is the first. */
function joinRuns({ width, labels }: LabelMap, starts: number[]): Int32Array {
  const parents = new Int32Array(starts.length - 1).map((_, run) => run);
  const rootOf = (run: number): number => {
    let root = run;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  for (let run = 0, above = 0; run < parents.length; run++) {
    const [start, end] = [starts[run], starts[run + 1]];
    if (start < width) continue;
    const from = start - width - (start % width > 0 ? 1 : 0);
    const to = end - width + (end % width > 0 ? 1 : 0);
    while (starts[above + 1] <= from) above++;
    for (let other = above; starts[other] < to; other++) {
      if (labels[starts[other]] !== labels[start]) continue;
      const [one, two] = [rootOf(run), rootOf(other)];
      parents[Math.max(one, two)] = Math.min(one, two);
    }
  }
  return parents;
}

function measureEdges({ width, labels }: LabelMap, { depths, rim }: Depths, patches: Patch[], ids: Int32Array): void {
  const meet = (patch: Patch, at: number): number => {
    if (labels[at] === patch.label) return 0;
    patch.edge++;
    patch.edgeByLabel[labels[at]]++;
    return 1;
  };
  for (const at of rim) {
    const patch = patches[ids[at]];
    patch.depth = depths[at];
    if (depths[at] > 1) continue;
    if (at >= width) patch.tops += meet(patch, at - width);
    if (at + width < labels.length) meet(patch, at + width);
    if (at % width > 0) meet(patch, at - 1);
    if ((at + 1) % width > 0) meet(patch, at + 1);
  }
}

/** `ids` has each pixel's index in `patches`. */
export function findPatches(map: LabelMap, depths: Depths): { patches: Patch[]; ids: Int32Array } {
  const { width, labels } = map;
  const starts = findRuns(map);
  const parents = joinRuns(map, starts);
  const patches: Patch[] = [];
  const ids = new Int32Array(labels.length);
  for (let run = 0; run < parents.length; run++) {
    const [start, end] = [starts[run], starts[run + 1]];
    const [left, top] = [start % width, Math.floor(start / width)];
    const id = parents[run] === run ? patches.length : ids[starts[parents[run]]];
    patches[id] ??= {
      label: labels[start],
      left,
      top,
      right: left,
      bottom: top,
      area: 0,
      depth: 0,
      edge: 0,
      edgeByLabel: new Array(LABEL_COUNT).fill(0),
      tops: 0,
      runs: [],
    };
    const patch = patches[id];
    patch.left = Math.min(patch.left, left);
    patch.right = Math.max(patch.right, left + end - start);
    patch.bottom = top + 1;
    patch.area += end - start;
    patch.runs.push(start, end);
    ids.fill(id, start, end);
  }
  measureEdges(map, depths, patches, ids);
  return { patches, ids };
}

export function paintPatch(labels: Uint8Array, { runs }: Patch, label: number): void {
  for (let run = 0; run < runs.length; run += 2) labels.fill(label, runs[run], runs[run + 1]);
}

export function pixelsOf({ runs }: Patch): number[] {
  const pixels: number[] = [];
  for (let run = 0; run < runs.length; run += 2) for (let at = runs[run]; at < runs[run + 1]; at++) pixels.push(at);
  return pixels;
}
