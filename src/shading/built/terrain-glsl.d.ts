import type { LibraryPart } from '../link.js';

/** What only chunks and plants use. The build leaves it out of `glsl.js`. */
export const TERRAIN_SHADING: LibraryPart;
