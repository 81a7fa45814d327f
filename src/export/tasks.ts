/** The parts of an export that other threads can do. Each takes one structured-cloneable argument. */

import { onFirstUse } from '../bake/kernel-cache.js';

export { bakeMesh, encodeFace } from '../bake/tasks.js';
export { evaluateBand } from './charts/band.js';
export { encodeBandBuffer } from './charts/band-buffer.js';

export const drawAtlasBand = onFirstUse(async () => (await import('./atlas/band.js')).drawAtlasBand);
export const findInstances = onFirstUse(async () => (await import('./patch/find-instances.js')).findInstances);
