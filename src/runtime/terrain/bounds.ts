/** What a camera can see of a chunk. Everything is in the planet's own frame, in radii. */

import { type ChunkAddress, cellAt, faceCoordinate } from '../../sampling/chunks/address.js';
import { faceDirection, type Triple } from '../../sphere/cube.js';

export interface TerrainView {
  eye: Triple;
  /** The frustum's sides: a unit normal that points inward, and a constant. */
  planes: number[][];
  /** A pixel's width is `pixel[0] * distance + pixel[1]`. */
  pixel: [number, number];
  exaggeration: number;
  /** No ground lies below this radius. */
  floor: number;
}

const dot = (a: number[], b: number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const arc = (cosine: number): number => Math.acos(Math.max(-1, Math.min(1, cosine)));

/** The angle between a unit vector and another of that length. From the chord, since a small angle's cosine rounds to 1. */
function angleBetween(unit: Triple, [x, y, z]: Triple, length = 1): number {
  const [a, b, c] = [x / length - unit[0], y / length - unit[1], z / length - unit[2]];
  return 2 * Math.asin(Math.min(1, Math.sqrt(a * a + b * b + c * c) / 2));
}

/** A cone from the planet's centre, between two heights. */
export class Bounds {
  private readonly axis: Triple;
  private readonly angle: number;
  /** How far finer chunks may stray from this one's heights. */
  private readonly margin: number;

  constructor(
    { face, level, column, row }: ChunkAddress,
    private readonly lowest: number,
    private readonly highest: number,
  ) {
    const at = (across: number, down: number): Triple =>
      faceDirection(face, faceCoordinate(level, column, across), faceCoordinate(level, row, down));
    this.axis = at(0.5, 0.5);
    this.angle = Math.max(...[at(0, 0), at(0, 1), at(1, 0), at(1, 1)].map((corner) => angleBetween(this.axis, corner)));
    this.margin = Math.min(cellAt(level), highest - lowest + 0.1 * cellAt(level));
  }

  touches(other: Bounds): boolean {
    return angleBetween(this.axis, other.axis) <= 1.01 * (this.angle + other.angle);
  }

  /** A lower bound on the distance to the chunk, or Infinity if it is under the horizon or out of the frustum. */
  distanceIn({ eye, planes, pixel, exaggeration, floor }: TerrainView): number {
    const middle = 1 + (exaggeration * (this.lowest + this.highest)) / 2;
    const spread = (Math.abs(exaggeration) * (this.highest - this.lowest)) / 2;
    const reach = spread + Math.abs(exaggeration) * this.margin;
    const sphere = Math.sqrt(reach * reach + middle * (middle + reach) * this.angle * this.angle);
    for (const plane of planes) if (middle * dot(plane, this.axis) + plane[3] < -sphere) return Infinity;

    const radius = Math.sqrt(dot(eye, eye));
    const gap = Math.max(0, angleBetween(this.axis, eye, radius || 1) - this.angle);
    // Parallel rays see further round than the eye's position would say.
    const horizon = (pixel[0] > 0 ? arc(floor / radius) : Math.PI) + arc(floor / (middle + reach));
    if (gap > horizon) return Infinity;
    const along = radius * Math.cos(gap);
    return Math.hypot(radius * Math.sin(gap), Math.max(0, Math.abs(along - middle) - spread));
  }
}
