import type { Library } from '../link.js';

/** The build writes `glsl.js` from the `.glsl` files of `src/shading`. */
export const LIBRARY: Library;
