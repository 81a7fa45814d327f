/** Joins small marks of one paint, such as peaks, hatching or trees, into the range or the wood that they stand for. */
import {
  DESERT,
  depthsOf,
  FOREST,
  ICE,
  IGNORED,
  type LabelMap,
  LOWLAND,
  MOUNTAINS,
  scaleOf,
  spread,
  thinPixels,
} from './labels.js';
import { heightOf, lengthOf, type Patch, paintPatch, pixelsOf, widthOf } from './patches.js';

/** The length of the largest single peak or tree, and half the thickness of the heaviest line that makes a mark. */
export const [LARGEST_MARK, HEAVIEST_LINE] = [70, 6];
/** Half the widest gap between marks that belong together, and half the thickness of the thinnest range they make. */
const [REACH, LEAST_DEPTH] = [18, 5];
/** The height of small writing, whose letters run together, and that of the least peak that is drawn in outline. */
const [SMALL_PRINT, LEAST_PEAK] = [24, 14];

/** A thin stroke of rock on land, with no ink in it. */
function isPenMark(patch: Patch, scale: number): boolean {
  const { label, edge, edgeByLabel, tops } = patch;
  const onLand = edgeByLabel[LOWLAND] + edgeByLabel[DESERT] + edgeByLabel[FOREST];
  const isWord = heightOf(patch) < SMALL_PRINT * scale && tops > 1.4 * widthOf(patch);
  return label === MOUNTAINS && onLand > 0.9 * edge && heightOf(patch) >= Math.max(9, LEAST_PEAK * scale) && !isWord;
}

/** Ink that has blurred into the paint about it looks brown, grey or dark green, but seldom quite as a paint does. */
export function isSmudge(patch: Patch, scale: number, isOffColor: (at: number) => boolean): boolean {
  const { label, depth, area, edge, edgeByLabel } = patch;
  if ((label !== MOUNTAINS && label !== FOREST) || depth > 3 + 2 * scale || isPenMark(patch, scale)) return false;
  if (label === MOUNTAINS && heightOf(patch) > 4 + SMALL_PRINT * scale) return false;
  const isInked = lengthOf(patch) < LARGEST_MARK * scale && edgeByLabel[IGNORED] + edgeByLabel[ICE] > 0.05 * edge;
  return (isInked && depth <= 1 + 3 * scale) || pixelsOf(patch).filter(isOffColor).length > 0.6 * area;
}

function isMark(patch: Patch, scale: number): boolean {
  if (patch.depth > HEAVIEST_LINE * scale && lengthOf(patch) > LARGEST_MARK * scale) return false;
  if (patch.label === FOREST && patch.edgeByLabel[LOWLAND] < 0.9 * patch.edge) return false;
  return patch.depth > Math.max(1, 3 * scale) || isPenMark(patch, scale);
}

/** The pixels that a label's marks cover together: a morphological closing, less its thin parts. */
export function findClusters(map: LabelMap, patches: Patch[], label: number): Iterable<number> {
  const scale = scaleOf(map);
  const [reach, leastDepth] = [REACH, LEAST_DEPTH].map((size) => Math.ceil(size * scale));
  const marks = patches.filter((patch) => patch.label === label && isMark(patch, scale));
  if (marks.reduce((sum, mark) => sum + lengthOf(mark), 0) < LARGEST_MARK * scale) return [];
  const covered = { ...map, labels: new Uint8Array(map.labels.length) };
  const { labels } = covered;
  for (const mark of marks) paintPatch(labels, mark, 1);
  const grown = spread(covered, marks.flatMap(pixelsOf), reach);
  const depths = depthsOf(covered, reach + leastDepth);
  for (const at of thinPixels(covered, depths, [1, reach + leastDepth])) labels[at] = 0;
  return grown.filter((at) => labels[at] === 1 && depths.depths[at] > reach);
}
