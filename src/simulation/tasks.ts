/** The parts of a world that other threads can do. Each takes one structured-cloneable argument. */

export { solveClimate } from './climate/climate.js';
export { evaluateNodes } from './evaluate-nodes.js';
