/** What Node and `planetgen/query` both offer for a `Sampler`. None of it is part of the runtime. */
export { type Edits, editsOf } from './edits/edits.js';
export type { Edit, NewEdit } from './edits/types.js';
export { loadGeography } from './geography/geography.js';
export type * from './geography/types.js';
export { type GroundMesh, type GroundMeshOptions, groundMesh } from './ground-mesh.js';
export { bouldersNear, type PlantOptions, plantsNear, type StandingObject } from './plants/near.js';
export { findSites, type Site } from './sites/find-sites.js';
export type { SiteLimits } from './sites/limits.js';
