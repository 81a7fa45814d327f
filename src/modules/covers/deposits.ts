/** Lays the landforms' deposits over the ground, oldest first. */

import { type Float, float } from '../../graph/scalar.js';
import { type Body, DEPOSITS, type Deposit, signal } from '../../recipe/body.js';
import { toLinearLight } from '../../recipe/color.js';
import { type Material, overlay, SURFACE } from '../../recipe/material.js';
import type { GroundStep } from '../../recipe/module.js';

/** The share of a sample that no plant or snow hides. Given where a climate names the biomes, which deposits then keep. */
export const BARE = signal<Float | null>(() => null);

/** The most light that any deposit gives off. */
export const brightestOf = (body: Body): number =>
  Math.max(0, ...body.read(DEPOSITS).map(({ emission, intensity = 1 }) => (emission ? intensity : 0)));

function lay(under: Material, deposit: Deposit, bare: Float | null): Material {
  const { share, albedo = under.albedo, roughness, emission, intensity = 1, cover, unit, isOnTop, isSolid } = deposit;
  const top: Material = {
    ...under,
    albedo: typeof albedo === 'function' ? albedo(under.albedo) : albedo,
    roughness: float(roughness ?? under.roughness),
    regolith: isSolid && under.regolith ? float(0) : under.regolith,
    biomes: unit && !bare ? { [unit]: float(1) } : under.biomes,
    ...(cover && { cover: { [cover]: float(1) }, emission: undefined }),
    ...(emission && { emission: toLinearLight(emission).scale(intensity), wetness: undefined }),
    ...(emission && !cover && { cover: {} }),
  };
  return overlay(under, top, bare && !emission && !isOnTop ? share.mul(bare) : share);
}

export const deposits: GroundStep = {
  phase: 'cover',
  build(body) {
    for (const deposit of body.read(DEPOSITS)) body.write(SURFACE, lay(body.read(SURFACE), deposit, body.read(BARE)));
  },
};
