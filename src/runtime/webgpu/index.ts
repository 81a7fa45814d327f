/** Shows a baked world with three's `WebGPURenderer`. It has the names of `planetgen/runtime` and `planetgen/terrain`. */
export type * from '../../sampling/types.js';
export type { Legend } from '../diagnostics/legends.js';
export { PlanetLoadError } from '../download.js';
export type { LitMaterial } from '../host.js';
export type { LoadPlanetOptions } from '../load-planet.js';
export type { PlanetEventMap } from '../planet.js';
export { PlanetLOD } from '../planet-lod.js';
export { SkyLight } from '../sky-light.js';
export { TERRAIN_DEFAULTS, type TerrainOptions, type TerrainStats } from '../terrain/index.js';
export type { LoadProgress } from '../world-source.js';
export { AtmospherePass } from './atmosphere-pass.js';
export { loadPlanet, Planet, Terrain } from './host.js';
export { SurfaceMaterial } from './surface-material.js';
