// Each function named `…Case` runs on every back end. The file is also plain GLSL, which gives the right answers.
// In `p`, x and y step by a quarter from pixel to pixel, and each component takes both signs.

const bool HAS_A = false;
const bool HAS_B = false;
const bool HAS_BOTH = HAS_A && HAS_B;

const int ROWS = 2;
const float ZERO = 0., HALF = .5, ROOT = sqrt(HALF * 4.);
const vec3 SLANT = normalize(vec3(1, ROOT, -HALF));
const mat3 TWICE = mat3(2.);
const uint SALT = 0x9E3779B9u * 747796405u + (0xF0F0F0F0u << 7);
const float CHOSEN = HAS_A ? 2. : HALF;

uniform float gain;
uniform int count;
uniform mat4 turn;
uniform vec4 table[ROWS + 1];
uniform sampler2D picture;
uniform samplerCube cube;
uniform sampler3D volume;
uniform sampler2DArray layers;

struct Inner { vec3 at; float target, sample1; };
struct Outer { Inner inner; int count; bool isOn; };
const Inner START = Inner(vec3(1, 2, 3), -HALF, 4.);

vec4 precedenceCase(vec4 p) {
  int i = int(p.x * 4.) + 40;
  bool b = p.x < p.y || p.z > 0. && !(p.w >= 0.) || p.x < 0. == p.y > 0.;
  return vec4(p.x - (p.y - p.z) - -p.w / (2. * gain) * - -1e-1, i << 2 + 1 | i & 6 ^ 3, b, (b ? 1. : 2.) + (i > 40 ? 1e3 : 25e2));
}
vec4 constantsCase(vec4 p) { return vec4(TWICE * SLANT * p.x + START.at, CHOSEN + START.target + float(SALT >> 24) + 1. / 3.); }
vec4 constantFaultsCase(vec4 p) {
  if (p.x > 9.) return vec4(1. / ZERO + log(-HALF), count / (ROWS - 2), 1e30 * 1e30, smoothstep(HALF, HALF, p.x) + clamp(p.y, 1., ZERO));
  return vec4(2147483647 + ROWS < 0, 0xFFFFFFFF, 7 / 2, float(3u - 5u >> 28));
}
vec4 splatsCase(vec4 p) {
  vec2 a = mix(p.xy, p.zw, .3) + clamp(p.zw, -.5, .25) + min(p.xy, .1) * max(p.zw, -.1);
  return vec4(1. - a / 2., step(.1, p.xy) + smoothstep(-1., gain, p.zw) + 2. / (3. + abs(p.xy)));
}
vec4 modCase(vec4 p) { return vec4(mod(p.xy, .75), mod(p.x, -.75), (int(p.y * 4.) + 20) % 3); }
vec4 roundingCase(vec4 p) { return floor(p) + 3. * ceil(p) + 9. * trunc(p) + 27. * round(p + .01) + fract(p) + 81. * sign(p); }
vec4 trigonometryCase(vec4 p) {
  return vec4(sin(p.x) + cos(radians(p.y * 50.)), tan(p.z * .2) + tanh(p.w), asin(p.x * .4) - acos(p.y * .4), atan(p.y, p.x) + degrees(atan(p.z)) / 90.);
}
vec4 powersCase(vec4 p) {
  vec4 q = abs(p) + .5;
  return vec4(pow(q.xy, p.zw * .5), exp(p.x) + exp2(p.y) + log(q.z), log2(q.x) + sqrt(q.y) + inversesqrt(q.w));
}
vec4 geometryCase(vec4 p) {
  vec3 n = normalize(p.xyz);
  return vec4(cross(n, SLANT) + reflect(p.wzy, n) + refract(SLANT, n, .8), length(p.x) + distance(p.xy, p.zw) + dot(p, p.wzyx));
}
vec4 constructorsCase(vec4 p) {
  ivec3 whole = ivec3(p * 3.);
  return vec4(p.xy, p.z, whole.x) + vec4(p.x > 0., whole) + vec4(vec2(uvec2(abs(p))), p.yzw) + vec4(count) + float(p.yx) + float(bool(whole.y));
}
vec4 matricesCase(vec4 p) {
  mat3 m = mat3(turn) * mat3(p, p.zw, SLANT) - transpose(mat3(p.xyz, p.yzw, SLANT)) / 2. + mat3(p.x);
  m[1] = -m[2];
  m[0].yx += p.xy;
  m[count][1] = 3.;
  vec3 v = p.xyz;
  v *= -m;
  return p * turn + mat4(p.x > 0. ? m : 2. * m) * p + vec4(v, turn[1][2]);
}
vec4 equalityCase(vec4 p) { return vec4(p.xy == p.yx, p.xy != vec2(p.x, .125), ivec2(p.xy) == ivec2(0), (p.x > 0.) != (p.y > 0.)); }
vec4 hashCase(vec4 p) {
  uvec3 v = uvec3(ivec3(floor(p.xyz * 4.))) * 1664525u + SALT;
  v.x += v.y * v.z;
  v ^= v >> 16;
  v.yz = (~v.yz << ivec2(3, 5) | 1u) & 0xfffffff0u;
  uint w = -floatBitsToUint(p.x) % 1000u + v.x / 3u;
  return vec4(v >> 24u, uintBitsToFloat(0x3f800000u | w >> 9) + float(w > 0x80000000u));
}
vec4 integersCase(vec4 p) {
  ivec2 i = ivec2(p.xy * 8.);
  return vec4(clamp(i, -2, 5) + abs(i) * sign(i.yx), (i.x >> 1) + max(i.x, i.y), intBitsToFloat(floatBitsToInt(p.z) & 0x7fffffff));
}
vec4 swizzleWriteCase(vec4 p) {
  p.xy = p.yx;
  p.wz *= p.zx + 1.;
  p.zyx.xy -= vec2(1, 2);
  p[count] += 5.;
  p.a++;
  --p.rg;
  return p + p[int(abs(p.w)) % 4];
}

