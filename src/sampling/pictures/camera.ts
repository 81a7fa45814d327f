/** From a picture's pixels to rays, in the planet's frame and in radii. */
import type { Triple } from '../../sphere/cube.js';
import { dot, RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { along, lengthOf } from '../place.js';
import { TOP_SLOPE } from '../view/opening.js';
import { frameAt } from './views.js';

export interface Camera {
  width: number;
  height: number;
  eye: Triple;
  /** Unit vectors, square to each other. */
  right: Triple;
  up: Triple;
  forward: Triple;
  /** A pixel is `pixel[0] * distance + pixel[1]` wide. The first is 0 where rays are parallel, and else the second. */
  pixel: [number, number];
}

/** Angles are in degrees, and mean what a link's do. */
export interface Stance {
  lat: number;
  lon: number;
  heading: number;
  tilt: number;
  /** From the centre. */
  radius: number;
  /** What the tilt counts from, if not the radius. */
  level?: Triple;
}

/** Two axes, turned from the first toward the second. */
function turn(first: Triple, second: Triple, degrees: number): [Triple, Triple] {
  const [cosine, sine] = [Math.cos(degrees * RADIANS_PER_DEGREE), Math.sin(degrees * RADIANS_PER_DEGREE)];
  const blend = (a: number, b: number): Triple => along(along([0, 0, 0], first, a), second, b);
  return [blend(cosine, sine), blend(-sine, cosine)];
}

/** An axis that is square to `from`, after the shortest turn that takes that unit vector to `to`. */
const tipped = (axis: Triple, from: Triple, to: Triple): Triple =>
  along(axis, along(from, to, 1), -dot(axis, to) / (1 + dot(from, to)));

/** The width of a pixel at a distance of 1, in the viewer's picture of that many lines. */
export const pixelAngleOf = (lines: number): number => (2 * TOP_SLOPE) / lines;

/** The viewer's camera, in a window of that size. */
export function cameraAt({ lat, lon, heading, tilt, radius, level }: Stance, width: number, height: number): Camera {
  const { east, north, up: vertical } = frameAt({ latitudeDeg: lat, longitudeDeg: lon });
  const [ahead, right] = turn(north, east, heading).map((axis) => (level ? tipped(axis, vertical, level) : axis));
  const [forward, up] = turn(along([0, 0, 0], level ?? vertical, -1), ahead, tilt);
  return {
    width,
    height,
    eye: along([0, 0, 0], vertical, radius),
    right,
    up,
    forward,
    pixel: [pixelAngleOf(height), 0],
  };
}

/** Its direction is a unit vector. Loops keep one and overwrite it. */
export interface Ray {
  origin: Triple;
  direction: Triple;
}

/** The ray through (x, y), in pixels from the top left corner. */
export function aimRay(camera: Camera, x: number, y: number, { origin, direction }: Ray): void {
  const { eye, right, up, forward, pixel } = camera;
  const across = x - camera.width / 2;
  const above = camera.height / 2 - y;
  const scale = 1 / Math.sqrt(1 + pixel[0] * pixel[0] * (across * across + above * above));
  for (let axis = 0; axis < 3; axis++) {
    const offset = across * right[axis] + above * up[axis];
    origin[axis] = eye[axis] + pixel[1] * offset;
    direction[axis] = (forward[axis] + pixel[0] * offset) * scale;
  }
}

/** No ray within `radius` pixels of (x, y) passes nearer to the centre than this. */
export function passesBy(camera: Camera, x: number, y: number, radius: number): number {
  const ray: Ray = { origin: [0, 0, 0], direction: [0, 0, 0] };
  aimRay(camera, x, y, ray);
  const nearest = along(ray.origin, ray.direction, Math.max(0, -dot(ray.origin, ray.direction)));
  return lengthOf(nearest) - radius * (camera.pixel[0] * lengthOf(ray.origin) + camera.pixel[1]);
}
