/**
 * How the camera moves over the ground. A *sight* is a unit vector in the camera's own frame, such as the one through
 * the pointer. Most moves put a point of the ground on a sight, which is what keeps it under the pointer.
 */
import { MathUtils, type Quaternion, Ray, Sphere, Vector3 } from 'three';
import { naturalTilt, RISE } from '../sampling/view/altitude.js';
import { wrapLongitude } from '../sampling/view/settings.js';
import type { GroundProbe } from './ground-probe.js';
import { bearingsOf, confine, type Pose, rotation, tiltOf, upOf, viewOf, X, Z } from './pose.js';

/** North keeps its place on the screen up to the first of these latitudes. Past the second, the globe rolls freely. */
const FREE_LATITUDES_DEG = [62, 74] as const;
/** A long move is taken in arcs of this many radians. */
const LONGEST_ARC = 0.004;
/** Ground is held only while the sight meets it within this angle of the vertical. Beyond, a pixel is a long way. */
const MOST_GRAZING_DEG = { drag: 88.5, zoom: 82 };
/** A climb keeps its point under the pointer up to this altitude and angle. Beyond, that would only spin the globe. */
const CLIMB_AIMED = { altitude: 4, incidenceDeg: 50 };
/** A descent ends this many of the lowest altitudes from its point, which the natural tilt then has in the middle. */
const STOP_RANGE = 6;
/** The most that one step of a zoom multiplies the distance by. */
const ZOOM_STEP = 1.2;

const { clamp, degToRad, radToDeg, smoothstep } = MathUtils;

/** What a zoom goes toward: a unit direction of the ground, and the sight to keep it on. */
export interface Aim {
  place: Vector3;
  sight: Vector3;
}

export const AHEAD = new Vector3(0, 0, -1);

const northHeld = ({ y }: Vector3): number =>
  1 - smoothstep(radToDeg(Math.asin(Math.min(1, Math.abs(y)))), ...FREE_LATITUDES_DEG);

/** Rolls the frame over the globe, so that the direction `to` comes to be where `from` was. */
function slide(start: Quaternion, from: Vector3, to: Vector3): Quaternion {
  const axis = from.clone().cross(to);
  const angle = Math.atan2(axis.length(), from.dot(to));
  const steps = Math.ceil(angle / LONGEST_ARC);
  const [frame, pivot, roll] = [start.clone(), from.clone(), rotation(axis.normalize(), angle / steps)];
  for (let step = 0; step < steps; step++) {
    const { heading } = bearingsOf(frame);
    const up = upOf(frame.premultiply(roll));
    pivot.applyQuaternion(roll);
    // A turn about the pivot leaves it in its place. The nearer it is to the poles' axis, the less that moves north.
    const ring = Math.hypot(up.x, up.z);
    const lever = (pivot.x * up.x + pivot.z * up.z) / (ring || 1);
    const held = northHeld(up) * smoothstep(lever, 0.1, 0.3);
    if (held === 0) continue;
    const drift = (): number => degToRad(wrapLongitude(bearingsOf(frame).heading - heading));
    const allowed = (1 - held) * drift();
    for (let round = 0; round < 4; round++) frame.premultiply(rotation(pivot, ((drift() - allowed) * ring) / lever));
  }
  return frame;
}

/** Moves by degrees of arc. */
export function travel(pose: Pose, forward: number, right: number): Pose {
  const arc = degToRad(Math.hypot(forward, right));
  const steps = Math.ceil(arc / LONGEST_ARC);
  const onward = new Vector3(right, forward, 0).setLength(Math.sin(arc / steps)).setZ(Math.cos(arc / steps));
  let { frame } = pose;
  for (let step = 0; step < steps; step++) frame = slide(frame, upOf(frame), onward.clone().applyQuaternion(frame));
  return { ...pose, frame };
}

/** Turns by degrees, on the spot. */
export const look = (pose: Pose, right: number, up: number): Pose => ({
  ...pose,
  frame: pose.frame.clone().multiply(rotation(Z, -degToRad(right))),
  tilt: up ? tiltOf(pose) + up : pose.tilt,
});

