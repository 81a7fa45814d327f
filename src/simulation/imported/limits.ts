/** The finest elevation grid that a world carries: 50 MB, which a browser must fetch and hold. */
export const MAX_GRID_CELLS = 2048;
/** Four faces go round the equator. */
export const MAX_RASTER_WIDTH = 4 * MAX_GRID_CELLS;
/** A mask's coasts are laid on the world's grid, whose `worldCells` are at most 1024. */
export const MAX_MASK_WIDTH = 4096;
/** Of an image of the globe. One of another shape may have as many pixels, and be as long either way. */
export const [MIN_IMAGE_WIDTH, MAX_IMAGE_WIDTH] = [8, 24_000];
