/**
 * The plants of a chunk. The terrain's workers, queries and exports all find them here.
 *
 * The ground is sampled at the finest footprint, whatever the chunk's level, so a plant's place and height depend on
 * nothing but the world. From afar a coarser mesh is drawn under it, so it also knows the rise to its own chunk's.
 */

import { ALBEDO, COVERS } from '../../format/channels.js';
import type { Manifest } from '../../format/manifest.js';
import type { Kernel } from '../../graph/kernel.js';
import { appearanceOf } from '../../shading/appearance.js';
import { mix, smoothstep } from '../../shading/curves.js';
import { RUN_UP, surfDepthOf } from '../../shading/sea/sea.js';
import { dot } from '../../sphere/directions.js';
import { type ChunkAddress, faceCoordinate, finestFootprintOf, shareAcross } from '../chunks/address.js';
import type { Chunk } from '../chunks/build-chunk.js';
import { meshHeightAt } from '../chunks/chunk-mesh.js';
import { clearingsAbout } from '../edits/reshape.js';
import { capOf } from '../surroundings.js';
import { type Footing, footingsOf, onCube } from './footings.js';
import { kindsOf, type PlantKind, TOP_TIER } from './kinds.js';
import { FIRST_CHANCE, plotsOf, type Spot } from './plots.js';

/**
 * Where each value lies among a plant's floats. Lengths are in radii. `foot` is from the chunk's origin, and `altitude`
 * is its height above radius 1. `turn` and `tone` run from 0 to 1. It is seen from `range` times its kind's reach.
 * `ground` is the sRGB albedo under it, `woods` the share of the canopy over it, `slope` the gradient there, and `rise`
 * how far above it the chunk's mesh lies.
 */
export const PLANT = {
  foot: 0,
  altitude: 3,
  height: 4,
  turn: 5,
  range: 6,
  tone: 7,
  ground: 8,
  woods: 11,
  slope: 12,
  rise: 15,
} as const;
export const PLANT_FLOATS = 16;

/** By kind, with the longest range first. */
export type Plants = Record<string, Float32Array>;

/** Slope is measured to this share of a plant's height on each side, so that a tree is not put off by a stone. */
const SLOPE_BASE = 0.06;
const [CLIMATE, SURFACE, ALTITUDE, SIZE, TURN, RANGE, TONE, COVER, AGE] = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(
  (n) => FIRST_CHANCE + n,
);

/** The weights of its climates over which a kind comes in. Kinds that share a cover mingle, and so leave no gap in it. */
const [APART, MINGLING] = [
  [0.5, 0.6],
  [0.3, 0.7],
];
/** Where a chunk's climate is tried, across it and down it, and the least weight that counts. */
const [PROBES, TRACE] = [[0, 0.2, 0.4, 0.6, 0.8, 1], 0.01];
const TEMPERATURE = 'cause.temperatureC';
/** 1 on streets and roofs, where nothing stands, and a half on fields, which have only plants under a metre high. */
const CLEARED = 'cause.cleared';

/** In a wood, this share of the trees are young ones in the shade of the rest. */
const SAPLINGS = 0.18;
/** The share of stones that turf, sand or snow hides. */
const STONES_BURIED = 0.985;
const STONE_GREY = 0.4;

/** As a share of its kind's height. */
function sizeOf({ isStone, isCanopy }: PlantKind, { chance, vigour }: Spot, range: number): number {
  // Ranges are spread as the sizes of broken rock are: twice as large is four times as rare.
  if (isStone) return range * (0.7 + 0.3 * chance(SIZE));
  const youth = isCanopy && chance(AGE) < SAPLINGS ? 0.45 : 1;
  return (0.55 + 0.7 * Math.sqrt(chance(SIZE))) * (0.75 + 0.25 * vigour) * youth;
}

/** The share of a kind's full density that the cover allows. */
function densityOn({ isStone, isCanopy, covers }: PlantKind, read: (name: string) => number): number {
  const shareOf = (names: readonly string[]): number =>
    [...new Set(names)].reduce((sum, name) => sum + read(`cover.${name}`), 0);
  if (covers.length === 0) return isStone ? 1 - STONES_BURIED * shareOf(COVERS) : 1;
  // Crowns overlap, so few trees are enough to cover a small share.
  return shareOf(covers) * (isCanopy ? 0.2 + 0.8 * shareOf(covers) : 1);
}

/** The colour that a plant takes some of. A stone takes the ground's only where that is bare. */
export function colorUnder({ isStone }: PlantKind, read: (name: string) => number): number[] {
  const hidden = isStone ? Math.min(1, read('cover.grass') + read('cover.trees') + read('cover.snow')) : 0;
  return ALBEDO.map((name) => mix(read(name), STONE_GREY, hidden));
}

/** A spot where a plant stands. `read` gives the field's outputs there. */
export interface Grown extends Footing {
  spot: Spot;
  read(output: string): number;
  /** In radii. */
  height: number;
  /** These two are as in `PLANT`. */
  turn: number;
  range: number;
}

