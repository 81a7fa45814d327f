/** A broad rise paved with lava flows, and on it shield volcanoes with cliffs at their feet and nested calderas. */

import { bell, mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float, select, when } from '../../graph/scalar.js';
import { selectVec3, type Vec3, vec3 } from '../../graph/vector.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import { gullies } from '../../noise/gullies.js';
import { type Body, signal, withGradient } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import type { SettingsOf } from '../../recipe/layer.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction, number, whole } from '../../recipe/values.js';
import type { Triple } from '../../sphere/cube.js';
import { renew, replaceCrust } from '../patterns/crust.js';
import { layoutOf, provinceAxis, travel } from '../patterns/layout.js';
import { mottlingOf } from '../patterns/mottling.js';
import { topOfAir } from '../skies/atmosphere.js';
import { rubbleOf } from './detail.js';

const keys = {
  radius: number(0.8, 0.1, 1.5, 'Radius of the rise, in radians.'),
  height: fraction(0.18, 'Elevation that the rise adds.'),
  shields: whole(6, 0, 16, 'How many shields to place, if there is room.'),
  shieldRadius: number(0.115, 0.01, 0.3, 'Radius of the largest shield, in radians.'),
  shieldHeight: fraction(0.5, 'Elevation that the largest shield adds.'),
  color: color('#876650', 'Colour of lava.'),
};
type Settings = SettingsOf<typeof keys>;

/** 1 on the lava of the rise. */
export const VOLCANIC = signal(() => float(0));
/** 1 on a shield, out to the cliff at its foot. */
export const SHIELD = signal(() => float(0));
/** How bare of dust a shield's lava is. */
export const FRESH_LAVA = signal(() => float(0));

/** How far a shield's apron reaches, in its radii. Aprons never overlap, so only the nearest shield matters. */
const APRON = 1.75;
/** The share of the air's height that a summit may reach. */
const HEADROOM = 0.84;
/** Collapses in a summit: offset and radius in the shield's radii, and depth as a share of its height. */
const CALDERAS = [
  { offset: 0, radius: 0.17, depth: 0.2 },
  { offset: 0.11, radius: 0.11, depth: 0.09 },
  { offset: -0.09, radius: 0.065, depth: 0.07 },
];

export interface Shield {
  centre: Triple;
  /** In radians. */
  radius: number;
}

/** Largest first. A shield that finds no room on the rise stands further out. */
export function placeShields(body: Body, settings: Settings): Shield[] {
  const random = body.random.fork('shields');
  const { latitude, longitude } = layoutOf(body).province;
  const shields: Shield[] = [];
  for (let tries = 0; shields.length < settings.shields && tries < 400; tries++) {
    const radius = settings.shieldRadius * (shields.length === 0 ? 1 : random.between(0.35, 0.72));
    const away = settings.radius * random.between(shields.length === 0 ? 0.45 : 0.05, 0.6) + 0.003 * tries;
    const centre = travel(latitude, longitude, random.between(0, 2 * Math.PI), away);
    const clear = shields.every((other) => {
      const squared = centre.reduce((total, part, i) => total + (part - other.centre[i]) * (part - other.centre[i]), 0);
      return Math.sqrt(squared) > APRON * (radius + other.radius);
    });
    if (clear) shields.push({ centre, radius });
  }
  return shields;
}

/** `offset` runs from the nearest shield's centre, in its radii. */
function nearestShield(direction: Vec3, shields: Shield[]): { offset: Vec3; radius: Float } {
  let nearest = { centre: vec3(2, 2, 2), radius: float(1) };
  for (const { centre, radius } of shields) {
    const inside = direction.dot(centre).gt(1 - (APRON * radius * APRON * radius) / 2);
    nearest = {
      centre: selectVec3(inside, vec3(...centre), nearest.centre),
      radius: select(inside, radius, nearest.radius),
    };
  }
  return { offset: direction.sub(nearest.centre).scale(float(1).div(nearest.radius)), radius: nearest.radius };
}

/** Sheets of lava that end in low fronts at each whole `run`, less their mean slope. They merge as `blur` nears 1. */
function flowFronts(run: Float, blur: Float): Float {
  const front = blur.add(0.07).min(1);
  return ramp(0, front, run.fract()).sub(run.fract()).sub(front.oneMinus().mul(0.5));
}

