/** The parts of a bake or a preview that other threads can do. Each takes one structured-cloneable argument. */
export * from '../world/tasks.js';
export { evaluateBand } from './charts/band.js';
export { encodeSpool } from './charts/spool.js';
export { bakeBand } from './maps/band.js';
export { encodeFace } from './maps/encode.js';
export { bakeMesh } from './mesh/bake-mesh.js';
export { renderSeedCard } from './preview/seed-card.js';
export { renderThumbnail } from './preview/thumbnail.js';
