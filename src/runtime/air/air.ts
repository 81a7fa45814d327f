import { type Camera, type IUniform, MathUtils, type Object3D, Vector3, Vector4 } from 'three';
import { CloudLayer } from '../clouds/cloud-layer.js';
import type { Part, PartContext, PartMaker } from '../planet.js';
import { aerialPerspectiveGlsl } from './aerial-perspective.js';
import { groundFragment } from './ground.js';
import { Scattering } from './scattering.js';
import { Shell } from './shell.js';

/**
 * The limb clip hides summits that would poke through the glowing rim of the air. It fades in and out over these
 * altitudes, in multiples of the air's height.
 */
const LIMB_CLIP = { from: 2, full: 6, until: 50, gone: 56 };
/** Through these terrain amplitudes, mountains become a world's outline, and the clip would cut off their tops. */
const OUTLINE_AMPLITUDES = [0.02, 0.03] as const;
/** The post pass has taken over from the shell at this share of the air's height. */
const PASS_FULL = 0.7;
/** A clip radius that no ray exceeds. */
const NO_CLIP = 1e9;

const point = new Vector3();

/** How the post pass finds a planet's air. */
export const airByPlanet = new WeakMap<Object3D, Air>();

/** A planet's air and clouds, which are drawn together. Lengths are in radii. */
export class Air implements Part {
  /** GLSL that declares the function of that name. */
  readonly aerialPerspective: string;
  readonly uniforms: Record<string, IUniform>;
  /** Set while the post pass renders the scene: the pass adds aerial perspective, so the ground and shell must not. */
  readonly leftToPass = { value: false };
  private readonly own = {
    airParallel: { value: new Vector4() },
    airFloor: { value: 1 },
    airClipRadius: { value: NO_CLIP },
    airSunShown: { value: 0 },
    airPassMix: { value: 0 },
    airLeftToPass: this.leftToPass,
  };
  private readonly scattering: Scattering;
  private readonly clouds?: CloudLayer;
  private readonly shell: Shell;

  constructor(readonly context: PartContext) {
    const { planet, appearance, state, assets } = context;
    this.scattering = new Scattering(appearance.atmosphere);
    if (appearance.clouds && assets.manifest.maps.clouds) this.clouds = new CloudLayer(context, appearance.clouds);
    this.aerialPerspective = aerialPerspectiveGlsl(Boolean(this.clouds));
    this.uniforms = { ...state.uniforms, ...this.scattering.uniforms, ...this.clouds?.uniforms, ...this.own };
    this.shell = new Shell(this.aerialPerspective, this.uniforms);
    planet.add(this.shell);
    planet.material.extend('air', {
      order: 50,
      uniforms: this.uniforms,
      fragment: groundFragment(this.aerialPerspective),
    });
    airByPlanet.set(planet, this);
  }

  /** Air and clouds rise with exaggerated ground, so that summits stay under the top. */
  private get stretch(): number {
    const { planet, appearance } = this.context;
    return appearance.terrainAmplitude > 0 ? Math.max(1, planet.exaggeration) : 1;
  }

  private get height(): number {
    const { planet, appearance } = this.context;
    const heightKm = Math.max(appearance.atmosphere?.heightKm ?? 0, 1.5 * (appearance.clouds?.altitudeKm ?? 0));
    return Math.max(1e-5, heightKm / planet.radiusKm) * this.stretch;
  }

  /** False under a diagnostic view, or with both layers turned off. */
  get isDrawn(): boolean {
    const { planet, appearance } = this.context;
    if ('view' in planet && planet.view) return false;
    return Boolean((appearance.atmosphere && planet.show.atmosphere) || (this.clouds && planet.show.clouds));
  }

  /** The post pass's share of the picture, for a camera at this altitude. */
  passMixAt(altitude: number): number {
    return 1 - MathUtils.smoothstep(altitude / this.height, PASS_FULL, 1);
  }

  update(camera: Camera): void {
    const { planet, appearance, state } = this.context;
    const { own, height } = this;
    const relief = appearance.terrainAmplitude * Math.abs(planet.exaggeration);
    const depth = appearance.ocean ? 0 : relief;
    this.scattering.update(planet.show.atmosphere, height, depth, state.altitude);
    this.clouds?.update(this.stretch);
    this.shell.visible = this.isDrawn && !this.leftToPass.value;
    own.airFloor.value = Math.max(0, 1 - depth);
    const hasSky = appearance.atmosphere && planet.show.atmosphere;
    own.airSunShown.value = hasSky ? 1 - MathUtils.smoothstep(state.altitude / height, 0.8, 1.6) : 0;
    own.airPassMix.value = this.passMixAt(state.altitude);

    const { x, y, z } = point
      .set(0, 0, -1)
      .transformDirection(camera.matrixWorld)
      .transformDirection(state.worldToPlanet);
    own.airParallel.value.set(x, y, z, 1).multiplyScalar('isOrthographicCamera' in camera ? 1 : 0);

    // The clip fades in by lowering its radius from the highest summit to the base sphere. Exaggeration turns it off.
    const heights = state.altitude / height;
    const clip =
      MathUtils.smoothstep(heights, LIMB_CLIP.from, LIMB_CLIP.full) *
      (1 - MathUtils.smoothstep(heights, LIMB_CLIP.until, LIMB_CLIP.gone)) *
      (1 - MathUtils.smoothstep(appearance.terrainAmplitude, ...OUTLINE_AMPLITUDES)) *
      (1 - MathUtils.smoothstep(planet.exaggeration, 1, 1.5));
    const clips = clip > 0 && relief > 0 && hasSky;
    own.airClipRadius.value = clips ? 1 + relief * (1 - clip) : NO_CLIP;
  }

  dispose(): void {
    airByPlanet.delete(this.context.planet);
    this.shell.geometry.dispose();
    this.shell.material.dispose();
  }
}

export const air: PartMaker = (context) =>
  context.appearance.atmosphere || context.appearance.clouds ? new Air(context) : undefined;
