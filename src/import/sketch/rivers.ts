/** Tells the narrow water of a sketch apart: a strait parts two lands, a lake or a bay is short, and the rest is river. */
import { depthsOf, type LabelMap, LOWLAND, RIVERS, SEA, scaleOf, spread, thinPixels } from './labels.js';
import { findPatches, lengthOf, type Patch, paintPatch } from './patches.js';

/** Half the width of the widest river, and the length of the shortest. */
const [WIDEST, SHORTEST] = [11, 24];
/** The least square of a river's edge over its area: about four times its length over its width. */
const SLENDER = 55;

/** Narrow water within `reach` of where the banks of two different coasts face each other. */
function findStraits(map: LabelMap, banks: number[], ids: Int32Array, reach: number): number[] {
  const { labels } = map;
  const nearestLand = new Map(banks.map((at) => [at, ids[at]]));
  const middle = new Set<number>();
  spread(map, banks, reach + 1, (to, from) => {
    if (labels[to] !== RIVERS) return false;
    const [land, other] = [nearestLand.get(from) ?? 0, nearestLand.get(to)];
    if (other === undefined) nearestLand.set(to, land);
    else if (other !== land) middle.add(to);
    return other === undefined;
  });
  return spread(map, [...middle], reach, (to) => labels[to] === RIVERS && !middle.has(to) && Boolean(middle.add(to)));
}

/** `trickles` are the pixels of water that were too thin to keep, and have been filled as land. */
export function markRivers(map: LabelMap, trickles: number[]): void {
  const scale = scaleOf(map);
  const reach = Math.max(2, Math.round(WIDEST * scale));
  const waters = { ...map, labels: new Uint8Array(map.labels.length) };
  const { labels } = waters;
  for (let at = 0; at < labels.length; at++) labels[at] = map.labels[at] === SEA ? SEA : LOWLAND;
  for (const at of trickles) labels[at] = SEA;
  for (const at of thinPixels(waters, depthsOf(waters, reach), [1, reach, 1])) labels[at] = RIVERS;

  const edges = depthsOf(waters, 1);
  const { patches, ids } = findPatches(waters, edges);
  const isRiver = (patch: Patch): boolean =>
    patch.label === RIVERS &&
    lengthOf(patch) > SHORTEST * scale &&
    patch.edge * patch.edge > SLENDER * patch.area &&
    patch.edgeByLabel[SEA] < 0.15 * patch.edge;
  for (const river of patches.filter(isRiver)) paintPatch(map.labels, river, RIVERS);
  // An island in a river has no coast.
  const banks = edges.rim.filter((at) => labels[at] === LOWLAND && patches[ids[at]].edgeByLabel[SEA] > 0);
  for (const at of findStraits(waters, banks, ids, reach)) if (map.labels[at] === RIVERS) map.labels[at] = SEA;
}
