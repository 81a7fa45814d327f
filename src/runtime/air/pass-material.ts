import {
  AlwaysDepth,
  type Camera,
  ConstantAlphaFactor,
  CustomBlending,
  Matrix4,
  OneMinusConstantAlphaFactor,
  ShaderMaterial,
  type WebGLRenderTarget,
} from 'three';
import type { Air } from './air.js';

const VERTEX = /* glsl */ `
varying vec2 vUv;

void main() {
  vUv = position.xy * 0.5 + 0.5;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}
`;

const fragment = (veil: string): string => /* glsl */ `
#include <common>
${veil}
uniform sampler2D sceneColor;
uniform sampler2D sceneDepth;
uniform mat4 clipToView;
uniform mat4 viewToPlanet;
uniform float cameraFar;
varying vec2 vUv;

vec3 unproject(float z) {
  vec4 view = clipToView * vec4(vUv * 2.0 - 1.0, z, 1.0);
  return view.xyz / view.w;
}

void main() {
  vec4 color = texture(sceneColor, vUv);
  float depth = texture(sceneDepth, vUv).r;
  #ifdef USE_REVERSED_DEPTH_BUFFER
    bool isSky = depth == 0.0;
    vec3 near = unproject(1.0);
    vec3 seen = unproject(depth);
  #else
    bool isSky = depth == 1.0;
    vec3 near = unproject(-1.0);
    vec3 seen = unproject(depth * 2.0 - 1.0);
  #endif
  #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    if (airParallel.w == 0.0) seen = near / -near.z * (exp2(depth * log2(cameraFar + 1.0)) - 1.0);
  #endif
  vec3 direction = normalize(mix(normalize(mat3(viewToPlanet) * near), airParallel.xyz, airParallel.w));
  vec3 point = (viewToPlanet * vec4(near, 1.0)).xyz;
  AirRay ray = airVeil(point, direction, isSky ? 1e3 : length(mat3(viewToPlanet) * (seen - near)), isSky);

  float background = airBackground(ray);
  vec3 through = isSky ? ray.through * background / max(dot(ray.through, vec3(1.0 / 3.0)), 1e-6) : ray.through;
  vec3 light = ray.light + airSunDisc(ray) * float(isSky);
  gl_FragColor = vec4(color.rgb * through + light, 1.0 - (1.0 - color.a) * background);
  gl_FragDepth = depth;
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
`;

/** Lays one planet's air over a rendered scene, by its depth. `blendAlpha` is its share of the final picture. */
export class PassMaterial extends ShaderMaterial {
  constructor(readonly air: Air) {
    super({
      name: 'air pass',
      uniforms: {
        ...air.uniforms,
        sceneColor: { value: null },
        sceneDepth: { value: null },
        clipToView: { value: new Matrix4() },
        viewToPlanet: { value: new Matrix4() },
        cameraFar: { value: 1 },
      },
      vertexShader: VERTEX,
      fragmentShader: fragment(air.veil),
      blending: CustomBlending,
      blendSrc: ConstantAlphaFactor,
      blendDst: OneMinusConstantAlphaFactor,
      depthFunc: AlwaysDepth,
    });
  }

  read(scene: WebGLRenderTarget, camera: Camera & { far?: number }): void {
    const { sceneColor, sceneDepth, clipToView, viewToPlanet, cameraFar } = this.uniforms;
    sceneColor.value = scene.texture;
    sceneDepth.value = scene.depthTexture;
    clipToView.value.copy(camera.projectionMatrixInverse);
    viewToPlanet.value.multiplyMatrices(this.air.context.state.worldToPlanet, camera.matrixWorld);
    cameraFar.value = camera.far;
  }
}
