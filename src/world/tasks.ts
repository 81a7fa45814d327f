/** The parts of a world that other threads can do. Each takes one structured-cloneable argument. */
export { evaluateNodes } from './evaluate-nodes.js';
