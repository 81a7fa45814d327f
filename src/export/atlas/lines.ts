/** An atlas's rivers, graticule and frame, which d3 projects and cuts, as short straight strokes. */
import { type GeoPermissibleObjects, geoGraticule, geoStream } from 'd3-geo';
import { POINT_FLOATS, type RiverCourse } from '../../format/rivers.js';
import { latLonOf } from '../../sampling/place.js';
import { tripleAt } from '../../sampling/surroundings.js';
import type { MapFrame, Page } from './projections.js';

/** x and y of both ends in pixels, the width, and the opacity. */
export type Stroke = [x0: number, y0: number, x1: number, y1: number, width: number, opacity: number];

export interface Lines {
  rivers: Stroke[];
  graticule: Stroke[];
  frame: Stroke[];
}

export const GRATICULE_DEG = 30;
/** Line widths are given for a page this wide. */
const USUAL_WIDTH = 4096;
/** The width of the greatest river, and the least that one is drawn at. */
const [WIDEST_RIVER, FINEST_RIVER] = [4, 0.5];
/** Points of a river that are drawn at one width. */
const RIVER_RUN = 8;

function strokesOf({ projection }: MapFrame, shape: GeoPermissibleObjects, width: number, opacity: number): Stroke[] {
  const strokes: Stroke[] = [];
  let [points, isRing]: [number[][], boolean] = [[], false];
  const stream = projection.stream({
    point: (x, y) => void points.push([x, y]),
    lineStart: () => {
      points = [];
    },
    lineEnd() {
      if (isRing) points.push(points[0]);
      // A line that is finer than a pixel is drawn fainter.
      for (let at = 1; at < points.length; at++) {
        strokes.push([...points[at - 1], ...points[at], Math.max(1, width), opacity * Math.min(1, width)] as Stroke);
      }
    },
    polygonStart: () => {
      isRing = true;
    },
    polygonEnd() {},
  });
  geoStream(shape, stream);
  return strokes;
}

function riverStrokes(frame: MapFrame, courses: RiverCourse[], scale: number): Stroke[] {
  const greatest = courses.reduce((most, { points }) => Math.max(most, points[points.length - 1]), 0);
  return courses.flatMap(({ points }) => {
    const strokes: Stroke[] = [];
    for (let first = 0; first < points.length - POINT_FLOATS; first += RIVER_RUN * POINT_FLOATS) {
      const run = points.subarray(first, first + (RIVER_RUN + 1) * POINT_FLOATS);
      const width = scale * WIDEST_RIVER * Math.exp(0.33 * Math.log(run[3] / greatest));
      if (width < FINEST_RIVER) continue;
      const coordinates = Array.from({ length: run.length / POINT_FLOATS }, (_, at) => {
        const { latitudeDeg, longitudeDeg } = latLonOf(tripleAt(run, POINT_FLOATS * at));
        return [longitudeDeg, latitudeDeg];
      });
      strokes.push(...strokesOf(frame, { type: 'LineString', coordinates }, width, 1));
    }
    return strokes;
  });
}

export function traceLines(frame: MapFrame, { width, projection }: Page, courses: RiverCourse[]): Lines {
  const scale = width / USUAL_WIDTH;
  const { margin, height, edgeDeg = 90 } = frame;
  const graticule = geoGraticule()
    .extent([
      [-180, -edgeDeg],
      [180, edgeDeg + 1e-6],
    ])
    .step([GRATICULE_DEG, GRATICULE_DEG]);
  const edge = Math.max(1.5, 3 * scale);
  const corners = [
    [margin, margin],
    [width - margin, margin],
    [width - margin, margin + height],
    [margin, margin + height],
  ];
  return {
    // An orthographic page shows half the world at over twice the scale.
    rivers: riverStrokes(frame, courses, Math.sqrt(scale * (projection === 'orthographic' ? 1.5 : 1))),
    graticule: strokesOf(frame, graticule(), 1.3 * Math.sqrt(scale), 0.55),
    frame:
      edgeDeg < 90
        ? corners.map((corner, at) => [...corner, ...corners[(at + 1) % 4], edge, 1] as Stroke)
        : strokesOf(frame, { type: 'Sphere' }, edge, 1),
  };
}
