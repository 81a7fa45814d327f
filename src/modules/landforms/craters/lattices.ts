/** A walk through ever finer cubic lattices, each turned at random, that ends where the footprint hides the rest. */

import { type Bundle, lookUp, repeat, table } from '../../../graph/control.js';
import { type Bool, type Float, float, type Int, int } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { cornersOf, HASH_SCALE, hashPart, scramble } from '../../../noise/lattice.js';
import type { Random } from '../../../noise/random.js';
import type { FigurePlace } from '../../patterns/figure.js';
import type { CraterSettings } from './keys.js';

/** A crater is gone when it is this many footprints across. */
export const FADED = 1.8;
/** Keeps the planet's centre off the lattice's corners and planes. */
const SHIFT = [0.31, 0.57, 0.83] as const;

export interface CraterLattice {
  /** Cells per radius. */
  frequency: number;
  /** The diameter of the widest thing in it, as a share of the radius. */
  widest: number;
  /** The share of cells that are filled. */
  chance: number;
}

/** One lattice as a sample meets it. */
export interface Visit {
  frequency: Float;
  chance: Float;
  widest: Float;
  seed: Int;
  /** The sample, in cells. */
  point: Vec3;
  /** As a `FigurePlace`'s, in the lattice's frame. */
  up?: Vec3;
  lean?: Vec3;
  /** Turns a vector from the lattice's frame to the body's. */
  toBody(vector: Vec3): Vec3;
}

/** Diameters from `largest` down by `step` each time, none under `smallest`. */
export function diameters(largest: number, smallest: number, step: number): number[] {
  const list: number[] = [];
  for (let diameter = largest; diameter >= smallest; diameter /= step) list.push(diameter);
  return list;
}

/** Cells alone give a slope of 2. Any other comes from how many are filled, which is `density` at the transition. */
export const crowding = (diameter: number, { density, slope, transition }: CraterSettings): number =>
  density * Math.exp((slope - 2) * Math.log(transition / diameter));

const COLUMNS = 12;

/** Stops at the first lattice whose widest is under `faded` footprints across. */
export function walkLattices<State extends Bundle>(
  at: FigurePlace,
  random: Random,
  lattices: CraterLattice[],
  before: State,
  visit: (state: State, lattice: Visit) => State,
  faded = FADED,
): State {
  if (lattices.length === 0) return before;
  const rows = lattices.flatMap(({ frequency, chance, widest }) => [
    frequency,
    chance,
    widest,
    ...random.frame().flat(),
  ]);
  const source = table(Float32Array.from(rows));
  const { seed, row, ...after } = repeat(
    lattices.length,
    { ...before, seed: int(random.int32()), row: int(0) },
    ({ seed, row, ...state }) => {
      const column = (index: number): Float => lookUp(source, row, index);
      const [frequency, chance, widest] = [0, 1, 2].map(column);
      const [x, y, z] = [3, 6, 9].map((first) => vec3(column(first), column(first + 1), column(first + 2)));
      const turned = (vector: Vec3): Vec3 => vec3(vector.dot(x), vector.dot(y), vector.dot(z));
      const point = turned(at.direction).scale(frequency);
      const [up, lean] = [at.up, at.lean].map((vector) => vector && turned(vector));
      const toBody = (vector: Vec3): Vec3 => x.scale(vector.x).add(y.scale(vector.y)).add(z.scale(vector.z));
      const next = visit(state as unknown as State, { frequency, chance, widest, seed, point, up, lean, toBody });
      return { ...next, seed: seed.add(0x632be5ab), row: row.add(COLUMNS) };
    },
    ({ row }) => at.footprint.mul(faded).lt(lookUp(source, row, 2)),
  );
  return after as unknown as State;
}

/** One of three parts of a hash, from 0 to 1. */
export const share = (hash: Int, part: number): Float =>
  hashPart(hash, part)
    .mul(0.5 * HASH_SCALE)
    .add(0.5);

/** The cell that holds `point`: its middle, two hashes, and a shift that `HASH_SCALE` brings to ±1. */
export function cellAt(point: Vec3, seed: Int): { middle: Vec3; traits: Int; place: Int; jitter: Vec3 } {
  const cell = point.add(SHIFT).map((along) => along.floor());
  const traits = scramble(cornersOf(cell, seed)[0].hash);
  const place = scramble(traits.add(0x632be5ab));
  return {
    middle: cell.add([0.5 - SHIFT[0], 0.5 - SHIFT[1], 0.5 - SHIFT[2]]),
    traits,
    place,
    jitter: vec3(hashPart(place, 0), hashPart(place, 1), hashPart(place, 2)),
  };
}

/** The radius of a cell's ball, in cells. */
export const BALL = { least: 0.33, most: 0.48 };

/** The circle in which the ground cuts a ball that lies wholly in one cell. */
export interface Disc {
  covers: Bool;
  /** From its centre to the sample, along the ground in the lattice's frame. Its length is 1 at the edge. */
  offset: Vec3;
  /** That length squared. */
  out: Float;
  /** As a share of the body's radius. */
  radius: Float;
  /** From 0 to 1. */
  age: Float;
  rock: Float;
  /** For more traits of its own. */
  hash: Int;
}

export function discAt({ point, up: normal, frequency, chance, seed }: Omit<Visit, 'widest' | 'toBody'>): Disc {
  const { middle, traits, place, jitter } = cellAt(point, seed);
  const ball = share(traits, 0)
    .mul(BALL.most - BALL.least)
    .add(BALL.least);
  const away = point.sub(middle).add(jitter.scale(ball.sub(0.5).mul(HASH_SCALE)));
  const cell = float(1).div(frequency);
  const up = normal ?? point.scale(cell);
  const above = away.dot(up);
  const radiusSquared = ball.squared().sub(above.squared()).max(1e-6);
  const radius = radiusSquared.sqrt();
  return {
    covers: away.dot(away).lt(ball.squared()).and(share(traits, 1).lt(chance)),
    offset: away.sub(up.scale(above)).scale(float(1).div(radius)),
    out: away.dot(away).sub(above.squared()).div(radiusSquared),
    radius: radius.mul(cell),
    age: share(scramble(place), 0),
    rock: share(traits, 2),
    hash: scramble(place.add(traits)),
  };
}
