import {
  type Camera,
  DepthTexture,
  FloatType,
  HalfFloatType,
  Mesh,
  type Object3D,
  OrthographicCamera,
  PlaneGeometry,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import type { Planet } from '../planet.js';
import { type Sky, skyAround } from '../sky.js';
import { checkRenderer } from './host.js';
import { PassLinks } from './pass-links.js';
import { makeSkyMarker, PassMaterial } from './pass-material.js';

const viewport = new Vector4();

/**
 * Draws a scene as `renderer.render` does. While the camera is in a planet's air, it also lays that air and its clouds
 * over the application's own objects, by their depth. Outside all air it is a plain render.
 *
 * @example
 * composer.addPass(new AtmospherePass(scene, camera)); // in place of RenderPass
 *
 * @example
 * const pass = new AtmospherePass();
 * renderer.setAnimationLoop(() => pass.render(renderer, scene, camera));
 */
export class AtmospherePass {
  /** What it draws for an `EffectComposer`. */
  scene?: Object3D;
  camera?: Camera;
  /** These five are three's `Pass`. Like `RenderPass`, it draws into the buffer that the next pass reads. */
  readonly isPass = true;
  enabled = true;
  needsSwap = false;
  clear = true;
  renderToScreen = false;
  /** Tells `renderer.setEffects` that the scene need not be drawn first. @internal */
  readonly isRenderPass = true;
  private readonly planets?: readonly Planet[];
  private readonly screen = new Mesh(new PlaneGeometry(2, 2));
  private readonly screenCamera = new OrthographicCamera();
  private readonly skyMarker = makeSkyMarker();
  private target?: WebGLRenderTarget;
  private air?: { material: PassMaterial; links: PassLinks };

  /** `planets` limits the pass to those. By default it serves every planet in the scene. */
  constructor(planets?: readonly Planet[]);
  constructor(scene: Object3D, camera: Camera, planets?: readonly Planet[]);
  constructor(first?: Object3D | readonly Planet[], camera?: Camera, planets?: readonly Planet[]) {
    Object.assign(this, first && 'isObject3D' in first ? { scene: first, camera, planets } : { planets: first });
    this.screen.frustumCulled = false;
  }

  /**
   * Call it in place of `renderer.render`.
   *
   * @example
   * pass.render(renderer, scene, camera);
   */
  render(renderer: WebGLRenderer, scene: Object3D, camera: Camera): void;
  /** As an `EffectComposer` calls it. */
  render(renderer: WebGLRenderer, writeBuffer: WebGLRenderTarget, readBuffer: WebGLRenderTarget): void;
  render(renderer: WebGLRenderer, second: Object3D | WebGLRenderTarget, third: Camera | WebGLRenderTarget): void {
    checkRenderer(renderer);
    if ('isObject3D' in second) {
      this.draw(renderer, second, third as Camera);
      return;
    }
    if (!this.scene || !this.camera) {
      throw new TypeError('planetgen: for an EffectComposer, make the pass with new AtmospherePass(scene, camera)');
    }
    const { autoClear } = renderer;
    try {
      renderer.autoClear = this.clear;
      renderer.setRenderTarget(this.renderToScreen ? null : (third as WebGLRenderTarget));
      this.draw(renderer, this.scene, this.camera);
    } finally {
      renderer.autoClear = autoClear;
    }
  }

  /**
   * An `EffectComposer` calls it. There is nothing to do, since each render takes the size of what it draws to.
   *
   * @example
   * composer.setSize(innerWidth, innerHeight);
   */
  setSize(_width: number, _height: number): void {}

  private draw(renderer: WebGLRenderer, scene: Object3D, camera: Camera): void {
    const { sky, mix } = skyAround(scene, camera, this.planets);
    const air = sky && this.airOf(sky);
    const isOn = air?.links.admits({ renderer, scene, camera, target: renderer.getRenderTarget() }, mix > 0);
    // Near the top of the air, a plain render and the pass's are cross-faded whole, so that nothing pops.
    if (!isOn || mix < 1) renderer.render(scene, camera);
    if (!sky || !air || !isOn) return;

    const output = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
    const { autoClear, info } = renderer;
    const { autoReset } = info;
    const target = this.targetFor(renderer);
    try {
      sky.leaveToPass(true);
      renderer.autoClear = true;
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
      renderer.autoClear = false;
      info.autoReset = false;
      this.screen.material = this.skyMarker;
      renderer.render(this.screen, this.screenCamera);

      air.material.read(renderer, target, camera);
      air.material.blendAlpha = mix;
      this.screen.material = air.material;
      renderer.setRenderTarget(...output);
      renderer.render(this.screen, this.screenCamera);
    } finally {
      sky.leaveToPass(false);
      renderer.autoClear = autoClear;
      info.autoReset = autoReset;
      renderer.setRenderTarget(...output);
    }
  }

  /**
   * Frees the pass's GPU memory.
   *
   * @example
   * pass.dispose();
   */
  dispose(): void {
    this.target?.dispose();
    this.air?.material.dispose();
    this.skyMarker.dispose();
    this.screen.geometry.dispose();
    this.target = undefined;
    this.air = undefined;
  }

  private airOf(sky: Sky): { material: PassMaterial; links: PassLinks } {
    if (this.air?.material.sky === sky) return this.air;
    this.air?.material.dispose();
    const material = new PassMaterial(sky);
    const screens = [this.skyMarker, material].map((one) => new Mesh(this.screen.geometry, one));
    this.air = { material, links: new PassLinks(sky.context.planet, screens) };
    return this.air;
  }

  private targetFor(renderer: WebGLRenderer): WebGLRenderTarget {
    const { width, height } = renderer.getCurrentViewport(viewport);
    this.target ??= new WebGLRenderTarget(width, height, {
      type: HalfFloatType,
      depthTexture: new DepthTexture(width, height, FloatType),
      samples: renderer.getContextAttributes()?.antialias || renderer.getRenderTarget()?.samples ? 4 : 0,
    });
    this.target.setSize(width, height);
    return this.target;
  }
}
