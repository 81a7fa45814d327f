/** The shape of one shield volcano, with a cliff at its foot and nested calderas. */

import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import { gullies } from '../../noise/gullies.js';
import type { Place } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import type { Body } from '../../recipe/body.js';
import { topOfAir } from '../skies/atmosphere.js';

/** How far a shield's apron reaches, in its radii. */
export const APRON = 1.75;
/** The share of the air's height that a summit may reach. */
const HEADROOM = 0.84;
/** Collapses in a summit: offset and radius in the shield's radii, and depth as a share of its height. */
const CALDERAS = [
  { offset: 0, radius: 0.17, depth: 0.2 },
  { offset: 0.11, radius: 0.11, depth: 0.09 },
  { offset: -0.09, radius: 0.065, depth: 0.07 },
];

/** The highest elevation for a summit. One that reached the top of the air would be pressed flat, caldera and all. */
export const summitLimit = (body: Body): number => HEADROOM * Math.min(1, topOfAir(body));

/** Sheets of lava that end in low fronts at each whole `run`, less their mean slope. They merge as `blur` nears 1. */
export function flowFronts(run: Float, blur: Float): Float {
  const front = blur.add(0.07).min(1);
  return ramp(0, front, run.fract()).sub(run.fract()).sub(front.oneMinus().mul(0.5));
}

export interface ShieldForm {
  /** From its centre, in its radii, and the length of that. */
  offset: Vec3;
  distance: Float;
  /** In the place's unit of length. */
  radius: Float;
  height: Float;
  up: Vec3;
  /** Noise of about ±0.5: broad, and fine. */
  rough: Float;
  slumps: Float;
  /** Any vector. It gives the shield a rift and flows of its own. */
  turn?: Vec3;
}

/** `height` is in elevation. The others are shares: within the cliff, in the calderas, free of dust, and dark rock. */
type BuiltShield = Record<'height' | 'foot' | 'caldera' | 'bare' | 'rock', Float> & { gradient: Vec3 };

/** `largest` is the radius that its noise is scaled to. */
export function buildShield(at: Place, random: Random, largest: number, form: ShieldForm): BuiltShield {
  const { offset, distance, radius, height, up, rough, slumps, turn = vec3(0, 0, 0) } = form;
  const blur = at.footprint.div(radius).min(0.1);

  const lobes = fractal(at, random.fork('lobes'), { frequency: 1.2 / largest, octaves: 2 });
  const rift = vec3(...random.direction())
    .add(turn)
    .tangentTo(up)
    .normalize();
  // Lava breaks out along the rift, which draws the shield out that way.
  const alongRift = offset.dot(rift).squared().div(distance.squared().add(0.1));
  const r = distance.mul(
    lobes
      .mul(0.32)
      .add(mix(0.17, -0.13, alongRift))
      .mul(ramp(APRON, 1, distance))
      .add(1),
  );
  const flank = ramp(1, 0.15, r);
  const foot = ramp(blur.add(1.02), blur.neg().add(0.9), r.add(slumps.mul(0.06)));
  const cliff = rough.mul(0.3).add(lobes.mul(0.25)).add(0.22).clamp(0.05, 0.28);
  const apron = smoothstep(APRON, 0.6, distance);
  // Tongues of lava fan out over the apron, and on some sides the flank has slid away into ridged lobes.
  const tongues = broadNoise(offset.normalize().add(offset.scale(0.3)).add(turn), random.fork('tongues'), 4.5);
  const skirt = smoothstep(APRON, 1.4, distance).mul(ramp(0.3, 0.9, distance));
  const fronts = flowFronts(r.mul(-3.5).add(tongues.mul(1.2)).add(slumps.mul(0.3)), blur.mul(7));
  const slid = smoothstep(
    0,
    blur.add(0.07),
    lobes.mul(0.9).add(tongues.mul(0.15)).add(slumps.mul(0.08)).sub(r).add(1.25),
  );
  const aureole = slid.mul(slumps.abs().mul(-1.4).add(1)).mul(foot.oneMinus());
  const cone = mix(flank, smoothstep(0, 1, flank), 0.4)
    .mul(0.68)
    .add(foot.mul(cliff))
    .add(apron.mul(0.14))
    .add(fronts.mul(0.03).add(aureole.mul(0.045)).mul(skirt));

  const pits = CALDERAS.map((pit) => {
    const within = offset.sub(rift.scale(pit.offset)).length().add(slumps.mul(0.016));
    return ramp(blur.add(pit.radius), blur.neg().add(pit.radius * 0.72), within)
      .oneMinus()
      .squared()
      .oneMinus();
  });
  const collapse = pits.reduce((total, pit, i) => total.add(pit.mul(CALDERAS[i].depth)), float(0));

  const onCliff = foot.mul(foot.oneMinus()).mul(4);
  const onFlank = ramp(0.17, 0.4, r).mul(smoothstep(1.3, 0.6, distance));
  const onWall = pits[0].mul(pits[0].oneMinus()).mul(4);
  const fall = onFlank.mul(0.9).add(onCliff.mul(cliff).mul(10)).sub(onWall.mul(4));
  const slope = offset.normalize().scale(fall.mul(height).div(radius).neg());
  const depth = onFlank.mul(0.007).add(onCliff.mul(cliff).mul(0.09)).add(onWall.mul(0.012)).mul(height);
  const flows = gullies(at, random.fork('flows'), 9 / largest, { gradient: slope, depth, crest: 0 });

  const caldera = pits[0].max(pits[1]);
  return {
    height: cone.sub(collapse).add(slumps.mul(apron).mul(0.005)).mul(height).add(flows.height),
    gradient: slope.add(flows.gradient),
    foot,
    caldera,
    bare: onCliff
      .mul(cliff)
      .mul(0.9)
      .add(foot.mul(0.3))
      .add(flank.mul(0.5))
      .add(flows.spur.mul(onFlank.add(onWall)).mul(0.3)),
    // Cliffs and caldera walls shed their dust, which outlines a shield from orbit.
    rock: onCliff.mul(cliff).mul(2).add(onWall.mul(0.4)).add(caldera.mul(0.3)).add(flank.mul(0.25)).saturate(),
  };
}
