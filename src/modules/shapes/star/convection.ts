/** The boiling of a star's surface: hot gas wells up in the middle of each cell, and sinks in the lanes between them. */
import { sinTurns, smoothstep } from '../../../graph/functions.js';
import { type Float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { type Cell, cells } from '../../../noise/cells.js';
import { broadNoise, FINEST_FREQUENCY, fractal, octavesDownToFinest, resolved } from '../../../noise/fractal.js';
import type { Place } from '../../../noise/place.js';
import type { Random } from '../../../noise/random.js';
import type { Body } from '../../../recipe/body.js';
import type { Star } from './keys.js';

/** A lattice's cells, cut by the sphere, are about this wide. */
const CELL_WIDTH = 0.85;
/** The sphere swells and shrinks through the granules' lattice, so they change in place: by this many cells, in this time. */
const BOILING = { cells: 6, seconds: 15_000 };
/** The mean of a cell's `dome`, which is taken off so that fading changes no brightness. */
const MEAN_DOME = 0.45;
/** Bright granules gain more light than their lanes lose, which this takes back. */
const LANE_BIAS = 0.2;
/** Lanes are thinner than their cells, so cells fade as if they were this many times finer. */
const LANE_FINENESS = 1.5;
/** Clusters of cells lie between the two sizes, this many times smaller than supergranules. */
const CLUSTERS = 3.6;

export interface Convection {
  /** About 0, and mostly within ±1. */
  granules: Float;
  mottles: Float;
  /** 1 on the borders of supergranules. */
  network: Float;
  /** From the middle of a supergranule toward its border, up to about 1 long. */
  outflow: Vec3;
}

/** Cells to a radius. */
export const frequencyOf = (widthKm: number, radiusKm: number): number =>
  Math.min(FINEST_FREQUENCY / 8, Math.max(2, (CELL_WIDTH * radiusKm) / widthKm));

/** With their straight borders bent. */
function roundedCells(direction: Vec3, random: Random, frequency: number): Cell {
  const [x, y, z] = [0, 1, 2].map(() => broadNoise(direction, random, 1.3 * frequency));
  return cells(direction.add(vec3(x, y, z).scale(0.3 / frequency)), random, frequency);
}

/** High in the middle and 0 in the lanes, which widen where three cells meet. */
const dome = ({ inside, toSite, id }: Cell): Float =>
  smoothstep(-0.13, 0.3, inside.sub(toSite.dot(toSite).mul(0.11))).mul(id.mul(0.35).add(0.7));

function granulesAt(at: Place, random: Random, frequency: number): Float {
  const swell = sinTurns(at.time.div(BOILING.seconds)).mul(Math.min(0.1, BOILING.cells / frequency));
  const cell = roundedCells(at.direction.scale(swell.add(1)), random, frequency);
  const eddies = fractal(at, random, { frequency: 2.6 * frequency, gain: 0.82 });
  const shown = resolved(at, LANE_FINENESS * frequency);
  return when(shown.gt(0), dome(cell).sub(MEAN_DOME).mul(2).add(eddies.mul(0.42)).sub(LANE_BIAS).mul(shown));
}

export function convection({ at, random, radiusKm }: Body, star: Star): Convection {
  const stream = random.fork('convection');
  const [fine, broad] = [star.granuleKm, star.supergranuleKm].map((widthKm) => frequencyOf(widthKm, radiusKm));
  const large = roundedCells(at.direction, stream.fork('supergranules'), broad);
  const cluster = roundedCells(at.direction, stream.fork('clusters'), CLUSTERS * broad);
  const octaves = Math.max(1, octavesDownToFinest(broad, 2) - octavesDownToFinest(fine, 2) + 1);
  const patches = fractal(at, stream.fork('mottles'), { frequency: broad / 3, octaves, gain: 0.93 });
  // Once granules show, they are the texture, and their clusters give way.
  const clustered = resolved(at, LANE_FINENESS * CLUSTERS * broad).mul(
    resolved(at, LANE_FINENESS * fine)
      .mul(-0.6)
      .add(1),
  );
  const blur = at.footprint.mul(broad);
  return {
    granules: granulesAt(at, stream.fork('granules'), fine),
    mottles: patches.mul(0.46).add(dome(cluster).sub(MEAN_DOME).mul(0.7).mul(clustered)),
    network: smoothstep(blur.add(0.13), blur.neg(), large.inside).mul(resolved(at, broad)),
    outflow: large.toSite.scale(large.inside.mul(-6).max(-1).mul(resolved(at, broad))).tangentTo(at.direction),
  };
}
