/** `planetgen/landform`: what a plug-in is written with. docs/plugins.md is its guide. */
export type { CoverKind } from './format/channels.js';
export { bell, cos, exp, log, mix, pow, ramp, sin, smoothMax, smoothMin, smoothstep } from './graph/functions.js';
export { type Bool, type Float, type FloatLike, float, select, when } from './graph/scalar.js';
export { type Vec3, type Vec3Like, vec3 } from './graph/vector.js';
export { type Octaves, resolved } from './noise/fractal.js';
export type { Place as FieldPlace } from './noise/place.js';
export type { Random } from './noise/random.js';
export { type Body, type CauseRange, type Deposit, type Signal, signal } from './recipe/body.js';
export { rgb } from './recipe/color.js';
export { defineFeature, type FeatureKind, type FeatureSite } from './recipe/feature.js';
export type { Keys, SettingsOf } from './recipe/layer.js';
export { defineLandform, type Landform } from './recipe/module.js';
export { fractal, ridged, warp } from './recipe/plugin-noise.js';
export { color, fraction, number, whole } from './recipe/values.js';
