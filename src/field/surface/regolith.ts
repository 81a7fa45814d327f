/** The ground of a body with no climate: broken rock, paler and darker by province. */
import { smoothstep } from '../../graph/functions.js';
import { float } from '../../graph/scalar.js';
import type { Body } from '../body.js';
import { rgb } from '../color.js';
import type { Material } from './material.js';
import type { Texture } from './texture.js';

export function regolithMaterial({ preset: { colors } }: Body, { province, mottle }: Texture): Material {
  const soil = rgb(colors.soil).mix(rgb(colors.rock), smoothstep(-0.5, 0.9, province.add(mottle.mul(0.6))));
  return { albedo: soil.scale(mottle.mul(0.12).add(1)), roughness: float(0.95), biomes: { highlands: float(1) } };
}
