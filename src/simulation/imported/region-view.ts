/**
 * A region as it is seen through a lens that spreads it over half of a sphere. There it can be treated as any map of
 * a globe is, with grids as fine as its pixels however small it is.
 */
import type { Float } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import type { Triple } from '../../sphere/cube.js';
import { angleBetween, directionAt, dot, RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { magnificationAt, strengthFor, throughLens, trueDirections, trueGradient } from '../lens.js';
import { directionIn, isBand, type Placement, pointIn } from './placement.js';

/** Radians: a smaller region is seated as if it were this large, since the planet's own grid could not meet it. */
const LEAST_RADIUS = 0.004;
/** Radians. Under a stronger lens, the least margin would not fit on the sphere. */
const LEAST_LENS_RADIUS = 0.001;
/** The width of the margin in which the image fades: as a share of its radius, and at most, in radians. */
const [MARGIN, WIDEST_MARGIN] = [0.15, 0.06];
/** The planet's own grid cannot meet an edge more closely than this, so a small image's margin is as wide. */
const GRID_REACH = 0.008;
const PROBES = 16;

export class RegionView {
  /** East, north and up at the region's middle, which become x, y and z. */
  private readonly axes: Triple[];
  private readonly strength: number;
  /** Radians from the middle to the furthest pixel. */
  readonly radius: number;
  /** Radians outside the image over which it fades. */
  readonly margin: number;
  /** How much larger things look, halfway out. It is a third more in the middle, and a third less at the corners. */
  readonly magnification: number;

  constructor(readonly placement: Placement) {
    const up = directionIn(placement, 0.5, 0.5);
    const [latitude, longitude] = [Math.asin(up[1]), Math.atan2(up[0], up[2])];
    this.axes = [directionAt(0, longitude + Math.PI / 2), directionAt(latitude + Math.PI / 2, longitude), up];
    const shares = Array.from({ length: PROBES + 1 }, (_, index) => index / PROBES);
    const reaches = shares.flatMap((s) => shares.map((t) => angleBetween(up, directionIn(placement, s, t))));
    this.radius = Math.max(LEAST_RADIUS, ...reaches);
    this.margin = Math.min(WIDEST_MARGIN, Math.max(MARGIN * this.radius, Math.min(GRID_REACH, this.radius)));
    const power = Math.max(1, 1 / Math.tan(Math.max(LEAST_LENS_RADIUS, ...reaches) / 2));
    this.strength = strengthFor(power);
    this.magnification = Math.max(1, 0.75 * power);
  }

  private turn(direction: Vec3): Vec3 {
    const [east, north, up] = this.axes.map((axis) => direction.dot(axis));
    return vec3(east, north, up);
  }

  /** Where a direction lies on the magnified sphere. */
  magnify(direction: Vec3): Vec3 {
    return throughLens(this.turn(direction), this.strength);
  }

  magnificationAt(direction: Vec3): Float {
    return magnificationAt(this.turn(direction), this.strength);
  }

  /** The gradient at `direction` of a value whose gradient on the magnified sphere is `seen`. */
  trueGradient(seen: Vec3, direction: Vec3): Vec3 {
    const { x, y, z } = trueGradient(seen, this.turn(direction), this.strength);
    const [east, north, up] = this.axes.map((axis) => vec3(...axis));
    return east.scale(x).add(north.scale(y)).add(up.scale(z));
  }

  /** The inverse of `magnify`, for a list of x, y, z triples. */
  trueDirections(seen: ArrayLike<number>): Float64Array {
    const directions = trueDirections(seen, this.strength);
    const [east, north, up] = this.axes;
    for (let at = 0; at < directions.length; at += 3) {
      const [x, y, z] = [directions[at], directions[at + 1], directions[at + 2]];
      for (let axis = 0; axis < 3; axis++) directions[at + axis] = x * east[axis] + y * north[axis] + z * up[axis];
    }
    return directions;
  }

  /** As `magnify`, for such a list. */
  seenDirections(directions: Float32Array): Float64Array {
    const turned = Array.from(directions, (_, at) => {
      const first = at - (at % 3);
      return dot(this.axes[at % 3], [directions[first], directions[first + 1], directions[first + 2]]);
    });
    return trueDirections(turned, -this.strength);
  }

  /**
   * Radians from the direction at `at` in a list to the image, 0 inside it, and Infinity if it is surely over `most`.
   * Unless it is Infinity, `point` then holds the direction's place in the image, as `pointIn` gives it.
   */
  locate(directions: ArrayLike<number>, at: number, most: number, point: number[]): number {
    const direction: Triple = [directions[at], directions[at + 1], directions[at + 2]];
    if (dot(direction, this.axes[2]) < Math.cos(Math.min(Math.PI, this.radius + most)) - 1e-6) return Infinity;
    const [x, y, z] = direction;
    const latitude = Math.atan2(y, Math.sqrt(x * x + z * z));
    pointIn(this.placement, Math.atan2(x, z) / RADIANS_PER_DEGREE, latitude / RADIANS_PER_DEGREE, point);
    const s = isBand(this.placement) ? point[0] : Math.max(0, Math.min(1, point[0]));
    const t = Math.max(0, Math.min(1, point[1]));
    if (s === point[0] && t === point[1]) return 0;
    const edge = directionIn(this.placement, s, t);
    const gap: Triple = [x - edge[0], y - edge[1], z - edge[2]];
    return Math.sqrt(dot(gap, gap));
  }
}
