/** A plant's mesh while it is being drawn: tubes of bark and sheets of leaves. +Y is up and the ground is at 0. */
import { vec3 } from 'gl-matrix';
import type { Triple } from '../../sphere/cube.js';
import { BARK_WIDTH } from './paint.js';

export const UP: Triple = [0, 1, 0];
export const TURN = 2 * Math.PI;
/** The golden angle, by which real shoots avoid shading each other. */
export const SHOOT_ANGLE = 2.39996;

export const along = (from: Triple, way: Triple, length: number): Triple =>
  vec3.scaleAndAdd([0, 0, 0], from, way, length) as Triple;
export const unit = (way: Triple): Triple => vec3.normalize([0, 0, 0], way) as Triple;
export const across = (a: Triple, b: Triple): Triple => unit(vec3.cross([0, 0, 0], a, b) as Triple);
export const heading = (azimuth: number, rise = 0): Triple => [
  Math.cos(azimuth) * Math.cos(rise),
  Math.sin(rise),
  Math.sin(azimuth) * Math.cos(rise),
];

export interface Vertex {
  position: Triple;
  normal: Triple;
  uv: [number, number];
  /** Linear. It multiplies the texture, and holds the shade that the plant casts on itself. */
  color: Triple;
}

export type Lighting = (position: Triple) => Pick<Vertex, 'normal' | 'color'>;

export const grey = (value: number): Triple => [value, value, value];

export class PlantMesh {
  readonly vertices: Vertex[] = [];
  readonly indices: number[] = [];

  /** Joins rows of equal length into a surface. */
  grid(rows: Vertex[][]): void {
    const [first, width] = [this.vertices.length, rows[0].length];
    this.vertices.push(...rows.flat());
    for (let row = 1; row < rows.length; row++) {
      for (let column = 1; column < width; column++) {
        const corner = first + row * width + column;
        this.indices.push(corner - width - 1, corner - 1, corner, corner - width - 1, corner, corner - width);
      }
    }
  }

  tube(path: Triple[], radii: number[], sides: number, shade: (position: Triple) => number = () => 1): void {
    let side: Triple = unit([1, 0, 0.3]);
    const lengths = [0];
    for (let ring = 1; ring < path.length; ring++) {
      lengths.push(lengths[ring - 1] + vec3.length(along(path[ring], path[ring - 1], -1)));
    }
    this.grid(
      path.map((centre, ring) => {
        const [before, after] = [Math.max(ring - 1, 0), Math.min(ring + 1, path.length - 1)];
        const step = along(path[after], path[before], -1);
        const taper = (radii[before] - radii[after]) / vec3.length(step);
        const front = across(side, step);
        side = across(step, front);
        return Array.from({ length: sides + 1 }, (_, corner): Vertex => {
          const angle = (TURN * corner) / sides;
          const out = along(along([0, 0, 0], side, Math.cos(angle)), front, Math.sin(angle));
          const position = along(centre, out, radii[ring]);
          const uv: Vertex['uv'] = [
            BARK_WIDTH * (0.1 + (0.8 * corner) / sides),
            lengths[ring] / lengths[path.length - 1],
          ];
          return { position, normal: unit(along(out, unit(step), taper)), uv, color: grey(shade(position)) };
        });
      }),
    );
  }

  /** Stretches the painted foliage over rows of points, from its stalk to its tip. */
  sheet(rows: Triple[][], light: Lighting): void {
    const u = (share: number): number => BARK_WIDTH + (1 - BARK_WIDTH) * (0.02 + 0.96 * share);
    this.grid(
      rows.map((points, row) =>
        points.map((position, column) => ({
          position,
          uv: [u(column / (points.length - 1)), row / (rows.length - 1)],
          ...light(position),
        })),
      ),
    );
  }

  /** A sheet folded along its midrib like a roof. `fold` is the angle by which each half hangs. */
  frond(midrib: Triple[], side: Triple, halfWidth: number, fold: number, light: Lighting): void {
    const edge = (point: Triple, sign: number): Triple =>
      along(along(point, side, sign * halfWidth * Math.cos(fold)), UP, -halfWidth * Math.sin(fold));
    this.sheet(
      midrib.map((point) => [edge(point, -1), point, edge(point, 1)]),
      light,
    );
  }
}
