/** From a map painted in colour to its coasts and its paints, in their place on the globe. */
import type { SketchColor } from '../../format/manifest.js';
import { type Bounds, GLOBE, isGlobe, type Placement } from '../../simulation/imported/placement.js';
import { blankRaster, type ImportedTerrain, type Paint, type Raster } from '../../simulation/imported/raster.js';
import { asGlobe } from '../../simulation/imported/sample-raster.js';
import type { Image } from '../image.js';
import { isGlobeShaped, placeImage, uprightSize } from '../place-image.js';
import { extend, type LabelMap, MEANINGS, SEA, type Size } from './labels.js';
import { centredBounds, setInOcean } from './on-globe.js';
import { readPixels } from './pixels.js';
import { type Understanding, understand } from './understand.js';

const PAINTS: Paint[] = ['mountains', 'forest', 'desert', 'ice', 'rivers'];

export interface SketchPlace {
  placement: Placement;
  /** Nothing said where it lies, so it is in the middle of an ocean. */
  isCentred: boolean;
}

/** As `placeImage`, but a picture of any shape has a place. */
export function placeSketch(image: Image, bounds: Bounds | undefined, warn: (message: string) => void): SketchPlace {
  const size = uprightSize(image);
  const isCentred = !bounds && !image.frame?.units && !isGlobeShaped(size);
  return { placement: placeImage(image, isCentred ? centredBounds(size) : bounds, warn), isCentred };
}

/** `sign` where the label is, and its opposite elsewhere. */
function rasterOf({ width, height, labels }: LabelMap, label: number, sign: number): Raster {
  const raster = blankRaster(width, height);
  const { values } = raster;
  for (let at = 0; at < labels.length; at++) values[at] = labels[at] === label ? sign : -sign;
  return raster;
}

/** The map on the pixels of its final rasters, and where those lie. */
function arrange(
  { map, box }: Understanding,
  page: Size,
  { placement, isCentred }: SketchPlace,
): [LabelMap, Placement] {
  if (!isCentred) return [extend(map, box, page), placement];
  const { corner, across, down } = placement;
  const [s, t] = [box.left / page.width, box.top / page.height];
  const inner: Placement = {
    corner: [corner[0] + s * across[0] + t * down[0], corner[1] + s * across[1] + t * down[1]],
    across: [(across[0] * map.width) / page.width, (across[1] * map.width) / page.width],
    down: [(down[0] * map.height) / page.height, (down[1] * map.height) / page.height],
  };
  return [setInOcean(map, inner), GLOBE];
}

/** Throws an `InputError` for a picture that is no such map. */
export async function readSketch(
  image: Image,
  place: SketchPlace,
): Promise<Omit<ImportedTerrain, 'entry'> & { placement: Placement; colors: SketchColor[] }> {
  const pixels = await readPixels(image);
  const read = understand(pixels, image.label);
  // A page of any shape may hold a map of the whole globe within its margins.
  const holdsGlobe = place.isCentred && !image.frame && isGlobeShaped(read.map);
  const placement = holdsGlobe ? GLOBE : place.placement;
  const [map, lie] = holdsGlobe ? [read.map, GLOBE] : arrange(read, pixels, place);
  const region = isGlobe(lie) ? undefined : lie;
  const placed = (raster: Raster): Raster => (region ? raster : asGlobe(raster, lie));
  const paints: ImportedTerrain['paints'] = {};
  for (const paint of PAINTS) {
    const label = MEANINGS.indexOf(paint);
    if (map.labels.includes(label)) paints[paint] = placed(rasterOf(map, label, 1));
  }
  return { raster: placed(rasterOf(map, SEA, -1)), region, paints, placement, colors: read.colors };
}
