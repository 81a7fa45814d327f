/** The shape of `export.json`, which lies beside an export's files and says how to read them. */
import type { FileEntry, Manifest, MapEntry } from '../format/manifest.js';
import type { ExportFormat, HeightFormat, NormalSpace } from './defaults.js';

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

/** What a format says of the files it wrote. */
export interface Contents {
  /** Of each image; for a globe's glb or a KTX2 cube, of one face. */
  image: { width: number; height: number };
  maps?: Record<string, ExportedMap>;
  height?: ExportedHeight;
  meshes?: ExportedMesh[];
  patch?: ExportedPatch;
}

export interface ExportRecord extends Contents {
  generator: Manifest['generator'];
  format: ExportFormat;
  world: { preset: string; seed: number | string; radiusKm: number };
  /** Every file of the export but this record. */
  files: Record<string, FileEntry>;
}
