import { faceDirection, type Triple } from '../sphere/cube.js';
import { dot } from '../sphere/directions.js';
import { checkKeys, checkNumber, checkSampler } from './check.js';
import { CELLS, cellAt, finestLevelOf, footprintAt } from './chunks/address.js';
import { withoutEdits } from './edits/reshape.js';
import { along, directionOf, type GlobePoint, tangentsAt } from './place.js';
import { onCube } from './plants/footings.js';
import type { Sampler } from './sampler.js';
import { cellsAbout } from './surroundings.js';

export interface GroundMeshOptions {
  /** The widest that its cells may be on average. Default: those of the finest terrain. */
  cellKm?: number;
  /** Whether the sea's surface counts as ground. Default true; with false, the mesh follows its floor. */
  sea?: boolean;
}

/** Triangles in metres, with east at +X, up at +Y and north at -Z. The origin is the unedited ground at the place. */
export interface GroundMesh {
  /** x, y and z of each. */
  vertices: Float32Array;
  /** Three for each triangle, anticlockwise from above. */
  indices: Uint32Array;
  /** From the mesh's frame to the world's, which is in radii. Column by column, as three's `Matrix4.fromArray` takes it. */
  matrix: number[];
}

/** From the place to the mesh's edge, in cells. */
const MOST_CELLS = 512;

/**
 * The ground within a distance of a place, edits included, for a physics engine. Its triangles are the very ones that a
 * `Terrain` draws from close by.
 *
 * @example
 * const { vertices, indices, matrix } = groundMesh(sampler, site, 0.06);
 * world.createCollider(RAPIER.ColliderDesc.trimesh(vertices, indices));
 */
export function groundMesh(
  sampler: Sampler,
  place: GlobePoint,
  radiusKm: number,
  options: GroundMeshOptions = {},
): GroundMesh {
  checkSampler('groundMesh', sampler);
  checkKeys('the options', options, ['cellKm', 'sea']);
  const { field, manifest } = sampler;
  const { cellKm = 0, sea = true } = options;
  const output = sea ? 'surface' : 'elevation';
  if (!field.outputNames.includes(output))
    throw new RangeError('planetgen: this world has no ground to make a mesh of');
  const up = directionOf(place);
  const angle = checkNumber('radiusKm', radiusKm, 0, manifest.radiusKm / 2) / manifest.radiusKm;
  const [finest, cell] = [finestLevelOf(manifest), checkNumber('cellKm', cellKm, 0) / manifest.radiusKm];
  let level = finest;
  while (level > 0 && cellAt(level - 1) <= cell) level--;
  if (angle > MOST_CELLS * cellAt(level)) {
    const enough = Number(((2.1 * radiusKm) / MOST_CELLS).toPrecision(2));
    throw new RangeError(
      `planetgen: that mesh would be too large; lower radiusKm, or give a cellKm of ${enough} or more`,
    );
  }

  const [east, north] = tangentsAt(up);
  const axes = [east, up, along([0, 0, 0], north, -1)];
  const origin = along(up, up, withoutEdits(field, () => sampler.sample(up).surfaceKm) / manifest.radiusKm);
  const [radiusM, amplitude, cells] = [
    1000 * manifest.radiusKm,
    Number(manifest.preset.terrainAmplitude),
    CELLS * (1 << level),
  ];
  const [vertices, indices]: number[][] = [[], []];
  for (const { face, columns, rows } of cellsAbout(up, angle, cells)) {
    const across = Array.from(
      { length: columns[1] - columns[0] + 1 },
      (_, index) => (2 * (columns[0] + index)) / cells - 1,
    );
    for (let row = rows[0]; row <= rows[1]; row++) {
      const t = (2 * row) / cells - 1;
      const [heights] = field.samplePrecisely(
        across.flatMap((s) => onCube(face, s, t)),
        [output],
        footprintAt(level, finest),
      );
      for (const [column, s] of across.entries()) {
        const vertex = vertices.length / 3;
        const offset: Triple = along(
          along([0, 0, 0], faceDirection(face, s, t), 1 + amplitude * heights[column]),
          origin,
          -1,
        );
        for (const axis of axes) vertices.push(radiusM * dot(offset, axis));
        const above = vertex - across.length;
        // As in `chunkIndices`.
        if (row > rows[0] && column > 0) indices.push(above - 1, vertex - 1, above, above, vertex - 1, vertex);
      }
    }
  }
  return {
    vertices: Float32Array.from(vertices),
    indices: Uint32Array.from(indices),
    matrix: [...axes.flatMap((axis) => [...axis.map((part) => part / radiusM), 0]), ...origin, 1],
  };
}
