import { mix } from '../graph/functions.js';
import { type Bool, type Float, float, when } from '../graph/scalar.js';
import { type Vec3, whenVec3 } from '../graph/vector.js';

/** How a surface looks, and what it is made of. */
export interface Material {
  albedo: Vec3;
  roughness: Float;
  /** Weights that sum to 1. */
  biomes: Record<string, Float>;
}

function combine(a: Material, b: Material, pick: (a: Float, b: Float) => Float): Material['biomes'] {
  const names = Object.keys({ ...a.biomes, ...b.biomes });
  return Object.fromEntries(names.map((name) => [name, pick(a.biomes[name] ?? float(0), b.biomes[name] ?? float(0))]));
}

/** Lays `top` over `share` of `under`. Colour, roughness and weights all follow the one share. */
export const overlay = (under: Material, top: Material, share: Float): Material => ({
  albedo: under.albedo.mix(top.albedo, share),
  roughness: mix(under.roughness, top.roughness, share),
  biomes: combine(under, top, (a, b) => mix(a, b, share)),
});

/** Zero, and free, where `condition` fails. */
export const onlyWhere = (condition: Bool, material: Material): Material => ({
  albedo: whenVec3(condition, material.albedo),
  roughness: when(condition, material.roughness),
  biomes: combine(material, material, (weight) => when(condition, weight)),
});
