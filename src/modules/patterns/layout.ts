import { type Vec3, vec3 } from '../../graph/vector.js';
import type { Body } from '../../recipe/body.js';
import type { Triple } from '../../sphere/cube.js';
import { directionAt } from '../../sphere/directions.js';

export interface Layout {
  /** The middle of the low hemisphere. */
  lowPole: Triple;
  /** The middle of the volcanic province, near the equator. In radians. */
  province: { latitude: number; longitude: number };
  /** The wind circles this axis. */
  windAxis: Vec3;
}

export function layoutOf(body: Body): Layout {
  const random = body.random.fork('layout');
  const north = random.next() < 0.5 ? 1 : -1;
  const longitude = random.between(-Math.PI, Math.PI);
  return {
    lowPole: directionAt(north * random.between(0.85, 1.25), longitude + random.between(1.8, 4.4)),
    province: { latitude: north * random.between(0, 0.25), longitude },
    windAxis: vec3(...directionAt(north * random.between(0.85, 1.1), random.between(-Math.PI, Math.PI))),
  };
}

/** The point `angle` radians from a latitude and longitude, on a bearing counted from east towards north. */
export function travel(latitude: number, longitude: number, bearing: number, angle: number): Triple {
  const [here, north] = [directionAt(latitude, longitude), directionAt(latitude + Math.PI / 2, longitude)];
  const east = directionAt(0, longitude + Math.PI / 2);
  const along = (axis: number): number =>
    here[axis] * Math.cos(angle) + (east[axis] * Math.cos(bearing) + north[axis] * Math.sin(bearing)) * Math.sin(angle);
  return [along(0), along(1), along(2)];
}

/** The axis through the volcanic province. Its load cracks the crust along radii and wrinkles it in rings. */
export function provinceAxis(body: Body): Vec3 {
  const { latitude, longitude } = layoutOf(body).province;
  return vec3(...directionAt(latitude, longitude));
}
