import { MathUtils } from 'three';
import type { ChannelName } from '../../format/channels.js';
import { copyField, type FieldCopy } from '../field-shader.js';
import type { Part, PartContext } from '../planet.js';
import type { SurfaceExtension } from '../surface-material.js';
import { channelGlsl, forEachChannel } from './ground.js';

/** The field takes over from the maps as a texel grows from covering the first count of pixels to the second. */
const TEXEL_PIXELS = [1.25, 2.5] as const;

function fragmentOf({ glsl, count, read }: FieldCopy, hasAlbedoMap: boolean): SurfaceExtension['fragment'] {
  const blend = (name: ChannelName): string | undefined => {
    // Without its map, the albedo is the mesh's colour, which three applies.
    const value = name === 'albedo' && !hasAlbedoMap ? undefined : channelGlsl(name, read);
    return value && `ground.${name} = mix(ground.${name}, ${value}, share);`;
  };
  return {
    common: `#define USE_NEAR_FIELD\n${glsl}`,
    lights_pars_begin: /* glsl */ `
uniform float planetFieldShare;
uniform float planetTexel;

void sharpenGround(inout Ground ground, vec3 up, float footprint) {
  float share = planetFieldShare * smoothstep(${TEXEL_PIXELS.join(', ')}, planetTexel / footprint);
  // Slopes come from pairs of pixels, which cannot carry the finest detail that one could.
  float sampleSize = clamp(1.1 * footprint, 4e-6, planetTexel);
  float values[${count}];
  for (int i = 0; i < ${count}; i++) values[i] = 0.0;
  // Sampled over a wider range than is blended in, so that every pixel that uses a slope has neighbours to take it from.
  if (footprint < planetTexel) nearField(up, sampleSize, values);

  float surface = ${read('surface') ?? '0.0'};
  vec3 slope = groundSlope(surface * planetAmplitude, up);
  // A crease between two pixels would turn all four of their block black, so steep leans from the map are eased.
  vec3 broad = up - ground.normal / max(dot(ground.normal, up), 0.2);
  slope = broad + (slope - broad) * inversesqrt(1.0 + 3.0 * dot(slope - broad, slope - broad));
  // Closer than this, neighbouring pixels have nearly the same float32 direction.
  float bump = share * smoothstep(2e-7, 1e-6, footprint);
  ground.normal = normalize(mix(ground.normal, normalize(up - slope), bump));
  planetBump = share * (surface - ground.elevation);

  ${forEachChannel(blend)}
  if (share > 0.0) ground.elevation = ${read('elevation') ?? '0.0'};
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
        const copy = copyField(shader, 'nearField', 'Surface');
        const uniforms = { planetFieldShare, planetTexel: { value: texel }, ...copy.uniforms };
        extension = { order: 1, uniforms, fragment: fragmentOf(copy, Boolean(maps.albedo)) };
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
