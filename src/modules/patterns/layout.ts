/** Where a seed puts the great features of a dry world, so that they stand in the same relation on every seed. */
import { type Float, float } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import type { Body } from '../../recipe/body.js';
import type { Triple } from '../../sphere/cube.js';
import { directionAt } from '../../sphere/directions.js';
import type { Relief } from '../terrain/landscape.js';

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

/** A cause that an earlier landform named, or 0 on a body without that landform. */
export function earlier(body: Body, name: string): Float {
  const cause = body.causes[name];
  return cause?.kind === 'scalar' ? cause.value : float(0);
}

/** The share of a sample that no shield, canyon, polar dome or crater's fill has replaced. */
export function intact(body: Body, { impacts }: Relief): Float {
  const covers = ['shield', 'canyon', 'polarLayers'].map((name) => earlier(body, name));
  return covers.reduce((left, cover) => left.mul(cover.oneMinus()), impacts?.floor.oneMinus() ?? float(1));
}

/** The axis through the volcanic province. Its load cracks the crust along radii and wrinkles it in rings. */
export function provinceAxis(body: Body): Vec3 {
  const { latitude, longitude } = layoutOf(body).province;
  return vec3(...directionAt(latitude, longitude));
}
