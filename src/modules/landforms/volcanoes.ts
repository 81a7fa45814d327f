/** A broad rise paved with lava flows, and the shield volcanoes on it. */

import { bell, mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float, select, when } from '../../graph/scalar.js';
import { selectVec3, type Vec3, vec3 } from '../../graph/vector.js';
import { broadNoise } from '../../noise/fractal.js';
import { type Body, signal, withGradient } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import type { SettingsOf } from '../../recipe/layer.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction, number, whole } from '../../recipe/values.js';
import type { Triple } from '../../sphere/cube.js';
import { renew, replaceCrust } from '../patterns/crust.js';
import { layoutOf, provinceAxis, travel } from '../patterns/layout.js';
import { mottlingOf } from '../patterns/mottling.js';
import { rubbleOf } from './detail.js';
import { APRON, buildShield, flowFronts, summitLimit } from './shield.js';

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

/** `offset` runs from the nearest shield's centre, in its radii. Aprons never overlap, so no other matters. */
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

function addShields(body: Body, settings: Settings, rough: Float): void {
  const { at } = body;
  const random = body.random.fork('volcanoes');
  const shields = placeShields(body, settings);
  if (shields.length === 0) return;
  const { offset, radius } = nearestShield(at.direction, shields);
  const distance = offset.length();
  const on = distance.lt(APRON);
  const room = body.elevation.neg().add(summitLimit(body)).max(0);
  const height = radius.mul(settings.shieldHeight / settings.shieldRadius).min(room);
  const form = { offset, distance, radius, height, up: at.direction, rough, slumps: rubbleOf(body) };
  const built = buildShield(at, random, settings.shieldRadius, form);

  const shield = body.cause('shield', body.write(SHIELD, when(on, built.foot)));
  const caldera = body.cause('caldera', when(on, built.caldera));
  body.cause('freshLava', body.write(FRESH_LAVA, when(on, built.bare).add(caldera.mul(0.2)).saturate()));
  body.raise(when(on, withGradient(body, built.height, built.gradient)));
  renew(body, smoothstep(0.8, APRON, distance));
  replaceCrust(body, shield);
  body.deposit({ share: when(on, built.rock), albedo: (under) => under.scale(0.68) });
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
