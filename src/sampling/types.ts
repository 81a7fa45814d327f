/** The types of manifests and queries, which every entry point that has a `Sampler` exports. */
export type {
  CauseEntry,
  ChannelEntry,
  FieldEntry,
  FileEntry,
  FoliageEntry,
  ImportEntry,
  LodEntry,
  Manifest,
  MapEntry,
  MapTier,
  PreviewEntry,
  RingsEntry,
} from '../format/manifest.js';
export type { Triple } from '../sphere/cube.js';
export type { GlobePoint as Place, LatLon, VectorLike } from './place.js';
export type { CauseValue, Climate, RaycastOptions, RayHit, Sample, SampleOptions, Sampler } from './sampler.js';
