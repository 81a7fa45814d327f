/**
 * The large craters, from a series of ever finer lattices.
 * A cell holds at most one, centred on the sphere and with all its ejecta inside the cell's inscribed ball. So a sample
 * reads one cell of each lattice, no edge can clip a crater, and no direction is special.
 */

import { compileKernel } from '../../../graph/compile.js';
import { mix, ramp } from '../../../graph/functions.js';
import { evaluateAt, Kernel } from '../../../graph/kernel.js';
import { type Bool, type Float, float, type Int, select, when } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import { fade } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import { HASH_SCALE, scramble } from '../../../noise/lattice.js';
import { inputPlace, type Place } from '../../../noise/place.js';
import type { Random } from '../../../noise/random.js';
import { evenDirections } from '../../../sphere/directions.js';
import type { Bands } from '../detail.js';
import { canKeep, type Impacts, strike, whenStruck } from './impacts.js';
import type { CraterSettings } from './keys.js';
import { type CraterLattice, cellAt, crowding, diameters, FADED, share, walkLattices } from './lattices.js';
import { REACH } from './profile.js';
import type { Parent } from './secondaries.js';

/** The least and greatest reach of a cell's crater, in cells. */
const [NEAREST, FARTHEST] = [0.27, 0.46];
/** Ridges to the radian of bearing in fresh ejecta. */
const GROOVES = 7;

export interface Population {
  /** The range of their ages, and the share of the usual number that there are. */
  from: number;
  to: number;
  share: number;
  /** Each lattice's frequency over the last one's. */
  step: number;
  /** Diameters of the widest in the first lattice and the last, as shares of the radius. */
  largest: number;
  smallest: number;
  /** The room that each takes in its cell, in crater radii. */
  room: number;
  /** Where their ejecta ends, which is no farther. At the full `REACH` it is still grooved. */
  reach: number;
  /** The roughness of the crust, which frays their rims. */
  bands: Bands;
  wind?: Vec3;
}

export interface Site {
  /** Whether the point is in the cell's ball: a cheap test that spares the rest. */
  inBall: Bool;
  exists: Bool;
  /** In cells, like `reach`. */
  centre: Vec3;
  reach: Float;
  /** From 0 to 1. */
  age: Float;
  rock: Float;
}

/** The crater of the cell that holds `point`, on a sphere whose radius is `frequency` cells. */
export function siteAt(point: Vec3, frequency: Float, seed: Int, chance: Float): Site {
  const { middle, traits, place, jitter } = cellAt(point, seed);
  const reach = mix(NEAREST, FARTHEST, share(traits, 0));
  const fromCore = middle.length();
  const roomSquared = float(0.25).sub(fromCore.sub(frequency).squared()).mul(frequency).div(fromCore);
  const slack = roomSquared.max(0).sqrt().sub(reach);
  return {
    inBall: point.sub(middle).dot(point.sub(middle)).lt(0.25),
    exists: reach.squared().lt(roomSquared).and(share(traits, 1).lt(chance)),
    centre: middle
      .add(jitter.scale(slack.mul(0.48 * HASH_SCALE)))
      .normalize()
      .scale(frequency),
    reach,
    age: share(scramble(place), 0),
    rock: share(traits, 2),
  };
}

/** What keeps a crater from being a perfect circle: the crust's own roughness, in the bands that suit its size. */
export function irregularity({ knolls, hills, hummocks, rubble }: Bands, diameter: Float) {
  const large = ramp(0.025, 0.11, diameter);
  return {
    lobes: mix(hills, knolls.mul(0.6).add(hills.mul(0.6)), large),
    lumps: mix(hummocks.add(rubble.mul(0.45)), hills.mul(0.5).add(hummocks.mul(0.6)).add(rubble.mul(0.25)), large),
  };
}

