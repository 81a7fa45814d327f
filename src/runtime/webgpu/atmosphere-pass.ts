import { type Camera, type NodeFrame, type Object3D, PassNode, Vector4, type WebGPURenderer } from 'three/webgpu';
import { type Sky, skyAround } from '../sky.js';
import { checkRenderer, type Planet } from './host.js';
import { PassScreens } from './pass-screens.js';

const viewport = new Vector4();

/**
 * Draws a scene as `renderer.render` does. While the camera is in a planet's air, it also lays that air and its clouds
 * over the application's own objects, by their depth. Outside all air it is a plain render.
 *
 * @example
 * const pass = new AtmospherePass();
 * renderer.setAnimationLoop(() => pass.render(renderer, scene, camera));
 *
 * @example
 * const picture = new AtmospherePass(scene, camera); // in place of pass(scene, camera)
 * pipeline.outputNode = picture.add(bloom(picture));
 */
export class AtmospherePass extends PassNode {
  private readonly planets?: readonly Planet[];
  private screens?: PassScreens;
  /** Nothing, once the screens may be drawn. */
  private linking?: Promise<void>;

  /** `planets` limits the pass to those. By default it serves every planet in the scene. */
  constructor(planets?: readonly Planet[]);
  constructor(scene: Object3D, camera: Camera, planets?: readonly Planet[]);
  constructor(first?: Object3D | readonly Planet[], camera?: Camera, planets?: readonly Planet[]) {
    const scene = first && 'isObject3D' in first ? first : undefined;
    super(PassNode.COLOR, scene as Object3D, camera as Camera);
    this.planets = scene ? planets : (first as readonly Planet[] | undefined);
  }

  /**
   * Call it in place of `renderer.render`.
   *
   * @example
   * pass.render(renderer, scene, camera);
   */
  render(renderer: WebGPURenderer, scene: Object3D, camera: Camera): void {
    checkRenderer(renderer);
    const { sky, mix } = skyAround(scene, camera, this.planets);
    const screens = sky && this.screensFor(renderer, sky, mix > 0);
    if (this.linking && mix > 0) sky?.context.planet.linker.waitFor(this.linking);
    const share = this.linking ? 0 : mix;
    // Near the top of the air, a plain render and the pass's are cross-faded whole, so that nothing pops.
    if (share < 1) renderer.render(scene, camera);
    if (!screens || share === 0) return;

    const output = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
    const selectOutput = (): void => renderer.setRenderTarget(...output);
    const { width, height } =
      output[0]?.viewport ?? renderer.getViewport(viewport).multiplyScalar(renderer.getPixelRatio()).floor();
    const { autoClear } = renderer;
    try {
      screens.setSize(width, height);
      sky.leaveToPass(true);
      renderer.autoClear = true;
      renderer.setRenderTarget(screens.target);
      renderer.render(scene, camera);
      renderer.autoClear = false;
      screens.draw(camera, share, selectOutput);
    } finally {
      sky.leaveToPass(false);
      renderer.autoClear = autoClear;
      selectOutput();
    }
  }

  /** As a node, it is three's own pass, but for the one render that that makes. @internal */
  override updateBefore(frame: NodeFrame): boolean | undefined {
    if (!this.scene || !this.camera || this.getMRT()) {
      throw new TypeError('planetgen: as a node, make the pass with new AtmospherePass(scene, camera), and set no MRT');
    }
    const renderer = frame.renderer as WebGPURenderer;
    const { render } = renderer;
    renderer.render = (scene, camera) => {
      renderer.render = render;
      this.render(renderer, scene, camera);
    };
    try {
      return super.updateBefore(frame);
    } finally {
      renderer.render = render;
    }
  }

  /**
   * Frees the pass's GPU memory.
   *
   * @example
   * pass.dispose();
   */
  override dispose(): void {
    this.screens?.dispose();
    this.screens = this.linking = undefined;
    super.dispose();
  }

  private screensFor(renderer: WebGPURenderer, sky: Sky, isNeeded: boolean): PassScreens {
    const known = this.screens;
    if (known?.sky === sky && known.renderer === renderer) return known;
    known?.dispose();
    const screens = new PassScreens(renderer, sky);
    this.screens = screens;
    // A planet's first render has no earlier picture to keep.
    this.linking =
      sky.context.planet.linker.hasDrawn || !isNeeded
        ? screens.link().then(() => {
            if (this.screens === screens) this.linking = undefined;
          })
        : undefined;
    return screens;
  }
}
