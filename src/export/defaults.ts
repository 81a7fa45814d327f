export const EXPORT_FORMATS = ['glb', 'equirect', 'cross', 'strip', 'ktx2', 'patch'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const HEIGHT_FORMATS = ['png', 'raw', 'tiff'] as const;
export type HeightFormat = (typeof HEIGHT_FORMATS)[number];

export const NORMAL_SPACES = ['opengl', 'directx', 'planet'] as const;
export type NormalSpace = (typeof NORMAL_SPACES)[number];

export const MAX_EQUIRECT_WIDTH = 16384;
export const PATCH_SIZE = 1025;
/** Every body has four levels of detail, and 0 is the finest. */
export const LAST_LOD = 3;