function addShields(body: Body, settings: Settings, rough: Float): void {
  const { at } = body;
  const random = body.random.fork('volcanoes');
  const shields = placeShields(body, settings);
  if (shields.length === 0) return;
  const { offset, radius } = nearestShield(at.direction, shields);
  const distance = offset.length();
  const on = distance.lt(APRON);
  // A summit that reached the top of the air would be pressed flat, caldera and all.
  const ceiling = HEADROOM * Math.min(1, topOfAir(body));
  const room = body.elevation.neg().add(ceiling).max(0);
  const height = radius.mul(settings.shieldHeight / settings.shieldRadius).min(room);
  const blur = at.footprint.div(radius).min(0.1);

  const lobes = fractal(at, random.fork('lobes'), { frequency: 1.2 / settings.shieldRadius, octaves: 2 });
  const slumps = rubbleOf(body);
  const rift = vec3(...random.direction())
    .tangentTo(at.direction)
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
  const tongues = broadNoise(offset.normalize().add(offset.scale(0.3)), random.fork('tongues'), 4.5);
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
  const flows = gullies(at, random.fork('flows'), 9 / settings.shieldRadius, { gradient: slope, depth, crest: 0 });

  const shield = body.cause('shield', body.write(SHIELD, when(on, foot)));
  const caldera = body.cause('caldera', when(on, pits[0].max(pits[1])));
  const bare = when(
    on,
    onCliff
      .mul(cliff)
      .mul(0.9)
      .add(foot.mul(0.3))
      .add(flank.mul(0.5))
      .add(flows.spur.mul(onFlank.add(onWall)).mul(0.3)),
  );
  body.cause('freshLava', body.write(FRESH_LAVA, bare.add(caldera.mul(0.2)).saturate()));
  const built = cone.sub(collapse).add(slumps.mul(apron).mul(0.005)).mul(height).add(flows.height);
  body.raise(when(on, withGradient(body, built, slope.add(flows.gradient))));
  renew(body, smoothstep(0.8, APRON, distance));
  replaceCrust(body, shield);
  // Cliffs and caldera walls shed their dust, which outlines a shield from orbit.
  const rock = onCliff.mul(cliff).mul(2).add(onWall.mul(0.4)).add(caldera.mul(0.3)).add(flank.mul(0.25));
  body.deposit({ share: when(on, rock.saturate()), albedo: (under) => under.scale(0.68) });
}

export const volcanoes = defineLandform({
  name: 'volcanoes',
  description: 'A volcanic rise with shield volcanoes on it.',
  keys,
  phase: 'landforms',
  build(body, settings) {
    const { at } = body;
    const distance = at.direction.sub(provinceAxis(body)).length().div(settings.radius);
    const near = distance.lt(1.3);
    const { province, patches } = mottlingOf(body);
    const rough = when(near, province.add(patches.mul(0.2)).mul(ramp(1.3, 1, distance)));
    const reach = distance.add(rough.mul(0.4));
    const lava = body.cause('volcanic', body.write(VOLCANIC, when(near, smoothstep(1, 0.6, reach))));

    const outward = at.direction.sub(provinceAxis(body)).normalize();
    const tongues = broadNoise(at.direction.add(outward.scale(1.6)), body.random.fork('lava'), 9);
    const run = reach
      .mul(-12)
      .add(tongues.mul(ramp(0, 0.3, distance)).mul(1.5))
      .add(rubbleOf(body).mul(0.3));
    const fronts = flowFronts(run, at.footprint.mul(60)).mul(smoothstep(-0.35, 0.25, patches));
    const rise = when(near, bell(mix(distance, reach, 0.25).div(1.15)).add(fronts.mul(lava).mul(0.055)));
    body.raise(rise.mul(settings.height), lava.mul(-0.75).add(1));
    renew(body, mix(0.05, 1, smoothstep(0.55, 1.15, distance)));
    body.deposit({ share: lava, albedo: (under) => under.mix(rgb(settings.color), 0.7), unit: 'lava' });
    addShields(body, settings, rough);
  },
});
