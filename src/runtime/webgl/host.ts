/** The host for three's `WebGLRenderer`. */

// By name, what only three's WebGL build has would keep this module from loading beside the other, and from saying why.
import * as THREE from 'three';
import { CustomBlending, OneFactor, ShaderMaterial, type WebGLRenderer } from 'three';
import { LIBRARY } from '../../shading/built/glsl.js';
import { extendLibrary } from '../../shading/link.js';
import type { Host } from '../host.js';
import { type LoadPlanetOptions, openPlanet } from '../load-planet.js';
import type { Planet } from '../planet.js';
import type { Program } from '../program.js';
import { link } from './link.js';
import { shaderTextOf } from './shader-text.js';
import { SurfaceMaterial } from './surface-material.js';

/** A canvas blends after encoding. This alpha makes the sum right over a lit planet as well as over black. */
const ringMain = (vertex: string): string => /* glsl */ `
  vec4 light = ringFragment_(${vertex}, gl_FragCoord.xy);
  gl_FragColor = vec4(shown(light.rgb), light.a);
  const float BEHIND = 0.4;
  vec3 sums = linearToOutputTexel(vec4(light.g + BEHIND * (1.0 - light.a), light.g, BEHIND, 1.0)).rgb;
  gl_FragColor.a = saturate(1.0 - (sums.x - sums.y) / sums.z);
  #include <fog_fragment>
  #ifdef USE_FOG
    gl_FragColor.rgb -= fogColor * fogFactor * (1.0 - gl_FragColor.a);
  #endif
`;

/** On a canvas, the sky's filter multiplies encoded colours. This makes the sum right for a body as bright as the Moon. */
const skyMain = (vertex: string): string => /* glsl */ `
SkyRay_ ray = skyRay_(${vertex});
vec3 body = vec3(0.25);
vec4 light = skyLayerColor_(ray, skyLayer > 0 ? (shown(ray.light_ + ray.transmittance_ * body) - shown(ray.light_)) / shown(body) : body);
gl_FragColor = skyLayer > 0 ? light : vec4(shown(light.rgb), light.a);
`;

function unlitMaterial({ variant, uniforms }: Program): ShaderMaterial {
  const text = shaderTextOf(variant, [`${variant.name}Fragment`], uniforms);
  const isRing = variant.name === 'ring';
  return new ShaderMaterial({
    uniforms: { ...THREE.UniformsUtils.clone(THREE.UniformsLib.fog), ...text.uniforms },
    vertexShader: /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
${text.vertexDeclarations}
void main() {
  ${text.vertexMain}
  vec4 mvPosition = modelViewMatrix * vec4(vertex.placed_, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <fog_vertex>
}`,
    fragmentShader: /* glsl */ `
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
${text.fragmentDeclarations}
vec3 shown(vec3 light) {
  #ifdef TONE_MAPPING
    light = toneMapping(light);
  #endif
  return linearToOutputTexel(vec4(light, 1.0)).rgb;
}
void main() {
  ${(isRing ? ringMain : skyMain)(text.vertex)}
  if (light == vec4(0.0)) discard;
  #include <logdepthbuf_fragment>
}`,
    transparent: true,
    depthWrite: false,
    blending: CustomBlending,
    blendSrc: OneFactor,
    fog: isRing,
  });
}

const WRONG_RENDERER =
  "planetgen: 'planetgen/runtime' draws with WebGLRenderer; for WebGPURenderer, import from 'planetgen/webgpu' instead";

/** Throws unless it is a `WebGLRenderer`. */
export function checkRenderer(renderer: object): asserts renderer is WebGLRenderer {
  if ('isWebGLRenderer' in renderer) return;
  throw new TypeError(WRONG_RENDERER);
}

const WEBGL: Host<SurfaceMaterial> = {
  addShading: (part) => extendLibrary(LIBRARY, part),
  litMaterial: (program) => new SurfaceMaterial(program),
  unlitMaterial,
  beforeMesh(renderer, hasOwnUniforms) {
    checkRenderer(renderer);
    // Between meshes of one standard material, three sends uniforms again only if the program has changed.
    if (hasOwnUniforms) renderer.state.useProgram(null as unknown as WebGLProgram);
  },
  link,
  detectFormats(loader) {
    const probe = new THREE.WebGLRenderer();
    loader.detectSupport(probe);
    probe.dispose();
    probe.forceContextLoss();
  },
};

/**
 * Loads a baked world from the address of its folder, or of its `manifest.json`. Resolves as soon as there is a first
 * picture, which then sharpens. Rejects with a `PlanetLoadError` if one of its files cannot be fetched or read.
 *
 * @example
 * const planet = await loadPlanet('/worlds/pelagia-42', { onProgress: ({ share }) => console.log(share) });
 * scene.add(planet);
 */
export const loadPlanet = (url: string | URL, options?: LoadPlanetOptions): Promise<Planet> =>
  THREE.WebGLRenderer ? openPlanet(WEBGL, url, options) : Promise.reject(new TypeError(WRONG_RENDERER));
