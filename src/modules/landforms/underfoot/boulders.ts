/**
 * Angular blocks, each alone in one disc of a lattice. A block is what lies under a tilted top and a few steep faces.
 * Its edges are rounded over about the footprint, so that a mesh of that cell can follow them.
 */

import { defineFunction, repeat } from '../../../graph/control.js';
import { cosTurns, mix, ramp, sinTurns, smoothMax, smoothMin } from '../../../graph/functions.js';
import { type Float, float, type Int, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { scramble } from '../../../noise/lattice.js';
import type { Random } from '../../../noise/random.js';
import { type Body, signal } from '../../../recipe/body.js';
import { metreOf } from '../../patterns/close.js';
import { onFigure } from '../../patterns/figure.js';
import { presence } from '../craters/impacts.js';
import { BALL, type CraterLattice, diameters, discAt, share, walkLattices } from '../craters/lattices.js';

/** The widest discs of the first lattice and the last, in metres. A block fills about three quarters of its disc. */
export const LARGEST_UNDERFOOT = 12;
const SMALLEST = 1.8;
const STEP = 1.45;
const FACES = 5;
/** The rise over run of a face, on average. */
const STEEPNESS = 2.3;
/** The width of a rounded edge, in footprints. */
const ROUNDING = 0.65;

/** Shares of the radius for `height`, and of the sample for `cover`. `tone` is each block's own, about ±0.5. */
export type Boulders = { height: Float; cover: Float; tone: Float };

/**
 * A block's height at (x, y), under 0 beside it. Lengths are in the disc's radii. On a figure's flank, all that rises
 * also moves by `lean`, and the faces on that side are laid back so that they do not overhang.
 */
function block(x: Float, y: Float, traits: Int, rounding: Float, lean?: [x: Float, y: Float]): Float {
  const top = x.mul(share(traits, 0).mul(0.5)).add(share(traits, 1).mul(0.4)).add(0.25);
  return repeat(FACES, { turn: share(traits, 2), hash: scramble(traits), height: top }, ({ turn, hash, height }) => {
    const facing = turn.add(share(hash, 0).mul(0.75 / FACES));
    const inside = mix(0.42, 0.8, share(hash, 1)).sub(x.mul(cosTurns(facing)).add(y.mul(sinTurns(facing))));
    const steepness = mix(0.6 * STEEPNESS, 1.4 * STEEPNESS, share(hash, 2));
    const leaning = lean?.[0].mul(cosTurns(facing)).add(lean[1].mul(sinTurns(facing)));
    const face = inside.mul(leaning ? steepness.div(leaning.mul(steepness).add(1).max(0.8)) : steepness);
    return { turn: turn.add(1 / FACES), hash: scramble(hash.add(1)), height: smoothMin(height, face, rounding) };
  }).height;
}

type Spot = {
  point: Vec3;
  up: Vec3;
  frequency: Float;
  chance: Float;
  seed: Int;
  rockiness: Float;
  wear: Float;
  footprint: Float;
};

/** The boulder of one lattice. */
function boulderIn(lattice: Spot, lean?: Vec3): Boulders {
  const { up, chance, rockiness, wear, footprint } = lattice;
  const { covers, offset, out, radius, age, rock, hash: traits } = discAt(lattice);
  // As the ground grows less rocky, blocks sink into it one by one.
  const bared = ramp(1, 0.6, age.div(rockiness.mul(mix(rockiness, 1, chance)).add(1e-6)));
  const across = up.cross(vec3(rock.sub(0.5), share(traits, 2).sub(0.5), 0.3)).normalize();
  const blur = footprint.div(radius);
  const rounding = blur.mul(ROUNDING * STEEPNESS).add(wear);
  // Whatever its faces are, it ends inside the disc.
  const cone = out
    .sqrt()
    .oneMinus()
    .mul(2.2 * STEEPNESS)
    .sub(rounding);
  const solid = smoothMin(
    block(
      offset.dot(across),
      offset.dot(up.cross(across)),
      traits,
      rounding.mul(0.6),
      lean && [lean.dot(across), lean.dot(up.cross(across))],
    ),
    cone,
    rounding.mul(0.6),
  );
  const shown = presence(blur.mul(0.58)).mul(bared);
  const height = smoothMax(solid, 0, rounding).mul(radius).mul(shown);
  const cover = ramp(rounding.mul(-0.7), rounding.mul(-0.1), solid).mul(shown.mul(2).min(1));
  const isThere = covers.and(bared.gt(0));
  return { height: when(isThere, height), cover: when(isThere, cover), tone: rock.sub(0.5) };
}

const boulderAt = defineFunction('boulder', (spot: Spot) => boulderIn(spot));
const leaningBoulderAt = defineFunction('leaningBoulder', (spot: Spot & { lean: Vec3 }) => boulderIn(spot, spot.lean));

/**
 * `rockiness` runs from 0, for none, to 1 in a field of blocks. Only the rockiest ground has the rarest sizes.
 * `wear` is the width of their edges, over their radii.
 */
export function strew(
  body: Body,
  random: Random,
  sizes: Omit<CraterLattice, 'frequency'>[],
  rockiness: Float,
  wear = 0.02,
): Boulders {
  const at = onFigure(body);
  const lattices = sizes.map((size) => ({ ...size, frequency: (2 * BALL.most) / size.widest }));
  const start = { height: float(0), cover: float(0), tone: float(0) };
  return walkLattices(
    at,
    random,
    lattices,
    start,
    (before, { point, frequency, up = point.scale(float(1).div(frequency)), lean, chance, seed }) => {
      const spot = { point, up, frequency, chance, seed, rockiness, wear: float(wear), footprint: at.footprint };
      const { height, cover, tone } = lean ? leaningBoulderAt({ ...spot, lean }) : boulderAt(spot);
      return {
        height: height.squared().add(before.height.squared()).sqrt(),
        cover: cover.max(before.cover),
        tone: mix(before.tone, tone, cover.mul(before.cover.oneMinus())),
      };
    },
  );
}

const STANDING = signal(() => float(0));

/** Publishes how far boulders stand over the ground, by which queries find them. `height` is a share of the radius. */
export function markBoulders(body: Body, height: Float): void {
  const metres = body.read(STANDING).add(height.mul(1000 * body.radiusKm));
  body.write(STANDING, body.cause('boulders', metres, { min: 0, max: 5, unit: 'm' }));
}

/** Those of up to a house's size. */
export function boulders(body: Body, rockiness: Float): Boulders {
  const sizes = diameters(LARGEST_UNDERFOOT, SMALLEST, STEP).map((metres) => ({
    widest: metres * metreOf(body),
    chance: Math.min(1, 7 / (metres * metres)),
  }));
  return strew(body, body.random.fork('boulders'), sizes, rockiness);
}
