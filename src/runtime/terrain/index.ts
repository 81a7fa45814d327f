/** Streams a planet's ground for a camera that comes low. It goes with `planetgen/runtime`. */
export { TERRAIN_DEFAULTS, Terrain, type TerrainOptions, type TerrainStats } from './terrain.js';
