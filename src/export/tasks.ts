/** The parts of an export that other threads can do. Each takes one structured-cloneable argument. */

export { bakeMesh, encodeFace } from '../bake/tasks.js';
export { evaluateBand } from './charts/band.js';
export { encodeBandBuffer } from './charts/band-buffer.js';
