/** Lava flows that fan out from vents: in tongues on the plains, and all round a shield volcano. */

import { bell, mix, ramp, sin, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { fade, fractal } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import type { Body } from '../../../recipe/body.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { visitSites } from '../../patterns/sites.js';
import { BALL, diameters, discAt, share, type Visit, walkLattices } from '../craters/lattices.js';
import { bandsOf } from '../detail.js';
import { placeShields, volcanoes } from '../volcanoes.js';

/** The widest fans of the first lattice and the last, as shares of the radius, and the step between lattices. */
const [LARGEST, SMALLEST, STEP] = [0.4, 6e-4, 2.1];
/** A fan is gone when it is this many footprints across. */
const FADED = 3.6;
/** The height of a flow's front, as a share of the radius, and at most as a share of its fan's radius. */
export const FRONT = { height: 1.1e-5, most: 0.005 };
/** The rise over run of the low cone at a vent. */
const SHIELD = 0.022;
/** From the middle of a fan to its vent, and the most that noise moves its edges, in its radii. */
const [VENT, MOST_FRAY] = [0.72, 0.14];
/** Roughly how many tongues lie across a radian of a fan. */
const TONGUES = { small: 6, large: 15 };
/** How far a shield's flows reach, in its radii. */
const APRON = 2.3;

/** `height` is a share of the radius. `tone` runs from -1 on smooth, dark lava to 1 on rough, pale lava. */
export type Lava = { height: Float; tone: Float; fronts: Float };

/** `toes` is noise for their edges, in radii. */
export function fans(body: Body, before: Lava, toes: Float, density: number): Lava {
  const { at } = body;
  const { patches } = mottlingOf(body);
  const { hills } = bandsOf(body);
  const lattices = diameters(LARGEST, SMALLEST, STEP).map((widest) => ({
    frequency: (2 * BALL.most) / widest,
    widest,
    chance: density * (widest > 0.03 ? 1.35 : 0.55),
  }));
  const visit = (under: Lava, lattice: Visit): Lava => {
    const { covers, offset, out, radius, age, rock, hash } = discAt(lattice);
    const blur = at.footprint.div(radius);
    const shown = ramp(2 / FADED, 1.2 / FADED, blur);
    // The vent lies near one edge of the disc, and the flows fan out across it.
    const downhill = lattice.point.cross([share(hash, 0).sub(0.5), share(hash, 1).sub(0.5), 0.2]).normalize();
    const wander = patches
      .mul(ramp(0.03, 0.2, radius))
      .mul(0.03)
      .add(
        sin(
          hills
            .mul(0.002)
            .add(toes)
            .div(radius)
            .mul(1 / MOST_FRAY),
        ).mul(MOST_FRAY),
      );
    const bend = gradientNoise(offset.scale(1.7), hash).mul(0.26).add(wander);
    const run = offset.dot(downhill).add(VENT);
    const aside = offset.dot(downhill.cross(lattice.point.normalize())).add(bend);
    const bearing = aside.div(run.max(0).add(0.25));
    const count = mix(TONGUES.small, TONGUES.large, ramp(0.01, 0.15, radius));
    const tongues = gradientNoise(vec3(bearing.mul(count), run.mul(1.2).add(wander.mul(3)), 0.4), hash.add(1)).mul(
      fade(blur.mul(count).mul(0.6)),
    );
    const reach = float(0.13)
      .sub(bearing.mul(age.add(1)).squared())
      .sub(out.squared().squared().mul(1.2))
      .add(run.min(0).mul(9));
    const edge = blur.mul(count).mul(0.7).min(0.3).add(float(1.3e-4).div(radius).min(0.16));
    // A later eruption ran between the tongues of the first, and not so far.
    const [early, late] = [reach.add(tongues), reach.sub(tongues.mul(1.3)).sub(run.mul(0.26))].map((level) =>
      smoothstep(edge.neg(), edge, level)
        .mul(shown)
        .mul(ramp(1, 0.9, out)),
    );
    // Lava roughens as it runs and cools.
    const tone = smoothstep(0.3, 0.7, rock).mul(1.65).sub(0.85).add(tongues.mul(0.4));
    const strength = mix(0.45, 0.85, ramp(0.002, 0.015, radius))
      .mul(mix(1, 0.5, ramp(0.015, 0.035, radius)))
      .mul(smoothstep(-0.4, 1.2, run));
    const painted = mix(mix(under.tone, tone, early.mul(strength)), tone.mul(0.35), late.mul(strength));
    const fromVent = offset.add(downhill.scale(VENT)).length();
    const cone = bell(fromVent.div(1 - VENT))
      .sub(bell(fromVent.mul(18)).mul(0.35))
      .mul(radius.min(0.02))
      .mul(shown)
      .mul(SHIELD);
    const height = early.add(late).mul(radius.mul(FRONT.most).min(FRONT.height)).add(cone);
    const fronts = early.mul(early.oneMinus()).add(late.mul(late.oneMinus())).mul(4);
    return {
      height: when(covers, under.height.add(height), under.height),
      tone: when(covers, painted, under.tone),
      fronts: when(covers, under.fronts.max(fronts), under.fronts),
    };
  };
  return walkLattices(at, body.random.fork('flowFields'), lattices, before, visit, FADED);
}

/** The flows that run down every side of a shield volcano, and out over the plain. */
export function aprons(body: Body, before: Lava, toes: Float): Lava {
  const settings = body.settings(volcanoes);
  const shields = settings ? placeShields(body, settings) : [];
  const sites = shields.map(({ centre, radius }) => ({ centre, reach: APRON * radius }));
  const wander = mottlingOf(body).patches.mul(0.006).add(bandsOf(body).hills.mul(0.002)).add(toes);
  const { tone } = visitSites(body.at, sites, { tone: before.tone }, (under, { centre, offset, reach }) => {
    const run = offset.length().div(reach);
    const bearing = offset.add([wander, wander.neg(), wander]).normalize().scale(run.mul(0.4).add(0.75));
    const footprint = body.at.footprint.div(offset.length().add(1e-6));
    const place = { ...body.at, direction: bearing.add(centre), footprint };
    const tongues = fractal(place, body.random.fork('aprons'), {
      frequency: 3,
      octaves: 4,
      gain: 0.7,
      lacunarity: 2.2,
    });
    const level = tongues.add(0.75).sub(run.mul(1.5));
    const edge = footprint.mul(6).add(0.004);
    const cover = smoothstep(edge.neg(), edge, level).mul(ramp(1, 0.85, run));
    // Each flow is roughest toward its front, and the summit's are smooth.
    return { tone: mix(under.tone, mix(-0.3, 0.6, smoothstep(0.7, 0, level)).add(tongues.mul(0.3)), cover) };
  });
  return { ...before, tone };
}
