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
  type WebGLRenderTarget,
} from 'three';
import type { Air } from './air.js';

/** Added to the alpha of each sample that shows the sky. A quarter of it is well above any true alpha. */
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

const VERTEX = /* glsl */ `
varying vec2 vUv;

void main() {
  vUv = position.xy * 0.5 + 0.5;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}
`;

const fragment = (aerialPerspective: string): string => /* glsl */ `
#include <common>
${aerialPerspective}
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

#ifdef USE_REVERSED_DEPTH_BUFFER
  const float SKY_DEPTH = 0.0;
#else
  const float SKY_DEPTH = 1.0;
#endif

// Reads one of the four neighbouring pixels.
vec4 readBeside(sampler2D image, int side) {
  vec2 offset = (side < 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * float(2 * (side & 1) - 1);
  return textureLod(image, vUv + offset / vec2(textureSize(image, 0)), 0.0);
}

// From the near plane to what lies at a depth, in radii.
float reachOf(float depth, vec3 near) {
  #ifdef USE_REVERSED_DEPTH_BUFFER
    vec3 seen = unproject(depth);
  #else
    vec3 seen = unproject(depth * 2.0 - 1.0);
  #endif
  #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    if (airParallel.w == 0.0) seen = near / -near.z * (exp2(depth * log2(cameraFar + 1.0)) - 1.0);
  #endif
  return length(mat3(viewToPlanet) * (seen - near));
}

void main() {
  vec4 color = texture(sceneColor, vUv);
  float depth = texture(sceneDepth, vUv).r;
  // A pixel on the skyline is part solid and part sky, but has one depth. The solid's depth is taken from a neighbour.
  vec4 beside;
  for (int side = 0; side < 4; side++) beside[side] = readBeside(sceneDepth, side).r;
  bool isSky = depth == SKY_DEPTH;
  float solidDepth = depth;
  for (int side = 0; side < 4; side++) if (solidDepth == SKY_DEPTH) solidDepth = beside[side];
  bool isSkyline = isSky ? solidDepth != SKY_DEPTH : any(equal(beside, vec4(SKY_DEPTH)));
  float marked = min(1.0, floor(color.a * ${4 / SKY_MARK} + 0.25) / 4.0);
  float skyShare = isSkyline ? marked : float(isSky);
  color.a = clamp(color.a - ${SKY_MARK}.0 * min(marked, skyShare), 0.0, 1.0);
  // The part of its colour that is the background's is taken from a neighbour that is all sky.
  vec3 behind = skyShare == 1.0 ? color.rgb : vec3(0.0);
  for (int side = 0; side < 4 && fract(skyShare) > 0.0; side++) {
    vec4 other = readBeside(sceneColor, side);
    if (other.a > ${SKY_MARK - 0.5}) behind = min(color.rgb, skyShare * other.rgb);
  }

  vec3 near = unproject(SKY_DEPTH == 0.0 ? 1.0 : -1.0);
  vec3 direction = normalize(mix(normalize(mat3(viewToPlanet) * near), airParallel.xyz, airParallel.w));
  vec3 point = (viewToPlanet * vec4(near, 1.0)).xyz;
  vec3 raised = direction + normalize(planetEye) * 0.75 * length(fwidth(direction));
  vec2 pixel = airPixel(point, direction);
  vec3 light = vec3(0.0);
  float background = 0.0;
  for (float turn = 0.0; turn < 1.0 + ceil(fract(skyShare)); turn++) {
    bool toSky = skyShare > 0.0 && turn == 0.0;
    float share = toSky ? skyShare : 1.0 - skyShare;
    // The middle of a skyline's pixel may lie under the horizon, where a ray to the sky would end on the ground.
    vec3 sight = toSky && isSkyline ? normalize(raised) : direction;
    AirRay ray = aerialPerspective(point, sight, pixel, toSky ? 1e3 : reachOf(solidDepth, near), toSky);
    float left = airBackground(ray);
    light += ray.transmittance * (toSky ? behind * left / max(dot(ray.transmittance, vec3(1.0 / 3.0)), 1e-6) : color.rgb - behind);
    light += share * (ray.inscatter + airSunDisc(ray, pixel) * float(toSky));
    background += share * left;
  }
  gl_FragColor = vec4(light, 1.0 - (1.0 - color.a) * background);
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
      fragmentShader: fragment(air.aerialPerspective),
      blending: CustomBlending,
      blendSrc: ConstantAlphaFactor,
      blendDst: OneMinusConstantAlphaFactor,
    });
  }

  read(scene: WebGLRenderTarget, camera: Camera & { far?: number }, isDepthReversed: boolean): void {
    const { sceneColor, sceneDepth, clipToView, viewToPlanet, cameraFar } = this.uniforms;
    sceneColor.value = scene.texture;
    sceneDepth.value = scene.depthTexture;
    clipToView.value.copy(camera.projectionMatrixInverse);
    viewToPlanet.value.multiplyMatrices(this.air.context.state.worldToPlanet, camera.matrixWorld);
    cameraFar.value = camera.far;
    this.depthFunc = isDepthReversed && Number.parseInt(REVISION, 10) < DEPTH_TESTS_MENDED ? NeverDepth : AlwaysDepth;
  }
}
