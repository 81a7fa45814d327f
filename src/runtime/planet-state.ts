import { type Camera, Color, Matrix4, type Object3D, Vector3 } from 'three';
import { headroomOf } from '../format/irregularity.js';
import type { HeightWindow, WindowFrame } from '../sampling/height-window.js';
import { appearanceOf } from '../shading/appearance.js';
import { altitudeOf, type Moment } from '../shading/moment.js';
import { FIELD_TEXEL_PIXELS, fieldShareOf, switchesOf, texelOf, uniformsOf } from '../shading/uniforms.js';
import { type Body, bodiesAround, type DrawOrder, drawOrderOf, eclipseUniforms } from './bodies.js';
import { findInScene, findLights, type Sun } from './find-lights.js';
import type { AnyPlanet } from './planet.js';
import { type Draw, Uniforms } from './program.js';
import type { WorldAssets } from './world-assets.js';

const point = new Vector3();
const [OWN_SUN, ambient] = [new Color().setScalar(Math.PI), new Color()];

/** What every part of a planet reads in a render. Positions are in the planet's own frame, in radii. */
export class PlanetState {
  /** Every program of the planet reads these. */
  readonly uniforms = new Uniforms();
  /** The switches that are on in all of them. */
  readonly switches: string[];
  readonly worldToPlanet = new Matrix4();
  /** Its `pixel` is that of the last draw, since only a draw knows the size of its viewport. */
  readonly moment: Moment = {
    eye: [0, 0, 3],
    pixel: [1e-3, 0],
    sun: [0, 0, 1],
    sunColor: [0, 0, 0],
    ambient: [0, 0, 0],
    time: 0,
    exaggeration: 1,
    show: { atmosphere: true, clouds: true, rings: true },
    holds: (name) => this.uniforms.holder(name === 'rings' ? 'ringOpacity' : `${name}Cube`).value !== null,
  };
  /** Whether a `Terrain` supplies what is finer than the maps. */
  hasTerrain = false;
  /** A `SurfaceSampler`, in a terrain's workers. Nothing comes if they are stopped first. */
  sampleInWorker?: (frame: WindowFrame, texels: Int32Array) => Promise<Float32Array | undefined>;
  /** The heights that cast the ground's shadows. */
  declare windows?: HeightWindow[];
  /** The scene's other planets. */
  bodies: Body[] = [];
  order!: DrawOrder;
  /** The scene's visible lights and planets. */
  scene: Object3D[] = [];
  sun?: Sun;

  constructor(private readonly assets: WorldAssets) {
    this.switches = switchesOf(assets.manifest, !assets.source.manifest.channels);
  }

  /** The camera's. */
  get altitude(): number {
    return altitudeOf(this.moment);
  }

  /** The same, but over the highest that an irregular body's ground can be. */
  get clearance(): number {
    return this.altitude - headroomOf(this.assets.manifest);
  }

  /** Whether the camera is near enough to see what the field has and the maps lack. Only a draw can tell. */
  get showsField(): boolean {
    const { manifest } = this.assets;
    const [spread, least] = this.moment.pixel;
    const footprint = spread * Math.max(0, this.altitude - appearanceOf(manifest).terrainAmplitude) + least;
    return texelOf(manifest) > FIELD_TEXEL_PIXELS[0] * footprint && fieldShareOf(manifest, this.moment) > 0;
  }

  setViewport({ camera, lines }: Draw): void {
    const { elements } = camera.projectionMatrix;
    const size = 2 / Math.abs(elements[5]) / lines;
    this.moment.pixel = elements[11] === 0 ? [0, size * this.worldToPlanet.getMaxScaleOnAxis()] : [size, 0];
    this.uniforms.set({ planetPixel: this.moment.pixel });
  }

  /** Reads the camera, the scene's lights and planets, and the planet's settings into `moment`. */
  observe(planet: AnyPlanet, camera: Camera): void {
    const { worldToPlanet, moment } = this;
    const { time, exaggeration, show, detailAltitude, detailFloor } = planet;
    const scale = planet.matrixWorld.getMaxScaleOnAxis();
    worldToPlanet.copy(planet.matrixWorld).invert();
    const scene = findInScene(planet);
    const sun = findLights(planet, scene, ambient);
    Object.assign(this, { scene, sun });
    const { toward = planet.sunDirection, irradiance: sunColor = OWN_SUN } = sun ?? {};
    moment.eye = point.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(worldToPlanet).toArray();
    Object.assign(moment, { time, exaggeration, show, detailAltitude: Math.min(detailAltitude, this.clearance) });
    point.set(0, 0, -1).transformDirection(camera.matrixWorld).transformDirection(worldToPlanet);
    moment.parallel = 'isOrthographicCamera' in camera ? point.toArray() : undefined;
    moment.sun = point.copy(toward).transformDirection(worldToPlanet).toArray();
    moment.sunColor = [sunColor.r, sunColor.g, sunColor.b];
    moment.ambient = [ambient.r, ambient.g, ambient.b];
    moment.detailFloor = [detailFloor.near / scale, detailFloor.mid / scale, detailFloor.far / scale];
    this.bodies = bodiesAround(planet, scene, camera);
    this.order = drawOrderOf(planet, this.bodies, camera);
    this.uniforms.set(eclipseUniforms(planet, this.bodies, sun));
  }

  /** Brings the uniforms up to date with `moment`, and with the maps that have arrived. */
  publish(): void {
    this.uniforms.set(uniformsOf(this.assets.manifest, this.moment));
  }
}
