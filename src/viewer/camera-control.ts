import { MathUtils, type PerspectiveCamera, Raycaster, Vector2 } from 'three';
import { watchGestures } from './gestures.js';
import { GroundProbe } from './ground-probe.js';
import { between, confine, facing, type Pose, placeCamera, tiltOf, travel, zoom } from './pose.js';

const KEY_STEP_DEG = 5;
const ZOOM_MS = 250;
const FLIGHT_MS = 2500;
/** A flight to a point ends at this share of the altitude that it began at. */
const FLIGHT_DESCENT = 1 / 6;

interface Flight {
  from: Pose;
  to: Pose;
  startMs: number;
  durationMs: number;
  ease(share: number): number;
}

const easeOut = (share: number): number => share * (2 - share);
const easeInOut = (share: number): number => MathUtils.smoothstep(share, 0, 1);

/** Flies a camera from orbit to the ground of a planet of radius 1 at the origin, as the user asks. */
export class CameraControl {
  private current: Pose = { lat: 0, lon: 0, altitude: 2, heading: 0 };
  private ground = new GroundProbe();
  private extent = 1;
  private flight?: Flight;

  /** `onMove` is called when the user has moved the camera, and at each frame of a flight. */
  constructor(
    private readonly camera: PerspectiveCamera,
    canvas: HTMLCanvasElement,
    private readonly onMove: () => void,
  ) {
    watchGestures(canvas, {
      drag: (right, down) => {
        // The ground follows the pointer at any height, and further when it is seen at a slant.
        const slant = 1 / Math.max(0.25, Math.cos(MathUtils.degToRad(tiltOf(this.current))));
        const span = 2 * this.current.altitude * slant * Math.tan(MathUtils.degToRad(camera.fov / 2));
        const degrees = Math.min(180, MathUtils.radToDeg(span));
        this.jump(travel(this.current, degrees * down * Math.sqrt(slant), -degrees * right));
      },
      step: (forward, right) => {
        const degrees = Math.min(KEY_STEP_DEG, MathUtils.radToDeg(this.current.altitude / 4));
        this.jump(travel(this.current, degrees * forward, degrees * right));
      },
      look: (right, up) => {
        const { heading, tilt } = this.current;
        this.jump({ ...this.current, heading: heading + right, tilt: up ? tiltOf(this.current) + up : tilt });
      },
      zoom: (factor, eased) => {
        const from = this.flight?.ease === easeOut ? this.flight.to : this.current;
        const { altitude } = confine({ ...from, altitude: from.altitude * factor }, this.ground.lowest);
        const to = zoom(from, altitude / from.altitude);
        if (eased) this.fly(to, ZOOM_MS, easeOut);
        else this.jump(to);
      },
      pick: (x, y) => this.flyTo(new Vector2(x, y)),
    });
  }

  get pose(): Pose {
    return this.current;
  }

  /** A pose out of bounds becomes the nearest within them. */
  set pose(pose: Pose) {
    this.flight = undefined;
    this.place(pose);
  }

  /** `extent` is the radius of everything that is drawn. Call it again when the probe learns more. */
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

  private flyTo(pointer: Vector2): void {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(pointer, this.camera);
    const point = this.ground.pick(raycaster.ray);
    if (!point) return;
    const altitude = Math.max(this.ground.lowest, FLIGHT_DESCENT * this.current.altitude);
    this.fly(facing(point, altitude, this.current.heading, this.ground), FLIGHT_MS, easeInOut);
  }

  private fly(to: Pose, durationMs: number, ease: Flight['ease']): void {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) {
      this.jump(to);
      return;
    }
    const flight = { from: this.current, to, startMs: performance.now(), durationMs, ease };
    const advance = (): void => {
      if (this.flight !== flight) return;
      const share = Math.min(1, (performance.now() - flight.startMs) / durationMs);
      this.place(between(flight.from, to, ease(share)));
      if (share < 1) requestAnimationFrame(advance);
      else this.flight = undefined;
      this.onMove();
    };
    this.flight = flight;
    requestAnimationFrame(advance);
  }
}
