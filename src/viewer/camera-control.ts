import { MathUtils, type PerspectiveCamera, Quaternion, Ray, type Vector2, Vector3 } from 'three';
import { watchGestures } from './gestures.js';
import { GroundProbe } from './ground-probe.js';
import { AHEAD, type Aim, facing, look, pull, rayOf, travel, zoom } from './moves.js';
import { between, confine, type Extent, type Pose, placeCamera, tiltOf } from './pose.js';

const KEY_STEP_DEG = 5;
const ZOOM_MS = 250;
const FLIGHT_MS = 2500;
/** A flight to a point ends at this share of the altitude that it began at. */
const FLIGHT_DESCENT = 1 / 6;
/** Zooming keeps its aim until the pointer has moved this many pixels, which a hand on the wheel does not. */
const AIM_PIXELS = 12;

interface Flight {
  to: Pose;
  endMs: number;
}

const { degToRad, radToDeg, smoothstep } = MathUtils;
const easeOut = (share: number): number => share * (2 - share);
const easeInOut = (share: number): number => smoothstep(share, 0, 1);

/** Flies a camera from orbit to the ground of a planet of radius 1 at the origin, as the user asks. */
export class CameraControl {
  private current: Pose = { frame: new Quaternion(), altitude: 2 };
  private ground = new GroundProbe();
  private extent: Extent = { body: 1 };
  private flight?: Flight;
  /** The ground that a drag holds. */
  private grabbed?: Vector3 | null;
  /** The zoom's target, and where the pointer was when it was chosen. */
  private aim?: Aim & { pointer?: Vector2 };

  /** `onMove` is called when the user has moved the camera, and at each frame of a flight. */
  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly canvas: HTMLCanvasElement,
    private readonly onMove: () => void,
  ) {
    watchGestures(canvas, {
      grab: () => {
        this.grabbed = undefined;
      },
      drag: (from, to) => this.drag(from, to),
      step: (forward, right) => {
        const degrees = Math.min(KEY_STEP_DEG, radToDeg(this.current.altitude / 4));
        this.jump(travel(this.current, degrees * forward, degrees * right));
      },
      look: (right, up) => this.jump(look(this.current, right, up)),
      zoom: (factor, eased, at) => this.zoom(factor, eased, at),
      pick: (at) => this.flyTo(at),
    });
  }

  get pose(): Pose {
    return this.current;
  }

  /** A pose out of bounds becomes the nearest within them. */
  set pose(pose: Pose) {
    this.flight = undefined;
    this.aim = undefined;
    this.place(pose);
  }

  /** Call it again when the probe learns more. */
  setGround(ground: GroundProbe, extent = this.extent): void {
    this.ground = ground;
    this.extent = extent;
    this.place(this.current);
  }

  private place(pose: Pose): void {
    this.current = confine(pose, this.ground.lowest);
    placeCamera(this.camera, this.current, this.ground, this.extent);
  }

  private jump(pose: Pose): void {
    this.pose = pose;
    this.onMove();
  }

  private sightAt({ x, y }: Vector2): Vector3 {
    const { clientWidth, clientHeight } = this.canvas;
    const focalLength = clientHeight / 2 / Math.tan(degToRad(this.camera.fov / 2));
    return new Vector3(x - clientWidth / 2, clientHeight / 2 - y, -focalLength).normalize();
  }

  /** The ground that the picture shows on a sight. */
  private seenOn(sight: Vector3): Vector3 | null {
    const { position, quaternion } = this.camera;
    return this.ground.pick(new Ray(position, sight.clone().applyQuaternion(quaternion)));
  }

  private drag(from: Vector2, to: Vector2): void {
    const { current, ground } = this;
    this.grabbed ??= ground.pick(rayOf(current, this.sightAt(from), ground));
    const pulled = this.grabbed && pull(current, this.grabbed, this.sightAt(to), ground);
    if (!pulled) this.grabbed = undefined;
    this.jump(pulled ?? this.push(to.clone().sub(from).divideScalar(this.canvas.clientHeight)));
  }

  /** With no ground to hold, a drag moves the camera as one in the middle of the picture would. */
  private push({ x, y }: Vector2): Pose {
    const slant = 1 / Math.max(0.25, Math.cos(degToRad(tiltOf(this.current))));
    const span = 2 * this.current.altitude * slant * Math.tan(degToRad(this.camera.fov / 2));
    const degrees = Math.min(180, radToDeg(span));
    return travel(this.current, degrees * y * Math.sqrt(slant), -degrees * x);
  }

  /** Toward the ground under the pointer, or else that in the middle. */
  private takeAim(pointer?: Vector2): CameraControl['aim'] {
    for (const sight of pointer ? [this.sightAt(pointer), AHEAD] : [AHEAD]) {
      const place = this.seenOn(sight)?.normalize();
      if (place) return { place, sight, pointer };
    }
    return undefined;
  }

  /** A zoom during a flight carries that flight further, toward the same place. */
  private zoom(factor: number, eased: boolean, pointer?: Vector2): void {
    const { flight, aim: last } = this;
    const hasMoved = pointer && !(last?.pointer && last.pointer.distanceTo(pointer) < AIM_PIXELS);
    const keepsAim = last && (!hasMoved || (flight && last.sight === AHEAD));
    const aim = keepsAim ? last : this.takeAim(pointer);
    const from = keepsAim || !aim ? (flight?.to ?? this.current) : this.current;
    // A new aim starts from the current pose, and takes over the zoom that was still to come.
    const owed = (flight?.to ?? from).altitude / from.altitude;
    const to = zoom(from, factor * owed, aim, this.ground);
    if (eased) this.fly(to, Math.max(ZOOM_MS, (flight?.endMs ?? 0) - performance.now()), easeOut);
    else this.jump(to);
    this.aim = aim;
  }

  private flyTo(pointer: Vector2): void {
    const { current, ground } = this;
    const place = this.seenOn(this.sightAt(pointer))?.normalize();
    if (!place) return;
    const altitude = Math.max(ground.lowest, FLIGHT_DESCENT * current.altitude);
    this.fly(facing(current, ground.pointAt(place, altitude), altitude, ground), FLIGHT_MS, easeInOut);
    this.aim = { place, sight: AHEAD, pointer };
  }

  private fly(to: Pose, durationMs: number, ease: (share: number) => number): void {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) {
      this.jump(to);
      return;
    }
    const [from, startMs] = [this.current, performance.now()];
    const flight = { to, endMs: startMs + durationMs };
    const advance = (): void => {
      if (this.flight !== flight) return;
      const share = Math.min(1, (performance.now() - startMs) / durationMs);
      this.place(between(from, to, ease(share)));
      if (share < 1) requestAnimationFrame(advance);
      else this.flight = undefined;
      this.onMove();
    };
    this.flight = flight;
    requestAnimationFrame(advance);
  }
}
