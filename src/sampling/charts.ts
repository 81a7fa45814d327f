/** A chart lays part of the sphere on a rectangle of texels, as seen from outside: none is a mirror image. */

import { FACE_AXES, footprintOf, type Triple, texelCentre } from '../sphere/cube.js';
import { tangentsAt } from './place.js';

export type Chart = { width: number; height: number; footprint: number } & (
  | { kind: 'equirect' }
  | { kind: 'face'; face: number; reachesEdges: boolean }
  | { kind: 'patch'; centre: Triple; spacing: number; shift: [east: number, south: number] }
);

export const equirectChart = (width: number): Chart => ({
  kind: 'equirect',
  width,
  height: width / 2,
  footprint: footprintOf(width / 4),
});

/** If it `reachesEdges`, its outer texels lie on the cube's edges, and neighbouring faces hold the same values there. */
export const faceChart = (face: number, size: number, reachesEdges = false): Chart => ({
  kind: 'face',
  width: size,
  height: size,
  footprint: footprintOf(size),
  face,
  reachesEdges,
});

/**
 * Azimuthal equidistant with north up, `span` radians from the first texel's centre to the last's. Its middle lies
 * `shift` texels from the projection's centre.
 */
export function patchChart(centre: Triple, span: number, size: number, shift: [east: number, south: number]): Chart {
  const spacing = span / (size - 1);
  return { kind: 'patch', width: size, height: size, footprint: spacing, centre, spacing, shift };
}

/** Writes a row's unit directions as x, y, z triples, from column -1 to column `width`. Rows may lie outside too. */
export type RowTracer = (row: number, directions: Float64Array) => void;

export function rowTracer(chart: Chart): RowTracer {
  const { width } = chart;
  const columns = Float64Array.from({ length: width + 2 }, (_, index) => index - 1);
  if (chart.kind === 'equirect') {
    const longitudes = columns.map((column) => Math.PI * texelCentre(column, width));
    const [sines, cosines] = [longitudes.map(Math.sin), longitudes.map(Math.cos)];
    return (row, directions) => {
      const latitude = (-Math.PI / 2) * texelCentre(row, chart.height);
      const [y, ring] = [Math.sin(latitude), Math.cos(latitude)];
      for (let i = 0; i < columns.length; i++) {
        directions[3 * i] = ring * sines[i];
        directions[3 * i + 1] = y;
        directions[3 * i + 2] = ring * cosines[i];
      }
    };
  }
  if (chart.kind === 'face') {
    const { centre, right, down } = FACE_AXES[chart.face];
    const place = (index: number) => (chart.reachesEdges ? (2 * index) / (width - 1) - 1 : texelCentre(index, width));
    const across = columns.map(place);
    return (row, directions) => {
      const t = place(row);
      for (let i = 0; i < columns.length; i++) {
        const s = across[i];
        const scale = 1 / Math.sqrt(1 + s * s + t * t);
        for (let axis = 0; axis < 3; axis++) {
          directions[3 * i + axis] = (centre[axis] + s * right[axis] + t * down[axis]) * scale;
        }
      }
    };
  }
  const { centre, spacing, shift } = chart;
  const [east, north] = tangentsAt(centre);
  const middle = (width - 1) / 2;
  return (row, directions) => {
    const y = (middle - row - shift[1]) * spacing;
    for (let i = 0; i < columns.length; i++) {
      const x = (columns[i] - middle + shift[0]) * spacing;
      const angle = Math.sqrt(x * x + y * y);
      const up = Math.cos(angle);
      const out = angle > 0 ? Math.sin(angle) / angle : 1;
      for (let axis = 0; axis < 3; axis++) {
        directions[3 * i + axis] = up * centre[axis] + out * (x * east[axis] + y * north[axis]);
      }
    }
  };
}

/**
 * How many columns away a texel's neighbours are taken for its slope. An equirectangular image's columns crowd toward
 * the poles, where differences between adjacent ones would be rounding noise.
 */
export function columnReach(chart: Chart, row: number): number {
  if (chart.kind !== 'equirect') return 1;
  const ring = Math.cos((Math.PI / 2) * texelCentre(row, chart.height));
  return Math.min(Math.round(1 / ring), chart.width >> 2);
}