float bump(inout float x) { x += 1.; return x; }
void swap(inout vec2 a, inout vec2 b) { vec2 was = a; a = b; b = was; }
bool halve(float x, out float result) { result = x / 2.; return x > 0.; }
void bumpInner(inout Inner inner, float by) { inner.target += by * bump(inner.sample1); by = 0.; }
void bumpOuter(inout Outer outer) { bumpInner(outer.inner, outer.inner.target); outer.count++; }
float bumpCopy(float x) { bump(x); return x; }
void bumpTwice(inout float x) { bump(x); bump(x); }

vec4 inoutCase(vec4 p) {
  Outer outer = Outer(Inner(p.xyz, p.w, 2.), 1, p.x > 0.);
  bumpOuter(outer);
  swap(p.wx, p.yz);
  swap(outer.inner.at.zx, p.xy);
  bump(p[count]);
  float x = p.x;
  bumpTwice(x);
  return p + vec4(outer.inner.at, outer.inner.target + float(outer.count) + float(outer.isOn)) + bumpCopy(x) * x;
}
vec4 effectsCase(vec4 p) {
  float a = p.x, b = p.y, c = 7.;
  float chosen = p.z > 0. ? bump(a) : bump(b);
  if (p.w > 0. && halve(p.y, c) && c > .25 || bump(b) > 1.) chosen += 10.;
  return vec4(a, 2. * bump(p.x), c, b) + chosen;
}
vec4 loopsCase(vec4 p) {
  float sum = 0.;
  for (int i = 0, last = count + 4; i < last; i++) {
    if (i == 1) continue;
    if (float(i) > p.x + 3.) break;
    for (int i = 3; i > 0; --i) { float sum = 1.; p.y += sum; }
    sum += table[i % 3].y;
  }
  float n = p.z;
  for (vec2 v = p.xy * .1; (n > 0. ? bumpCopy(n) : n) < 3.; v.yx += vec2(1, 2)) {
    n++;
    if (v.x < 1.) continue;
    if (v.y > 3.5) return vec4(v, n, -1.);
    sum += v.x;
  }
  return vec4(sum, p.y, n, 1.);
}
vec4 namesCase(vec4 p) {
  float gain = gain * 2., let = p.x, select = p.y;
  { float let = let + 1., let2 = 3.; select += let * let2; }
  if (p.x > 0.) if (p.y > 0.) let = 5.; else let = 6.;
  if (p.z > 0.) { if (p.w > 0.) gain = 7.; } else gain = 8.;
  return vec4(gain, let, select, 0.);
}

float leaveEarly(float x) {
  if (HAS_A) { if (!HAS_B) return 1.; x += 1.; }
  if (HAS_B && x > 0.) x *= 3.; else return x;
  if (!(HAS_A || !HAS_B)) return 2.;
  return x + 4.;
}
vec4 switchesCase(vec4 p) {
  float unused = 0.;
  if (halve(p.x, unused) && HAS_A) p.x += 1.;
  if (HAS_B && halve(p.y, p.z)) p.y += 1.; else if (HAS_BOTH) p.y = 9.;
  for (int i = 0; i < 3; i++) { if (HAS_A) continue; p.w += 1.; }
  return p + vec4(leaveEarly(p.x), unused, 1. - (HAS_A && p.x > 0. ? gain : -1.) * (HAS_B ? -p.x + 1. : 2.), HAS_A || p.y > 0.);
}

vec4 derivativesCase(vec4 p) { return vec4(dFdx(p.z), dFdy(p.z), fwidth(p.zw)); }
vec4 sizesCase(vec4 p) { return vec4(textureSize(picture, 1), textureSize(cube, 0)) + vec4(textureSize(volume, 0) * textureSize(layers, 0), 0); }
vec4 fetchCase(vec4 p) {
  ivec3 at = ivec3(abs(p.xyx));
  return texelFetch(picture, at.xy, 1) + texelFetch(volume, at, 0) + texelFetch(layers, at + ivec3(1, 0, 1), 0);
}
vec4 filteredPictureCase(vec4 p) { return textureLod(picture, p.xy * .3 + .5, .5); }
vec4 filteredLevelCase(vec4 p) { return texture(picture, p.xy * 2.); }
vec4 filteredGradientCase(vec4 p) { return textureGrad(picture, p.xy * .3 + .5, vec2(.5, 0), vec2(0, .5)); }
vec4 filteredCubeCase(vec4 p) { return p.x > 0. ? texture(cube, vec3(p.xy * .2, -1)) : textureLod(cube, vec3(1, p.xy * .2), 0.); }
vec4 filteredVolumeCase(vec4 p) { return texture(volume, p.xyz * .2 + .5); }
vec4 filteredLayersCase(vec4 p) { return texture(layers, vec3(p.xy * .2 + .5, p.x * 2. + .1)); }
