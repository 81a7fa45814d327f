/** A world's geography to RFC 7946. d3 cuts shapes at the antimeridian, and closes those about a pole. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { geoEquirectangular } from 'd3-geo';
import { geoProject } from 'd3-geo-projection';
import type { Feature, Geometry, Position } from 'geojson';
import { samplerOf } from '../files/load-sampler.js';
import { Kernel } from '../graph/kernel.js';
import { InputError } from '../recipe/input-error.js';
import { loadGeography } from '../sampling/geography/geography.js';
import type { Geography } from '../sampling/geography/types.js';
import type { LatLon } from '../sampling/place.js';
import type { Exporter } from './job.js';
import type { ExportOptions, ExportPlan } from './options.js';

/** Gives degrees east and south. A straight line between two points strays from the great circle by under its precision. */
const DEGREES = geoEquirectangular()
  .scale(180 / Math.PI)
  .translate([0, 0])
  .precision(0.01);

/** A ring with a corner on the antimeridian would touch itself once it is cut there, so such corners move to this. */
const EASTMOST_DEG = 179.999;

const positionOf = ({ longitudeDeg, latitudeDeg }: LatLon): Position => [
  Math.abs(longitudeDeg) > EASTMOST_DEG ? EASTMOST_DEG : longitudeDeg,
  latitudeDeg,
];

/** From what `DEGREES` gives, without points that rounding has made the same. */
function tidy(line: Position[]): Position[] {
  const round = (degrees: number): number => Math.round(1e6 * degrees) / 1e6 + 0;
  const positions = line.map(([east, south]) => [round(east), round(-south)]);
  return positions.filter(([x, y], at) => x !== positions[at - 1]?.[0] || y !== positions[at - 1][1]);
}

function areaGeometry(outlines: LatLon[][]): Geometry | null {
  // d3 has a shape on the right of its rings, and GeoJSON on their left.
  const rings = outlines.map((outline) => outline.map(positionOf).reverse());
  const cut = geoProject(rings.length > 0 ? { type: 'Polygon', coordinates: rings } : { type: 'Sphere' }, DEGREES);
  const pieces = cut?.type === 'Polygon' ? [cut.coordinates] : cut?.type === 'MultiPolygon' ? cut.coordinates : [];
  const polygons = pieces
    .map((piece) => piece.map((ring) => tidy(ring).reverse()))
    .filter(([outer]) => outer.length > 3)
    .map((piece) => piece.filter((ring) => ring.length > 3));
  if (polygons.length > 1) return { type: 'MultiPolygon', coordinates: polygons };
  return polygons.length > 0 ? { type: 'Polygon', coordinates: polygons[0] } : null;
}

function lineGeometry(points: LatLon[]): Geometry | null {
  const cut = geoProject({ type: 'LineString', coordinates: points.map(positionOf) }, DEGREES);
  const pieces =
    cut?.type === 'LineString' ? [cut.coordinates] : cut?.type === 'MultiLineString' ? cut.coordinates : [];
  const lines = pieces.map(tidy).filter((line) => line.length > 1);
  if (lines.length > 1) return { type: 'MultiLineString', coordinates: lines };
  return lines.length > 0 ? { type: 'LineString', coordinates: lines[0] } : null;
}

const feature = (properties: { id: string }, geometry: Geometry | null): Feature<Geometry | null> => ({
  type: 'Feature',
  id: properties.id,
  properties,
  geometry,
});

const FEATURES_BY_FILE: Record<string, (geography: Geography) => Feature<Geometry | null>[]> = {
  'land.geojson': ({ landmasses }) => landmasses.map(({ outlines, ...rest }) => feature(rest, areaGeometry(outlines))),
  'lakes.geojson': ({ lakes }) => lakes.map(({ outlines, ...rest }) => feature(rest, areaGeometry(outlines))),
  'rivers.geojson': ({ rivers }) =>
    rivers.flatMap(({ id: river, reaches }) =>
      reaches.map(({ points, ...rest }) => feature(Object.assign(rest, { river }), lineGeometry(points))),
    ),
  'peaks.geojson': ({ peaks }) =>
    peaks.map(({ latitudeDeg, longitudeDeg, ...rest }) =>
      feature(rest, { type: 'Point', coordinates: [longitudeDeg, latitudeDeg] }),
    ),
};

export function geojsonExporter({ source }: ExportPlan, { onWarning }: Pick<ExportOptions, 'onWarning'>): Exporter {
  const { world, kernel, hasGround } = source;
  if (!hasGround) throw new InputError(`${world.folder} has no ground, and so no geography; use another --format`);
  const { preset, seed, radiusKm } = world.manifest;
  const files = Object.keys(FEATURES_BY_FILE);
  return {
    files,
    texels: 1,
    images: files.length,
    async write(job) {
      const geography = await loadGeography(samplerOf(world, new Kernel(kernel)), { signal: job.signal });
      job.noteDrawn(1);
      const { lacks } = geography;
      for (const { what, reason } of lacks) onWarning?.(`${world.folder} lacks ${what}: ${reason}`);
      for (const [file, featuresOf] of Object.entries(FEATURES_BY_FILE)) {
        job.signal.throwIfAborted();
        const about = { world: { preset: preset.name, seed, radiusKm }, ...(lacks.length > 0 && { lacks }) };
        const collection = { type: 'FeatureCollection', ...about, features: featuresOf(geography) };
        await writeFile(join(job.folder, file), `${JSON.stringify(collection)}\n`);
        job.noteEncoded();
      }
      return { image: { width: 0, height: 0 }, lacks };
    },
  };
}
