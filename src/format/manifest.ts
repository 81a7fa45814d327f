/** A baked world's `manifest.json`: its types, which come from `schema.ts`, and what readers ask of it. */
import type { z } from 'zod';
import { type ChannelName, hasParts, outputsOf } from './channels.js';
import type * as schema from './schema.js';

export interface Manifest extends z.infer<typeof schema.manifestSchema> {}
export interface MapEntry extends z.infer<typeof schema.mapEntry> {}
/** A smaller copy of a map, to show while the full one loads. */
export interface MapTier extends z.infer<typeof schema.mapTier> {}
/** How to read one of the surface's channels. Most need nothing said. */
export interface ChannelEntry extends z.infer<typeof schema.channelEntry> {}
export interface LodEntry extends z.infer<typeof schema.lodEntry> {}
/** How to read a cause: the range of its value, or of each component, or what each whole number stands for. */
export type CauseEntry = z.infer<typeof schema.causeEntry>;
/** The compiled field. */
export interface FieldEntry extends z.infer<typeof schema.fieldEntry> {}
/** Flat rings in the equator's plane. Each image is one row, from the inner edge to the outer. */
export interface RingsEntry extends z.infer<typeof schema.ringsEntry> {}
/** A model for each kind of plant. Where each grows is in the preset's `foliage`. */
export type FoliageEntry = z.infer<typeof schema.foliageEntry>;
/** The world's picture, and the place at its middle: the side with most to see. */
export interface PreviewEntry extends z.infer<typeof schema.previewEntry> {}
export interface FileEntry extends z.infer<typeof schema.fileEntry> {}
/** The image that a world's terrain came from. */
export interface SketchColor extends z.infer<typeof schema.sketchColor> {}
export interface ImportEntry extends z.infer<typeof schema.importEntry> {}

export const MANIFEST_FILE = 'manifest.json';
export const PREVIEW_FILE = 'preview.png';
export const FORMAT: Manifest['format'] = 1;
export const FIELD_INTERFACE: FieldEntry['interface'] = 1;

/** The yearly means, in °C, at which the `temperature` cause is 0 and 1. */
export const [COLDEST_C, HOTTEST_C] = [-22, 30];
/** The temperature at which a vivid star is baked white, and its corona is drawn white. */
export const WHITE_K = 9300;

/** A face's format goes by its extension. */
export const isKtx2 = (path: string): boolean => path.endsWith('.ktx2');

/** A channel's one map, or the numbered maps that hold its parts. None, if it was not baked. */
export const mapsOf = (name: ChannelName, { maps }: Manifest): MapEntry[] =>
  Object.keys(maps)
    .filter((key) => (hasParts(name) ? key.replace(/\d+$/, '') : key) === name)
    .map((key) => maps[key]);

/** Early worlds list no channels, so there the field, the maps or the preset's relief must tell. */
export function hasGround({ channels, field, maps, preset }: Manifest): boolean {
  if (channels) return 'height' in channels;
  if (field) return outputsOf('height', field.outputs).length > 0;
  return 'height' in maps || preset.terrainAmplitude !== 0;
}

/** How a sketch was read. */
export interface SketchReport {
  /** Its main colours, largest first. */
  colors: SketchColor[];
  /** Its west, south, east and north edges. Absent for a picture of the globe that was given no bounds. */
  boundsDeg?: ImportEntry['boundsDeg'];
}

/** The part of a command's report that tells of its sketch. Empty if it had none. */
export const reportSketch = ({ colors, boundsDeg }: Partial<ImportEntry> = {}): { sketch?: SketchReport } =>
  colors ? { sketch: { colors, ...(boundsDeg && { boundsDeg }) } } : {};
