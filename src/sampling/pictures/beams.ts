/**
 * Spares most rays their march. One ray is cast at every few pixels, both as a line and as a beam wide enough to hold
 * those around it. Where four such beams go straight into the ground, nothing stands in front of it, and the rays between
 * them meet it at a blend of their heights. Elsewhere a ray marches, from where the first of the four touched.
 */
import { dot } from '../../sphere/directions.js';
import { aimRay, type Camera, type Ray } from './camera.js';
import type { Relief } from './relief.js';

/** In pixels: between beams, a beam's radius, and the most that it may travel from touching the ground to meeting it. */
const [SPACING, RADIUS, STRAIGHT] = [4, 3, 18];

export class Beams {
  /**
   * For each beam: the distance at which it touches, and the ground's distance from the centre, or NaN if not straight.
   * An irregular body is no nearer to a sphere than to a plane, so there the second is the distance along the ray.
   */
  private readonly touches: Float64Array;
  private readonly radii: Float64Array;
  private readonly stride: number;
  private readonly ray: Ray = { origin: [0, 0, 0], direction: [0, 0, 0] };
  private firstColumn = 0;
  private firstRow = 0;

  /** `side` is the most pixels along a side of what they will cover. */
  constructor(
    readonly relief: Relief,
    side: number,
  ) {
    this.stride = Math.ceil(side / SPACING) + 3;
    this.touches = new Float64Array(this.stride * this.stride);
    this.radii = new Float64Array(this.stride * this.stride);
  }

  /** Casts those around some of a picture's pixels. They lie on one grid for the whole picture. */
  cover(camera: Camera, left: number, top: number, width: number, height: number): void {
    const { relief, ray, touches, radii } = this;
    const { pixel } = camera;
    // The margin is added along the radius, and less of it is left square to a flank.
    const margin = RADIUS * (1 + relief.irregularity / 2);
    this.firstColumn = Math.floor(left / SPACING);
    this.firstRow = Math.floor(top / SPACING);
    for (let row = this.firstRow; (row - 1) * SPACING < top + height; row++) {
      let at = (row - this.firstRow) * this.stride;
      for (let column = this.firstColumn; (column - 1) * SPACING < left + width; column++, at++) {
        aimRay(camera, column * SPACING, row * SPACING, ray);
        const touch = relief.cast(ray, pixel, 0, margin);
        const distance = relief.cast(ray, pixel, touch);
        const closest = -dot(ray.origin, ray.direction);
        const squared = dot(ray.origin, ray.origin) + distance * (distance - 2 * closest);
        // A peak beyond the horizon is met by a rising ray, where `follow` would find the sphere's near side.
        const isFalling = distance < closest || relief.irregularity > 0;
        const isStraight = isFalling && distance - touch < STRAIGHT * (pixel[0] * touch + pixel[1]);
        touches[at] = touch;
        radii[at] = isStraight ? (relief.irregularity > 0 ? distance : Math.sqrt(squared)) : Number.NaN;
      }
    }
  }

  /** The distance to the ground along the ray through (x, y), or Infinity. */
  follow(ray: Ray, pixel: Camera['pixel'], x: number, y: number): number {
    const { touches, radii, stride } = this;
    const across = x / SPACING - Math.floor(x / SPACING);
    const down = y / SPACING - Math.floor(y / SPACING);
    const at = (Math.floor(y / SPACING) - this.firstRow) * stride + Math.floor(x / SPACING) - this.firstColumn;
    const upper = radii[at] + (radii[at + 1] - radii[at]) * across;
    const lower = radii[at + stride] + (radii[at + stride + 1] - radii[at + stride]) * across;
    const radius = upper + (lower - upper) * down;
    if (this.relief.irregularity > 0 && radius > 0) return radius;
    const closest = -dot(ray.origin, ray.direction);
    const halfChord = Math.sqrt(radius * radius - dot(ray.origin, ray.origin) + closest * closest);
    // A ray that skims a sphere meets it at a very uncertain place. NaN fails this too.
    if (halfChord * STRAIGHT > RADIUS * radius && closest > halfChord) return closest - halfChord;
    const touch = Math.min(touches[at], touches[at + 1], touches[at + stride], touches[at + stride + 1]);
    return touch < Infinity ? this.relief.cast(ray, pixel, touch) : Infinity;
  }
}
