/** From a TIFF's geotransform, projection and orientation to where its pixels lie (OGC GeoTIFF 1.1). */
import type { GeoTIFFImage } from 'geotiff';
import { boundsOf, type Placement, rescale } from '../../simulation/imported/placement.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import type { Image } from '../image.js';

type GeoKeys = NonNullable<ReturnType<GeoTIFFImage['getGeoKeys']>>;

const [GEOGRAPHIC, PIXEL_IS_POINT, USER_DEFINED, EQUIRECTANGULAR] = [2, 2, 32767, 17];
const EARTH_RADIUS_M = 6378137;
/** Plain equirectangular projections, by their EPSG or Esri code: the radius, and the latitude of true scale. */
const PLAIN_PROJECTIONS: Record<number, [radiusM: number, parallelDeg: number]> = {
  4087: [EARTH_RADIUS_M, 0],
  4088: [6371007, 0],
  32662: [EARTH_RADIUS_M, 0],
  32663: [EARTH_RADIUS_M, 0],
  53001: [6371000, 0],
  53002: [6371000, 60],
  54001: [EARTH_RADIUS_M, 0],
  54002: [EARTH_RADIUS_M, 60],
};
const METRES_IN_UNIT: Record<number, number> = { 9001: 1, 9002: 0.3048, 9003: 1200 / 3937, 9036: 1000 };
const DEGREES_IN_UNIT: Record<number, number> = {
  9101: 1 / RADIANS_PER_DEGREE,
  9103: 1 / 60,
  9104: 1 / 3600,
  9105: 0.9,
};
/** The commonest methods, for a file whose projection has no name of its own. */
const METHODS: Record<number, string> = {
  1: 'Transverse Mercator',
  7: 'Mercator',
  8: 'Lambert Conformal Conic',
  10: 'Lambert Azimuthal Equal Area',
  11: 'Albers Equal Area',
  14: 'Stereographic',
  15: 'Polar Stereographic',
  21: 'Orthographic',
  23: 'Robinson',
  24: 'Sinusoidal',
};

/** The Orientation tag, from 2 to 8, as the way that the stored rows and columns run over the upright picture. */
function turned(orientation: number): Placement {
  const x = [2, 3, 6, 7].includes(orientation) ? -1 : 1;
  const y = [3, 4, 7, 8].includes(orientation) ? -1 : 1;
  const [across, down]: Placement['across'][] = [
    [360 * x, 0],
    [0, -180 * y],
  ];
  return { corner: [-180 * x, 90 * y], ...(orientation > 4 ? { across: down, down: across } : { across, down }) };
}

/** In the file's own coordinates. */
function transformOf(image: GeoTIFFImage, keys: GeoKeys): Placement | undefined {
  const { fileDirectory: tags } = image;
  const [scale, tie] = [tags.getValue('ModelPixelScale'), tags.getValue('ModelTiepoint')];
  const matrix =
    scale && tie
      ? [scale[0], 0, 0, tie[3] - tie[0] * scale[0], 0, -scale[1], 0, tie[4] + tie[1] * scale[1]]
      : tags.getValue('ModelTransformation');
  if (!matrix) return undefined;
  const [a, b, , x, c, d, , y] = matrix;
  if (!(Math.abs(a * d - b * c) > 0 && Number.isFinite(a + b + c + d + x + y))) return undefined;
  const half = keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0.5 : 0;
  const [width, height] = [image.getWidth(), image.getHeight()];
  return {
    corner: [x - half * (a + b), y - half * (c + d)],
    across: [a * width, c * width],
    down: [b * height, d * height],
  };
}

function unproject(transform: Placement, keys: GeoKeys): Placement | undefined {
  const known = PLAIN_PROJECTIONS[keys.ProjectedCSTypeGeoKey];
  if (!known && keys.ProjCoordTransGeoKey !== EQUIRECTANGULAR) return undefined;
  const [radius, parallel] = known ?? [
    keys.GeogSemiMajorAxisGeoKey ?? EARTH_RADIUS_M,
    keys.ProjStdParallel1GeoKey ?? 0,
  ];
  const metres = keys.ProjLinearUnitSizeGeoKey ?? METRES_IN_UNIT[keys.ProjLinearUnitsGeoKey] ?? 1;
  const north = metres / radius / RADIANS_PER_DEGREE;
  const east = north / Math.cos(parallel * RADIANS_PER_DEGREE);
  const longitude = keys.ProjCenterLongGeoKey ?? keys.ProjNatOriginLongGeoKey ?? 0;
  const latitude = keys.ProjCenterLatGeoKey ?? keys.ProjNatOriginLatGeoKey ?? 0;
  return rescale(
    transform,
    [east, north],
    [longitude - east * (keys.ProjFalseEastingGeoKey ?? 0), latitude - north * (keys.ProjFalseNorthingGeoKey ?? 0)],
  );
}

function nameProjection(keys: GeoKeys): string {
  const text = `${keys.PCSCitationGeoKey ?? ''}|${keys.GTCitationGeoKey ?? ''}`;
  const cited = [/PROJECTION\["([^"]+)/.exec(text)?.[1], ...text.replace(/PCS Name = /g, '').split('|')];
  const name = cited.find((part) => part && !/^(unnamed|unknown|LUnits)/i.test(part))?.slice(0, 60);
  const code = keys.ProjectedCSTypeGeoKey;
  const parts = [name ?? METHODS[keys.ProjCoordTransGeoKey], code && code !== USER_DEFINED && `EPSG:${code}`];
  return parts.filter(Boolean).join(', ') || 'one that it does not name';
}

export async function frameOf(image: GeoTIFFImage): Promise<Image['frame']> {
  const { fileDirectory: tags } = image;
  const keys = image.getGeoKeys() ?? {};
  const transform = transformOf(image, keys);
  const upright = turned((await tags.loadValue('Orientation')) ?? 1);
  if (!transform) {
    const hasControlPoints = (tags.getValue('ModelTiepoint')?.length ?? 0) > 6;
    return { placement: upright, units: hasControlPoints ? { projection: 'a set of control points' } : undefined };
  }
  if (keys.GTModelTypeGeoKey === GEOGRAPHIC) {
    const degrees = DEGREES_IN_UNIT[keys.GeogAngularUnitsGeoKey] ?? 1;
    return { placement: rescale(transform, [degrees, degrees], [0, 0]), units: 'degrees' };
  }
  const plain = unproject(transform, keys);
  if (plain) return { placement: plain, units: 'degrees' };
  const isProjected = [keys.GTModelTypeGeoKey, keys.ProjectedCSTypeGeoKey].some(Boolean);
  // With no system named, a file is in degrees if it can be. Programs that know no place count pixels from 0.
  const [west, south, east, north] = boundsOf(transform);
  if (!isProjected && transform.corner.every((along) => along === 0)) return { placement: upright };
  const fits = Math.max(-west, east) <= 361 && Math.max(-south, north) <= 91;
  return { placement: transform, units: fits && !isProjected ? 'degrees' : { projection: nameProjection(keys) } };
}
