// Near clouds as heaps with flat bases. A ray is marched through cloudAt, on spheres around the eye that all rays share,
// so neighbours agree. Density is taken as linear between two such slices and integrated exactly. So steps do not show,
// and there is no dither. Each step that meets cloud is lit by a short march toward the sun.

// Clouds have volume up to the first of these distances and are a sheet beyond the second, in thicknesses of the layer.
const vec2 VOLUME_REACH = vec2(20.0, 40.0);
const float VOLUME_STEPS = 112.0, SUN_STEPS = 3.0;
// The gap between slices, as a share of their distance.
const float SLICE_GAP = 0.02;
// Nothing is seen through more cloud than this.
const float VOLUME_OPAQUE = 0.95;

struct CloudVolume {
  // Light times opacity, and opacity.
  vec4 seen;
  // The mean position on the ray of what is seen.
  float at;
  // The part of the opacity that is in front of the sheet.
  float ahead;
};

// The mean over a step of a value that goes evenly between two others, counting only what is above 0.
float meanAboveZero(float first, float last) {
  float low = min(first, last), high = max(first, last);
  return low > 0.0 ? 0.5 * (first + last) : 0.5 * pow2(max(high, 0.0)) / (high - low + 1e-9);
}

// How much cloud lies between a point and the sun, in thicknesses of the layer.
float cloudTowardSun(vec3 point, vec3 sunward, float footprint) {
  float depth = 0.0, reached = 0.0, reach = 0.06;
  for (float i = 0.0; i < SUN_STEPS; i++) {
    float inside = cloudAt(point + sunward * reach * cloudThickness, max(footprint, 0.2 * reach * cloudThickness)).inside;
    // A far sample stands for a wide stretch, so its edge is soft.
    depth += (reach - reached) * smoothstep(-0.04 - 0.06 * reach, 0.12 + 0.15 * reach, inside);
    reached = reach;
    reach *= 4.2;
  }
  return depth;
}

// Marches between two positions on a ray. It would leave the layer at 'exit' if nothing stood in its way, and it
// crosses the sheet at 'sheet'.
CloudVolume cloudVolume(AirRay ray, float eye, float from, float to, float exit, float sheet, vec2 pixel) {
  vec3 nearest = cloudDrift * ray.nearest, direction = cloudDrift * ray.direction, sunward = cloudDrift * planetSun;
  // Slices are counted from behind the eye, or from a little over the layer if the eye is higher.
  float origin = min(from - 0.1 * cloudThickness, eye + cloudThickness * (max(cloudHeight(length(planetEye)), 1.0) - 2.0));
  // Weighted by what is seen of each step: the beam, the light that has soaked in, the height and the position.
  vec4 sums = vec4(0.0);
  float opacity = 0.0, ahead = 0.0, along = from, stride = 0.0, before = 0.0;
  for (float i = 0.0; i <= VOLUME_STEPS; i++) {
    float footprint = max(pixel.x * (along + stride - eye) + pixel.y, 0.12 * SLICE_GAP * (along + stride - origin));
    Cloud cloud = cloudAt(nearest + direction * (along + stride), footprint);
    float span = min(stride, to - along), rate = (cloud.inside - before) / (stride + 1e-12);
    float amount = span * meanAboveZero(before, before + rate * span);
    if (amount > 0.0) {
      float height = cloudHeight(length(nearest + direction * (along + 0.5 * span)));
      // Tops are dense and crisp, and skirts are thin.
      float depth = amount * mix(110.0, 1000.0, smoothstep(0.15, 0.75, height)) / cloudThickness;
      // The step is lit as at the middle of the cloud that the eye sees in it.
      float middle = amount / (2.0 + depth), first = max(before, 0.0);
      float there = sqrt(max(first * first + 2.0 * rate * middle, 0.0));
      float into = min(span, (first - before) / max(rate, 1e-9) + 2.0 * middle / (first + there + 1e-9));
      float shade = cloudTowardSun(nearest + direction * (along + into), sunward, footprint);
      float seen = min((1.0 - opacity) * (1.0 - exp(-depth)), VOLUME_OPAQUE - opacity);
      // The beam dies quickly. Light that has bounced many times soaks far deeper, and keeps the shaded side bright.
      // Less of that reaches the base, or a crease between puffs.
      float open = mix(0.7, 1.0, smoothstep(0.05, 0.35, height)) * clamp(0.88 + 0.28 * cloud.bulge, 0.5, 1.2);
      sums += seen * vec4(exp(-26.0 * shade), open / (1.0 + 4.5 * shade), height, along + into - from);
      ahead += seen * saturate((sheet - along) / span);
      opacity += seen;
    }
    along += stride;
    if (opacity > VOLUME_OPAQUE - 1e-4 || along >= to) break;
    before = cloud.inside;
    // Clear air is skipped by whole slices, and so is all that is left as the steps run out.
    float skip = cloudThickness * (0.8 * max(cloud.clearance - 0.05, 0.0) + 0.3 * fadeOut(0.0, 0.15, cloud.cover));
    skip += (exit - along) * pow2(pow4(i / VOLUME_STEPS)) / (VOLUME_STEPS - i + 1.0);
    float slice = floor(log((along + skip - origin) / cloudThickness) / SLICE_GAP + 1.05);
    stride = origin + cloudThickness * exp(slice * SLICE_GAP) - along;
  }

  sums /= max(opacity, 1e-9);
  float radius = cloudRadius + cloudThickness * (sums.z - CLOUD_SHEET);
  float rise = dot(normalize(nearest + direction * (from + sums.w)), sunward);
  vec3 sun = airSunlight(radius, rise) * airDaylight(radius, rise);
  // Droplets throw most of the beam forward, which gives a silver lining, and some straight back.
  float cosine = dot(direction, sunward), phase = 0.2 + 2.2 * airLobe(cosine, 0.7) + 0.7 * airLobe(cosine, -0.2);
  vec3 sky = airSkylight(radius, rise) * airGain * (0.6 + 0.7 * sums.z);
  vec3 irradiance = sun * (sums.x * phase + sums.y * (0.21 + 0.32 * max(rise, 0.0))) + sky;
  return CloudVolume(vec4(cloudColor * irradiance / PI, 1.0) * opacity / VOLUME_OPAQUE, from + sums.w, ahead / VOLUME_OPAQUE);
}
