/** The height of the finest mesh under some spots, and the slope around them, found without building any chunk. */
import type { Manifest } from '../../format/manifest.js';
import type { Kernel } from '../../graph/kernel.js';
import { appearanceOf } from '../../shading/appearance.js';
import { FACE_AXES, faceDirection, type Triple } from '../../sphere/cube.js';
import { dot } from '../../sphere/directions.js';
import { CELLS, finestFootprintOf, finestLevelOf } from '../chunks/address.js';
import { along } from '../place.js';
import type { Spot } from './plots.js';

export interface Footing {
  /** At the spot, in radii above radius 1. */
  altitude: number;
  /** The gradient along the ground. */
  slope: Triple;
}

/** Chunks give the field points of the cube too, so their heights and these have the same bits. */
export function onCube(face: number, s: number, t: number): number[] {
  const { centre, right, down } = FACE_AXES[face];
  return centre.map((part, axis) => part + s * right[axis] + t * down[axis]);
}

/** The gradient along the ground from the rises over two short ways. */
function gradientOf([a, b]: Triple[], rises: number[]): Triple {
  const [aa, ab, bb] = [dot(a, a), dot(a, b), dot(b, b)];
  const [alongA, alongB] = [rises[0] * bb - rises[1] * ab, rises[1] * aa - rises[0] * ab];
  return a.map((part, axis) => (part * alongA + b[axis] * alongB) / (aa * bb - ab * ab)) as Triple;
}

/** Returns a function that finds them. Slope is measured to `base` on each side of a spot, in radii, or else to a cell. */
export function footingsOf(
  field: Kernel,
  manifest: Manifest,
  base: number,
): (face: number, spots: Spot[]) => Footing[] {
  const { terrainAmplitude } = appearanceOf(manifest);
  const footprint = finestFootprintOf(manifest);
  const [cell, reach] = [2 / (CELLS * (1 << finestLevelOf(manifest))), Math.max(base, footprint)];

  /** The corners of its triangle, from the right angle on, and then two pairs of points on either side of it. */
  const stencilOf = ({ s, t }: Spot) => {
    const [left, top] = [Math.floor(s / cell) * cell, Math.floor(t / cell) * cell];
    const [s0, t0, step] = s - left + t - top <= cell ? [left, top, cell] : [left + cell, top + cell, -cell];
    const points = [
      [s0, t0],
      [s0 + step, t0],
      [s0, t0 + step],
      [s + reach, t],
      [s - reach, t],
      [s, t + reach],
      [s, t - reach],
    ];
    return { points, shares: [(s - s0) / step, (t - t0) / step] };
  };

  return (face, spots) => {
    const stencils = spots.map(stencilOf);
    const places = stencils.flatMap(({ points }) => points.flatMap(([s, t]) => onCube(face, s, t)));
    const [surface] = field.samplePrecisely(places, ['surface'], footprint);
    return stencils.map(({ points, shares }, index) => {
      const heights = points.map((_, point) => terrainAmplitude * surface[points.length * index + point]);
      const altitude = heights[0] + shares[0] * (heights[1] - heights[0]) + shares[1] * (heights[2] - heights[0]);
      const directionOf = (point: number): Triple => faceDirection(face, points[point][0], points[point][1]);
      const ways = [3, 5].map((point) => along(directionOf(point), directionOf(point + 1), -1));
      const rises = [3, 5].map((point) => (heights[point] - heights[point + 1]) / (1 + altitude));
      return { altitude, slope: gradientOf(ways, rises) };
    });
  };
}
