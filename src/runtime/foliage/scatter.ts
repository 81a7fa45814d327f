/**
 * The plants of a chunk. It runs in the terrain's workers and needs no three.
 *
 * The ground is sampled at the finest footprint, whatever the chunk's level, so a plant's place and height depend on
 * nothing but the world. From afar a coarser mesh is drawn under it, so it also knows the rise to its own chunk's.
 */

import type { Manifest } from '../../format/manifest.js';
import type { Kernel } from '../../graph/kernel.js';
import { finestFootprintOf, shareAcross } from '../../sampling/chunks/address.js';
import type { Chunk } from '../../sampling/chunks/build-chunk.js';
import { meshHeightAt } from '../../sampling/chunks/chunk-mesh.js';
import { appearanceOf } from '../../shading/appearance.js';
import { smoothstep } from '../../shading/curves.js';
import { RUN_UP, surfDepthOf } from '../../shading/sea/sea.js';
import { FACE_AXES, faceDirection, type Triple } from '../../sphere/cube.js';
import { kindsOf, type PlantKind } from './kinds.js';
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

/** Slope is measured over this share of a plant's height, so that a tree is not put off by a stone. */
const SLOPE_BASE = 0.1;
const [CLIMATE, SURFACE, ALTITUDE, SIZE, TURN, RANGE, TONE, COVER] = [0, 1, 2, 3, 4, 5, 6, 7].map(
  (n) => FIRST_CHANCE + n,
);

/** The weights of its climates over which a kind comes in. Kinds that share a cover mingle, and so leave no gap in it. */
const [APART, MINGLING] = [
  [0.5, 0.6],
  [0.3, 0.7],
];
const ALBEDO = ['albedo.x', 'albedo.y', 'albedo.z'];
const TEMPERATURE = 'cause.temperatureC';

const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The gradient along the ground from the rises to two nearby directions. */
function gradientOf(up: Triple, others: Triple[], rises: number[]): Triple {
  const [a, b] = others.map((other) => other.map((part, axis) => part - up[axis]) as Triple);
  const [aa, ab, bb] = [dot(a, a), dot(a, b), dot(b, b)];
  const [alongA, alongB] = [rises[0] * bb - rises[1] * ab, rises[1] * aa - rises[0] * ab];
  return a.map((part, axis) => (part * alongA + b[axis] * alongB) / (aa * bb - ab * ab)) as Triple;
}

function scatterKind(field: Kernel, manifest: Manifest, kind: PlantKind): (chunk: Chunk) => Float32Array {
  const { terrainAmplitude, ocean } = appearanceOf(manifest);
  const spotsIn = plotsOf(kind, manifest.seed, manifest.radiusKm);
  const climates = kind.climates.map((name) => `cause.${name}Climate`);
  const grounds = ['liquid', 'biome.rock', 'biome.snow', 'biome.ice', 'biome.beach'];
  const covers = kind.covers.map((name) => `cover.${name}`);
  const isOutput = (name: string): boolean => field.outputNames.includes(name);
  const wanted = ['surface', 'elevation', ...ALBEDO, 'cover.trees', TEMPERATURE, ...grounds, ...climates, ...covers];
  const outputs = [...new Set(wanted)].filter(isOutput);
  const hasClimate = isOutput('cause.desertClimate');
  const hasCanopy = kindsOf(manifest).some(({ isCanopy }) => isCanopy);
  const [leastClimate, fullClimate] = covers.length > 0 ? MINGLING : APART;
  const driest = ocean ? 2 * RUN_UP * surfDepthOf(manifest) : -Infinity;
  const steepest = Math.tan((kind.maxSlopeDeg * Math.PI) / 180);
  const footprint = finestFootprintOf(manifest);
  const step = Math.max(footprint, SLOPE_BASE * kind.height);

  const suits = ({ chance }: Spot, read: (name: string) => number): boolean => {
    const [liquid, rock, snow, ice, beach] = grounds.map(read);
    if (liquid > 0 || read('elevation') <= driest) return false;
    const shares: Record<string, number> = { rock, snow: snow + ice, beach, grass: 1 - rock - snow - ice - beach };
    const surface = [...new Set(kind.surfaces)].reduce((sum, name) => sum + shares[name], 0);
    const sumOf = (names: string[]): number => [...new Set(names)].reduce((sum, name) => sum + read(name), 0);
    return (
      chance(CLIMATE) < smoothstep(leastClimate, fullClimate, hasClimate ? sumOf(climates) : 1) &&
      (covers.length === 0 || chance(COVER) < sumOf(covers)) &&
      (!isOutput(TEMPERATURE) || read(TEMPERATURE) >= kind.minTemperatureC) &&
      chance(SURFACE) < smoothstep(0.5, 0.8, surface) &&
      read('elevation') < kind.maxElevation * (1 - 0.5 * chance(ALTITUDE))
    );
  };

  return ({ address, origin, heights }) => {
    const { centre, right, down } = FACE_AXES[address.face];
    const onCube = (s: number, t: number): number[] =>
      centre.map((part, axis) => part + s * right[axis] + t * down[axis]);
    const spots = spotsIn(address);
    const values = field.samplePrecisely(
      spots.flatMap(({ s, t }) => onCube(s, t)),
      outputs,
      footprint,
    );
    const byName = new Map(outputs.map((name, index) => [name, values[index]]));
    const suited = spots
      .map((spot, index) => ({ spot, read: (name: string): number => byName.get(name)?.[index] ?? 0 }))
      .filter(({ spot, read }) => suits(spot, read));

    const besides = ({ s, t }: Spot): number[][] => [
      [s + step, t],
      [s, t + step],
    ];
    const points = suited.flatMap(({ spot }) => besides(spot).flatMap(([s, t]) => onCube(s, t)));
    const [nearby] = field.samplePrecisely(points, ['surface'], footprint);
    const plants = suited.flatMap(({ spot, read }, index) => {
      const { up, vigour, chance } = spot;
      const altitude = terrainAmplitude * read('surface');
      const rises = [0, 1].map((side) => (terrainAmplitude * nearby[2 * index + side] - altitude) / (1 + altitude));
      const slope = gradientOf(
        up,
        besides(spot).map(([s, t]) => faceDirection(address.face, s, t)),
        rises,
      );
      if (dot(slope, slope) > steepest * steepest) return [];
      const foot = up.map((part, axis) => part * (1 + altitude) - origin[axis]);
      const height = kind.height * (0.55 + 0.7 * Math.sqrt(chance(SIZE))) * (0.75 + 0.25 * vigour);
      const range = (1 << (kind.level - address.level)) / Math.sqrt(1 - 0.75 * chance(RANGE));
      const woods = hasCanopy ? smoothstep(0.1, 0.8, read('cover.trees')) : 0;
      const { level, column, row } = address;
      const rise =
        meshHeightAt(heights, shareAcross(level, column, spot.s), shareAcross(level, row, spot.t)) - altitude;
      return [
        [...foot, altitude, height, chance(TURN), range, chance(TONE), ...ALBEDO.map(read), woods, ...slope, rise],
      ];
    });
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
