import {
  type Camera,
  DepthTexture,
  FloatType,
  HalfFloatType,
  Mesh,
  NearestFilter,
  type NodeMaterial,
  type Object3D,
  OrthographicCamera,
  PlaneGeometry,
  RenderTarget,
  RGFormat,
  Vector3,
  Vector4,
  type WebGPURenderer,
} from 'three/webgpu';
import { type Sky, skyByPlanet } from '../sky.js';
import { checkRenderer, type Planet } from './host.js';
import { makeDepthCopier, makeDimmer, makeSkyMarker, PassMaterial } from './pass-material.js';

const [eye, viewport] = [new Vector3(), new Vector4()];

/**
 * Draws a scene as `renderer.render` does. While the camera is in a planet's air, it also lays that air and its clouds
 * over the application's own objects, by their depth. Outside all air it is a plain render.
 *
 * @example
 * const pass = new AtmospherePass();
 * renderer.setAnimationLoop(() => pass.render(renderer, scene, camera));
 */
export class AtmospherePass {
  private readonly screen = new Mesh(new PlaneGeometry(2, 2));
  private readonly screenCamera = new OrthographicCamera();
  private readonly skyMarker = makeSkyMarker();
  private readonly depth = new DepthTexture(1, 1, FloatType);
  private readonly target = new RenderTarget(1, 1, { type: HalfFloatType, depthTexture: this.depth });
  private readonly depthCopy = new RenderTarget(1, 1, {
    type: FloatType,
    format: RGFormat,
    depthBuffer: false,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  private readonly depthCopier = makeDepthCopier(this.depth);
  private readonly dimmer = makeDimmer();
  private material?: PassMaterial;

  /** `planets` limits the pass to those. By default it serves every planet in the scene. */
  constructor(private readonly planets?: readonly Planet[]) {
    this.screen.frustumCulled = false;
  }

  /**
   * Call it in place of `renderer.render`.
   *
   * @example
   * pass.render(renderer, scene, camera);
   */
  render(renderer: WebGPURenderer, scene: Object3D, camera: Camera): void {
    checkRenderer(renderer);
    const { sky, mix } = this.skyAround(scene, camera);
    // Near the top of the air, a plain render and the pass's are cross-faded whole, so that nothing pops.
    if (mix < 1) renderer.render(scene, camera);
    if (!sky) return;

    const output = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
    const { autoClear } = renderer;
    const draw = (material: NodeMaterial): void => {
      this.screen.material = material;
      renderer.render(this.screen, this.screenCamera);
    };
    this.fitTargets(renderer);
    try {
      sky.leaveToPass(true);
      renderer.autoClear = true;
      renderer.setRenderTarget(this.target);
      renderer.render(scene, camera);
      if (this.material?.sky !== sky) {
        this.material?.dispose();
        this.material = new PassMaterial(sky, this.target.texture, this.depthCopy.texture);
      }
      this.material.read(renderer, camera, mix);
      renderer.autoClear = false;
      draw(this.skyMarker);
      renderer.setRenderTarget(this.depthCopy);
      draw(this.depthCopier);
      renderer.setRenderTarget(...output);
      draw(this.dimmer);
      draw(this.material);
    } finally {
      sky.leaveToPass(false);
      renderer.autoClear = autoClear;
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
    for (const own of [this.target, this.depthCopy, this.depthCopier, this.dimmer]) own.dispose();
    this.material?.dispose();
    this.skyMarker.dispose();
    this.screen.geometry.dispose();
    this.material = undefined;
  }

  /** The air that the camera is deepest in. */
  private skyAround(scene: Object3D, camera: Camera): { sky?: Sky; mix: number } {
    let deepest: { sky?: Sky; mix: number } = { mix: 0 };
    scene.traverseVisible((object) => {
      const sky = skyByPlanet.get(object);
      if (!sky?.isDrawn || this.planets?.some((planet) => planet === object) === false) return;
      const mix = sky.passMixAt(object.worldToLocal(camera.getWorldPosition(eye)));
      if (mix > deepest.mix) deepest = { sky, mix };
    });
    return deepest;
  }

  private fitTargets(renderer: WebGPURenderer): void {
    const { width, height } =
      renderer.getRenderTarget()?.viewport ??
      renderer.getViewport(viewport).multiplyScalar(renderer.getPixelRatio()).floor();
    this.target.samples = renderer.samples;
    this.target.setSize(width, height);
    this.depthCopy.setSize(width, height);
  }
}
