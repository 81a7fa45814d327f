import { BAKE_DEFAULTS } from '../bake/defaults.js';

export const PREVIEW_DEFAULTS = {
  /** Pixels along a panel's edge, on a contact sheet and on a sheet of seeds. */
  panelSize: 512,
  seedPanelSize: 320,
} as const;

export const MIN_PANEL_SIZE = 64;
export const MAX_PANEL_SIZE = 1024;
export const MAX_SEEDS = 64;

export const RENDER_DEFAULTS = {
  /** Width and height, of a still and of each frame of a turn. */
  size: [1920, 1080],
  frameSize: [512, 512],
  /** Each thread holds its own copy of the field and the clouds, so more are used only if asked for. */
  threads: Math.min(8, BAKE_DEFAULTS.threads),
} as const;

/** In pixels, of a picture or a whole sheet. */
export const MAX_PICTURE_SIDE = 16_384;
export const MAX_FRAMES = 1000;
/** Of all of an animation's frames together, which its encoder holds in memory. */
export const MAX_ANIMATION_PIXELS = 150e6;
/** In radii. From lower down the viewer shows plants and grain, which a render lacks. */
export const LOWEST_ALTITUDE = 0.02;
