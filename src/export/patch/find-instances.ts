/** The plants, stones and boulders of a tile: the same ones that a `Terrain` draws, thinned if they are too many. */
import { cachedKernel, type KeyedKernel } from '../../bake/kernel-cache.js';
import type { Manifest } from '../../format/manifest.js';
import { CELLS, cellAt, finestLevelOf } from '../../sampling/chunks/address.js';
import { kindsOf } from '../../sampling/plants/kinds.js';
import { findBoulders, findPlants, type Precinct } from '../../sampling/plants/standing.js';
import { locatorOf, middleOf, type Tile } from './tiles.js';

export interface InstancesTask {
  field: KeyedKernel;
  manifest: Manifest;
  tile: Tile;
  kind: string;
}

export interface Instance {
  /** Shares of the way across the tile and down it. */
  across: number;
  down: number;
  /** Of its foot, on the finest ground. */
  altitudeM: number;
  heightM: number;
  widthM?: number;
  turnDeg: number;
}

export interface Instances {
  kind: string;
  /** Of those that stand on the tile. Boulders are not thinned, but only the larger are found. */
  share: number;
  instances: Instance[];
  /** The mean sRGB colour that they take some of. */
  ground: number[];
}

/** The most spots of a kind that are tried on a tile. What is under a metre high gets fewer. */
const MOST_SPOTS = { tall: 40_000, low: 10_000 };
/** Along a tile's side, in the search for boulders. */
const MOST_SAMPLES = 1024;
/** A kind is left out of a tile that is more than this many times as wide as it is high. */
const WIDEST = 3000;

export function findInstances({ field, manifest, tile, kind: name }: InstancesTask): Instances {
  const { span } = tile;
  const locate = locatorOf(tile);
  const precinct: Precinct = {
    centre: middleOf(tile),
    angle: 0.71 * span,
    holds: (up) => locate(up).every((share) => share >= 0 && share < 1),
  };
  const kind = kindsOf(manifest).find((other) => other.name === name);
  const isSeen = !kind || span < WIDEST * kind.height * (kind.isStone ? 4 : 1);
  const share = kind
    ? Number(isSeen) * Math.min(1, MOST_SPOTS[kind.heightM < 1 ? 'low' : 'tall'] / (kind.density * span * span))
    : 1;
  let level = finestLevelOf(manifest);
  while (level > 0 && span > MOST_SAMPLES * cellAt(level)) level--;
  const found = kind
    ? findPlants(cachedKernel(field), manifest, kind, precinct, share)
    : findBoulders(cachedKernel(field), manifest, precinct, CELLS * (1 << level));
  const radiusM = 1000 * manifest.radiusKm;
  const instances = found.map(({ up, altitude, height, width, turn }) => {
    const [across, down] = locate(up);
    return {
      across,
      down,
      altitudeM: radiusM * altitude,
      heightM: radiusM * height,
      widthM: width && radiusM * width,
      turnDeg: 360 * turn,
    };
  });
  const ground = [0, 1, 2].map((axis) => found.reduce((sum, { color }) => sum + color[axis], 0) / (found.length || 1));
  return { kind: name, share, instances, ground };
}
