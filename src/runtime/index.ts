/** Shows a baked world in a Three.js scene. It uses the application's own `three`, and nothing from Node. */
export type * from '../sampling/types.js';
export type { Legend } from './diagnostics/legends.js';
export { PlanetLoadError } from './download.js';
export type { LitMaterial } from './host.js';
export type { LoadPlanetOptions } from './load-planet.js';
export { Planet, type PlanetEventMap } from './planet.js';
export { PlanetLOD } from './planet-lod.js';
export { SkyLight } from './sky-light.js';
export { AtmospherePass } from './webgl/atmosphere-pass.js';
export { loadPlanet } from './webgl/host.js';
export { SurfaceMaterial } from './webgl/surface-material.js';
export type { LoadProgress } from './world-source.js';
