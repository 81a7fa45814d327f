/** Features as numbers: the ground that each stands on, and what they make of the nodes of a simulation's grid. */

import { type CompiledKernel, compileKernel, compileRefillable } from '../../graph/compile.js';
import { lookUp, table } from '../../graph/control.js';
import { input } from '../../graph/scalar.js';
import { inputPlace } from '../../noise/place.js';
import type { Body } from '../../recipe/body.js';
import { evaluateNodes } from '../../simulation/evaluate-nodes.js';
import type { RegionView } from '../../simulation/imported/region-view.js';
import type { GridGround, Placing } from '../../simulation/place-features.js';
import type { World } from '../../simulation/world.js';
import { stepFrom } from '../patterns/sites.js';
import { buildFeatures } from './build.js';
import { GROUND_BENEATH } from './features.js';
import { type FeatureList, listFeatures } from './meet.js';
import type { Placed } from './plan.js';

const PROBES = 24;
const GOLDEN_ANGLE = 2.39996;
/** A probe's footprint, in its feature's radii. */
const PROBE_SIZE = 0.15;
/** With this share of land under it, a feature stands on that land. */
const ASHORE = 0.3;
/** How many features deep, one on another, levels are right. */
const MOST_STACKED = 6;
/** The level of a feature that is left out. */
const ABSENT = -100;

/** The least radius, in cells, that a grid's rivers can answer to, that it can hold with no sharp form, and that climate feels. */
const [SIMULATED, WHOLE, FELT] = [2, 3, 0.35];
/** A copy is read through a cubic, which reaches this many cells, at a place that is bent by up to these radians. */
const [SPILL, BEND] = [4, 0.008];
/** In radians, of any grid. */
const WIDEST_CELL = 0.05;
/** A region's own grid has at least this many cells to its radius. */
const REGION_CELLS = 72;

export interface Grids {
  /** Radians between the nodes that rivers are laid on. Infinity if there are none. */
  cell: number;
  /** Valleys add the detail below that. */
  hasValleys: boolean;
  region?: RegionView;
}

/** Gives the elevation, with the sea at 0, at directions that each have a footprint. */
type Sounding = (directions: Float32Array, footprint: Float32Array) => Float32Array;
type Choice = (placed: Placed) => boolean;

const probesOf = ({ points, radius }: Placed): number[] =>
  Array.from({ length: PROBES }, (_, probe) => {
    // The stride spreads near and far probes evenly along a path.
    const point = points[Math.floor((((7 * probe) % PROBES) * points.length) / PROBES)];
    return stepFrom(point, GOLDEN_ANGLE * probe, radius * Math.sqrt((probe + 0.5) / PROBES));
  }).flat();

/** Deals a world's features out between its simulation and its field, and measures the ground for both. */
export class FeatureSurvey implements Placing {
  private readonly list: FeatureList;
  /** Takes each feature's level. Its inputs are a place, the `ground` there and the `count` of features to build. */
  private readonly kernelWith: (levels: Float32Array) => CompiledKernel;

  constructor(
    private readonly blank: World,
    private readonly all: readonly Placed[],
    private readonly grids: Grids,
  ) {
    this.list = listFeatures(blank, all);
    const levels = table(new Float32Array(all.length));
    const { elevation, wetter } = buildFeatures(inputPlace(), this.list, input('ground'), ({ order }) => {
      const level = lookUp(levels, order.toInt());
      return { level, isWanted: level.gt(ABSENT).and(order.lt(input('count'))) };
    });
    this.kernelWith = compileRefillable({ elevation, wetter }, levels);
  }

  readonly whole = (ground: GridGround) => this.build(ground, (placed) => this.isWhole(placed))?.heights;
  readonly copied = (ground: GridGround) => this.build(ground, (placed) => this.isCopied(placed))?.heights;
  readonly forClimate = (ground: GridGround) => this.build(ground, ({ radius }) => radius >= FELT * ground.cell);

  /** Those that the field builds, each at the level of its own ground. `cookBare` gives the body with no `FEATURES`. */
  inField(cookBare: () => Body): FeatureList {
    const levels = this.measure(
      (placed) => !this.isWhole(placed) && !placed.kind.isWeather,
      (directions, footprint) =>
        evaluateNodes({ kernel: compileKernel({ ground: cookBare().read(GROUND_BENEATH) }), directions, footprint })
          .ground,
    );
    const levelled = this.all.flatMap((placed, index) =>
      this.isWhole(placed)
        ? []
        : {
            ...placed,
            level: levels?.[index] ?? 0,
            spill: this.isCopied(placed) ? SPILL * Math.min(this.grids.cell, WIDEST_CELL) + BEND : 0,
          },
    );
    return listFeatures(this.blank, levelled, this.list.shapes);
  }

  private cellsIn({ points, radius }: Placed): number {
    const { cell, region } = this.grids;
    const isInRegion =
      region && radius < region.radius / 4 && points.every((point) => region.locate(point, 0, 0, [0, 0]) === 0);
    return radius / (isInRegion ? Math.min(cell, region.radius / REGION_CELLS) : cell);
  }

  private isWhole(placed: Placed): boolean {
    return Boolean(placed.kind.isBroad) && this.grids.hasValleys && this.cellsIn(placed) >= WHOLE;
  }

  private isCopied(placed: Placed): boolean {
    return !placed.kind.isWeather && !this.isWhole(placed) && this.cellsIn(placed) >= SIMULATED;
  }

  private build({ directions, heights, cell, sound }: GridGround, isChosen: Choice): ReturnType<Placing['forClimate']> {
    const levels = this.measure(isChosen, sound);
    if (!levels) return undefined;
    const settings = { ground: heights, count: levels.length };
    const { elevation, wetter } = evaluateNodes({
      kernel: this.kernelWith(levels),
      directions,
      footprint: cell,
      settings,
    });
    return { heights: elevation, wetter };
  }

  /** By feature, the level of the ground under it, with the earlier of the chosen ones built on that. */
  private measure(isChosen: Choice, sound: Sounding): Float32Array | undefined {
    const { all } = this;
    const chosen = all.flatMap((placed, index) => (isChosen(placed) ? index : []));
    if (chosen.length === 0) return undefined;
    const directions = Float32Array.from(chosen.flatMap((index) => probesOf(all[index])));
    const count = new Float32Array(PROBES * chosen.length).map((_, probe) => chosen[Math.floor(probe / PROBES)]);
    const footprint = count.map((index) => PROBE_SIZE * all[index].radius);
    const ground = sound(directions, footprint);
    const settings = { ground, count };
    const levels = new Float32Array(all.length).fill(ABSENT);
    for (let round = 1, heights = ground; ; round++) {
      for (const [at, index] of chosen.entries())
        levels[index] = this.levelOf(heights.subarray(PROBES * at, PROBES * (at + 1)));
      const last = heights;
      if (round < MOST_STACKED)
        heights = evaluateNodes({ kernel: this.kernelWith(levels), directions, footprint, settings }).elevation;
      if (heights.every((height, probe) => height === last[probe])) return levels;
    }
  }

  private levelOf(heights: Float32Array): number {
    const land = heights.filter((height) => height > 0);
    const counted = this.blank.preset.ocean && land.length >= ASHORE * heights.length ? land : heights;
    return counted.reduce((total, height) => total + height, 0) / counted.length;
  }
}
