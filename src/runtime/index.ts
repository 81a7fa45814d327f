/** Shows a baked world in a Three.js scene. It uses the application's own `three`, and nothing from Node. */
export type { LodEntry, Manifest, MapEntry } from '../manifest/manifest.js';
export type { LatLon, Place, VectorLike } from '../query/place.js';
export type { CauseValue, Climate, RaycastOptions, RayHit, Sample, SampleOptions, Sampler } from '../query/sampler.js';
export { AtmospherePass } from './air/atmosphere-pass.js';
export { PlanetLoadError } from './load-error.js';
export { type LoadPlanetOptions, loadPlanet } from './load-planet.js';
export { Planet } from './planet.js';
export { LOD_HYSTERESIS, PlanetLOD } from './planet-lod.js';
export { SurfaceMaterial } from './surface-material.js';
export type { LoadProgress } from './world-source.js';
