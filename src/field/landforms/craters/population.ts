/**
 * Craters of every size, from a series of ever finer cubic lattices, each turned against the last.
 * A cell holds at most one, centred on the sphere and with all its ejecta inside the cell's inscribed ball. So a sample
 * reads one cell of each lattice, no edge can clip a crater, and no direction is special.
 */
import { lookUp, repeat, table } from '../../../graph/control.js';
import { mix } from '../../../graph/functions.js';
import { type Bool, type Float, type FloatLike, float, type Int, int, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { fade, nextOctave, transform } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import { cornersOf, HASH_SCALE, hashPart, scramble } from '../../../noise/lattice.js';
import type { Place } from '../../../noise/place.js';
import type { Random } from '../../../noise/random.js';
import type { Layer } from '../../../preset/schema.js';
import type { Triple } from '../../../sphere/cube.js';
import { FADED, type Impacts, strike, whenStruck } from './impacts.js';
import { REACH } from './profile.js';

/** The least and greatest reach of a cell's crater, in cells. */
const [NEAREST, FARTHEST] = [0.27, 0.46];
const WIDEST = (2 * FARTHEST) / REACH;
/** float32 directions cannot draw a smaller crater. */
export const SMALLEST = 3e-5;
/** Keeps the planet's centre off the lattice's corners and planes. */
const SHIFT = [0.31, 0.57, 0.83] as const;

export interface Population {
  /** The range of ages of the craters of one diameter, and the share of the usual number that there are. */
  era(diameter: Float): { from: FloatLike; to: FloatLike; share: FloatLike };
  /** Each lattice's frequency over the last one's. */
  step: number;
  /** Diameter, as a share of the radius. */
  largest: number;
  /** By default, the smallest that can be drawn. */
  smallest?: number;
}

export interface Site {
  /** Whether the point is in the cell's ball: a cheap test that spares the rest. */
  inBall: Bool;
  exists: Bool;
  /** In cells, like `radius`. */
  centre: Vec3;
  radius: Float;
  /** From 0 to 1. */
  age: Float;
  rock: Float;
}

const share = (hash: Int, part: number): Float =>
  hashPart(hash, part)
    .mul(0.5 * HASH_SCALE)
    .add(0.5);

/** The crater of the cell that holds `point`, on a sphere whose radius is `frequency` cells. */
export function siteAt(point: Vec3, frequency: Float, seed: Int, chance: Float): Site {
  const cell = point.add(SHIFT).map((along) => along.floor());
  const middle = cell.add([0.5 - SHIFT[0], 0.5 - SHIFT[1], 0.5 - SHIFT[2]]);
  const traits = scramble(cornersOf(cell, seed)[0].hash);
  const place = scramble(traits.add(0x632be5ab));
  const reach = mix(NEAREST, FARTHEST, share(traits, 0));
  const fromCore = middle.length();
  const roomSquared = float(0.25).sub(fromCore.sub(frequency).squared()).mul(frequency).div(fromCore);
  const slack = roomSquared.max(0).sqrt().sub(reach);
  const jitter = vec3(hashPart(place, 0), hashPart(place, 1), hashPart(place, 2)).scale(slack.mul(0.48 * HASH_SCALE));
  return {
    inBall: point.sub(middle).dot(point.sub(middle)).lt(0.25),
    exists: reach.squared().lt(roomSquared).and(share(traits, 1).lt(chance)),
    centre: middle.add(jitter).normalize().scale(frequency),
    radius: reach.div(REACH),
    age: share(scramble(place), 0),
    rock: share(traits, 2),
  };
}

/** The noise that keeps a crater from being a perfect circle. `offset` and `footprint` are in crater radii. */
export function irregularity(offset: Vec3, footprint: Float, salt: Float, seed: Int): { lobes: Float; lumps: Float } {
  const point = offset.add([salt.mul(97), 0.4, 0.7]);
  const octave = (cells: number): Float =>
    when(footprint.lt(0.6 / cells), gradientNoise(point.scale(cells), seed).mul(fade(footprint.mul(cells))));
  return { lobes: octave(1.9), lumps: octave(6.1) };
}

const COLUMNS = 14;

/** For each lattice: its frequency, the chance of a crater, their ages, the widest, and the body's axes in its frame. */
function lattices(
  frame: Triple[],
  { era, step, largest, smallest = SMALLEST }: Population,
  settings: Layer<'craters'>,
): number[][] {
  // Cells alone give a slope of 2. Any other comes from how many are filled, which is `density` at the transition.
  const excess = settings.slope - 2;
  let frequency = WIDEST / largest;
  let axes = [0, 1, 2].map((axis) => vec3(frame[0][axis], frame[1][axis], frame[2][axis]));
  return Array.from({ length: Math.log(largest / smallest) / Math.log(step) }, () => {
    const diameter = WIDEST / frequency;
    const { from, to, share } = era(float(diameter));
    const chance = float(share).mul(settings.density * Math.exp(excess * Math.log(settings.transition / diameter)));
    const row = [frequency, chance, from, to, diameter, ...axes.flatMap(({ parts }) => parts)];
    frequency *= step;
    axes = axes.map((axis) => nextOctave(axis, 1));
    return row.map((value) => float(value).node.value);
  });
}

export function bombard(
  at: Place,
  random: Random,
  before: Impacts,
  population: Population,
  settings: Layer<'craters'>,
): Impacts {
  const frame = random.frame();
  const rows = lattices(frame, population, settings);
  const source = table(Float32Array.from(rows.flat()));
  const start = {
    ...before,
    point: transform(at.direction, frame, WIDEST / population.largest),
    seed: int(random.int32()),
    row: int(0),
  };
  const { point, seed, row, ...after } = repeat(
    rows.length,
    start,
    ({ point, seed, row, ...impacts }) => {
      const column = (index: number): Float => lookUp(source, row, index);
      const [frequency, chance, from, to] = [0, 1, 2, 3].map(column);
      const axes = [5, 8, 11].map((first) => vec3(column(first), column(first + 1), column(first + 2)));
      const { inBall, exists, centre, radius, age, rock } = siteAt(point, frequency, seed, chance);
      const offset = point.sub(centre).scale(float(1).div(radius));
      const diameter = radius.mul(float(2).div(frequency));
      const impact = {
        ...irregularity(offset, at.footprint.mul(2).div(diameter), rock, seed),
        diameter,
        distance: offset.length(),
        age: mix(from, to, age),
        rock,
        footprint: at.footprint,
        outward: vec3(offset.dot(axes[0]), offset.dot(axes[1]), offset.dot(axes[2])).normalize(),
      };
      const reached = offset
        .dot(offset)
        .lt(REACH * REACH)
        .and(diameter.gt(at.footprint.mul(FADED)));
      const struck = whenStruck(reached, strike(impacts, impact, settings), impacts);
      return {
        ...whenStruck(inBall.and(exists), struck, impacts),
        point: nextOctave(point, population.step),
        seed: seed.add(0x632be5ab),
        row: row.add(COLUMNS),
      };
    },
    ({ row }) => at.footprint.mul(FADED).lt(lookUp(source, row, 4)),
  );
  return after;
}
