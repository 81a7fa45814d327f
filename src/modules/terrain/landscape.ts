import { type Float, float } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import type { Deposit } from '../../recipe/deposit.js';
import type { Impacts } from '../landforms/craters/impacts.js';
import type { Dissection } from '../water/dissection.js';

/** The ground as far as it has been shaped. Each landform takes one and returns another. */
export interface Relief {
  elevation: Float;
  /** The gradient of the landforms that are steep enough to matter, in elevation per radian. */
  gradient: Vec3;
  /** How deep gullies may cut here, from 0 on plains to 1 in the highest ranges. */
  ruggedness: Float;
  /** From -1 in valleys to 1 on ridges. */
  exposure: Float;
  /** Height above the surrounding region, as a share of that region's: under 0 in basins and broad valleys. */
  prominence: Float;
  /** 1 where water has laid the ground down. */
  sediment: Float;
  /** Where to read the world's grids, after the warp that hides their rows. */
  onGrid: Vec3;
  /** A height map's own elevation, before any detail. Rivers run on it and do not reshape it. */
  kept?: Float;
  /** Radians between the nodes of the height grid. Detail belongs below this. */
  cell: number;
  /** From 0 on fresh ground, which has only the youngest craters, to 1 on ancient crust, which keeps them all. */
  age: Float;
  /** Radians to the shore, where a landform knows its coasts better than the world's grid does. */
  shore?: Float;
  /** The share of sand, where a landform has laid its own beaches. */
  beach?: Float;
  /** The share of the sea's floor that is living reef. */
  coral?: Float;
  /** How much the elevation changes across a sample at the shore, where rims of sand and surf are narrower than that. */
  shoreSpread?: Float;
  /** The part of the elevation that is small relief, so that craters' floors can bury it. */
  bumps?: Float;
  /** The part that craters have had in the ground, so that later ones can erase it. */
  impacts?: Impacts;
  /** About ±0.5: ridges of hard rock and the vales between them, drawn out along the strike. */
  fabric?: Float;
  /** The small valleys, on ground that rain has cut. */
  dissection?: Dissection;
  /** What the landforms so far have left on the ground, oldest first. */
  deposits: readonly Deposit[];
}

export const level = (direction: Vec3): Relief => ({
  elevation: float(0),
  gradient: vec3(0, 0, 0),
  ruggedness: float(0),
  exposure: float(0),
  prominence: float(0),
  sediment: float(0),
  onGrid: direction,
  cell: 0.005,
  age: float(1),
  deposits: [],
});

export const raise = (relief: Relief, change: Float): Relief => ({
  ...relief,
  elevation: relief.elevation.add(change),
});

export const deposit = (relief: Relief, ...laid: Deposit[]): Relief => ({
  ...relief,
  deposits: [...relief.deposits, ...laid],
});
