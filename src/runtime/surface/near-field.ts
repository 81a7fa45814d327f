import { MathUtils } from 'three';
import type { FieldShader } from '../field-shader.js';
import type { Part, PartContext } from '../planet.js';
import type { SurfaceExtension } from '../surface-material.js';

/** The field takes over from the maps as a texel grows from covering the first count of pixels to the second. */
const TEXEL_PIXELS = [1.25, 2.5] as const;

function extensionOf({ entry: { inputs, outputs }, glsl }: FieldShader): SurfaceExtension['fragment'] {
  const given: Record<string, string> = { x: 'up.x', y: 'up.y', z: 'up.z', footprint: 'sampleSize' };
  const read = (name: string): string => (outputs.includes(name) ? `values[${outputs.indexOf(name)}]` : '0.0');
  return {
    common: /* glsl */ `
#define USE_NEAR_FIELD
// Renamed, so that another part may include the field too.
${glsl.replace(/\bfield/g, 'nearField')}
`,
    lights_pars_begin: /* glsl */ `
uniform float planetFieldShare;
uniform float planetTexel;

void sharpenGround(inout Ground ground, vec3 up, float footprint) {
  float share = planetFieldShare * smoothstep(${TEXEL_PIXELS.join(', ')}, planetTexel / footprint);
  // Slopes come from pairs of pixels, which cannot carry the finest detail that one could.
  float sampleSize = clamp(1.1 * footprint, 4e-6, planetTexel);
  float values[${outputs.length}];
  for (int i = 0; i < ${outputs.length}; i++) values[i] = 0.0;
  // Taken by a margin, so that every pixel that uses a slope has neighbours to take it from.
  if (footprint < planetTexel) nearFieldAll(float[](${inputs.map((name) => given[name] ?? '0.0').join(', ')}), values);

  float surface = ${read('surface')};
  vec3 slope = groundSlope(surface * planetAmplitude, up);
  // A crease between two pixels would turn all four of their block black, so steep leans from the map are eased.
  vec3 broad = up - ground.normal / max(dot(ground.normal, up), 0.2);
  slope = broad + (slope - broad) * inversesqrt(1.0 + 3.0 * dot(slope - broad, slope - broad));
  // Closer than this, neighbouring pixels have nearly the same float32 direction.
  float bump = share * smoothstep(2e-7, 1e-6, footprint);
  ground.normal = normalize(mix(ground.normal, normalize(up - slope), bump));
  planetBump = share * (surface - ground.elevation);

  #ifdef USE_ALBEDO_CUBE
    vec3 albedo = vec3(${['x', 'y', 'z'].map((axis) => read(`albedo.${axis}`)).join(', ')});
    ground.albedo = mix(ground.albedo, sRGBTransferEOTF(vec4(saturate(albedo), 1.0)).rgb, share);
  #endif
  ground.roughness = mix(ground.roughness, ${read('roughness')}, share);
  ground.water = mix(ground.water, ${read('biome.water')}, share);
  if (share > 0.0) ground.elevation = ${read('elevation')};
  ground.resolved = share;
}
`,
  };
}

/** Continues the maps below their texel with the field's GLSL, which is neither fetched nor linked from orbit. */
export function nearField({ planet: { material }, appearance, state, assets }: PartContext): Part | undefined {
  const { field, maps } = assets.manifest;
  if (!field?.outputs.includes('surface')) return undefined;
  const texel = Math.PI / 2 / Math.max(16, ...Object.values(maps).map(({ size }) => size));
  const planetFieldShare = { value: 0 };
  let extension: SurfaceExtension | undefined;
  let applied: SurfaceExtension | undefined;
  let isAsked = false;

  const ask = (): void => {
    isAsked = true;
    assets.keepAsking(
      () => assets.fieldShader(),
      (shader) => {
        const uniforms = { planetFieldShare, planetTexel: { value: texel }, nearFieldData: { value: shader.texture } };
        extension = { order: 1, uniforms, fragment: extensionOf(shader) };
      },
    );
  };

  // Only a draw knows the size of its viewport. It calls this before it picks a program.
  material.beforeDraw.push(() => {
    const { planetPixel, planetDetail } = state.uniforms;
    const summit = Math.max(0, state.altitude - appearance.terrainAmplitude);
    const footprint = planetPixel.value.x * summit + planetPixel.value.y;
    planetFieldShare.value = MathUtils.smoothstep(1 - planetDetail.value.z, 0, 0.3);
    const isWanted = !state.hasTerrain && planetFieldShare.value > 0 && texel > TEXEL_PIXELS[0] * footprint;
    if (isWanted && !isAsked) ask();
    const wanted = isWanted ? extension : undefined;
    if (wanted !== applied) material.extend('near field', wanted);
    applied = wanted;
  });
  return {};
}
