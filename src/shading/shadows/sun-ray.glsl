// Whether the ground hides the sun from a point, by following a ray toward it. The ray is straight and the body is round,
// so a summit keeps the light past the terminator. Strides are long where the ray is high above the ground and short
// where it grazes, and its nearest miss gives the soft edge.
//
// Nothing here reads a height. A caller gives marchOver the one at marchedPlace, for as long as 'detail' is above 0.

struct SunRay {
  // The point that it starts from. Heights are above the sphere, with exaggeration.
  vec3 up;
  float height;
  vec3 sun;
  // The sine of the sun's elevation.
  float rise;
  // The width of the finest relief that casts a shadow.
  float cell;
  // The fastest that the ground is taken to gain on the ray, for each unit along it.
  float gain;
  // How far the point may stand from the ground that is read under it.
  float leeway;
};

// What changes along the way. It is kept small, since a software GPU copies all of it at each branch.
struct SunMarch {
  // The height that was read under the start.
  float base;
  float travelled;
  // It is negative for a step back.
  float stride;
  float turns;
  // The height above the ground at the last place that was kept.
  float gap;
  // The least height above the ground so far, in half-widths of the penumbra.
  float clearance;
  // The width of the cells on which the next height is wanted.
  float detail;
};

// Half the width of a shadow's edge, as an angle. It is twice the Sun's radius, which hides the strides.
const float PENUMBRA = 0.009;
const float MOST_SUN_TURNS = 64.0;
// The pace over heights that are read, and so carry no error onward.
const vec2 FREE_PACE = vec2(1.0, 2.0);

// 0 on a near-sphere, and 1 on a body whose level ground may lean far from the radius. As in format/irregularity.ts.
float irregularity() {
  return saturate(10.0 * planetAmplitude - 2.5);
}

SunRay sunRayFrom(vec3 up, float height, float cell, float leeway) {
  // Rise over run. Wider cells average slopes away.
  float steepest = abs(planetExaggeration) * (1.6 / (1.0 + 4.0 * sqrt(cell / max(planetAmplitude, 1e-9))) + irregularity()) + 4.0 * PENUMBRA;
  vec3 sun = normalize(towardSun(up));
  float rise = dot(up, sun);
  return SunRay(up, height, sun, rise, cell, steepest * sqrt(max(0.0, 1.0 - rise * rise)) - rise, leeway);
}

// It is over already under a sun that is higher than any slope, and in deep night.
SunMarch startMarch(SunRay ray) {
  // From the highest summit, the horizon of the lowest plain dips no further than this.
  float isDay = step(-sqrt(4.0 * planetAmplitude * abs(planetExaggeration)) - PENUMBRA, ray.rise);
  return SunMarch(ray.height, 0.0, 0.0, 0.0, 0.0, 2.0 * isDay - 1.0, isDay * step(1e-4, ray.gain) * ray.cell);
}

vec3 marchedPlace(SunRay ray, SunMarch march) {
  return ray.up * (1.0 + march.base) + ray.sun * march.travelled;
}

// A stride is at most pace.x times the way so far. While the ray gains height, it is pace.y times what is safe.
SunMarch marchOver(SunRay ray, SunMarch march, float ground, vec2 pace) {
  float base = march.turns == 0.0 ? ground : march.base;
  float away = march.travelled, radius = 1.0 + base, turns = march.turns + 1.0;
  // Written so that nothing cancels near the start.
  float spread = away * (2.0 * radius * ray.rise + away);
  float climb = spread / (sqrt(max(radius * radius + spread, 0.0)) + radius);
  // The ray leaves the very ground that it reads, so that ground cannot shade itself in error. Finer relief only moves
  // the edge of a shadow from further off.
  float gap = base - ground + climb + clamp(ray.height - base, -min(ray.leeway, 0.1 * away), ray.leeway);
  // On level ground, no edge is narrower than most of a cell.
  float miss = gap / (PENUMBRA * max(away, ray.cell) + 0.4 * ray.cell * abs(ray.rise));
  float clearance = min(march.clearance, away > 0.0 ? miss : 1.0);
  // A ray that grazes for long speeds up, so that it always ends in time.
  float least = max(ray.cell, away * (0.015 + pow4(turns / MOST_SUN_TURNS)));
  float isRising = step(march.gap, gap), longest = max(least, pace.x * away);
  // A long stride is made again at a safe length if it left room for a crest (over-relaxation: Keinert and others 2014).
  float safe = clamp(march.gap / ray.gain, least, longest);
  float isRash = step(1.1 * safe + max(gap, 0.0) / ray.gain, march.stride);
  float onward = mix(clamp(mix(1.0, pace.y, isRising) * gap / ray.gain, least, longest), safe, isRash);
  float stride = onward - isRash * march.stride;
  float overSummits = min(climb, base + climb - PENUMBRA * away - planetAmplitude * abs(planetExaggeration));
  float goesOn = max(isRash, step(overSummits, 0.0)) * step(-1.0, clearance) * step(turns, MOST_SUN_TURNS);
  // Cells as wide as a stride would blunt a ridge, and let light through it.
  return SunMarch(base, away + stride, stride, turns, mix(gap, march.gap, isRash), clearance, goesOn * max(ray.cell, 0.2 * onward));
}

// The share of the sun that is left. Shadows fade as it nears the height at which no ray is followed.
float sunlitShare(SunRay ray, SunMarch march) {
  return 1.0 - smoothstep(0.0, 0.2 * abs(ray.rise) + 1e-3, ray.gain) * fadeOut(-1.0, 1.0, march.clearance);
}

// The sine of the angle below the horizon at which a light no longer reaches even a slope that faces it.
const float TWILIGHT = 0.12;

// Stands in for shadows where no ray is followed. Without it, mountains would shine far into the night side.
// The flank of an irregular body may face a light that is far below the sphere's horizon.
float twilightAt(vec3 up, vec3 toLight) {
  return max(irregularity(), smoothstep(-TWILIGHT, 0.0, dot(up, toLight)));
}
