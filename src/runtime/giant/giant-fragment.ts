/** GLSL that moves a giant's baked clouds along their flow, and lights them as a deep layer of cloud. */

export const CLOUD_TOPS_GLSL = /* glsl */ `
uniform samplerCube giantAlbedo;
uniform samplerCube giantFlow;
// Radians that the flow map's 0 and 1 carry a cloud in one cycle.
uniform vec2 giantTravel;
// The cycles so far: their fraction, and their number held between -1 and 1.
uniform vec2 giantCycle;
// A texel's width in radians.
uniform float giantTexel;
// The share of the picture that the field may draw.
uniform float giantNearness;

// The least footprint that float32 directions resolve.
const float GIANT_FINEST = 1e-5;
// Eddies squeeze filaments thinner than their footprint, so it is this many pixels wide.
const float GIANT_BLUR = 1.6;

// Two copies ride the wind half a cycle apart, each put back while the other shows. They trade places briefly, so most
// of the planet shows one sharp copy, and at a different moment in each region, so there is no pulse.
vec3 giantClouds(vec3 up) {
  vec3 travel = mix(giantTravel.xxx, giantTravel.yyy, texture(giantFlow, up).rgb);
  float lag = 0.3 * dot(sin(7.0 * up + 2.0 * sin(5.0 * up.yzx)), vec3(1.0));
  vec2 ages = fract(giantCycle.x + lag + vec2(0.0, 0.5)) - 0.5;
  float second = smoothstep(0.18, 0.32, abs(ages.x));
  // Until it is first put back, a copy has come from its place at time 0, so that time is the bake.
  ages = mix(ages, giantCycle.yy, lessThan(abs(ages - giantCycle.y), vec2(0.5)));
  vec3 dx = dFdx(up), dy = dFdy(up);
  vec3 color = mix(texture(giantAlbedo, up - travel * ages.x).rgb, texture(giantAlbedo, up - travel * ages.y).rgb, second);
#ifdef GIANT_FIELD
  float pixel = max(GIANT_FINEST, sqrt(0.5 * (dot(dx, dx) + dot(dy, dy))));
  float magnified = giantNearness * (1.0 - smoothstep(0.5, 0.9, pixel / giantTexel));
  if (magnified > 0.0) {
    vec3 fine = vec3(0.0);
    // A loop that cannot be unrolled holds the field once.
    for (int copy = second < 1.0 ? 0 : 1; copy <= (second > 0.0 ? 1 : 0); copy++) {
      fine += (copy == 0 ? 1.0 - second : second) * giantField(up - travel * ages[copy], GIANT_BLUR * pixel);
    }
    color = mix(color, sRGBTransferEOTF(vec4(saturate(fine), 1.0)).rgb, magnified);
  }
#endif
  return color;
}
`;

export const GIANT_LIGHT_GLSL = /* glsl */ `
// The sine of the angle past the terminator that light scattered in the cloud reaches.
const float GIANT_WRAP = 0.09;
// Minnaert's exponent: 1 is a matte ball, and more darkens the limb. Blue comes from higher haze, and darkens least.
const vec3 GIANT_MINNAERT = vec3(1.16, 1.13, 1.07);

void RE_Direct_Giant(
  const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 viewDir,
  const in vec3 clearcoatNormal, const in PhysicalMaterial material, inout ReflectedLight reflectedLight
) {
  vec3 up = normalize(normalMatrix * vSurfaceDirection);
  float sunHeight = dot(up, light.direction);
  // A parabola joins the cosine to the night with no crease.
  float dusk = max(0.0, sunHeight + GIANT_WRAP);
  float lit = sunHeight > GIANT_WRAP ? sunHeight : dusk * dusk / (4.0 * GIANT_WRAP);
  vec3 darkening = pow(vec3(max(lit, 0.05) * max(dot(up, viewDir), 0.02)), GIANT_MINNAERT - 1.0);
  reflectedLight.directDiffuse += light.color * lit * darkening * BRDF_Lambert(material.diffuseColor);
}
#undef RE_Direct
#define RE_Direct RE_Direct_Giant
`;