/** Returns a function that finds the plants of a kind on those of a chunk's spots that `spotsIn` lists. */
export function growerOf(
  field: Kernel,
  manifest: Manifest,
  kind: PlantKind,
  spotsIn: (address: ChunkAddress) => Spot[],
): (address: ChunkAddress) => Grown[] {
  const { ocean } = appearanceOf(manifest);
  const footingsUnder = footingsOf(field, manifest, SLOPE_BASE * kind.height);
  const climates = kind.climates.map((name) => `cause.${name}Climate`);
  const grounds = ['liquid', 'biome.rock', 'biome.snow', 'biome.ice', 'biome.beach', 'biome.lava'];
  const covers = COVERS.map((name) => `cover.${name}`);
  const isOutput = (name: string): boolean => field.outputNames.includes(name);
  const wanted = ['elevation', ...ALBEDO, TEMPERATURE, CLEARED, ...grounds, ...climates, ...covers];
  const outputs = [...new Set(wanted)].filter(isOutput);
  const hasClimate = !kind.isStone && isOutput('cause.desertClimate');
  const [leastClimate, fullClimate] = kind.covers.length > 0 ? MINGLING : APART;
  const driest = ocean ? 2 * RUN_UP * surfDepthOf(manifest) : -Infinity;
  const mostCleared = kind.isStone || kind.heightM > 1 ? 0.2 : 0.6;
  const steepest = Math.tan((kind.maxSlopeDeg * Math.PI) / 180);
  const footprint = finestFootprintOf(manifest);

  const suits = ({ chance }: Spot, read: (name: string) => number): boolean => {
    const [liquid, bedrock, snow, ice, beach, lava] = grounds.map(read);
    // Among living ground, the crust of a lava river is as bare as rock.
    const rock = bedrock + (hasClimate ? lava : 0);
    if (liquid > 0 || read('elevation') <= driest || read(CLEARED) > mostCleared) return false;
    const shares: Record<string, number> = { rock, snow: snow + ice, beach, grass: 1 - rock - snow - ice - beach };
    const surface = [...new Set(kind.surfaces)].reduce((sum, name) => sum + shares[name], 0);
    const climate = hasClimate ? [...new Set(climates)].reduce((sum, name) => sum + read(name), 0) : 1;
    return (
      chance(CLIMATE) < smoothstep(leastClimate, fullClimate, climate) &&
      chance(COVER) < densityOn(kind, read) &&
      (!isOutput(TEMPERATURE) || read(TEMPERATURE) >= kind.minTemperatureC) &&
      chance(SURFACE) < smoothstep(0.5, 0.8, surface) &&
      read('elevation') < kind.maxElevation * (1 - 0.5 * chance(ALTITUDE))
    );
  };

  /** Most kinds are strangers to a chunk, which a few samples show. */
  const hasItsClimate = ({ face, level, column, row }: ChunkAddress): boolean => {
    const probes = PROBES.flatMap((across) =>
      PROBES.flatMap((down) => onCube(face, faceCoordinate(level, column, across), faceCoordinate(level, row, down))),
    );
    return !hasClimate || field.sample(probes, climates, footprint).some((weights) => Math.max(...weights) > TRACE);
  };

  return (address) => {
    const { face, level } = address;
    if (level > kind.level || level < kind.level - TOP_TIER || !hasItsClimate(address)) return [];
    const isCleared = clearingsAbout(field, ...capOf(address));
    const spots = spotsIn(address).filter(({ up }) => !isCleared(up));
    const values = field.sample(
      spots.flatMap(({ s, t }) => onCube(face, s, t)),
      outputs,
      footprint,
    );
    const byName = new Map(outputs.map((name, index) => [name, values[index]]));
    const suited = spots
      .map((spot, index) => ({ spot, read: (name: string): number => byName.get(name)?.[index] ?? 0 }))
      .filter(({ spot, read }) => suits(spot, read));

    const footings = footingsUnder(
      face,
      suited.map(({ spot }) => spot),
    );
    return suited.flatMap(({ spot, read }, index) => {
      const { altitude, slope } = footings[index];
      if (dot(slope, slope) > steepest * steepest) return [];
      const range = (1 << (kind.level - level)) / Math.sqrt(1 - 0.75 * spot.chance(RANGE));
      const height = kind.height * sizeOf(kind, spot, range);
      return { spot, read, altitude, slope, height, turn: spot.chance(TURN), range };
    });
  };
}

function scatterKind(field: Kernel, manifest: Manifest, kind: PlantKind): (chunk: Chunk) => Float32Array {
  const grownIn = growerOf(field, manifest, kind, plotsOf(kind, manifest.seed, manifest.radiusKm));
  const hasCanopy = kindsOf(manifest).some(({ isCanopy }) => isCanopy);
  return ({ address, origin, heights }) => {
    const { level, column, row } = address;
    const plants = grownIn(address).map(
      ({ spot: { s, t, up, chance }, read, altitude, slope, height, turn, range }) => {
        const foot = up.map((part, axis) => part * (1 + altitude) - origin[axis]);
        const woods = hasCanopy ? smoothstep(0.1, 0.8, read('cover.trees')) : 0;
        const rise = meshHeightAt(heights, shareAcross(level, column, s), shareAcross(level, row, t)) - altitude;
        return [...foot, altitude, height, turn, range, chance(TONE), ...colorUnder(kind, read), woods, ...slope, rise];
      },
    );
    return new Float32Array(plants.sort((a, b) => b[PLANT.range] - a[PLANT.range]).flat());
  };
}

/** The terrain's task. Nothing, for a world without plants. */
export function scatter(field: Kernel, manifest: Manifest): ((chunk: Chunk) => Plants | undefined) | undefined {
  const kinds = kindsOf(manifest).map((kind) => [kind.name, scatterKind(field, manifest, kind)] as const);
  if (kinds.length === 0) return undefined;
  const { ocean } = appearanceOf(manifest);
  return (chunk) => {
    if (ocean && chunk.highest <= 0) return undefined;
    const found = kinds.map(([name, plantsOf]) => [name, plantsOf(chunk)] as const).filter(([, all]) => all.length > 0);
    return found.length > 0 ? Object.fromEntries(found) : undefined;
  };
}
