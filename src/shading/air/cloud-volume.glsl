// Near clouds as heaps with flat bases, which stand where the sheet has cover. A ray is marched through them. There is
// no second march to the sun: light falls off with the depth under the heap's top, and leans with the billows' slope.

// 0 when the eye is too high for volumetric clouds.
uniform float cloudSteps;

// The layer's top and base, in half-thicknesses of the sheet from its middle.
const vec2 CLOUD_SLAB = vec2(2.0, -1.0);
// Clouds are volumetric up to the first of these distances and are a sheet beyond the second, in the same unit.
const vec2 VOLUME_REACH = vec2(30.0, 70.0);

// Light times opacity, and opacity, between two positions on a ray. 'eye' is a position too, and 'pixel' an angle.
vec4 cloudVolume(vec3 nearest, vec3 direction, float eye, float from, float to, float pixel) {
  float thickness = (CLOUD_SLAB.x - CLOUD_SLAB.y) * cloudDepth;
  float span = min(to - from, 11.0 * thickness);
  // Steps start short where the cloud is at hand.
  float crowding = 1.0 - smoothstep(0.0, span, from - eye);
  vec3 start = normalize(nearest + direction * from);
  float rise = dot(start, planetSun);
  vec3 sun = airSunlight(cloudRadius + cloudDepth, rise) * airDaylight(cloudRadius, rise);
  vec3 sky = airSkylight(cloudRadius, rise) * airGain;
  float lining = 1.6 * airLobe(dot(direction, planetSun), 0.6);
  vec3 sunward = cloudDrift * planetSun;

  vec4 seen = vec4(0.0);
  float reached = 0.0;
  for (float i = 1.0; i <= cloudSteps && seen.a < 0.99; i++) {
    float share = i / cloudSteps;
    float stride = span * mix(share, share * share, 0.85 * crowding) - reached;
    float along = from + reached + stride * 0.5;
    reached += stride;
    vec3 point = cloudDrift * (nearest + direction * along);
    float radius = length(point);
    float height = (radius - cloudRadius) / thickness - CLOUD_SLAB.y / (CLOUD_SLAB.x - CLOUD_SLAB.y);
    float footprint = max(pixel * (along - eye), 0.06 * thickness);
    vec2 cover = cloudCover(point / radius, sunward, footprint, 3.0);
    if (cover.x < 0.01) continue;

    vec3 place = CLOUD_TURN * point / (0.5 * thickness * BILLOW_CELLS);
    vec4 heap = textureLod(planetBillows, place, 0.0) - 0.5;
    vec4 puff = textureLod(planetBillows, CLOUD_TURN * place * 2.9, 0.0) - 0.5;
    float lumps = 0.75 * heap.a + 0.3 * puff.a;
    float top = 0.95 * (cover.x - 0.24) + lumps * smoothstep(0.05, 0.4, cover.x);
    float inside = min(min(top - 0.9 * height * height, 1.0 - height), 2.0 * height - 0.3 + 0.8 * lumps);
    float body = smoothstep(0.0, 0.06 + 0.8 * stride / thickness, inside);
    // Cover too thin for a heap is a ragged veil in the middle of the layer.
    float veil = min(cover.x, 0.2) * (1.0 - smoothstep(0.0, 0.3, abs(height - 0.35 + 0.5 * lumps))) * max(0.0, 2.0 + 6.0 * lumps);
    float depth = stride / thickness;
    float opacity = 1.0 - exp(-depth * (16.0 / (1.0 + 4.0 * depth) * body + veil));

    vec3 turned = CLOUD_TURN * sunward;
    float facing = -1.3 * dot(heap.xyz, turned) - 0.7 * dot(puff.xyz, CLOUD_TURN * turned) - 0.5 * cover.y;
    float buried = max(0.0, sqrt(max(top, 0.0) / 0.9) - height) * smoothstep(0.0, 0.05, body);
    float beam = 1.0 / (1.0 + buried * buried * 7.0);
    float lit = (0.4 + 0.5 * max(rise, 0.0)) * (0.14 + beam * clamp(0.85 + facing, 0.3, 1.4)) + lining * beam * beam;
    seen += (1.0 - seen.a) * opacity * vec4(cloudColor * (sun * lit + sky * (0.6 + 0.4 * beam)) / PI, 1.0);
  }
  return seen / mix(1.0, max(seen.a, 0.9), smoothstep(0.9, 0.99, seen.a));
}
