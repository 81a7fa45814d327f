/** What may fill seas, lakes and rivers. The simulation, the field and the shaders all read this table. Browsers load it. */

export interface Liquid {
  freezingC: number;
  /** It is kept molten from below, so it glows, skins over by its own temperature, and never falls as rain. */
  isMolten?: true;
  /** The steepness of its waves, where water's is 1. */
  waves: number;
  /** How much it foams in surf and rapids, where water is 1. */
  foam: number;
  /** How much of the sun and the sky it reflects, where water is 1. */
  gloss: number;
  /** Wet sand as it shows through the shallows, in linear light. An opaque liquid has none. */
  bed?: readonly [number, number, number];
}

const TABLE = {
  water: { freezingC: 0, waves: 1, foam: 1, gloss: 1, bed: [0.347, 0.479, 0.352] },
  methane: { freezingC: -182.5, waves: 0.12, foam: 0.04, gloss: 0.8, bed: [0.13, 0.06, 0.018] },
  lava: { freezingC: 950, isMolten: true, waves: 0, foam: 0, gloss: 0 },
} as const satisfies Record<string, Liquid>;

export type LiquidName = keyof typeof TABLE;
export const LIQUIDS: Record<LiquidName, Liquid> = TABLE;

interface HasOcean {
  ocean?: object | null;
}

/**
 * What fills a preset's seas, lakes and rivers. It is water where the preset names none, or one unknown to this version.
 *
 * @example liquidOf({ ocean: { liquid: 'methane' } }).freezingC; // -182.5
 */
export const liquidOf = ({ ocean }: HasOcean): Liquid =>
  LIQUIDS[(ocean as { liquid: LiquidName } | null)?.liquid as LiquidName] ?? LIQUIDS.water;

/** What falls as rain and snow: the sea's liquid, or water beside a molten sea. */
export const rainOf = (preset: HasOcean): Liquid => (liquidOf(preset).isMolten ? LIQUIDS.water : liquidOf(preset));
