/** GLSL that moves baked cloud tops along their flow, and lights them as a deep layer of cloud. */

import type { ChannelName } from '../../format/channels.js';
import type { FieldCopy } from '../field-shader.js';
import { channelGlsl, texelGlsl } from '../surface/ground.js';

const blendCopies = (name: ChannelName): string =>
  `ground.${name} = ${texelGlsl(name, `mix(texture(${name}Cube, from[0]), texture(${name}Cube, from[1]), second)`)};`;

/** Blends the field in where a texel is larger than a pixel. */
const sharpenGlsl = (channels: ChannelName[], { count, read }: FieldCopy): string => /* glsl */ `
  vec3 dx = dFdx(up), dy = dFdy(up);
  float pixel = max(CLOUD_TOPS_FINEST, sqrt(0.5 * (dot(dx, dx) + dot(dy, dy))));
  float magnified = cloudTopsNearness * (1.0 - smoothstep(0.5, 0.9, pixel / cloudTopsTexel));
  if (magnified > 0.0) {
    float values[${count}], one[${count}];
    for (int i = 0; i < ${count}; i++) values[i] = 0.0;
    // A loop that cannot be unrolled holds the field once.
    for (int copy = second < 1.0 ? 0 : 1; copy <= (second > 0.0 ? 1 : 0); copy++) {
      cloudTopsField(copy == 0 ? from[0] : from[1], CLOUD_TOPS_BLUR * pixel, one);
      for (int i = 0; i < ${count}; i++) values[i] += (copy == 0 ? 1.0 - second : second) * one[i];
    }
    ${channels.map((name) => `ground.${name} = mix(ground.${name}, ${channelGlsl(name, read) ?? `ground.${name}`}, magnified);`).join('\n')}
  }
`;

/** Declares `moveCloudTops`, which replaces `channels` of the ground. Each must have a map. */
export const cloudTopsGlsl = (channels: ChannelName[], field?: FieldCopy): string => /* glsl */ `
${field?.glsl ?? ''}
uniform samplerCube cloudTopsFlow;
// Radians that the flow map's 0 and 1 carry a cloud in one cycle.
uniform vec2 cloudTopsTravel;
// The cycles so far: their fraction, and their number held between -1 and 1.
uniform vec2 cloudTopsCycle;
// A texel's width in radians.
uniform float cloudTopsTexel;
// The share of the picture that the field may draw.
uniform float cloudTopsNearness;

// The least footprint that float32 directions resolve.
const float CLOUD_TOPS_FINEST = 1e-5;
// Eddies squeeze filaments thinner than their footprint, so it is this many pixels wide.
const float CLOUD_TOPS_BLUR = 1.6;

// Two copies ride the wind half a cycle apart, each put back while the other shows. They trade places briefly, so most
// of the planet shows one sharp copy, and at a different moment in each region, so there is no pulse.
void moveCloudTops(inout Ground ground, vec3 up) {
  vec3 travel = mix(cloudTopsTravel.xxx, cloudTopsTravel.yyy, texture(cloudTopsFlow, up).rgb);
  float lag = 0.3 * dot(sin(7.0 * up + 2.0 * sin(5.0 * up.yzx)), vec3(1.0));
  vec2 ages = fract(cloudTopsCycle.x + lag + vec2(0.0, 0.5)) - 0.5;
  float second = smoothstep(0.18, 0.32, abs(ages.x));
  // Until it is first put back, a copy has come from its place at time 0, so that time is the bake.
  ages = mix(ages, cloudTopsCycle.yy, lessThan(abs(ages - cloudTopsCycle.y), vec2(0.5)));
  vec3 from[2] = vec3[](up - travel * ages.x, up - travel * ages.y);
  ${channels.map(blendCopies).join('\n')}
  ${field ? sharpenGlsl(channels, field) : ''}
}
`;

export const CLOUD_TOPS_LIGHT_GLSL = /* glsl */ `
// The sine of the angle past the terminator that light scattered in the cloud reaches.
const float CLOUD_TOPS_WRAP = 0.09;
// Minnaert's exponent: 1 is a matte ball, and more darkens the limb. Blue comes from higher haze, and darkens least.
const vec3 CLOUD_TOPS_MINNAERT = vec3(1.16, 1.13, 1.07);

void RE_Direct_CloudTops(
  const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 viewDir,
  const in vec3 clearcoatNormal, const in PhysicalMaterial material, inout ReflectedLight reflectedLight
) {
  vec3 up = normalize(normalMatrix * vSurfaceDirection);
  float sunHeight = dot(up, light.direction);
  // A parabola joins the cosine to the night with no crease.
  float dusk = max(0.0, sunHeight + CLOUD_TOPS_WRAP);
  float lit = sunHeight > CLOUD_TOPS_WRAP ? sunHeight : dusk * dusk / (4.0 * CLOUD_TOPS_WRAP);
  vec3 darkening = pow(vec3(max(lit, 0.05) * max(dot(up, viewDir), 0.02)), CLOUD_TOPS_MINNAERT - 1.0);
  reflectedLight.directDiffuse += light.color * lit * darkening * BRDF_Lambert(material.diffuseColor);
}
#undef RE_Direct
#define RE_Direct RE_Direct_CloudTops
`;
