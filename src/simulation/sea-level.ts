/** Levels are found to one part in this many of the range from -2 to 2. */
const BINS = 16384;

function areaByBin(areas: Float32Array, valueByNode: Float32Array): Float64Array {
  const bins = new Float64Array(BINS);
  for (let node = 0; node < areas.length; node++) {
    bins[Math.max(0, Math.min(BINS - 1, ((valueByNode[node] + 2) * (BINS / 4)) | 0))] += areas[node];
  }
  return bins;
}

/** The level that `share` of the sphere lies under. */
export function levelOf({ areas }: { areas: Float32Array }, valueByNode: Float32Array, share: number): number {
  if (share <= 0 || share >= 1) return share <= 0 ? -0.9 : 0.9;
  const bins = areaByBin(areas, valueByNode);
  let [bin, left] = [0, share * 4 * Math.PI];
  while (bin < BINS - 1 && left > bins[bin]) left -= bins[bin++];
  return (4 * (bin + Math.min(1, left / bins[bin]))) / BINS - 2;
}
