/** What a camera can see of a chunk. Everything is in the planet's own frame, in radii. */

import { type ChunkAddress, cellAt } from '../../sampling/chunks/address.js';
import { along } from '../../sampling/place.js';
import { capOf } from '../../sampling/surroundings.js';
import type { Triple } from '../../sphere/cube.js';
import { angleBetween, dot } from '../../sphere/directions.js';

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

const arc = (cosine: number): number => Math.acos(Math.max(-1, Math.min(1, cosine)));

/** A cone from the planet's centre, between two heights. */
export class Bounds {
  private readonly axis: Triple;
  private readonly angle: number;
  /** How far finer chunks may stray from this one's heights. */
  private readonly margin: number;

  constructor(
    address: ChunkAddress,
    private readonly lowest: number,
    private readonly highest: number,
  ) {
    [this.axis, this.angle] = capOf(address);
    this.margin = Math.min(cellAt(address.level), highest - lowest + 0.1 * cellAt(address.level));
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
    const gap = Math.max(0, angleBetween(this.axis, along([0, 0, 0], eye, 1 / (radius || 1))) - this.angle);
    // Parallel rays see further round than the eye's position would say.
    const horizon = (pixel[0] > 0 ? arc(floor / radius) : Math.PI) + arc(floor / (middle + reach));
    if (gap > horizon) return Infinity;
    const nearest = radius * Math.cos(gap);
    return Math.hypot(radius * Math.sin(gap), Math.max(0, Math.abs(nearest - middle) - spread));
  }
}
