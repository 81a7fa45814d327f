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
import { isTwisted } from './lettering.js';
import { heightOf, lengthOf, type Patch, paintPatch, pixelsOf } from './patches.js';

/** The length of the largest single peak or tree, and half the thickness of the heaviest line that makes a mark. */
export const [LARGEST_MARK, HEAVIEST_LINE] = [70, 6];
/** Half the widest gap between marks that belong together, and half the thickness of the thinnest range they make. */
const [REACH, LEAST_DEPTH] = [18, 5];
/** The height of small writing, whose letters run together. */
const SMALL_PRINT = 24;

/** Ink that has blurred into green or yellow looks brown or dark green. */
export function isSmudge(patch: Patch, scale: number): boolean {
  const { label, depth, edge, edgeByLabel } = patch;
  if ((label !== MOUNTAINS && label !== FOREST) || depth > 1 + 3 * scale) return false;
  const isWord = heightOf(patch) < SMALL_PRINT * scale && isTwisted(patch);
  return isWord || (lengthOf(patch) < LARGEST_MARK * scale && edgeByLabel[IGNORED] + edgeByLabel[ICE] > 0.05 * edge);
}

function isMark(patch: Patch, scale: number): boolean {
  const { label, depth, area, edge, edgeByLabel } = patch;
  if (depth > HEAVIEST_LINE * scale && lengthOf(patch) > LARGEST_MARK * scale) return false;
  if (depth > Math.max(1, 3 * scale)) return true;
  // What is thin and lies along ink or water is only a blend.
  const onLand = edgeByLabel[LOWLAND] + edgeByLabel[DESERT] + edgeByLabel[FOREST];
  return label === MOUNTAINS && onLand > 0.9 * edge && area > Math.max(4, 12 * scale * scale);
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
