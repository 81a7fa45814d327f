/** The shape of `export.json`, which lies beside an export's files and says how to read them. */
import type { FileEntry, Manifest, MapEntry } from '../format/manifest.js';
import type { Geography } from '../sampling/geography/types.js';
import type { AtlasProjection, AtlasTheme, ExportFormat, HeightFormat, NormalSpace } from './defaults.js';

export interface ExportedMap
  extends Pick<MapEntry, 'colorSpace' | 'channels' | 'classes' | 'min' | 'max' | 'unit' | 'intensity'> {
  file: string;
  /** The normal map's: tangent space with green up or down, or the planet's frame. */
  space?: NormalSpace;
}

export interface ExportedHeight {
  /** RAW is unsigned 16-bit little-endian with the top row first. TIFF holds metres as floats. */
  files: Partial<Record<HeightFormat, string>>;
  /** In PNG and RAW, metres above sea level at 0 and at 65535. */
  minM: number;
  maxM: number;
}

export interface ExportedPatch {
  latitudeDeg: number;
  longitudeDeg: number;
  /** From the first sample to the last, and between neighbours. */
  widthM: number;
  spacingM: number;
}

export interface ExportedMesh {
  file: string;
  triangles: number;
  /** A globe's level of detail, and the altitude from which it is meant to be drawn. */
  lod?: number;
  fromAltitudeKm?: number;
}

/** The plants, stones and boulders of a patch or a tile. */
export interface ExportedPlants {
  /** A glb in the frame of the terrain's, and JSON that lists instances by kind. */
  model: string;
  list: string;
  /** The share of each kind that was looked for, and how many are in each file. */
  kinds: Record<string, { share: number; listed: number; modelled: number }>;
}

export interface ExportedTile extends Pick<ExportRecord, 'maps' | 'height' | 'plants'> {
  /** From 0, from the west and from the north. */
  column: number;
  row: number;
  /** Its middle: on the planet, and in metres east and south of the patch's centre. */
  latitudeDeg: number;
  longitudeDeg: number;
  xM: number;
  zM: number;
  meshes: ExportedMesh[];
}

export interface ExportedAtlas {
  file: string;
  projection: AtlasProjection;
  theme: AtlasTheme;
  /** The map's centre, and the `scale` and `translate` with which d3's projection gives its pixels. */
  latitudeDeg: number;
  longitudeDeg: number;
  scale: number;
  translate: [x: number, y: number];
  legend: { color: string; label: string }[];
}

/** What a format says of the files it wrote. */
export interface Contents {
  /** Of each image; for a globe's glb or a KTX2 cube, of one face. 0 for GeoJSON. */
  image: { width: number; height: number };
  maps?: Record<string, ExportedMap>;
  height?: ExportedHeight;
  meshes?: ExportedMesh[];
  patch?: ExportedPatch;
  plants?: ExportedPlants;
  /** With these, `height` has only the scale that they share, and `patch` has the width of each. */
  tiles?: ExportedTile[];
  atlas?: ExportedAtlas;
  /** What GeoJSON or an atlas had to leave out. */
  lacks?: Geography['lacks'];
}

export interface ExportRecord extends Contents {
  generator: Manifest['generator'];
  format: ExportFormat;
  world: { preset: string; seed: number | string; radiusKm: number };
  /** Every file of the export but this record. */
  files: Record<string, FileEntry>;
}
