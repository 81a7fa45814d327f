/** The sea's keys, and the look of the liquid that they name. Lakes and rivers hold the same liquid. */

import { z } from 'zod';
import { LIQUIDS, type Liquid, type LiquidName } from '../../format/liquids.js';
import { float } from '../../graph/scalar.js';
import type { Vec3 } from '../../graph/vector.js';
import type { Body } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLayer, type SettingsOf } from '../../recipe/layer.js';
import type { Material } from '../../recipe/material.js';
import { color, fraction, number } from '../../recipe/values.js';

/** Fresh basalt. */
export const MELT_C = 1230;

export const OCEAN_LAYER = defineLayer({
  name: 'ocean',
  description: 'A sea that fills the low ground.',
  keys: {
    share: fraction(0.68, 'Share of the surface under the sea.'),
    liquid: z
      .enum(Object.keys(LIQUIDS) as [LiquidName, ...LiquidName[]])
      .default('water')
      .describe('What fills the seas, lakes and rivers. Each has its own freezing point and look.'),
    meltC: number(MELT_C, 500, 2500, 'For `lava`: the temperature of the melt. It crusts over below 950.'),
    clarity: number(0, 0, 0.2, 'The depth, in elevation, to which sand and coral show through. 0 hides the floor.'),
    deepColor: color('#0a1a3c', 'Colour over the deep floor.'),
    shelfColor: color('#184c78', 'Colour over the shelves.'),
    shallowColor: color('#2f8c94', 'Colour of warm shallows.'),
    iceColor: color('#dde6ec', 'Colour of sea ice.'),
    tint: fraction(0, 'For a liquid other than water: how far these colours and `rivers.color` replace its own.'),
  },
});

export type OceanSettings = SettingsOf<typeof OCEAN_LAYER.keys>;

type Shade = 'deep' | 'shelf' | 'shallow' | 'ice' | 'inland';

/** What only the field needs to know of a liquid. */
interface Look {
  roughness: number;
  /** How fast each colour of its floor is lost with depth. */
  absorption: [red: number, green: number, blue: number];
  /** How much silt its rivers carry, and how much reef grows in it, where water is 1. */
  silt: number;
  reefs: number;
  /** Without them, it has the preset's. */
  colors?: Record<Shade, string>;
}

const LOOKS: Record<LiquidName, Look> = {
  water: { roughness: 0.3, absorption: [7, 3.2, 3.2], silt: 1, reefs: 1 },
  methane: {
    roughness: 0.12,
    absorption: [2.2, 3.6, 7],
    silt: 0.15,
    reefs: 0,
    colors: { deep: '#0a0807', shelf: '#1a120b', shallow: '#54341a', ice: '#cdbfa8', inland: '#150f0a' },
  },
  lava: {
    roughness: 0.6,
    absorption: [7, 7, 7],
    silt: 0,
    reefs: 0,
    colors: { deep: '#241c1a', shelf: '#221816', shallow: '#2a1c18', ice: '#2c2929', inland: '#1c1412' },
  },
};

export interface BodyLiquid extends Liquid, Omit<Look, 'colors'> {
  name: LiquidName;
  /** One of its colours in sRGB, given the preset's key for that. */
  color(shade: Shade, preset?: string): Vec3;
  /** Its open surface. Any liquid is the biome `water`. */
  open(albedo: Vec3): Material;
}

/** The body's own liquid, or the one named. The preset's colours tint only its own. */
export function liquidIn(body: Body, named?: LiquidName): BodyLiquid {
  const ocean = body.settings(OCEAN_LAYER);
  const name = named ?? ocean?.liquid ?? 'water';
  const tint = name === ocean?.liquid ? ocean.tint : 0;
  const { colors, ...look } = LOOKS[name];
  return {
    ...LIQUIDS[name],
    ...look,
    name,
    color: (shade, preset = colors?.[shade] ?? '#000000') =>
      colors ? rgb(colors[shade]).mix(rgb(preset), tint) : rgb(preset),
    open: (albedo) => ({
      albedo,
      roughness: float(look.roughness),
      liquids: { [name]: float(1) },
      biomes: { water: float(1) },
    }),
  };
}
