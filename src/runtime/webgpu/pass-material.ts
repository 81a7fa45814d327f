/** The materials that the atmosphere's pass draws over the whole picture. */
import {
  AlwaysDepth,
  type BlendingDstFactor,
  type BlendingSrcFactor,
  type Camera,
  CustomBlending,
  type DepthTexture,
  Matrix4,
  NoBlending,
  type Node,
  type NodeBuilder,
  NodeMaterial,
  OneFactor,
  OneMinusSrcAlphaFactor,
  type Texture,
  TSL,
  WebGPUCoordinateSystem,
  type WebGPURenderer,
  ZeroFactor,
} from 'three/webgpu';
import { Program, Uniforms } from '../program.js';
import type { Sky } from '../sky.js';
import { LinkedShader } from './linked-shader.js';

/** As in pass.glsl. */
const SKY_MARK = 8;

const viewToPlanet = new Matrix4();
/** Those of the camera that drew the scene. */
const [near, far] = [TSL.uniform(0), TSL.uniform(0)];
/** The pass's share of the picture. */
const share = TSL.uniform(1);

const farDepth = TSL.Fn(({ renderer }: NodeBuilder) => TSL.float(renderer.reversedDepthBuffer ? 0 : 1))();

/** It covers the picture at the far plane, when drawn on a plane from -1 to 1. */
class ScreenMaterial extends NodeMaterial {
  constructor(name: string, fragmentNode: Node | null, blendSrc: BlendingSrcFactor, blendDst: BlendingDstFactor) {
    super();
    this.setValues({ name, fragmentNode, blending: CustomBlending, blendSrc, blendDst, depthWrite: false, fog: false });
    this.vertexNode = TSL.vec4(TSL.positionGeometry.xy, farDepth, 1);
  }

  /** A logarithmic depth would be taken from the camera, which means nothing here. */
  override setupDepth(): void {}
}

/**
 * Drawn over a whole multisampled buffer, it leaves in each pixel's alpha how much of the pixel is sky. Depth cannot
 * tell that, since it keeps one sample of a pixel.
 */
export const makeSkyMarker = (): NodeMaterial =>
  new ScreenMaterial('sky marker', TSL.vec4(0, 0, 0, SKY_MARK), OneFactor, OneFactor);

/** Takes the pass's share out of the picture. The WebGL back end has no constant to blend with. */
export function makeDimmer(): NodeMaterial {
  const material = new ScreenMaterial('air dimmer', TSL.vec4(0, 0, 0, share), ZeroFactor, OneMinusSrcAlphaFactor);
  return Object.assign(material, { depthTest: false });
}

/**
 * Copies depth into a plain texture, which is all that the shading can read. Red is in the form that pass.glsl expects,
 * whose logarithm is WebGLRenderer's, and green is as it was.
 */
export function makeDepthCopier(texture: DepthTexture): NodeMaterial {
  const copy = TSL.Fn(({ renderer }: NodeBuilder) => {
    const depth = TSL.texture(texture, TSL.screenUV).r;
    if (!renderer.logarithmicDepthBuffer) return TSL.vec4(depth);
    const converted = TSL.logarithmicDepthToViewZ(depth, near, far).oneMinus().log2().div(far.add(1).log2());
    return TSL.vec4(depth.equal(1).or(far.equal(0)).select(depth, converted), depth, 0, 1);
  });
  const material = new ScreenMaterial('depth copier', copy(), OneFactor, ZeroFactor);
  return Object.assign(material, { blending: NoBlending, depthTest: false });
}

/** Adds one planet's air, laid over a rendered scene by its depth, to the picture. */
export class PassMaterial extends ScreenMaterial {
  private readonly values: Uniforms;

  /** `depth` is the copier's. */
  constructor(
    readonly sky: Sky,
    color: Texture,
    private readonly depth: Texture,
  ) {
    super('air pass', null, OneFactor, OneFactor);
    this.setValues({ depthWrite: true, depthFunc: AlwaysDepth });
    const empty = { clipToView: null, viewToPlanet: null, skyDepth: null, depthToClip: null, logDepthRange: null };
    this.values = new Uniforms(sky.context.state.uniforms).set({ ...empty, sceneColor: color, sceneDepth: depth });
  }

  read(renderer: WebGPURenderer, camera: Camera & { near?: number; far?: number }, mix: number): void {
    const isReversed = renderer.reversedDepthBuffer;
    share.value = mix;
    near.value = camera.near ?? 0;
    // Seen by an orthographic camera, depth is never logarithmic.
    far.value = 'isOrthographicCamera' in camera ? 0 : (camera.far ?? 0);
    this.values.set({
      clipToView: camera.projectionMatrixInverse.toArray(),
      viewToPlanet: viewToPlanet.multiplyMatrices(this.sky.context.state.worldToPlanet, camera.matrixWorld).toArray(),
      skyDepth: isReversed ? 0 : 1,
      depthToClip: isReversed || renderer.coordinateSystem === WebGPUCoordinateSystem ? [1, 0] : [2, -1],
      logDepthRange: renderer.logarithmicDepthBuffer ? Math.log2(far.value + 1) : 0,
    });
  }

  override customProgramCacheKey(): string {
    return this.uuid;
  }

  override setupDepth(): void {
    TSL.depth.assign(TSL.texture(this.depth, TSL.uv().flipY()).g).toStack();
  }

  override setupPosition(): Node {
    // WebGPU's textures start at the top.
    const uv = this.#shader.isWgsl ? TSL.uv().flipY() : TSL.uv();
    return TSL.positionLocal.assign(this.#shader.runVertex({ uv }));
  }

  #shader!: LinkedShader;

  override setup(builder: NodeBuilder): void {
    const { variant } = new Program('pass', this.values, this.sky.context.state.switches);
    this.#shader = new LinkedShader(builder, variant, this.values, ['passFragment']);
    super.setup(builder);
  }

  override setupDiffuseColor(): void {
    const shader = this.#shader;
    shader.receiveVertex();
    TSL.diffuseColor.assign(shader.text('vec4')`passFragment_(planetVertex, ${shader.pixel})`.mul(share));
  }
}
