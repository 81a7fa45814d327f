import {
  AlwaysDepth,
  type Camera,
  ConstantAlphaFactor,
  CustomBlending,
  Matrix4,
  NeverDepth,
  OneFactor,
  OneMinusConstantAlphaFactor,
  REVISION,
  ShaderMaterial,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { Program, Uniforms } from '../program.js';
import type { Sky } from '../sky.js';
import { shaderTextOf } from './shader-text.js';

/** As in pass.glsl. */
const SKY_MARK = 8;

/**
 * Drawn over a whole multisampled buffer at the far plane, it leaves in each pixel's alpha how much of the pixel is sky.
 * Depth cannot tell that, since it keeps one sample of a pixel.
 */
export const makeSkyMarker = (): ShaderMaterial =>
  new ShaderMaterial({
    name: 'sky marker',
    vertexShader: /* glsl */ `
void main() {
  #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_Position = vec4(position.xy, 0.0, 1.0);
  #else
    gl_Position = vec4(position.xy, 1.0, 1.0);
  #endif
}`,
    fragmentShader: `void main() { gl_FragColor = vec4(0.0, 0.0, 0.0, ${SKY_MARK}.0); }`,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneFactor,
    depthWrite: false,
  });

/** Before this revision, three takes "always" for "never" and the other way round when depth is reversed. */
const DEPTH_TESTS_MENDED = 187;

const viewToPlanet = new Matrix4();

/** Lays one planet's air over a rendered scene, by its depth. `blendAlpha` is its share of the final picture. */
export class PassMaterial extends ShaderMaterial {
  private readonly values: Uniforms;

  constructor(readonly sky: Sky) {
    const { state } = sky.context;
    const empty = { sceneColor: null, sceneDepth: null, clipToView: null, viewToPlanet: null };
    const values = new Uniforms(state.uniforms).set({ ...empty, skyDepth: 1, depthToClip: null, logDepthRange: 0 });
    const text = shaderTextOf(new Program('pass', values, state.switches).variant, ['passFragment'], values);
    super({
      name: 'air pass',
      uniforms: text.uniforms,
      vertexShader: `${text.vertexDeclarations}\nvoid main() {\n${text.vertexMain}\ngl_Position = vec4(vertex.placed_, 1.0);\n}`,
      fragmentShader: /* glsl */ `
#include <common>
${text.fragmentDeclarations}
void main() {
  gl_FragColor = passFragment_(${text.vertex}, gl_FragCoord.xy);
  gl_FragDepth = depthAt_(v_uv);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`,
      blending: CustomBlending,
      blendSrc: ConstantAlphaFactor,
      blendDst: OneMinusConstantAlphaFactor,
    });
    this.values = values;
  }

  read(renderer: WebGLRenderer, scene: WebGLRenderTarget, camera: Camera & { far?: number }): void {
    const isReversed = renderer.state.buffers.depth.getReversed();
    this.values.set({
      sceneColor: scene.texture,
      sceneDepth: scene.depthTexture,
      clipToView: camera.projectionMatrixInverse.toArray(),
      viewToPlanet: viewToPlanet.multiplyMatrices(this.sky.context.state.worldToPlanet, camera.matrixWorld).toArray(),
      skyDepth: isReversed ? 0 : 1,
      depthToClip: isReversed ? [1, 0] : [2, -1],
      logDepthRange: renderer.capabilities.logarithmicDepthBuffer ? Math.log2((camera.far ?? 0) + 1) : 0,
    });
    this.depthFunc = isReversed && Number.parseInt(REVISION, 10) < DEPTH_TESTS_MENDED ? NeverDepth : AlwaysDepth;
  }
}
