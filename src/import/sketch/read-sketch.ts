/** From a map painted in colour to its coasts and its paints, in their place on the globe. */
import type { SketchColor } from '../../format/manifest.js';
import { type Bounds, GLOBE, isGlobe, type Placement } from '../../simulation/imported/placement.js';
import { blankRaster, type ImportedTerrain, type Paint, type Raster } from '../../simulation/imported/raster.js';
import { asGlobe } from '../../simulation/imported/sample-raster.js';
import type { Image } from '../image.js';
import { isGlobeShaped, placeImage, uprightSize } from '../place-image.js';
import { extend, type LabelMap, MEANINGS, runsOf, SEA, type Size } from './labels.js';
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

/** `sign` where the label is, and its opposite elsewhere. `starts` are those of the map's runs. */
function rasterOf({ width, height, labels }: LabelMap, starts: number[], label: number, sign: number): Raster {
  const raster = blankRaster(width, height);
  for (let run = 1; run < starts.length; run++) {
    raster.values.fill(labels[starts[run - 1]] === label ? sign : -sign, starts[run - 1], starts[run]);
  }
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
  const starts = runsOf(map);
  const placed = (label: number, sign: number): Raster => {
    const raster = rasterOf(map, starts, label, sign);
    return region ? raster : asGlobe(raster, lie);
  };
  const paints: ImportedTerrain['paints'] = {};
  for (const paint of PAINTS) {
    const label = MEANINGS.indexOf(paint);
    if (starts.some((at) => map.labels[at] === label)) paints[paint] = placed(label, 1);
  }
  return { raster: placed(SEA, -1), region, paints, placement, colors: read.colors };
}
