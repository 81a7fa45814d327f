/** Where the viewer's camera is, about a planet of radius 1 at the origin. It needs no page. */
import { MathUtils, type PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { MAX_ALTITUDE, naturalTilt } from '../sampling/view/altitude.js';
import { RANGES } from '../sampling/view/settings.js';
import type { GroundProbe } from './ground-probe.js';

export interface Pose {
  /** Turns +Z to the point under the camera, and +Y to the way ahead. No place is special to it, not even a pole. */
  frame: Quaternion;
  /** In radii: above the ground when low, and above the sphere from orbit. */
  altitude: number;
  /** Degrees up from straight down. Without one, the view rises toward the horizon as the camera sinks. */
  tilt?: number;
}

/** A pose's frame as a link gives it, in degrees. */
export interface Bearings {
  lat: number;
  lon: number;
  /** East of north. */
  heading: number;
}

/** How far what is drawn reaches from the centre, in radii. */
export interface Extent {
  /** The ground, with its air and clouds. */
  body: number;
  rings?: [inner: number, outer: number];
}

/** The near plane, as a share of the altitude: well within the probe's clearance, and at least this beside rings. */
const NEAR_SHARE = { ground: 0.05, rings: 2e-5 };
/** Nearer than this many radii, a depth buffer loses the horizon. So close to the ground, the plane takes a greater share. */
const WANTED_NEAR = { radii: 1.5e-6, share: 0.2 };
/** The far plane is this many times further than it need be, since from eye height float32 can halve its distance. */
const FAR_MARGIN = 4;

const { clamp, degToRad, lerp, radToDeg } = MathUtils;
export const [X, Y, Z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

export const rotation = (axis: Vector3, radians: number): Quaternion =>
  new Quaternion().setFromAxisAngle(axis, radians);

export const setFromLatLon = (vector: Vector3, lat: number, lon: number, length = 1): Vector3 =>
  vector.setFromSphericalCoords(length, degToRad(90 - lat), degToRad(lon));

export const upOf = (frame: Quaternion): Vector3 => Z.clone().applyQuaternion(frame);

export const frameAt = ({ lat, lon, heading }: Bearings): Quaternion =>
  rotation(Y, degToRad(lon))
    .multiply(rotation(X, -degToRad(lat)))
    .multiply(rotation(Z, -degToRad(heading)));

export const latLonOf = ({ x, y, z }: Vector3): Omit<Bearings, 'heading'> => ({
  lat: radToDeg(Math.atan2(y, Math.hypot(x, z))),
  lon: radToDeg(Math.atan2(x, z)),
});

/** At a pole any longitude will do, and the heading counts from the one that is given. */
export function bearingsOf(frame: Quaternion): Bearings {
  const place = latLonOf(upOf(frame));
  const ahead = Y.clone().applyQuaternion(
    frameAt({ ...place, heading: 0 })
      .invert()
      .multiply(frame),
  );
  return { ...place, heading: radToDeg(Math.atan2(ahead.x, ahead.y)) };
}

export const tiltOf = ({ tilt, altitude }: Pose): number => tilt ?? naturalTilt(altitude);

/** The camera's own rotation before any lean, which three's cameras take to look along -Z. */
export const viewOf = (pose: Pose): Quaternion => pose.frame.clone().multiply(rotation(X, degToRad(tiltOf(pose))));

/** The nearest pose that is allowed. */
export const confine = ({ frame, altitude, tilt }: Pose, lowest: number): Pose => ({
  frame: frame.clone().normalize(),
  altitude: clamp(altitude, lowest, MAX_ALTITUDE),
  tilt: tilt === undefined ? undefined : clamp(tilt, RANGES.tilt[0], RANGES.tilt[1]),
});

/** The pose a share of the way between two. Ground passes at a steady rate on the screen, so slower when lower. */
export function between(from: Pose, to: Pose, share: number): Pose {
  if (share >= 1) return to;
  const altitude = from.altitude * (to.altitude / from.altitude) ** share;
  const climb = to.altitude - from.altitude;
  const travelled = Math.abs(climb) > 1e-6 * altitude ? (altitude - from.altitude) / climb : share;
  const [startTilt, endTilt] = [from, to].map((pose) => tiltOf(pose) - naturalTilt(pose.altitude));
  const isNatural = from.tilt === undefined && to.tilt === undefined;
  return {
    frame: from.frame.clone().slerp(to.frame, travelled),
    altitude,
    tilt: isNatural ? undefined : naturalTilt(altitude) + lerp(startTilt, endTilt, share),
  };
}

function distanceToRings({ x, y, z }: Vector3, [inner, outer]: [number, number]): number {
  const radius = Math.hypot(x, z);
  return Math.hypot(y, radius - clamp(radius, inner, outer));
}

export function placeCamera(camera: PerspectiveCamera, pose: Pose, ground: GroundProbe, { body, rings }: Extent): void {
  const up = upOf(pose.frame);
  const distance = ground.cameraRadius(up, pose.altitude);
  camera.position.copy(up).multiplyScalar(distance);
  camera.quaternion.copy(viewOf(pose));
  const lean = ground.leanAt(up, pose.altitude);
  if (lean) camera.quaternion.premultiply(lean);
  camera.near = Math.max(NEAR_SHARE.ground * pose.altitude, (distance - body) / 2);
  if (camera.near < WANTED_NEAR.radii) {
    const clearance = Math.min(pose.altitude, distance - ground.pointAt(up, pose.altitude).length());
    camera.near = clamp(WANTED_NEAR.share * clearance, camera.near, WANTED_NEAR.radii);
  }
  if (rings) {
    const clear = Math.max(NEAR_SHARE.rings * pose.altitude, distanceToRings(camera.position, rings) / 2);
    camera.near = Math.min(camera.near, clear);
  }
  camera.far = FAR_MARGIN * (distance + Math.max(body, rings?.[1] ?? 0));
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
}
