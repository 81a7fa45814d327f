/** What the atmosphere's pass draws over the whole picture, and the buffers that it draws into. */
import {
  AlwaysDepth,
  type Camera,
  ColorManagement,
  type ColorSpace,
  CustomBlending,
  DepthTexture,
  FloatType,
  HalfFloatType,
  Matrix4,
  Mesh,
  NearestFilter,
  NoBlending,
  type Node,
  type NodeBuilder,
  NodeMaterial,
  type NodeMaterialParameters,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OrthographicCamera,
  PlaneGeometry,
  RenderTarget,
  RGFormat,
  TSL,
  UnsignedIntType,
  WebGPUCoordinateSystem,
  type WebGPURenderer,
  ZeroFactor,
} from 'three/webgpu';
import { Program, Uniforms } from '../program.js';
import type { Sky } from '../sky.js';
import { compile } from './link.js';
import { LinkedShader } from './linked-shader.js';

/** As in pass.glsl. */
const SKY_MARK = 8;
const ADDING = { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneFactor };
/** Three cannot blend by a constant on its WebGL back end, so the picture is dimmed in one draw and added to in the next. */
const DIMMING = { blending: CustomBlending, blendSrc: ZeroFactor, blendDst: OneMinusSrcAlphaFactor };

const screenCamera = new OrthographicCamera();
const viewToPlanet = new Matrix4();

class ScreenMaterial extends NodeMaterial {
  /** A logarithmic depth would be taken from the camera, which means nothing here. */
  override setupDepth(builder: NodeBuilder): void {
    if (this.depthNode) super.setupDepth(builder);
  }
}

/** For one planet's air, on one renderer. */
export class PassScreens {
  /** The scene is drawn here. It has the formats of the output, so the two share their pipelines. */
  readonly target: RenderTarget;
  /** The shading can read only a plain texture. Red is the depth as pass.glsl takes it, and green is as it was. */
  private readonly depthCopy = new RenderTarget(1, 1, {
    ...{ type: FloatType, format: RGFormat, depthBuffer: false },
    ...{ minFilter: NearestFilter, magFilter: NearestFilter },
  });
  private readonly geometry = new PlaneGeometry(2, 2);
  /** In the order that they are drawn. One with no target goes to the output. */
  private readonly draws: [Mesh<PlaneGeometry, NodeMaterial>, RenderTarget?][];
  private readonly values: Uniforms;
  /** The pass's share of the picture. */
  private readonly share = TSL.uniform(1);
  /** Those of the scene's camera. `far` is 0 where depth is not logarithmic. */
  private readonly planes = { near: TSL.uniform(0), far: TSL.uniform(0) };

  constructor(
    readonly renderer: WebGPURenderer,
    readonly sky: Sky,
  ) {
    const output = renderer.getRenderTarget();
    const samples = renderer.samples || (output?.samples ?? 0);
    const colorSpace = (output?.texture.colorSpace ?? ColorManagement.workingColorSpace) as ColorSpace;
    const depthTexture = new DepthTexture(1, 1, renderer.reversedDepthBuffer ? FloatType : UnsignedIntType);
    this.target = new RenderTarget(1, 1, { type: HalfFloatType, depthTexture, samples, colorSpace });
    this.values = new Uniforms(sky.context.state.uniforms).set({
      ...{ sceneColor: this.target.texture, sceneDepth: this.depthCopy.texture },
      ...{ clipToView: null, viewToPlanet: null, logDepthRange: null, skyDepth: renderer.reversedDepthBuffer ? 0 : 1 },
      depthToClip:
        renderer.reversedDepthBuffer || renderer.coordinateSystem === WebGPUCoordinateSystem ? [1, 0] : [2, -1],
    });
    const [marked, dimmed] = [TSL.vec4(0, 0, 0, SKY_MARK), TSL.vec4(0, 0, 0, this.share)];
    this.draws = [
      // It leaves in each pixel's alpha how much of the pixel is sky. Depth keeps one sample, so it cannot tell.
      [this.screenOf('sky marker', marked, ADDING), this.target],
      [
        this.screenOf('depth copy', this.copyOf(depthTexture), { blending: NoBlending, depthTest: false }),
        this.depthCopy,
      ],
      [this.screenOf('air dimmer', dimmed, { ...DIMMING, depthTest: false })],
      [this.airScreen()],
    ];
  }

