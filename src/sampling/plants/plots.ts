/**
 * Candidate spots for plants, before the ground is sampled. Each face is cut into square plots with one jittered spot in
 * each, so a spot depends on the seed and its plot alone. Of every four plots one is promoted to the next tier, and so
 * on up, which leaves each tier evenly spread.
 */

import { Random } from '../../noise/random.js';
import { smoothstep } from '../../shading/curves.js';
import { faceDirection, type Triple } from '../../sphere/cube.js';
import type { ChunkAddress } from '../chunks/address.js';
import { type PlantKind, TOP_TIER } from './kinds.js';

export interface Spot {
  s: number;
  t: number;
  up: Triple;
  /** From 0 at the edge of its stand to 1 in the thick of it. */
  vigour: number;
  /** The spot's own random numbers, from 0 to 1. */
  chance(index: number): number;
}

/** Indices of `chance` below this are used here. */
export const FIRST_CHANCE = 4;
/** The share of a stand's density that strays into the clearings. */
const STRAYS = { plant: 0.03, stone: 0.25 };

function mix(hash: number, value: number): number {
  const word = Math.imul(hash ^ value, 0x2c1b3c6d);
  const folded = Math.imul(word ^ (word >>> 15), 0x297a2d39);
  return folded ^ (folded >>> 16);
}

const toShare = (hash: number): number => (hash >>> 0) / 0x100000000;
const chanceOf = (hash: number, index: number): number => toShare(mix(hash, index + 1));

/** From 0 to 1, in three dimensions so that it runs on over the cube's edges. */
export function valueNoise(seed: number, up: Triple, frequency: number): number {
  const blend = (hash: number, axis: number): number => {
    if (axis === 3) return toShare(hash);
    const cell = Math.floor(up[axis] * frequency);
    const share = smoothstep(cell, cell + 1, up[axis] * frequency);
    return (1 - share) * blend(mix(hash, cell), axis + 1) + share * blend(mix(hash, cell + 1), axis + 1);
  };
  return blend(seed, 0);
}

/**
 * Returns a function that lists the spots that a chunk carries. Each spot belongs to exactly one chunk. With a `share`
 * under 1 it lists that share of them, evenly.
 */
export function plotsOf(
  kind: PlantKind,
  worldSeed: number | string,
  radiusKm: number,
): (address: ChunkAddress, share?: number) => Spot[] {
  const seed = Math.floor(new Random(kind.seed ?? worldSeed).fork('scatter').fork(kind.name).next() * 0x7fffffff);
  const plotWidth = 2 / (1 << kind.depth);
  const strays = STRAYS[kind.isStone ? 'stone' : 'plant'];
  const frequency = (1000 * radiusKm) / kind.standM;
  // The noise crowds about a half, so the edge moves fast at either end of the coverage.
  const bare = 1 - 2 * kind.coverage;
  const edge = 0.5 + 0.17 * bare + 0.4 * bare * bare * bare * bare * bare;

  return ({ face, level, column, row }, share = 1) => {
    const tier = kind.level - level;
    if (tier < 0 || tier > TOP_TIER) return [];
    const hashOf = (rank: number, i: number, j: number): number => mix(mix(mix(seed, 8 * rank + face), i), j);
    const side = 1 << (kind.depth - kind.level);
    /** The chance of a spot in the largest plots, at a face's centre. */
    const fullest = share * kind.density * plotWidth * plotWidth;
    const spots: Spot[] = [];
    for (let block = 0; block < side * side; block++) {
      let i = column * side + (block % side);
      let j = row * side + Math.floor(block / side);
      if (tier < TOP_TIER && (hashOf(tier + 1, i >> 1, j >> 1) & 3) === (i & 1) + 2 * (j & 1)) continue;
      for (let rank = tier; rank > 0; rank--) {
        const promoted = hashOf(rank, i, j) & 3;
        i = 2 * i + (promoted & 1);
        j = 2 * j + (promoted >> 1);
      }
      const hash = hashOf(0, i, j);
      if (chanceOf(hash, 2) >= fullest) continue;
      const chance = chanceOf.bind(undefined, hash);
      const s = (i + 0.05 + 0.9 * chance(0)) * plotWidth - 1;
      const t = (j + 0.05 + 0.9 * chance(1)) * plotWidth - 1;
      const squared = 1 + s * s + t * t;
      if (chance(2) * squared * Math.sqrt(squared) >= fullest) continue;
      const up = faceDirection(face, s, t);
      const stand = 0.7 * valueNoise(seed, up, frequency) + 0.3 * valueNoise(seed + 1, up, 2.7 * frequency);
      const vigour = smoothstep(edge - 0.07, edge + 0.07, stand);
      if (chance(3) < Math.max(strays, vigour)) spots.push({ s, t, up, vigour, chance });
    }
    return spots;
  };
}
