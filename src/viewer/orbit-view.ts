import { AmbientLight, DirectionalLight, MathUtils, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Planet } from '../runtime/index.js';

const FIELD_OF_VIEW_DEG = 35;
/** The planet's radius at the start, as a share of half the window's shorter side. */
const OPENING_FILL = 0.85;
/** Ground that faces the sun is drawn in its albedo. There is no tone mapping, whose toe would discolour dark seas. */
const SUN_INTENSITY = Math.PI;
/** Smooth ground mirrors this light at the limb, where white would look like a grey film. */
const NIGHT_COLOR = 0x7fa6ff;
const NIGHT_INTENSITY = 0.08;
/** How near the camera may come to the highest possible ground, and how far it may go, in radii. */
const CLEARANCE = 0.02;
const MAX_DISTANCE = 30;

/** One planet at the origin under an orbiting camera. It draws only when something has changed. */
export class OrbitView {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG);
  private readonly scene = new Scene();
  private readonly renderer: WebGLRenderer;
  private readonly controls: OrbitControls;
  private planet?: Planet;
  private summitRadius = 1;
  private framePending = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly onFrame: (planet: Planet) => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context });

    // The sun rides with the camera, over its left shoulder, so that every side can be seen in relief.
    const sun = new DirectionalLight(0xffffff, SUN_INTENSITY);
    sun.position.set(-0.62, 0.36, 0.7);
    this.camera.add(sun, sun.target);
    this.scene.add(this.camera, new AmbientLight(NIGHT_COLOR, NIGHT_INTENSITY));

    const shorterSide = Math.min(1, canvas.clientWidth / canvas.clientHeight || 1);
    const halfAngle = Math.atan(OPENING_FILL * shorterSide * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEG / 2)));
    this.camera.position.set(0, 0.3, 1).setLength(1 / Math.sin(halfAngle));

    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.enablePan = false;
    this.controls.maxDistance = MAX_DISTANCE;
    this.controls.addEventListener('change', () => this.requestFrame());
    canvas.addEventListener('webglcontextrestored', () => this.requestFrame());
    new ResizeObserver(() => this.resize()).observe(canvas);
    this.resize();
  }

  /** Shows `planet`, and disposes of the one before. */
  show(planet: Planet | undefined): void {
    this.planet?.dispose();
    this.planet = planet;
    if (planet) {
      this.scene.add(planet);
      this.summitRadius = 1 + (Number(planet.manifest.preset.terrainAmplitude) || 0);
      this.controls.minDistance = this.summitRadius + CLEARANCE;
      this.controls.update();
    }
    this.requestFrame();
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    this.camera.aspect = clientWidth / clientHeight;
    this.requestFrame();
  }

  private requestFrame(): void {
    if (this.framePending) return;
    this.framePending = true;
    requestAnimationFrame(() => {
      this.framePending = false;
      this.draw();
    });
  }

  private draw(): void {
    const { camera, controls } = this;
    const distance = camera.position.length();
    const altitude = distance - 1;
    camera.near = (distance - this.summitRadius) / 2;
    camera.far = distance + this.summitRadius;
    camera.updateProjectionMatrix();
    // OrbitControls works by distance to the centre. Scaled by altitude, the ground follows the pointer at any height.
    controls.rotateSpeed = Math.min(0.5, (altitude * Math.tan(MathUtils.degToRad(camera.fov / 2))) / Math.PI);
    controls.zoomSpeed = (3 * altitude) / distance;
    this.renderer.render(this.scene, camera);
    if (this.planet) this.onFrame(this.planet);
  }
}