/** Where the camera is once the terrain has arrived. Moves use this, so they do not depend on which chunks are loaded. */
function eyeOf({ frame, altitude }: Pose, ground: GroundProbe): Vector3 {
  const up = upOf(frame);
  return up.multiplyScalar(ground.restingRadius(up, altitude));
}

/** A leaning camera's sight, as one that stood along the radius would have it. Moves are worked out for such a camera. */
function upright(pose: Pose, sight: Vector3, ground: GroundProbe): Vector3 {
  const [lean, view] = [ground.leanAt(upOf(pose.frame), pose.altitude), viewOf(pose)];
  return lean
    ? sight.clone().applyQuaternion(view).applyQuaternion(lean).applyQuaternion(view.invert())
    : sight.clone();
}

export const rayOf = (pose: Pose, sight: Vector3, ground: GroundProbe): Ray =>
  new Ray(eyeOf(pose, ground), upright(pose, sight, ground).applyQuaternion(viewOf(pose)));

/** The tilt, in degrees, at which a sight is that many radians up from straight down, or as near as it comes. */
const tiltFor = ({ y, z }: Vector3, angle: number): number =>
  radToDeg(Math.acos(clamp(Math.cos(angle) / Math.hypot(y, z), -1, 1)) - Math.atan2(y, -z));

const withTilt = (pose: Pose, tilt: number): Pose => ({
  ...pose,
  tilt: Math.abs(tilt - naturalTilt(pose.altitude)) < 0.1 ? undefined : Math.max(0, tilt),
});

/** The pose at that tilt that has `point` on the sight, `range` away. Ground in the way lifts it, and it looks down. */
function standOff(
  start: Quaternion,
  point: Vector3,
  sight: Vector3,
  range: number,
  tilt: number,
  ground: GroundProbe,
): Pose {
  const alongSight = (degrees: number): Vector3 => sight.clone().applyAxisAngle(X, degToRad(degrees));
  // In the pose's frame the camera is on +Z, and the point this far from it.
  const offset = alongSight(tilt).multiplyScalar(range);
  const across = Math.hypot(offset.x, offset.y);
  const height = Math.sqrt(Math.max(0, point.lengthSq() - across * across));
  const place = point.clone().normalize();
  const frameFor = ({ x, y }: Vector3): Quaternion =>
    slide(start, new Vector3(x, y, 0).setLength(across).setZ(height).normalize().applyQuaternion(start), place);
  const [frame, radius] = [frameFor(offset), height - offset.z];
  const altitude = ground.altitudeAt(upOf(frame), radius);
  if (altitude > ground.lowest) return withTilt({ frame, altitude }, tilt);
  const lowered = Math.max(0, tiltFor(sight, Math.atan2(across, ground.restingRadius(upOf(frame), altitude) - height)));
  return withTilt({ frame: frameFor(alongSight(lowered)), altitude }, lowered);
}

/** Brings `point` onto the sight, flying level. Nothing, if the sight passes over it or only grazes it. */
export function pull(pose: Pose, point: Vector3, sight: Vector3, ground: GroundProbe): Pose | undefined {
  const ray = rayOf(pose, sight, ground);
  const hit = ray.intersectSphere(new Sphere(new Vector3(), point.length()), new Vector3());
  if (!hit || radToDeg(hit.angleTo(ray.direction.clone().negate())) > MOST_GRAZING_DEG.drag) return undefined;
  const pulled = standOff(
    pose.frame,
    point,
    upright(pose, sight, ground),
    hit.distanceTo(ray.origin),
    tiltOf(pose),
    ground,
  );
  // Rounding must not creep into a link's altitude.
  return Math.abs(pulled.altitude / pose.altitude - 1) < 1e-6 ? { ...pulled, altitude: pose.altitude } : pulled;
}

/** The share of a departure from the natural view that a zoom by this factor leaves. */
const keptBy = (factor: number): number => Math.sqrt(Math.min(factor, 1 / factor));

/** The tilt drifts back to the natural one. */
const tiltAfter = (pose: Pose, factor: number, altitude: number): number =>
  naturalTilt(altitude) + keptBy(factor) * (tiltOf(pose) - naturalTilt(pose.altitude));

