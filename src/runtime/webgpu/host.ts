/** The host for three's `WebGPURenderer`, on either of its back ends. */

import { REVISION, WebGPURenderer } from 'three/webgpu';
import { LIBRARY } from '../../shading/built/glsl.js';
import { extendLibrary } from '../../shading/link.js';
import type { Host } from '../host.js';
import { type LoadPlanetOptions, openPlanet } from '../load-planet.js';
import { Planet as EitherPlanet } from '../planet.js';
import { Terrain as EitherTerrain } from '../terrain/terrain.js';
import { linkVariant } from './link.js';
import { SurfaceMaterial } from './surface-material.js';
import { UnlitMaterial } from './unlit-material.js';

const OLDEST_THREE = 188;

/** The same class as in `planetgen/runtime`. Here its `material` is a node material. */
export interface Planet extends EitherPlanet<SurfaceMaterial> {}
export const Planet = EitherPlanet;

/** The same class as in `planetgen/terrain`. */
export interface Terrain extends EitherTerrain<SurfaceMaterial> {
  readonly planet: Planet;
}
export const Terrain = EitherTerrain;

/** Throws unless it is a `WebGPURenderer`. */
export function checkRenderer(renderer: object): asserts renderer is WebGPURenderer {
  if ('isWebGPURenderer' in renderer) return;
  throw new TypeError(
    "planetgen: 'planetgen/webgpu' draws with WebGPURenderer; for WebGLRenderer, import from 'planetgen/runtime' instead",
  );
}

const WEBGPU: Host<SurfaceMaterial> = {
  addShading: (part) => extendLibrary(LIBRARY, part),
  litMaterial: (program) => new SurfaceMaterial(program),
  unlitMaterial: (program) => new UnlitMaterial(program),
  beforeMesh: checkRenderer,
  link: ({ program: { uniforms }, variant, mesh }, destination) =>
    linkVariant(mesh, { variant, uniforms }, destination),
  /** The application may yet choose either back end, so a format must suit both. */
  async detectFormats(loader) {
    const adapter = await navigator.gpu?.requestAdapter();
    const probe = new WebGPURenderer({ forceWebGL: true });
    await probe.init();
    const hasInWebGL = probe.hasFeature.bind(probe);
    probe.hasFeature = (name) => hasInWebGL(name) && (adapter?.features.has(name) ?? true);
    loader.detectSupport(probe);
    probe.dispose();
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
export async function loadPlanet(url: string | URL, options?: LoadPlanetOptions): Promise<Planet> {
  if (Number.parseInt(REVISION, 10) < OLDEST_THREE) {
    const advice = "update three, or use WebGLRenderer and import from 'planetgen/runtime'";
    throw new Error(
      `planetgen: 'planetgen/webgpu' needs three 0.${OLDEST_THREE}, and this is 0.${REVISION}; ${advice}`,
    );
  }
  return openPlanet(WEBGPU, url, options);
}
