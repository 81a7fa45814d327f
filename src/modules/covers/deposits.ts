import { type Float, float } from '../../graph/scalar.js';
import type { Deposit } from '../../recipe/deposit.js';
import { type Material, overlay } from '../../recipe/material.js';

/**
 * Lays deposits over the ground, oldest first. `bare` is the share that no plant or snow hides. It is given where a
 * climate already names the biomes, and there a deposit changes only the look.
 */
export const layDeposits = (ground: Material, deposits: readonly Deposit[], bare?: Float): Material =>
  deposits.reduce((under, { share, albedo, roughness, cover, unit }) => {
    const top = {
      ...under,
      ...(cover && { cover: { [cover]: float(1) } }),
      albedo: albedo(under.albedo),
      roughness: float(roughness ?? under.roughness),
      biomes: unit ? { [unit]: float(1) } : {},
    };
    const covered = overlay(under, top, bare ? share.mul(bare) : share);
    return unit && !bare ? covered : { ...covered, biomes: under.biomes };
  }, ground);
