/** The triangles of the terrain's mesh under some spots, found without building the chunks that hold them. */
import type { Manifest } from '../../format/manifest.js';
import type { Kernel } from '../../graph/kernel.js';
import { CELLS, finestFootprintOf } from '../../sampling/chunks/address.js';
import { appearanceOf } from '../../shading/appearance.js';
import { FACE_AXES, faceDirection, type Triple } from '../../sphere/cube.js';
import { dot } from '../../sphere/directions.js';
import type { Spot } from './plots.js';

export interface Facet {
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

/** The gradient along the ground from the rises between one direction and two others nearby. */
function gradientOf([up, ...others]: Triple[], rises: number[]): Triple {
  const [a, b] = others.map((other) => other.map((part, axis) => part - up[axis]) as Triple);
  const [aa, ab, bb] = [dot(a, a), dot(a, b), dot(b, b)];
  const [alongA, alongB] = [rises[0] * bb - rises[1] * ab, rises[1] * aa - rises[0] * ab];
  return a.map((part, axis) => (part * alongA + b[axis] * alongB) / (aa * bb - ab * ab)) as Triple;
}

/** Returns a function that finds them in a level's mesh. Its corners have the finest terrain's heights at any level. */
export function facetsOf(field: Kernel, manifest: Manifest): (face: number, spots: Spot[], level: number) => Facet[] {
  const { terrainAmplitude } = appearanceOf(manifest);
  const footprint = finestFootprintOf(manifest);
  return (face, spots, level) => {
    const cell = 2 / (CELLS * (1 << level));
    // Each starts at its right angle, which is a cell's upper left corner or its lower right.
    const triangles = spots.map(({ s, t }) => {
      const [left, top] = [Math.floor(s / cell) * cell, Math.floor(t / cell) * cell];
      const [s0, t0, step] = s - left + t - top <= cell ? [left, top, cell] : [left + cell, top + cell, -cell];
      return {
        corners: [
          [s0, t0],
          [s0 + step, t0],
          [s0, t0 + step],
        ],
        shares: [(s - s0) / step, (t - t0) / step],
      };
    });
    const points = triangles.flatMap(({ corners }) => corners.flatMap(([s, t]) => onCube(face, s, t)));
    const [surface] = field.samplePrecisely(points, ['surface'], footprint);
    return triangles.map(({ corners, shares }, index) => {
      const first = terrainAmplitude * surface[3 * index];
      const rises = [1, 2].map((corner) => terrainAmplitude * surface[3 * index + corner] - first);
      const directions = corners.map(([s, t]) => faceDirection(face, s, t));
      return {
        altitude: first + shares[0] * rises[0] + shares[1] * rises[1],
        slope: gradientOf(
          directions,
          rises.map((rise) => rise / (1 + first)),
        ),
      };
    });
  };
}
