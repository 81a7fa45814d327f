/** The package has no types of its own. */
declare module 'd3-geo-projection' {
  import type { GeoPermissibleObjects, GeoProjection } from 'd3-geo';
  import type { Geometry } from 'geojson';

  export function geoRobinson(): GeoProjection;
  export function geoProject(object: GeoPermissibleObjects, projection: GeoProjection): Geometry | null;
}
