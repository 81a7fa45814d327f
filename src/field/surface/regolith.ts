/** The ground of a body with no climate: broken rock, paler and darker by province. */
import { smoothstep } from '../../graph/functions.js';
import { float } from '../../graph/scalar.js';
import type { Body } from '../body.js';
import { rgb } from '../color.js';
import type { Material } from './material.js';
import type { Texture } from './texture.js';

/** How far a seed may shift the ground towards red or blue. */
const TINT = 0.025;

export function regolithMaterial({ preset: { colors }, random }: Body, { province, mottle, grain }: Texture): Material {
  const warmth = random.fork('regolith').between(-0.5 * TINT, TINT);
  const soil = rgb(colors.soil).mix(
    rgb(colors.rock),
    smoothstep(-0.8, 1, province.add(mottle.mul(0.45))),
  );
  return {
    albedo: soil.mul([1 + warmth, 1, 1 - 1.3 * warmth]).scale(grain.mul(0.06).add(1)),
    roughness: float(0.95),
    biomes: { highlands: float(1) },
  };
}
