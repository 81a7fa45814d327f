/** Tells the narrow water of a sketch apart: a strait parts two lands, a lake or a bay is short, and the rest is river. */
import {
  depthsOf,
  type LabelMap,
  LOWLAND,
  MEANINGS,
  RIVERS,
  relabel,
  SEA,
  scaleOf,
  spread,
  thinPixels,
} from './labels.js';
import { findPatches, lengthOf, type Patch, paintPatch } from './patches.js';

/** Half the width of the widest river, and the length of the shortest. */
const [WIDEST, SHORTEST] = [11, 24];
/** The least square of a river's edge over its area: about four times its length over its width. */
const SLENDER = 55;

/** Marks of `findStraits`, beside those of the largest coasts. */
const [UNCLAIMED, DRY] = [0, 255];

/** Narrow water within `reach` of where the banks of two different coasts face each other. */
function findStraits(waters: LabelMap, coasts: Patch[], reach: number): Int32Array {
  const { width } = waters;
  const unclaimed = relabel(
    waters,
    MEANINGS.map((_, label) => (label === RIVERS ? UNCLAIMED : DRY)),
  );
  const nearest = { ...unclaimed, labels: unclaimed.labels.slice() };
  const { labels } = nearest;
  for (const [rank, coast] of coasts.entries()) paintPatch(labels, coast, Math.min(DRY - 1, rank + 1));
  const banks = depthsOf(unclaimed, 1).rim.filter((at) => labels[at] !== UNCLAIMED && labels[at] !== DRY);
  const meets = (at: number, other: number): boolean =>
    ![UNCLAIMED, DRY, labels[at], undefined].includes(labels[other]);
  const middle = spread(nearest, banks, reach + 1)
    .subarray(banks.length)
    .filter((at) => meets(at, at - width) || meets(at, at + width) || meets(at, at - 1) || meets(at, at + 1));
  for (const at of middle) unclaimed.labels[at] = DRY;
  return spread(unclaimed, middle, reach);
}

/** `trickles` are the pixels of water that were too thin to keep, and have been filled as land. */
export function markRivers(map: LabelMap, trickles: number[]): void {
  const scale = scaleOf(map);
  const reach = Math.max(2, Math.round(WIDEST * scale));
  const waters = relabel(
    map,
    MEANINGS.map((_, label) => (label === SEA ? SEA : LOWLAND)),
  );
  const { labels } = waters;
  for (const at of trickles) labels[at] = SEA;
  for (const at of thinPixels(waters, depthsOf(waters, reach), [1, reach, 1])) labels[at] = RIVERS;

  const patches = findPatches(waters);
  const isRiver = (patch: Patch): boolean =>
    patch.label === RIVERS &&
    lengthOf(patch) > SHORTEST * scale &&
    patch.edge * patch.edge > SLENDER * patch.area &&
    patch.edgeByLabel[SEA] < 0.15 * patch.edge;
  const rivers = patches.filter(isRiver);
  for (const river of rivers) paintPatch(map.labels, river, RIVERS);
  // An island in a river has no coast.
  const coasts = patches.filter(({ label, edgeByLabel }) => label === LOWLAND && edgeByLabel[SEA] > 0);
  if (rivers.length === 0 || coasts.length < 2) return;
  coasts.sort((a, b) => b.area - a.area);
  for (const at of findStraits(waters, coasts, reach)) if (map.labels[at] === RIVERS) map.labels[at] = SEA;
}
