/** The parts of a bake that other threads can do. Each takes one structured-cloneable argument. */
import { onFirstUse } from './kernel-cache.js';

export * from '../simulation/tasks.js';
export { bakeBand } from './maps/band.js';
export { encodeFace } from './maps/encode.js';
export { packData } from './store.js';

export const bakeMesh = onFirstUse(async () => (await import('./mesh/bake-mesh.js')).bakeMesh);
export const bakeMeshes = onFirstUse(async () => (await import('./mesh/bake-mesh.js')).bakeMeshes);
export const renderThumbnail = onFirstUse(async () => (await import('./thumbnail.js')).renderThumbnail);
