/**
 * Rings as a thin slab of particles that scatter once (Chandrasekhar 1960). So dense rings are the brightest on the lit
 * face and the darkest on the other, where thin ones glow.
 */
import {
  CustomBlending,
  DoubleSide,
  type IUniform,
  OneFactor,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
} from 'three';
import { STATE_GLSL } from '../planet-state.js';
import { RING_STRIP_GLSL } from './ring-strip.js';

const vertexShader = /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
varying vec3 vRingPosition;

void main() {
  vRingPosition = position;
  vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <fog_vertex>
}
`;

const fragmentShader = /* glsl */ `
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
${STATE_GLSL}
${RING_STRIP_GLSL}
uniform sampler2D ringColor;
// 1 to draw what lies before the planet along each ray, -1 for what lies beyond it.
uniform float ringHalf;
varying vec3 vRingPosition;

// Light scattered many times: what leaks through dense rings, and what the planet's day side sheds on them.
const float LEAK = 0.08;
const float PLANETSHINE = 0.05;
// The least width of the shadow's edge, in radii.
const float PENUMBRA = 0.004;
// About the brightness of a sunlit planet.
const float BEHIND = 0.4;

void main() {
  float radius = length(vRingPosition);
  RingSample ring = sampleRings(radius);
  float offAxis = length(vRingPosition - planetSun * min(0.0, dot(vRingPosition, planetSun)));
  float edge = PENUMBRA + fwidth(offAxis);
  vec3 toEye = normalize(planetEye - vRingPosition);
  if (ring.cover == 0.0 || (dot(vRingPosition, toEye) < 0.0) == (ringHalf > 0.0)) discard;
  #include <logdepthbuf_fragment>

  // Rings are never so flat that a sun in their plane leaves them black.
  float sunSine = max(abs(planetSun.y), 0.03), eyeSine = max(abs(toEye.y), 1e-3);
  float sunPasses = exp(-ring.depth / sunSine), eyePasses = exp(-ring.depth / eyeSine);
  float reflected = sunSine / (sunSine + eyeSine) * (1.0 - sunPasses * eyePasses);
  float passed = abs(eyeSine - sunSine) < 1e-3
    ? ring.depth / eyeSine * eyePasses
    : sunSine / (eyeSine - sunSine) * (eyePasses - sunPasses);
  passed += LEAK * sunSine * (1.0 - eyePasses);
  float litFace = smoothstep(-0.01, 0.01, planetSun.y * sign(toEye.y));
  // Lumps of ice are brightest with the sun behind the eye.
  float phase = 1.35 + 0.55 * dot(toEye, planetSun);
  float light = mix(passed, reflected, litFace) * phase * smoothstep(1.0 - edge, 1.0 + edge, offAxis);
  light += PLANETSHINE * (1.0 - eyePasses) * pow2((0.6 + 0.4 * dot(vRingPosition, planetSun) / radius) / radius);

  vec3 color = textureLod(ringColor, ring.uv, ring.level).rgb * planetSunColor * RECIPROCAL_PI * light * ring.cover;
  vec3 over = color + BEHIND * (1.0 - ring.cover * (1.0 - eyePasses));
  gl_FragColor = vec4(color, 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  // A canvas blends after encoding. This alpha makes the sum right over a lit planet as well as over black.
  vec3 sums = linearToOutputTexel(vec4(over.g, color.g, BEHIND, 1.0)).rgb;
  gl_FragColor.a = saturate(1.0 - (sums.x - sums.y) / sums.z);
  #include <fog_fragment>
  #ifdef USE_FOG
    gl_FragColor.rgb -= fogColor * fogFactor * (1.0 - gl_FragColor.a);
  #endif
}
`;

export const ringMaterial = (uniforms: Record<string, IUniform>): ShaderMaterial =>
  new ShaderMaterial({
    name: 'rings',
    uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...uniforms },
    vertexShader,
    fragmentShader,
    side: DoubleSide,
    transparent: true,
    depthWrite: false,
    blending: CustomBlending,
    blendSrc: OneFactor,
    fog: true,
  });
