/** Streams a planet's ground for a camera that comes low. It goes with `planetgen/runtime`. */
export { TERRAIN_DEFAULTS, type TerrainOptions } from './options.js';
export { Terrain, type TerrainStats } from './terrain.js';
