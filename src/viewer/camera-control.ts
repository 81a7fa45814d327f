import { MathUtils, type PerspectiveCamera, type Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** How near the camera may come to the highest possible ground, and how far it may go, in radii. */
const CLEARANCE = 0.02;
const MAX_DISTANCE = 100;
/** The near plane, as a share of the height above that ground. Clouds and rings may be much closer than it is. */
const NEAR_SHARE = 0.02;
const KEY_TURN_DEG = 5;
const KEY_ZOOM = 1.25;
/** Steps north, east and up. */
const KEYS: Record<string, [number, number, number]> = {
  ArrowUp: [1, 0, 0],
  ArrowDown: [-1, 0, 0],
  ArrowRight: [0, 1, 0],
  ArrowLeft: [0, -1, 0],
  '+': [0, 0, -1],
  '=': [0, 0, -1],
  '-': [0, 0, 1],
};

export interface Pose {
  /** Degrees. */
  lat: number;
  lon: number;
  /** In radii. */
  altitude: number;
}

export const setFromPlace = (vector: Vector3, lat: number, lon: number, length = 1): Vector3 =>
  vector.setFromSphericalCoords(length, MathUtils.degToRad(90 - lat), MathUtils.degToRad(lon));

/** Moves a camera about a planet of radius 1 at the origin, by mouse, touch and keys, and sets its clipping planes. */
export class CameraControl {
  /** Degrees that the view is raised from straight down. */
  tilt = 0;
  private readonly orbit: OrbitControls;
  private summit = 1;
  private extent = 1;
  private isPlacing = false;

  /** `onMove` is called when the user has moved the camera. */
  constructor(
    private readonly camera: PerspectiveCamera,
    canvas: HTMLCanvasElement,
    private readonly onMove: () => void,
  ) {
    camera.position.set(0, 0, 3);
    this.orbit = new OrbitControls(camera, canvas);
    this.orbit.enablePan = false;
    this.orbit.maxDistance = MAX_DISTANCE;
    this.orbit.addEventListener('change', () => {
      this.suitAltitude();
      if (!this.isPlacing) onMove();
    });
    addEventListener('keydown', (event) => this.press(event));
  }

  get pose(): Pose {
    return {
      lat: 90 - MathUtils.radToDeg(this.orbit.getPolarAngle()),
      lon: MathUtils.radToDeg(this.orbit.getAzimuthalAngle()),
      altitude: this.orbit.getDistance() - 1,
    };
  }

  /** A pose out of bounds becomes the nearest within them. */
  set pose({ lat, lon, altitude }: Pose) {
    setFromPlace(this.camera.position, MathUtils.clamp(lat, -89.99, 89.99), lon, 1 + altitude);
    this.isPlacing = true;
    this.orbit.update();
    this.isPlacing = false;
    this.suitAltitude();
  }

  /** The radii of the highest possible ground, and of everything that is drawn. They hold from the next pose. */
  setBounds(summit: number, extent: number): void {
    this.summit = summit;
    this.extent = extent;
    this.orbit.minDistance = summit + CLEARANCE;
  }

  private press(event: KeyboardEvent): void {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest('#panel');
    if (isTaken || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    const [north, east, up] = KEYS[event.key];
    const { lat, lon, altitude } = this.pose;
    const turn = KEY_TURN_DEG * Math.min(1, altitude);
    this.pose = { lat: lat + north * turn, lon: lon + east * turn, altitude: altitude * KEY_ZOOM ** up };
    this.onMove();
  }

  private suitAltitude(): void {
    const { camera, orbit } = this;
    const distance = orbit.getDistance();
    camera.lookAt(orbit.target);
    camera.rotateX(MathUtils.degToRad(this.tilt));
    const altitude = distance - 1;
    camera.near = Math.max(NEAR_SHARE * (distance - this.summit), (distance - this.extent) / 2);
    camera.far = distance + this.extent;
    camera.updateProjectionMatrix();
    // OrbitControls works by distance to the centre. Scaled by altitude, the ground follows the pointer at any height.
    orbit.rotateSpeed = Math.min(0.5, (altitude * Math.tan(MathUtils.degToRad(camera.fov / 2))) / Math.PI);
    orbit.zoomSpeed = (3 * altitude) / distance;
  }
}
