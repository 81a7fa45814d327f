/** The shape of a baked world's `manifest.json`. Paths are relative to it, with forward slashes. */
export const MANIFEST_FILE = 'manifest.json';
export const PREVIEW_FILE = 'preview.png';
export const FORMAT = 1;
export const FIELD_INTERFACE = 1;

/** A face's format goes by its extension. */
export const isKtx2 = (path: string): boolean => path.endsWith('.ktx2');

/** A smaller copy of a map, to show while the full one loads. */
export interface MapTier {
  size: number;
  faces: string[];
}

export interface MapEntry {
  /** Texels along a face's edge. */
  size: number;
  /** Six files, in the order px, nx, py, ny, pz, nz. */
  faces: string[];
  colorSpace?: 'srgb' | 'linear';
  tiers?: MapTier[];
  /** Height: displacement from the radius at 0 and at 65535. */
  minKm?: number;
  maxKm?: number;
  /** Biome maps: the weight in red, green and blue. */
  channels?: (string | null)[];
  /** Class maps: what each stored index means. */
  classes?: (string | null)[];
  /** Other causes: the values at 0 and at 255, and their unit. */
  min?: number;
  max?: number;
  unit?: string;
  /** Emission: what the stored colour is multiplied by, in linear light. */
  intensity?: number;
}

/** How to read one of the surface's channels. Most need nothing said. */
export interface ChannelEntry {
  /** Of light: the most that red, green or blue can be. */
  intensity?: number;
  /** Of a class: what each whole number stands for. */
  classes?: string[];
}

export interface LodEntry {
  file: string;
  /** The level is drawn from this altitude up to the next level's. */
  fromAltitudeKm: number;
  triangles: number;
}

/** How to read a cause: the range of its value, or of each component, or what each whole number stands for. */
export type CauseEntry =
  { kind: 'scalar' | 'vector'; min: number; max: number; unit: string } | { kind: 'class'; classes: (string | null)[] };

/** The compiled field. `interface` versions everything a runtime expects of these files. */
export interface FieldEntry {
  interface: typeof FIELD_INTERFACE;
  wasm: string;
  glsl: string;
  /** The grids and tables that both forms read, gzipped. */
  data: string;
  /** Of `data` once gunzipped, as some hosts deliver it. Absent from early worlds. */
  unpacked?: FileEntry;
  inputs: string[];
  outputs: string[];
  /** The GLSL functions besides `fieldAll`, each with the outputs that it gives, in order. Absent from early worlds. */
  entries?: Record<string, string[]>;
  /** By the NAME of `cause.NAME`. A cause that is not here runs from 0 to 1. */
  causes?: Record<string, CauseEntry>;
}

/** Flat rings in the equator's plane. Each image is one row, from the inner edge to the outer. */
export interface RingsEntry {
  innerRadiusKm: number;
  outerRadiusKm: number;
  /** Texels along the row. */
  size: number;
  /** An sRGB image. */
  color: string;
  /** A linear grey image: the share of light stopped, seen face on. */
  opacity: string;
}

/** A model for each kind of plant. Where each grows is in the preset's `foliage`. */
export type FoliageEntry = Record<string, { file: string }>;

/** The world's picture, and the place at its middle: the side with most to see. */
export interface PreviewEntry {
  file: string;
  latitudeDeg: number;
  longitudeDeg: number;
}

export interface FileEntry {
  bytes: number;
  sha256: string;
}

/** The image that a world's terrain came from. */
export interface ImportEntry {
  kind: 'heightmap' | 'landMask';
  /** Of the image's file. */
  sha256: string;
  width: number;
  height: number;
  /** Metres at black and at white. Absent where the file held heights itself. */
  heightRangeM?: [low: number, high: number];
  /** Each as it was given to the bake, if it was. */
  heightUnit?: 'm' | 'km' | 'ft';
  invertMask?: boolean;
  /** The image's edges, if they were given or it is of a region. East is greater than west, so it may pass 180. */
  boundsDeg?: [west: number, south: number, east: number, north: number];
}

export interface Manifest {
  format: typeof FORMAT;
  generator: { name: string; version: string };
  seed: number | string;
  /** Every value of the preset, resolved. Another version's world may lack keys of this one's, or have more. */
  preset: { name: string } & Record<string, unknown>;
  radiusKm: number;
  imported?: ImportEntry;
  /** The modules from outside planetgen that made it. The world opens without them. */
  plugins?: { name: string; sha256: string }[];
  /** Every channel that the surface has, whether or not it has a map. Absent from early worlds. */
  channels?: Record<string, ChannelEntry>;
  maps: Record<string, MapEntry>;
  lods: LodEntry[];
  rings?: RingsEntry;
  foliage?: FoliageEntry;
  field?: FieldEntry;
  preview?: PreviewEntry;
  /** Every file of the world but the manifest. */
  files: Record<string, FileEntry>;
  /** Stands for all that the world was made from. A bake with the same key would write the same world. */
  bakeKey?: string;
  /** The SHA-256 of the rest of this manifest, as JSON with no white space. */
  checksum?: string;
}

/** The yearly means, in °C, at which the `temperature` cause is 0 and 1. */
export const [COLDEST_C, HOTTEST_C] = [-22, 30];
