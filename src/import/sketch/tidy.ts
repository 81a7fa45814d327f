/** Takes the outlines, lettering, blends and specks out of a sketch, and fills their place from the paint about them. */
import { findClusters, isSmudge, LARGEST_MARK } from './clusters.js';
import {
  DESERT,
  depthsOf,
  FOREST,
  ICE,
  IGNORED,
  type LabelMap,
  LOWLAND,
  MOUNTAINS,
  PAPER,
  SEA,
  scaleOf,
  spread,
  thinPixels,
} from './labels.js';
import { findBoxes, findLettering, HEAVIEST_ALONE } from './lettering.js';
import { findPatches, lengthOf, paintPatch } from './patches.js';
import { markRivers } from './rivers.js';

/** Half the thickness of the thinnest stroke that counts, by label. Ink blends with paper into the later ones. */
const LEAST_DEPTHS = { [SEA]: 3, [PAPER]: 3, [LOWLAND]: 2.5, [MOUNTAINS]: 3, [DESERT]: 3, [FOREST]: 4, [ICE]: 5 };

function leastDepths(scale: number): number[] {
  const depths: number[] = [1];
  for (const [label, depth] of Object.entries(LEAST_DEPTHS)) {
    // A blend is a pixel or two wide in a picture of any size, but in a tiny one every pixel was meant.
    depths[Number(label)] = Math.max(
      Math.round(depth * scale),
      scale > (Number(label) === LOWLAND ? 0.3 : 0.15) ? 2 : 1,
    );
  }
  return depths;
}

function fillIgnored(map: LabelMap): void {
  const known = depthsOf(map, 1).rim.filter((at) => map.labels[at] !== IGNORED);
  spread(map, known, Number.POSITIVE_INFINITY, IGNORED);
}

/** Snow on a range is part of the range. Any other bare paper is sea. */
function readWhites(map: LabelMap): void {
  const { labels } = map;
  if (!labels.includes(ICE) && !labels.includes(PAPER)) return;
  for (const patch of findPatches(map)) {
    const { label, top, bottom, edge, edgeByLabel } = patch;
    if (label !== ICE && label !== PAPER) continue;
    const isPeak = lengthOf(patch) < LARGEST_MARK * scaleOf(map);
    const isCap = edgeByLabel[MOUNTAINS] > (isPeak ? 0.3 : 0.65) * edge && top > 0 && bottom < map.height;
    if (isCap || label === PAPER) paintPatch(labels, patch, isCap ? MOUNTAINS : SEA);
  }
}

/**
 * Afterwards no pixel is `PAPER`, nor `IGNORED` unless all are. Gives the labels as they were before any was filled in.
 * `isOffColor` tells of a pixel whether it is unlike the paint that it was counted with.
 */
export function tidy(map: LabelMap, isOffColor: (at: number) => boolean): Uint8Array {
  const { width, labels } = map;
  const scale = scaleOf(map);
  const depths = depthsOf(map, Math.ceil(HEAVIEST_ALONE * scale) + 1);
  const patches = findPatches(map, depths.depths);
  const lettering = new Set([
    ...findLettering(map, patches),
    ...patches.filter((patch) => isSmudge(patch, scale, isOffColor)),
  ]);
  const thin = thinPixels(map, depths, leastDepths(scale));
  const boxes = findBoxes(map, patches);
  const marks = patches.filter((patch) => !lettering.has(patch));
  const clusters = [FOREST, MOUNTAINS].map((label) => ({ label, pixels: findClusters(map, marks, label) }));

  for (const letter of lettering) paintPatch(labels, letter, IGNORED);
  for (const { left, top, right, bottom } of boxes) {
    for (let y = top; y < bottom; y++) labels.fill(IGNORED, y * width + left, y * width + right);
  }
  const trickles = thin.filter((at) => labels[at] === SEA);
  for (const at of thin) labels[at] = IGNORED;
  const kept = labels.slice();
  fillIgnored(map);
  for (const { label, pixels } of clusters) {
    for (const at of pixels) if (labels[at] !== SEA && labels[at] !== PAPER) labels[at] = kept[at] = label;
  }
  readWhites(map);
  markRivers(map, trickles);
  return kept;
}
