/** Where an atlas's map lies on its page, and which direction each of its pixels shows. */
import { type GeoProjection, geoEqualEarth, geoEquirectangular, geoMercator, geoOrthographic } from 'd3-geo';
import { geoRobinson } from 'd3-geo-projection';
import { directionOf, type LatLon, tangentsAt } from '../../sampling/place.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import type { AtlasProjection } from '../defaults.js';

/** All but the orthographic have straight parallels, evenly divided. `edgeDeg` is the last latitude that is shown. */
const PROJECTIONS: Record<AtlasProjection, { title: string; make(): GeoProjection; edgeDeg?: number }> = {
  robinson: { title: 'Robinson', make: geoRobinson, edgeDeg: 90 },
  'equal-earth': { title: 'Equal Earth', make: geoEqualEarth, edgeDeg: 90 },
  mercator: { title: 'Mercator', make: geoMercator, edgeDeg: 75 },
  orthographic: { title: 'Orthographic', make: geoOrthographic },
  equirectangular: { title: 'Equirectangular', make: geoEquirectangular, edgeDeg: 90 },
};

/** It can be sent to a worker. */
export interface Page {
  projection: AtlasProjection;
  centre: LatLon;
  width: number;
}

/** On each side of the map, as a share of the page's width. */
const MARGIN = 0.03;
/** A globe's share of the width between the margins, which keeps its page wider than it is high, as the others are. */
const GLOBE_WIDTH = 0.8;

export class MapFrame {
  readonly title: string;
  readonly projection: GeoProjection;
  readonly edgeDeg?: number;
  /** In pixels. The page is two margins higher than the map, and its legend comes below that. */
  readonly margin: number;
  readonly height: number;

  constructor(private readonly page: Page) {
    const { title, make, edgeDeg } = PROJECTIONS[page.projection];
    const { latitudeDeg, longitudeDeg } = page.centre;
    [this.title, this.edgeDeg, this.margin] = [title, edgeDeg, Math.round(MARGIN * page.width)];
    const unit = make().scale(1).translate([0, 0]);
    const [across, up] = edgeDeg ? [unit([180, 0])?.[0] ?? 1, -(unit([0, edgeDeg])?.[1] ?? 1)] : [1 / GLOBE_WIDTH, 1];
    const scale = (page.width / 2 - this.margin) / across;
    this.height = Math.round(2 * scale * up);
    this.projection = unit
      .rotate([-longitudeDeg, edgeDeg ? 0 : -latitudeDeg])
      .scale(scale)
      .translate([page.width / 2, this.margin + this.height / 2])
      .precision(0.1);
  }

  /** The angle that a pixel spans in the middle of the map. */
  get pixel(): number {
    return 1 / this.projection.scale();
  }

  /** Half the map's width at a latitude, in pixels. */
  halfWidthAt(latitudeDeg: number): number {
    const [x = 0] = this.projection([this.page.centre.longitudeDeg + 90, latitudeDeg]) ?? [];
    return 2 * (x - this.page.width / 2);
  }

  /**
   * Writes the unit directions of a row's pixels, as x, y, z triples. Returns the first column that is on the map, and
   * the one after the last, and the angle from this row to the next.
   */
  trace(row: number, directions: Float64Array): { first: number; last: number; footprint: number } {
    const { page, projection, margin, height } = this;
    const middle = page.width / 2;
    const spanOf = (half: number) => ({ first: Math.round(middle - half), last: Math.round(middle + half) });
    if (row < margin || row >= margin + height) return { ...spanOf(0), footprint: 1 };
    if (!this.edgeDeg) {
      const up = directionOf(page.centre);
      const [east, north] = this.axesOf(up);
      const y = (margin + height / 2 - row - 0.5) * this.pixel;
      const span = spanOf(Math.sqrt(Math.max(0, 1 - y * y)) / this.pixel);
      for (let column = span.first; column < span.last; column++) {
        const x = (column + 0.5 - middle) / projection.scale();
        const z = Math.sqrt(Math.max(0, 1 - x * x - y * y));
        for (let axis = 0; axis < 3; axis++)
          directions[3 * column + axis] = x * east[axis] + y * north[axis] + z * up[axis];
      }
      // A hemisphere has twice the area of its disc, so on average a pixel covers this much.
      return { ...span, footprint: Math.SQRT2 * this.pixel };
    }
    const latitudeAt = (y: number): number => Math.max(-90, Math.min(90, projection.invert?.([middle, y])?.[1] ?? 0));
    const latitudeDeg = latitudeAt(row + 0.5);
    const half = this.halfWidthAt(latitudeDeg);
    const [y, ring] = [Math.sin, Math.cos].map((part) => part(latitudeDeg * RADIANS_PER_DEGREE));
    const span = spanOf(half);
    for (let column = span.first; column < span.last; column++) {
      const longitude = page.centre.longitudeDeg * RADIANS_PER_DEGREE + (Math.PI * (column + 0.5 - middle)) / half;
      directions[3 * column] = ring * Math.sin(longitude);
      directions[3 * column + 1] = y;
      directions[3 * column + 2] = ring * Math.cos(longitude);
    }
    const step = Math.abs(latitudeAt(row + 0.75) - latitudeAt(row + 0.25)) * 2 * RADIANS_PER_DEGREE;
    return { ...span, footprint: Math.min(this.pixel, Math.max(this.pixel / 4, step || 0)) };
  }

  /** At a pole, the centre's longitude still decides which way is east. */
  private axesOf([x, y, z]: number[]): number[][] {
    const [east] = tangentsAt(directionOf({ ...this.page.centre, latitudeDeg: 0 }));
    return [east, [y * east[2], z * east[0] - x * east[2], -y * east[0]]];
  }
}
