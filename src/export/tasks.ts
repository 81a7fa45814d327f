/** The parts of an export that other threads can do. Each takes one structured-cloneable argument. */
export { evaluateBand } from '../bake/charts/band.js';
export { encodeSpool } from '../bake/charts/band-buffer.js';
export { bakeMesh, encodeFace } from '../bake/tasks.js';
