/** The connected patches of each label, and their shapes. Pixels that touch at a corner are connected. */
import { type Box, DEEP, forEachBorder, LABEL_COUNT, type LabelMap, runsOf } from './labels.js';

export interface Patch extends Box {
  label: number;
  area: number;
  /** Half of its greatest thickness, or `DEEP` if that is past the depths that were measured. */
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

/** For each run, an earlier one of its patch, or itself if it is the first. */
function joinRuns({ width, labels }: LabelMap, starts: number[]): Int32Array {
  const parents = new Int32Array(starts.length - 1).map((_, run) => run);
  const rootOf = (run: number): number => {
    let root = run;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  for (let run = 0, above = 0; run < parents.length; run++) {
    const start = starts[run];
    const end = starts[run + 1];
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

function measureEdges(map: LabelMap, starts: number[], patchByRun: Patch[]): void {
  forEachBorder(map, starts, (first, second, start, end, step) => {
    const [one, other] = [patchByRun[first], patchByRun[second]];
    one.edge += end - start;
    other.edge += end - start;
    one.edgeByLabel[other.label] += end - start;
    other.edgeByLabel[one.label] += end - start;
    if (step > 1) other.tops += end - start;
  });
}

/** Without `depths`, each patch's `depth` is 0. */
export function findPatches(map: LabelMap, depths?: Uint8Array): Patch[] {
  const { width, labels } = map;
  const starts = runsOf(map);
  const parents = joinRuns(map, starts);
  const [patches, patchByRun]: Patch[][] = [[], []];
  for (let run = 0; run < parents.length; run++) {
    const start = starts[run];
    const end = starts[run + 1];
    const left = start % width;
    const top = (start - left) / width;
    if (parents[run] === run) {
      const edgeByLabel = new Array(LABEL_COUNT).fill(0);
      patches.push({
        label: labels[start],
        left,
        top,
        right: left,
        bottom: top,
        area: 0,
        depth: 0,
        edge: 0,
        edgeByLabel,
        tops: 0,
        runs: [],
      });
    }
    const patch = patchByRun[parents[run]] ?? patches[patches.length - 1];
    patchByRun.push(patch);
    patch.left = Math.min(patch.left, left);
    patch.right = Math.max(patch.right, left + end - start);
    patch.bottom = top + 1;
    patch.area += end - start;
    patch.runs.push(start, end);
    for (let at = start; depths && at < end && patch.depth < DEEP; at++)
      patch.depth = Math.max(patch.depth, depths[at]);
  }
  measureEdges(map, starts, patchByRun);
  return patches;
}

export function paintPatch(labels: Uint8Array, { runs }: Patch, label: number): void {
  for (let run = 0; run < runs.length; run += 2) labels.fill(label, runs[run], runs[run + 1]);
}

export function pixelsOf({ runs }: Patch): number[] {
  const pixels: number[] = [];
  for (let run = 0; run < runs.length; run += 2) for (let at = runs[run]; at < runs[run + 1]; at++) pixels.push(at);
  return pixels;
}
