export const PREVIEW_DEFAULTS = {
  /** Pixels along a panel's edge, on a contact sheet and on a sheet of seeds. */
  panelSize: 512,
  seedPanelSize: 320,
} as const;

export const MIN_PANEL_SIZE = 64;
export const MAX_PANEL_SIZE = 1024;
export const MAX_SEEDS = 64;
