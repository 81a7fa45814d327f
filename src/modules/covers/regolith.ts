/** The ground that no climate has covered: broken rock, paler and darker by province. */

import { smoothstep } from '../../graph/functions.js';
import { float } from '../../graph/scalar.js';
import { broadNoise } from '../../noise/fractal.js';
import { rgb } from '../../recipe/color.js';
import { SURFACE } from '../../recipe/material.js';
import type { GroundStep } from '../../recipe/module.js';
import { mottlingOf } from '../patterns/mottling.js';
import { colors, colorsOf } from './colors.js';

/** How far a seed may shift the ground towards red or blue. */
const TINT = 0.018;

export const regolith: GroundStep = {
  phase: 'cover',
  seededBy: colors,
  build(body) {
    const { at, random } = body;
    const { province, patches, grain } = mottlingOf(body);
    const mottle = patches.mul(0.66).add(grain.mul(0.45));
    const warmth = random.fork('regolith').between(-0.5 * TINT, TINT);
    const terrane = broadNoise(at.direction, random.fork('terranes'), 1.3);
    const darkness = smoothstep(-0.8, 1, terrane.add(province.mul(0.5)).add(mottle.mul(0.4)));
    const soil = rgb(colorsOf(body).soil).mix(rgb(colorsOf(body).rock), darkness);
    body.write(SURFACE, {
      albedo: soil.mul([1 + warmth, 1, 1 - 1.3 * warmth]).scale(grain.mul(0.07).add(1)),
      roughness: float(0.95),
      regolith: float(1),
      biomes: { highlands: float(1) },
    });
  },
};
