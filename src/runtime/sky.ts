import { type Camera, CylinderGeometry, Object3D, Vector3 } from 'three';
import { passMixAt } from '../shading/air/air.js';
import { airTopOf } from './bodies.js';
import type { Part, PartContext, PartMaker } from './planet.js';
import { AIR, BODY_LAYERS, bodiesInSky, isInside, type LayerMesh, makeLayer, showBodies, VEIL } from './sky-layers.js';

/** The post pass prepares for a planet's air from this altitude down, in radii. */
const PASS_LINK_ALTITUDE = 1.5;

const skyByPlanet = new WeakMap<Object3D, Sky>();
const eye = new Vector3();

/** For the post pass: the air that the camera is deepest in, or else one that it is near, and the pass's share of the picture. */
export function skyAround(scene: Object3D, camera: Camera, planets?: readonly Object3D[]): { sky?: Sky; mix: number } {
  let deepest: { sky?: Sky; mix: number } = { mix: 0 };
  scene.traverseVisible((object) => {
    const sky = skyByPlanet.get(object);
    if (!sky?.isDrawn || planets?.includes(object) === false) return;
    const mix = sky.passMixAt(object.worldToLocal(camera.getWorldPosition(eye)));
    if (mix > deepest.mix || (!deepest.sky && eye.length() < 1 + PASS_LINK_ALTITUDE)) deepest = { sky, mix };
  });
  return deepest;
}

/** A render order before that of any planet's rings. */
const FIRST = -2.5;

/** A planet's air and clouds, where no ground lies behind them. */
export class Sky implements Part {
  private readonly geometry = new CylinderGeometry(1, 1, 1, 48, 24, true);
  private readonly mesh: LayerMesh;
  /** Holds the layers for other bodies, once there have been any. A planet's own children cannot change in a render. */
  private readonly layers = new Object3D() as Object3D & { children: LayerMesh[] };
  private isLeftToPass = false;

  constructor(readonly context: PartContext) {
    this.mesh = makeLayer(context, this.geometry, AIR);
    context.planet.add(this.mesh, this.layers);
    skyByPlanet.set(context.planet, this);
  }

  /** False under a diagnostic view, or with both layers turned off. */
  get isDrawn(): boolean {
    const { planet, appearance, state } = this.context;
    if (planet.view) return false;
    const hasClouds = state.switches.includes('HAS_CLOUDS');
    const hasAir = appearance.atmosphere ?? appearance.corona;
    return Boolean((hasAir && planet.show.atmosphere) || (hasClouds && planet.show.clouds));
  }

  /** While the post pass renders the scene, it adds aerial perspective, so the ground and the sky must not. */
  leaveToPass(isLeft: boolean): void {
    this.isLeftToPass = isLeft;
    this.context.state.uniforms.set({ airLeftToPass: Number(isLeft) });
  }

  /** The post pass's share of the picture, for an eye at that place in the planet's frame. */
  passMixAt(eye: Vector3): number {
    const { planet, assets } = this.context;
    return passMixAt(assets.manifest, planet.exaggeration, eye.length() - 1);
  }

  update(camera: Camera): void {
    const { context, mesh, isDrawn, isLeftToPass } = this;
    const { planet, state } = context;
    const isLinked = (layer: LayerMesh): boolean => planet.linker.admits(layer.program, layer);
    const top = 1.01 * airTopOf(planet, state.altitude);
    const bodies = isDrawn ? bodiesInSky(context, top) : [];
    if (bodies.length > 0 && this.layers.children.length === 0) this.addLayers();
    const layers: LayerMesh[] = this.layers.children;
    const hasPatches = bodies.some((body) => isInside(body, top));
    const wanted = layers.filter(
      ({ role, isPatch }) => bodies.length > 0 && (role === VEIL || (!isLeftToPass && (hasPatches || !isPatch))),
    );
    const isReady = wanted.filter(isLinked).length === wanted.length;
    showBodies(context, isReady ? bodies : [], camera);

    mesh.visible = isDrawn && isLinked(mesh) && !isLeftToPass;
    for (const layer of layers) layer.visible = isReady && wanted.includes(layer);
    const { air, step } = state.order;
    for (const layer of [mesh, ...layers]) layer.renderOrder = Math.max(FIRST, air - layer.before * step);
  }

  dispose(): void {
    skyByPlanet.delete(this.context.planet);
    this.geometry.dispose();
    for (const { material } of [this.mesh, ...(this.layers.children as LayerMesh[])]) material.dispose();
  }

  private addLayers(): void {
    for (const layer of BODY_LAYERS) {
      const mesh = makeLayer(this.context, this.geometry, layer);
      mesh.layers.mask = this.mesh.layers.mask;
      this.layers.add(mesh);
    }
    this.layers.updateMatrixWorld(true);
  }
}

export const sky: PartMaker = (context) => (context.state.switches.includes('HAS_AIR') ? new Sky(context) : undefined);
