/** The tasks that the pool can run. Each takes one structured-cloneable argument. */
export { encodeFace } from './maps/encode.js';
