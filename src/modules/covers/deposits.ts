/** Lays the landforms' deposits over the ground, oldest first. */

import { type Float, float } from '../../graph/scalar.js';
import type { Vec3 } from '../../graph/vector.js';
import { type Body, DEPOSITS, type Deposit, signal } from '../../recipe/body.js';
import { toLinearLight } from '../../recipe/color.js';
import { type Material, overlay, SURFACE } from '../../recipe/material.js';
import type { GroundStep } from '../../recipe/module.js';

/** The share of a sample that no plant or snow hides. Given where a climate names the biomes, which deposits then keep. */
export const BARE = signal<Float | null>(() => null);

const BRIGHTEST = signal(() => 0);

/** The most light that any part of the surface gives off. */
export const brightestOf = (body: Body): number => body.read(BRIGHTEST);

/** Makes room in the `emission` channel for light up to `intensity`. A module that writes its own emission must call it. */
export function allowGlow(body: Body, intensity: number): void {
  body.write(BRIGHTEST, Math.max(brightestOf(body), intensity));
}

interface GlowingDeposit extends Deposit {
  /** In place of `emission`: the same in linear light, from 0 to 1. */
  light?: Vec3;
}

/** `body.deposit`, for a glow that is worked out in linear light. */
export const depositGlow = (body: Body, deposit: GlowingDeposit): void => body.deposit(deposit);

function lay(under: Material, deposit: GlowingDeposit, bare: Float | null): Material {
  const { share, albedo = under.albedo, roughness, intensity = 1, cover, unit, isOnTop, isSolid } = deposit;
  const emission = deposit.light ?? (deposit.emission && toLinearLight(deposit.emission));
  const top: Material = {
    ...under,
    albedo: typeof albedo === 'function' ? albedo(under.albedo) : albedo,
    roughness: float(roughness ?? under.roughness),
    regolith: isSolid && under.regolith ? float(0) : under.regolith,
    biomes: unit && !bare ? { [unit]: float(1) } : under.biomes,
    ...(cover && { cover: { [cover]: float(1) }, emission: undefined }),
    ...(emission && { emission: emission.scale(intensity), wetness: undefined }),
    ...(emission && !cover && { cover: {} }),
  };
  return overlay(under, top, bare && !emission && !isOnTop ? share.mul(bare) : share);
}

export const deposits: GroundStep = {
  phase: 'cover',
  build(body) {
    const all: readonly GlowingDeposit[] = body.read(DEPOSITS);
    for (const deposit of all) {
      body.write(SURFACE, lay(body.read(SURFACE), deposit, body.read(BARE)));
      if (deposit.emission || deposit.light) allowGlow(body, deposit.intensity ?? 1);
    }
  },
};
