/**
 * The craters that a young one's own debris digs: chains that point back at it, and loose clusters.
 * Each group fills one disc of a lattice that is scaled to the parent, so none is clipped. A group's craters formed
 * together, so each place belongs to the nearest of them, and neighbours meet in a straight ridge.
 */

import { defineFunction, lookUp, repeat, table } from '../../../graph/control.js';
import { type Float, float, type Int, select, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { scramble } from '../../../noise/lattice.js';
import type { Place } from '../../../noise/place.js';
import type { Triple } from '../../../sphere/cube.js';
import { bowlShape, REACH as SKIRT } from './bowls.js';
import { canKeep, presence, survival } from './impacts.js';
import type { CraterSettings } from './keys.js';
import { BALL, discAt, FADED, share } from './lattices.js';

/** A crater that has secondaries. Its radius is a share of the body's. */
export interface Parent {
  centre: Triple;
  radius: number;
  age: number;
}

/** Where secondaries begin and end, in their parent's radii. */
const [NEAREST, FARTHEST] = [1.35, 5.4];
/** The first lattice's cell in the parent's radii, each lattice's frequency over the last one's, and their number. */
const [CELL, STEP, SIZES] = [1.6, 1.42, 5];
/** Secondaries grow with their parent up to this radius, as a share of the body's. Larger blocks break up in flight. */
const GREATEST = 0.0225;
/** A group's craters to each side of its middle, their spacing and the greatest radius, in the disc's radii. */
const [HALF_COUNT, SPACING, WIDEST] = [4, 0.185, 0.165];
/** The mean diameter, likewise. */
const DIAMETER = 1.35 * WIDEST;
/** Crowded craters blur together, so they fade as if they were this much smaller. */
const CROWDED = 1.4;
/** The footprint, in cells, at which a lattice's are all gone. */
const HIDDEN = (DIAMETER * BALL.most) / (FADED * CROWDED);
/** Slow debris digs less deep than a meteor does. */
const SHALLOWNESS = 0.85;
/** The share of groups that are chains. */
const CHAINS = 0.65;
/** Bins along each side of the cube round the body, and the most parents that one can list. */
const [BINS, SLOTS] = [16, 4];
const COLUMNS = 5;

/** The squared distance to the nearest of a group's craters, in that crater's radii. */
function nearestInGroup(along: Float, across: Float, scatter: Float, seed: Int): Float {
  const start = { slot: along.div(SPACING).floor().sub(1), nearest: float(SKIRT * SKIRT) };
  return repeat(3, start, ({ slot, nearest }) => {
    const hash = scramble(scramble(seed.add(slot.toInt().mul(0x1dde90c9))));
    const middle = slot.add(share(hash, 0).mul(0.4)).add(0.3).mul(SPACING);
    const room = float(0.56).sub(middle.squared()).max(0).sqrt();
    const aside = share(hash, 1).mul(2).sub(1).mul(room).mul(scatter);
    // The largest blocks fall first.
    const radius = share(hash, 2).mul(0.52).add(0.42).sub(middle.mul(0.22)).min(0.89).mul(WIDEST);
    const squared = along.sub(middle).squared().add(across.sub(aside).squared()).div(radius.squared());
    return { slot: slot.add(1), nearest: select(slot.add(0.5).abs().lt(HALF_COUNT), nearest.min(squared), nearest) };
  }).nearest;
}

/** A sample at `up`, and the parent in one row of a table. */
type Near = { up: Vec3; footprint: Float; centre: Vec3; radius: Float; row: Int };

/** The height of one parent's secondaries, over the `depth` of the preset. */
const around = defineFunction('secondaries', ({ up, footprint, centre, radius, row }: Near) => {
  const start = { frequency: float(1 / CELL).div(radius.min(GREATEST)), seed: row.mul(0x43c42e4d), height: float(0) };
  const { height } = repeat(
    SIZES,
    start,
    ({ frequency, seed, height }) => {
      const disc = discAt({ point: up.scale(frequency), frequency, chance: float(1), seed });
      const outward = up.sub(centre).sub(disc.offset.scale(disc.radius));
      const distance = outward.length();
      // They crowd just beyond the ejecta, and thin out from there.
      const lands = distance
        .add(disc.radius)
        .lt(radius.mul(disc.age.mul(-0.35 * FARTHEST).add(FARTHEST)))
        .and(distance.sub(disc.radius.mul(0.7)).gt(radius.mul(NEAREST)));
      const traits = disc.hash;
      const axis = outward
        .add(up.cross(outward).scale(share(traits, 0).sub(0.5).mul(0.6)))
        .tangentTo(up)
        .normalize();
      const scatter = select(disc.rock.lt(CHAINS), share(traits, 1).mul(0.16).add(0.04), 0.75);
      const squared = nearestInGroup(disc.offset.dot(axis), disc.offset.dot(up.cross(axis)), scatter, traits);
      const diameter = disc.radius.mul(DIAMETER);
      const blur = footprint.div(diameter);
      const bowl = bowlShape(squared, blur.mul(0.7).add(0.04).min(0.75))
        .mul(diameter)
        .mul(presence(blur.mul(CROWDED)));
      return {
        frequency: frequency.mul(STEP),
        seed: seed.add(0x632be5ab),
        height: when(disc.covers, when(lands.and(blur.lt(1 / (FADED * CROWDED))), height.add(bowl), height), height),
      };
    },
    ({ frequency }) => footprint.mul(frequency).lt(HIDDEN),
  );
  return { height };
});

/** The bins that hold any ground within a parent's reach. */
function binsOf({ centre, radius }: Parent): number[] {
  const reach = radius * FARTHEST;
  const binOf = (along: number): number => Math.max(0, Math.min(BINS - 1, Math.floor(((along + 1) * BINS) / 2)));
  return centre.reduce(
    (bins, along) => {
      const [first, last] = [binOf(along - reach), binOf(along + reach)];
      return bins.flatMap((bin) => Array.from({ length: last - first + 1 }, (_, i) => bin * BINS + first + i));
    },
    [0],
  );
}

/** For each bin, the parents that reach it, counted from 1. One that finds a bin full is left out of them all. */
function listByBin(parents: Parent[]): Uint8Array {
  const slots = new Uint8Array(BINS * BINS * BINS * SLOTS);
  for (const [index, parent] of parents.entries()) {
    const firsts = binsOf(parent).map((bin) => bin * SLOTS);
    if (firsts.some((first) => slots[first + SLOTS - 1])) continue;
    for (const first of firsts) slots[slots.indexOf(0, first)] = index + 1;
  }
  return slots;
}

/** The height of the secondaries of at most 255 parents, the most notable first, as a share of the radius. */
export function secondaries(at: Place, parents: Parent[], groundAge: Float, settings: CraterSettings): Float {
  if (parents.length === 0) return float(0);
  const rows = table(Float32Array.from(parents.flatMap(({ centre, radius, age }) => [...centre, radius, age])));
  const slots = table(listByBin(parents));
  const bin = at.direction
    .map((along) =>
      along
        .add(1)
        .mul(BINS / 2)
        .clamp(0, BINS - 1)
        .floor(),
    )
    .dot([BINS * BINS, BINS, 1]);
  const { height } = repeat(
    SLOTS,
    { slot: bin.mul(SLOTS).toInt(), height: float(0) },
    ({ slot, height }) => {
      const row = lookUp(slots, slot).sub(1).max(0).mul(COLUMNS).toInt();
      const [x, y, z, radius, age] = [0, 1, 2, 3, 4].map((column) => lookUp(rows, row, column));
      const centre = vec3(x, y, z);
      const away = at.direction.sub(centre);
      const left = survival(groundAge, age).mul(age.mul(-settings.wear).add(1));
      const near = away.dot(away).lt(radius.mul(FARTHEST).squared()).and(canKeep(groundAge, age));
      return {
        slot: slot.add(1),
        height: when(
          near,
          height.add(around({ up: at.direction, footprint: at.footprint, centre, radius, row }).height.mul(left)),
          height,
        ),
      };
    },
    ({ slot }) => lookUp(slots, slot).gt(0),
  );
  const largest = Math.max(...parents.map(({ radius }) => radius));
  return when(at.footprint.lt(HIDDEN * CELL * Math.min(largest, GREATEST)), height.mul(SHALLOWNESS * settings.depth));
}
