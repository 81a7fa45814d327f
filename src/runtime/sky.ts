import { BackSide, CylinderGeometry, Mesh, type Object3D, type Vector3 } from 'three';
import { passMixAt } from '../shading/air/air.js';
import { castNoShadow } from './bodies.js';
import type { Part, PartContext, PartMaker } from './planet.js';
import { Program } from './program.js';

/** How the post pass finds a planet's sky. */
export const skyByPlanet = new WeakMap<Object3D, Sky>();

/** A planet's air and clouds, where no ground lies behind them. */
export class Sky implements Part {
  private readonly mesh: Mesh;
  private isLeftToPass = false;

  constructor(readonly context: PartContext) {
    const { planet, state, host } = context;
    const material = host.unlitMaterial(new Program('sky', state.uniforms, state.switches));
    material.setValues({ name: 'air', side: BackSide });
    this.mesh = new Mesh(new CylinderGeometry(1, 1, 1, 48, 24, true), material);
    // Its shader gives it its size. It lies behind the application's own transparent objects, and cannot be picked.
    Object.assign(this.mesh, { name: 'air', frustumCulled: false, renderOrder: -1, raycast: () => {} });
    castNoShadow(this.mesh);
    planet.add(this.mesh);
    skyByPlanet.set(planet, this);
  }

  /** False under a diagnostic view, or with both layers turned off. */
  get isDrawn(): boolean {
    const { planet, appearance, state } = this.context;
    if (planet.view) return false;
    const hasClouds = state.switches.includes('HAS_CLOUDS');
    return Boolean((appearance.atmosphere && planet.show.atmosphere) || (hasClouds && planet.show.clouds));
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

  update(): void {
    this.mesh.visible = this.isDrawn && !this.isLeftToPass;
  }

  dispose(): void {
    skyByPlanet.delete(this.context.planet);
    this.mesh.geometry.dispose();
    for (const material of [this.mesh.material].flat()) material.dispose();
  }
}

export const sky: PartMaker = (context) => (context.state.switches.includes('HAS_AIR') ? new Sky(context) : undefined);