  /** Resolves once `draw` would not wait. */
  async link(): Promise<void> {
    const { renderer } = this;
    const output = renderer.getRenderTarget();
    // The pass may have been called in the midst of a render.
    await Promise.resolve();
    const links = this.draws.map(([screen, target = output]) =>
      compile(screen, { renderer, scene: screen, camera: screenCamera, target }),
    );
    await Promise.allSettled(links);
  }

  setSize(width: number, height: number): void {
    for (const target of [this.target, this.depthCopy]) target.setSize(width, height);
  }

  /** Lays the air over what `camera` drew in `target`, and makes that `share` of the output. */
  draw(camera: Camera & { near?: number; far?: number }, share: number, selectOutput: () => void): void {
    const { renderer, planes } = this;
    const isLogarithmic = renderer.logarithmicDepthBuffer && !('isOrthographicCamera' in camera);
    this.share.value = share;
    planes.near.value = camera.near ?? 0;
    planes.far.value = isLogarithmic ? (camera.far ?? 0) : 0;
    this.values.set({
      clipToView: camera.projectionMatrixInverse.toArray(),
      viewToPlanet: viewToPlanet.multiplyMatrices(this.sky.context.state.worldToPlanet, camera.matrixWorld).toArray(),
      logDepthRange: Math.log2(planes.far.value + 1),
    });
    for (const [screen, target] of this.draws) {
      if (target) renderer.setRenderTarget(target);
      else selectOutput();
      renderer.render(screen, screenCamera);
    }
  }

  dispose(): void {
    const materials = this.draws.map(([{ material }]) => material);
    for (const owned of [this.target, this.depthCopy, this.geometry, ...materials]) owned.dispose();
  }

  /** It covers the picture at the far plane. */
  private screenOf(
    name: string,
    fragmentNode: Node,
    settings: NodeMaterialParameters,
  ): Mesh<PlaneGeometry, NodeMaterial> {
    const material = new ScreenMaterial();
    const vertexNode = TSL.vec4(TSL.positionLocal.xy, this.renderer.reversedDepthBuffer ? 0 : 1, 1);
    material.setValues({ name, vertexNode, fragmentNode, depthWrite: false, fog: false, ...settings });
    return Object.assign(new Mesh(this.geometry, material), { frustumCulled: false });
  }

  /** pass.glsl takes a logarithmic depth as WebGLRenderer writes it. */
  private copyOf(texture: DepthTexture): Node {
    const { near, far } = this.planes;
    const depth = TSL.texture(texture, TSL.screenUV).r;
    const converted = TSL.logarithmicDepthToViewZ(depth, near, far).oneMinus().log2().div(far.add(1).log2());
    return TSL.vec4(depth.equal(1).or(far.equal(0)).select(depth, converted), depth, 0, 1);
  }

  private airScreen(): Mesh<PlaneGeometry, NodeMaterial> {
    const { values, renderer } = this;
    const { variant } = new Program('pass', values, this.sky.context.state.switches);
    const shader = new LinkedShader(renderer, variant, values, ['passFragment']);
    // WebGPU's textures start at the top.
    const positionNode = TSL.Fn(() => shader.runVertex({ uv: shader.isWgsl ? TSL.uv().flipY() : TSL.uv() }))();
    const light = TSL.Fn(() => {
      shader.receiveVertex();
      return shader.text('vec4')`passFragment_(planetVertex, ${shader.pixel})`.mul(this.share);
    })();
    const depthNode = TSL.texture(this.depthCopy.texture, TSL.uv().flipY()).g;
    return this.screenOf('air pass', light, {
      ...ADDING,
      positionNode,
      depthNode,
      depthWrite: true,
      depthFunc: AlwaysDepth,
    });
  }
}
