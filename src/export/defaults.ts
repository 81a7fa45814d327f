export const EXPORT_FORMATS = ['glb', 'equirect', 'cross', 'strip', 'ktx2', 'patch', 'geojson', 'atlas'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const HEIGHT_FORMATS = ['png', 'raw', 'tiff'] as const;
export type HeightFormat = (typeof HEIGHT_FORMATS)[number];

export const NORMAL_SPACES = ['opengl', 'directx', 'planet'] as const;
export type NormalSpace = (typeof NORMAL_SPACES)[number];

export const GLOBE_LAYERS = ['clouds', 'atmosphere'] as const;
export type GlobeLayer = (typeof GLOBE_LAYERS)[number];

/** The first of each is the default. */
export const ATLAS_PROJECTIONS = ['robinson', 'equal-earth', 'mercator', 'orthographic', 'equirectangular'] as const;
export type AtlasProjection = (typeof ATLAS_PROJECTIONS)[number];
export const ATLAS_THEMES = ['natural', 'relief', 'climate', 'plates'] as const;
export type AtlasTheme = (typeof ATLAS_THEMES)[number];

/** An atlas may be as wide. */
export const MAX_EQUIRECT_WIDTH = 16384;
export const ATLAS_WIDTH = 4096;
/** Along a patch's side. */
export const MAX_TILES = 16;
export const PATCH_SIZE = 1025;
/** Every body has four levels of detail, and 0 is the finest. */
export const LAST_LOD = 3;
