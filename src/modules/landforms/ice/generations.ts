/** The history of a cracked shell, youngest first: tiers of ever finer cracks, each opened in several generations. */

import { lookUp, table } from '../../../graph/control.js';
import type { Table } from '../../../graph/node.js';
import type { Float, Int } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import type { Random } from '../../../noise/random.js';
import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number } from '../../../recipe/values.js';
import { CLOSE_FREQUENCY } from '../../patterns/close.js';

export const LINEAE = defineLayer({
  name: 'lineae',
  description: 'Double ridges, cycloids and grooved bands of many ages, of which the younger cut the older.',
  keys: {
    frequency: number(8, 2, 40, 'Sets the scale: the longest lie this many to a radian, and are 12 times as long.'),
    density: fraction(0.5, 'How crowded the long ones are. The finest always fill the ground between them.'),
    steepness: number(0.2, 0, 0.4, "A ridge's height over half its width."),
    bands: fraction(0.12, 'The share of the long ones that have spread into wide, grooved bands.'),
    cycloids: fraction(0.2, 'The share of the long ones that are chains of arcs.'),
    staining: fraction(0.7, 'How strongly the young ones colour their margins.'),
    color: color('#8f5f3f', 'Colour of those margins.'),
    bandColor: color('#9c9088', 'The colour that the youngest bands give white ice.'),
  },
});

export type LineaeSettings = SettingsOf<typeof LINEAE.keys>;

/** The cracks of one generation circle one axis, each in a lane of its own. Widths are in lanes. */
export interface Tier {
  /** Lanes to a radian. */
  lanes: number;
  /** It fades as noise would that had this many cells to a radian. */
  cells: number;
  generations: number;
  /** The chance that a stretch of a lane has a crack, and that such a crack is a band, or a cycloid. */
  chance: number;
  bands: number;
  cycloids: number;
  /** Half the width of the widest ridge, band and stained margin. */
  ridge: number;
  band: number;
  margin: number;
  /** From 1 where the stain is fresh to 0 where it has faded. */
  stain: number;
  /** Lanes along one crack. */
  length: number;
  /** 1 for hairline cracks, which are recent, and so score whatever is there. */
  hairline: number;
}

/** Each tier's lanes are this many times narrower than the last's. */
const STEP = 2.8;
const CELLS_PER_LANE = 3.4;

// biome-ignore format: a table
const TIERS = [
  { generations: 8,  chance: 0.62, bands: 0.1,  ridge: 0.008, band: 0.07, margin: 0.1,   stain: 1,    length: 12 },
  { generations: 7,  chance: 0.7 , bands: 0.1,  ridge: 0.018, band: 0.1,  margin: 0.085, stain: 0.65, length: 13 },
  { generations: 5,  chance: 1   , bands: 0.15, ridge: 0.042, band: 0.12, margin: 0.1,   stain: 0.4,  length: 12 },
  { generations: 8,  chance: 0.85, bands: 0.3,  ridge: 0.08,  band: 0.17, margin: 0.1,   stain: 0.15, length: 14 },
  { generations: 6,  chance: 0.9,  bands: 0.35, ridge: 0.11 , band: 0.22, margin: 0.1,   stain: 0,    length: 14 },
  { generations: 6,  chance: 1,    bands: 0.35, ridge: 0.16,  band: 0.24, margin: 0.1,   stain: 0,    length: 14 },
  { generations: 7,  chance: 1,    bands: 0.3,  ridge: 0.19,  band: 0.24, margin: 0.1,   stain: 0,    length: 14 },
  { generations: 4,  chance: 0.25, bands: 0,    ridge: 0.05,  band: 0.1,  margin: 0.1,   stain: 0,    length: 8 },
  { generations: 4,  chance: 0.25, bands: 0,    ridge: 0.05,  band: 0.1,  margin: 0.1,   stain: 0,    length: 6 },
];
/** The first tiers are the long ones that show from orbit. No map pays for the close ones, and the last are hairlines. */
const [LONG_TIERS, FIRST_CLOSE, FIRST_HAIRLINE] = [2, 3, 7];

const lanesOf = (frequency: number, tier: number): number => frequency * Math.exp(tier * Math.log(STEP));

export const tiersOf = ({ frequency, density, bands, cycloids }: LineaeSettings): Tier[] =>
  TIERS.map((tier, index) => ({
    ...tier,
    lanes: lanesOf(frequency, index),
    cells: Math.max(CELLS_PER_LANE * lanesOf(frequency, index), index < FIRST_CLOSE ? 0 : CLOSE_FREQUENCY),
    cycloids: 0,
    hairline: index < FIRST_HAIRLINE ? 0 : 1,
    ...(index < LONG_TIERS && { chance: 2 * density * tier.chance, bands, cycloids: cycloids / (1 + 2 * index) }),
  }));

/** A generation's axis, a direction across that, and how much it follows each of its tier's two bending noises. */
export interface Generation {
  axis: Vec3;
  east: Vec3;
  bending: [Float, Float];
}

const GENERATION_SIZE = 8;

/** The tiers and their generations as the field reads them. */
export interface History {
  tierCount: number;
  mostGenerations: number;
  tier(index: Int): Record<keyof Tier, Float>;
  /** Generations are counted on through all the tiers. */
  generation(index: Int): Generation;
}

export function historyOf(tiers: Tier[], random: Random): History {
  const names = Object.keys(tiers[0]) as (keyof Tier)[];
  const tierTable = table(Float32Array.from(tiers.flatMap((tier) => names.map((name) => tier[name]))));
  const count = tiers.reduce((total, { generations }) => total + generations, 0);
  const rows = Array.from({ length: count }, () => {
    const [axis, east] = random.frame();
    const angle = random.between(0, 2 * Math.PI);
    return [...axis, ...east, Math.cos(angle), Math.sin(angle)];
  });
  const generationTable = table(Float32Array.from(rows.flat()));
  const row = (source: Table, index: Int, size: number): Float[] =>
    Array.from({ length: size }, (_, column) => lookUp(source, index.mul(size), column));
  return {
    tierCount: tiers.length,
    mostGenerations: Math.max(...tiers.map(({ generations }) => generations)),
    tier(index) {
      const values = row(tierTable, index, names.length);
      return Object.fromEntries(names.map((name, column) => [name, values[column]])) as Record<keyof Tier, Float>;
    },
    generation(index) {
      const [x, y, z, eastX, eastY, eastZ, first, second] = row(generationTable, index, GENERATION_SIZE);
      return { axis: vec3(x, y, z), east: vec3(eastX, eastY, eastZ), bending: [first, second] };
    },
  };
}
