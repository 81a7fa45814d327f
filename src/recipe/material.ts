import type { CoverKind } from '../format/channels.js';
import { mix } from '../graph/functions.js';
import { type Bool, type Float, float, when } from '../graph/scalar.js';
import { type Vec3, vec3 } from '../graph/vector.js';
import { signal } from './body.js';

/** How a surface looks, and what it is made of. Whatever is left out is 0. */
export interface Material {
  albedo: Vec3;
  roughness: Float;
  /** The light that it gives off, in linear red, green and blue. */
  emission?: Vec3;
  /** How damp the ground is, from 0 to 1. */
  wetness?: Float;
  /** The share that is loose, powdery ground, which throws light back toward the sun. */
  regolith?: Float;
  /** The share of each kind of open liquid. */
  liquids?: Record<string, Float>;
  cover?: Partial<Record<CoverKind, Float>>;
  /** Weights that sum to 1. */
  biomes: Record<string, Float>;
}

/** Pairs every value of two materials, so that no channel can be left behind. */
function combine(a: Material, b: Material, pick: (a: Float, b: Float) => Float): Material {
  const scalars = (x?: Float, y?: Float) => (x || y) && pick(x ?? float(0), y ?? float(0));
  const colors = (x = vec3(0, 0, 0), y = vec3(0, 0, 0)) => vec3(pick(x.x, y.x), pick(x.y, y.y), pick(x.z, y.z));
  const weights = (x: Partial<Record<string, Float>> = {}, y: typeof x = {}) =>
    Object.fromEntries(Object.keys({ ...x, ...y }).map((name) => [name, scalars(x[name], y[name]) as Float]));
  return {
    albedo: colors(a.albedo, b.albedo),
    roughness: pick(a.roughness, b.roughness),
    emission: (a.emission || b.emission) && colors(a.emission, b.emission),
    wetness: scalars(a.wetness, b.wetness),
    regolith: scalars(a.regolith, b.regolith),
    liquids: weights(a.liquids, b.liquids),
    cover: weights(a.cover, b.cover),
    biomes: weights(a.biomes, b.biomes),
  } satisfies Record<keyof Material, unknown>;
}

/** Lays `top` over `share` of `under`. Every channel follows the one share. */
export const overlay = (under: Material, top: Material, share: Float): Material =>
  combine(under, top, (a, b) => (a.node === b.node ? a : mix(a, b, share)));

/** Zero, and free, where `condition` fails. */
export const onlyWhere = (condition: Bool, material: Material): Material =>
  combine(material, material, (value) => when(condition, value));

/** What is seen of the body so far. The `cover` phase builds it up, layer on layer. */
export const SURFACE = signal((): Material => ({ albedo: vec3(0, 0, 0), roughness: float(1), biomes: {} }));
