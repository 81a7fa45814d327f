import type { Tree } from '../compiler/tree.js';

/** The build writes `tree.js` from the `.glsl` files of `src/shading`. */
export const TREE: Tree;
