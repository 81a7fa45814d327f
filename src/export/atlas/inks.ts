import type { Rgb } from '../../shading/palettes.js';

/** sRGB. */
export const PAPER: Rgb = [0.98, 0.973, 0.953];

export const INKS = {
  text: [0.13, 0.15, 0.19],
  frame: [0.13, 0.15, 0.19],
  graticule: [0.5, 0.56, 0.64],
  coast: [0.13, 0.25, 0.38],
  rivers: [0.2, 0.52, 0.9],
  lake: [0.62, 0.79, 0.92],
  border: [0.55, 0.08, 0.08],
  sunlit: [1, 0.99, 0.94],
  shade: [0.09, 0.1, 0.16],
} satisfies Record<string, Rgb>;
