/** The Node API. Browsers import `planetgen/runtime`. */
export { type BakeReport, bake } from './bake/bake.js';
export { type BakeManyReport, bakeMany } from './bake/batch/bake-many.js';
export type { BakeJob, BakeManyOptions, WorldReport } from './bake/batch/options.js';
export { BAKE_DEFAULTS, type TextureFormat } from './bake/defaults.js';
export type { StageReport } from './bake/fill-world.js';
export type { BakeOptions, StageProgress } from './bake/options.js';
export type {
  AtlasProjection,
  AtlasTheme,
  ExportFormat,
  GlobeLayer,
  HeightFormat,
  NormalSpace,
} from './export/defaults.js';
export { type ExportReport, exportWorld } from './export/export-world.js';
export type { ExportOptions } from './export/options.js';
export type {
  ExportedAtlas,
  ExportedHeight,
  ExportedMap,
  ExportedMesh,
  ExportedPatch,
  ExportedPlants,
  ExportedTile,
  ExportRecord,
} from './export/record.js';
export { loadSampler } from './files/load-sampler.js';
export { listPresets, loadPreset } from './files/presets/load.js';
export type { SketchColor, SketchReport } from './format/manifest.js';
export type { OrbitWeight } from './format/weight.js';
export type { HeightRange } from './import/height-advice.js';
export type { HeightUnit } from './import/options.js';
export { type InspectedLod, type InspectedMap, type InspectionReport, inspect } from './inspect/inspect.js';
export { type ValidationFault, type ValidationReport, validate } from './inspect/validate.js';
export type { Preset } from './modules/preset.js';
export { InputError } from './recipe/input-error.js';
export type { Seed } from './recipe/seed.js';
export type { SeedReport } from './render/land-figures.js';
export type { PreviewPanel } from './render/layout.js';
export type { PreviewOptions } from './render/options.js';
export type { RenderOptions, RenderView } from './render/picture/options.js';
export { type RenderReport, render } from './render/picture/render.js';
export { type PreviewReport, preview } from './render/preview.js';
export * from './sampling/queries.js';
export type * from './sampling/types.js';
export type { Bounds } from './simulation/imported/placement.js';
export type { UnreadableFolder } from './site/find-worlds.js';
export { type SiteOptions, type SiteReport, site } from './site/site.js';