/** Ridges that run out from a crater. `footprint` is in crater radii. */
export function groovesOf(outward: Vec3, distance: Float, footprint: Float, salt: Float, seed: Int): Float {
  const point = outward.scale(distance.mul(1.5).add(GROOVES - 1.5)).add([salt.mul(97), 0.4, 0.7]);
  const shown = fade(footprint.mul(GROOVES));
  return when(
    distance.gt(0.8).and(shown.gt(0)),
    gradientNoise(point, seed)
      .mul(shown)
      .mul(ramp(0.8, 1.2, distance)),
  );
}

const latticesOf = (population: Population, settings: CraterSettings): CraterLattice[] =>
  diameters(population.largest, population.smallest, population.step).map((widest) => ({
    frequency: (2 * FARTHEST) / population.room / widest,
    widest,
    chance: population.share * crowding(widest, settings),
  }));

/** Parents are sought in lattices up to this frequency, with this many samples to a cell. */
const [SEARCHED, SAMPLES_IN_A_CELL] = [20, 4];

/** The largest of the craters that `bombard` makes from the same `random`. The larger and younger come first. */
export function largestOf(random: Random, population: Population, settings: CraterSettings): Parent[] {
  const lattices = latticesOf(population, settings);
  const finest = lattices.findLast(({ frequency }) => frequency <= SEARCHED)?.frequency;
  if (!finest) return [];
  const none = { x: float(0), y: float(0), z: float(0), radius: float(0), age: float(0) };
  const outputs = walkLattices(inputPlace(), random, lattices, none, (held, lattice) => {
    const { point, frequency, seed, chance, toBody } = lattice;
    const site = siteAt(point, frequency, seed, chance);
    const isFirst = site.exists.and(held.radius.le(0)).and(frequency.le(SEARCHED));
    const { x, y, z } = toBody(site.centre).normalize();
    return {
      x: select(isFirst, x, held.x),
      y: select(isFirst, y, held.y),
      z: select(isFirst, z, held.z),
      radius: select(isFirst, site.reach.div(frequency.mul(population.room)), held.radius),
      age: select(isFirst, site.age, held.age),
    };
  });
  const directions = evenDirections(Math.ceil(4 * Math.PI * finest * finest * SAMPLES_IN_A_CELL));
  const { x, y, z, radius, age } = evaluateAt(new Kernel(compileKernel(outputs)), directions, 0);
  const samples = new Map(Array.from(x, (along, i) => [along, i]));
  const note = (i: number): number => radius[i] * (1.2 - age[i]);
  return [...samples.values()]
    .filter((i) => radius[i] > 0)
    .sort((a, b) => note(b) - note(a))
    .map((i) => ({
      centre: [x[i], y[i], z[i]],
      radius: radius[i],
      age: population.from + age[i] * (population.to - population.from),
    }));
}

export function bombard(
  at: Place,
  random: Random,
  before: Impacts,
  population: Population,
  settings: CraterSettings,
): Impacts {
  const { from, to, room, reach, bands, wind } = population;
  const lattices = latticesOf(population, settings);
  return walkLattices(at, random, lattices, before, (impacts, { point, frequency, seed, chance, toBody }) => {
    const site = siteAt(point, frequency, seed, chance);
    const radius = site.reach.div(room);
    const offset = point.sub(site.centre).scale(float(1).div(radius));
    const diameter = radius.mul(float(2).div(frequency));
    const distance = offset.length();
    const outward = toBody(offset).normalize();
    const impact = {
      ...irregularity(bands, diameter),
      grooves:
        reach < REACH ? float(0) : groovesOf(outward, distance, at.footprint.mul(2).div(diameter), site.rock, seed),
      diameter,
      distance,
      reach,
      age: mix(from, to, site.age),
      rock: site.rock,
      footprint: at.footprint,
      outward,
      lee: wind && toBody(offset).dot(wind),
    };
    const reached = offset
      .dot(offset)
      .lt(reach * reach)
      .and(diameter.gt(at.footprint.mul(FADED)))
      .and(canKeep(impacts.age, impact.age));
    const struck = whenStruck(reached, strike(impacts, impact, settings), impacts);
    return whenStruck(site.inBall.and(site.exists), struck, impacts);
  });
}
