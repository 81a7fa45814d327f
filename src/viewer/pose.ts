/** Where the viewer's camera is and how it moves, about a planet of radius 1 at the origin. It needs no page. */
import { MathUtils, type PerspectiveCamera, Vector3 } from 'three';
import type { GroundProbe } from './ground-probe.js';
import { RANGES, wrapLongitude } from './settings.js';

export interface Pose {
  /** Degrees, of the point under the camera. */
  lat: number;
  lon: number;
  /** In radii: above the ground when low, and above the sphere from orbit. */
  altitude: number;
  /** Degrees east of north. */
  heading: number;
  /** Degrees up from straight down. Without one, the view rises toward the horizon as the camera sinks. */
  tilt?: number;
}

const MAX_ALTITUDE = 99;
const MAX_LATITUDE_DEG = 89.999;
/** The view rises between these altitudes, to this tilt. */
const RISE = { from: 0.6, to: 0.002, tiltDeg: 80 };
/** The near plane, as a share of the altitude. It is well within the clearance that the probe keeps. */
const NEAR_SHARE = 0.05;

const { clamp, degToRad, lerp, radToDeg, smoothstep } = MathUtils;

export const setFromPlace = (vector: Vector3, lat: number, lon: number, length = 1): Vector3 =>
  vector.setFromSphericalCoords(length, degToRad(90 - lat), degToRad(lon));

export const placeOf = ({ x, y, z }: Vector3): Pick<Pose, 'lat' | 'lon'> => ({
  lat: radToDeg(Math.atan2(y, Math.hypot(x, z))),
  lon: radToDeg(Math.atan2(x, z)),
});

function naturalTilt(altitude: number): number {
  const risen = RISE.tiltDeg * smoothstep(Math.log(RISE.from / altitude), 0, Math.log(RISE.from / RISE.to));
  const horizon = radToDeg(Math.asin(1 / (1 + altitude)));
  return lerp(risen, horizon - (90 - RISE.tiltDeg), Math.sqrt(risen / RISE.tiltDeg));
}

export const tiltOf = ({ tilt, altitude }: Pose): number => tilt ?? naturalTilt(altitude);

/** The nearest pose that is allowed. */
export const confine = ({ lat, lon, altitude, heading, tilt }: Pose, lowest: number): Pose => ({
  lat: clamp(lat, -MAX_LATITUDE_DEG, MAX_LATITUDE_DEG),
  lon: wrapLongitude(lon),
  altitude: clamp(altitude, lowest, MAX_ALTITUDE),
  heading: wrapLongitude(heading),
  tilt: tilt === undefined ? undefined : clamp(tilt, RANGES.tilt[0], RANGES.tilt[1]),
});

/** Moves by degrees of arc. From orbit, degrees to the right are degrees of longitude, as on a globe. */
export function travel(pose: Pose, forward: number, right: number): Pose {
  const [sine, cosine] = [Math.sin(degToRad(pose.heading)), Math.cos(degToRad(pose.heading))];
  const parallel = lerp(Math.cos(degToRad(pose.lat)), 1, Math.min(1, pose.altitude));
  const [north, east] = [forward * cosine - right * sine, forward * sine + right * cosine];
  return { ...pose, lat: pose.lat + north, lon: pose.lon + east / parallel };
}

/** Multiplies the altitude. The tilt drifts back to the natural one, and toward orbit the heading to north. */
export function zoom(pose: Pose, factor: number): Pose {
  const altitude = pose.altitude * factor;
  const kept = Math.sqrt(Math.min(factor, 1 / factor));
  const extraTilt = kept * (tiltOf(pose) - naturalTilt(pose.altitude));
  const tilt = Math.abs(extraTilt) < 0.1 ? undefined : naturalTilt(altitude) + extraTilt;
  const heading = factor > 1 && altitude > RISE.from ? pose.heading / (factor * factor) : pose.heading;
  return { ...pose, altitude, tilt, heading };
}

/** The pose a share of the way between two. Ground passes at a steady rate on the screen, so slower when lower. */
export function between(from: Pose, to: Pose, share: number): Pose {
  if (share >= 1) return to;
  const altitude = from.altitude * (to.altitude / from.altitude) ** share;
  const climb = to.altitude - from.altitude;
  const travelled = Math.abs(climb) > 1e-6 * altitude ? (altitude - from.altitude) / climb : share;
  const [start, end] = [from, to].map(({ lat, lon }) => setFromPlace(new Vector3(), lat, lon));
  const [startTilt, endTilt] = [from, to].map((pose) => tiltOf(pose) - naturalTilt(pose.altitude));
  const isNatural = from.tilt === undefined && to.tilt === undefined;
  return {
    ...placeOf(start.lerp(end, travelled)),
    altitude,
    heading: from.heading + share * wrapLongitude(to.heading - from.heading),
    tilt: isNatural ? undefined : naturalTilt(altitude) + lerp(startTilt, endTilt, share),
  };
}

function frameOf({ lat, lon, heading }: Pose): { up: Vector3; ahead: Vector3 } {
  const up = setFromPlace(new Vector3(), lat, lon);
  const north = setFromPlace(new Vector3(), lat + 90, lon);
  return { up, ahead: north.applyAxisAngle(up, -degToRad(heading)) };
}

/** The pose at an altitude that has `point` in the middle of the picture, seen on a heading. */
export function facing(point: Vector3, altitude: number, heading: number, ground: GroundProbe): Pose {
  const target: Pose = { ...placeOf(point), altitude, heading };
  const { up, ahead } = frameOf(target);
  const natural = degToRad(naturalTilt(altitude));
  const arc = Math.asin(Math.min(1, (1 + altitude) * Math.sin(natural))) - natural;
  const stand = up.multiplyScalar(Math.cos(arc)).addScaledVector(ahead, -Math.sin(arc));
  const pose = { ...target, ...placeOf(stand), heading: 0 };
  const { up: over, ahead: north } = frameOf(pose);
  const sight = point.clone().addScaledVector(over, -ground.cameraRadius(over, altitude));
  if (arc < 1e-9) return { ...pose, heading };
  const bearing = Math.atan2(sight.dot(north.clone().cross(over)), sight.dot(north));
  return { ...pose, heading: radToDeg(bearing), tilt: 180 - radToDeg(sight.angleTo(over)) };
}

/** `extent` is the radius of everything that is drawn. */
export function placeCamera(camera: PerspectiveCamera, pose: Pose, ground: GroundProbe, extent: number): void {
  const { up, ahead } = frameOf(pose);
  const distance = ground.cameraRadius(up, pose.altitude);
  camera.position.copy(up).multiplyScalar(distance);
  camera.up.copy(ahead);
  camera.lookAt(0, 0, 0);
  camera.rotateX(degToRad(tiltOf(pose)));
  camera.near = Math.max(NEAR_SHARE * pose.altitude, (distance - extent) / 2);
  camera.far = distance + extent;
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
}
