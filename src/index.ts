/** The Node API. Browsers import `planetgen/runtime`. */
export { type BakeReport, bake } from './bake/bake.js';
export { type BakeManyReport, bakeMany } from './bake/batch/bake-many.js';
export type { BakeJob, BakeManyOptions, WorldReport } from './bake/batch/options.js';
export { BAKE_DEFAULTS, type BakeOptions, type StageProgress } from './bake/options.js';
export type { PreviewOptions } from './bake/preview/options.js';
export { type PreviewReport, preview } from './bake/preview/preview.js';
export { type ExportReport, exportWorld } from './export/export-world.js';
export type { ExportOptions } from './export/options.js';
export { type InspectionReport, inspect } from './inspect/inspect.js';
export { type ValidationFault, type ValidationReport, validate } from './inspect/validate.js';
export type { FieldEntry, FileEntry, ImportEntry, LodEntry, Manifest, MapEntry, MapTier } from './manifest/manifest.js';
export { InputError } from './preset/input-error.js';
export { listPresets, loadPreset } from './preset/load.js';
export type { Preset } from './preset/schema.js';
export type { LatLon, Place, VectorLike } from './query/place.js';
export type { CauseValue, Climate, RaycastOptions, RayHit, Sample, SampleOptions, Sampler } from './query/sampler.js';
export { type SiteOptions, type SiteReport, site } from './site/site.js';
export { loadSampler } from './stored/load-sampler.js';
