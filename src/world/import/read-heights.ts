/** From a height map's samples to elevations. */
import type { Preset } from '../../preset/schema.js';
import { type Image, readRows } from './image.js';
import { MAX_RASTER_WIDTH } from './limits.js';
import { evenOutPoles, type Raster, Shrinker } from './raster.js';

export type HeightRange = readonly [lowMetres: number, highMetres: number];

export async function readHeights(
  image: Image,
  range: HeightRange | undefined,
  preset: Preset,
  signal?: AbortSignal,
): Promise<{ raster: Raster; warnings: string[] }> {
  const peak = 1000 * preset.terrainAmplitude * preset.radiusKm;
  const [low, high] = range ?? [0, 1];
  const white = range ? (image.white ?? 1) : 1;
  const shrinker = new Shrinker(image, MAX_RASTER_WIDTH);
  await readRows(
    image,
    (row) => {
      for (let x = 0; x < row.length; x++)
        row[x] = Math.max(-1, Math.min(1, (low + (row[x] * (high - low)) / white) / peak));
      shrinker.add(row);
    },
    signal,
  );
  evenOutPoles(shrinker.raster);
  return { raster: shrinker.raster, warnings: [] };
}