/** Toward orbit, north comes back to the top. */
function straighten(pose: Pose, factor: number): Pose {
  if (factor <= 1 || pose.altitude <= RISE.from) return pose;
  return look(pose, -bearingsOf(pose.frame).heading * (1 - factor ** -2) * northHeld(upOf(pose.frame)), 0);
}

function climb(pose: Pose, factor: number, ground: GroundProbe): Pose {
  const { altitude } = confine({ ...pose, altitude: pose.altitude * factor }, ground.lowest);
  const done = altitude / pose.altitude;
  return withTilt({ ...straighten(pose, done), altitude }, tiltAfter(pose, done, altitude));
}

/** Multiplies the distance to the aim, and swings about it as the view rises. `kept` is as `keptBy` gives it. */
function approach(pose: Pose, factor: number, aim: Aim, ground: GroundProbe, kept = keptBy(factor)): Pose {
  const point = ground.pointAt(aim.place, pose.altitude);
  const toEye = eyeOf(pose, ground).sub(point);
  const [range, incidence] = [factor * toEye.length(), toEye.angleTo(point)];
  if (factor < 1 && pose.altitude <= ground.lowest && toEye.length() <= STOP_RANGE * ground.lowest) return pose;
  const isFarOut = pose.altitude > RISE.from && radToDeg(incidence) > CLIMB_AIMED.incidenceDeg;
  if (factor > 1 && (isFarOut || pose.altitude > CLIMB_AIMED.altitude)) return climb(pose, factor, ground);

  // The point may have strayed from the sight, as when the true ground arrives, and returns to it by degrees.
  const seen = toEye.clone().normalize().negate().applyQuaternion(viewOf(pose).invert());
  const sight = upright(pose, aim.sight, ground)
    .lerp(seen, kept ** 4)
    .normalize();
  const grazing = degToRad(MOST_GRAZING_DEG.zoom);
  const most = grazing + kept * Math.max(0, incidence - grazing);
  const highestTilt = tiltFor(sight, Math.atan2(Math.sin(most), range / point.length() + Math.cos(most)));
  const { frame } = straighten(pose, factor);
  const tiltAt = (altitude: number): number => Math.max(0, Math.min(highestTilt, tiltAfter(pose, factor, altitude)));
  // Tilt and altitude each depend on the other.
  for (let round = 1, tilt = tiltAt(factor * pose.altitude); ; round++) {
    const next = standOff(frame, point, sight, range, tilt, ground);
    if (round === 3 || Math.abs(tiltAt(next.altitude) - tilt) < 0.1) return next;
    tilt = tiltAt(next.altitude);
  }
}

/** A move changes the camera's lean, which takes the aim off its sight. This brings it back. */
function reaim(start: Pose, aim: Aim, ground: GroundProbe): Pose {
  if (!ground.leanAt(upOf(start.frame), start.altitude)) return start;
  return approach(start, 1, aim, ground, 0);
}

/** Multiplies the distance to the aim, which stays on its sight, or without one the altitude. */
export function zoom(start: Pose, factor: number, aim: Aim | undefined, ground: GroundProbe): Pose {
  if (!aim) return climb(start, factor, ground);
  const steps = Math.ceil(Math.abs(Math.log(factor)) / Math.log(ZOOM_STEP));
  let pose = start;
  for (let step = 0; step < steps; step++)
    pose = reaim(approach(pose, factor ** (1 / steps), aim, ground), aim, ground);
  return pose;
}

/** The pose at an altitude that has `point` in the middle of the picture, reached from `start` with no spin. */
export function facing(start: Pose, point: Vector3, altitude: number, ground: GroundProbe): Pose {
  const over = slide(start.frame, upOf(start.frame), point.clone().normalize());
  const natural = degToRad(naturalTilt(altitude));
  const arc = Math.asin(Math.min(1, (1 + altitude) * Math.sin(natural))) - natural;
  const pose = { frame: over.multiply(rotation(X, arc)), altitude };
  const eye = eyeOf(pose, ground);
  const aimed = arc < 1e-9 ? pose : { ...pose, tilt: radToDeg(eye.angleTo(eye.clone().sub(point))) };
  return reaim(aimed, { place: point.clone().normalize(), sight: AHEAD }, ground);
}
