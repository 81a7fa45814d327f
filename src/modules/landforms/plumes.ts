/** A plume rises like an umbrella, and so falls in a ring: red from the giants, and pale from the lesser ones. */

import { bell, mix, ramp } from '../../graph/functions.js';
import { float, int } from '../../graph/scalar.js';
import { gradientNoise } from '../../noise/gradient.js';
import type { Body } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import type { SettingsOf } from '../../recipe/layer.js';
import { defineLandform } from '../../recipe/module.js';
import { color, number, whole } from '../../recipe/values.js';
import type { Triple } from '../../sphere/cube.js';

import { mottlingOf } from '../patterns/mottling.js';
import { distanceBetween, headingAt, type Site, visitSites } from '../patterns/sites.js';
import { PATERAE } from './paterae/keys.js';
import { BARE_LAVA } from './paterae/paterae.js';
import { placePits } from './paterae/vents.js';

const keys = {
  count: whole(12, 0, 64, 'How many there are, if there is room. One in four is a giant.'),
  radius: number(0.3, 0.01, 0.6, 'Radius of the largest ring, in radians.'),
  color: color('#cf6c43', "Colour of a giant's ring."),
  paleColor: color('#f1eedf', 'Colour of the lesser rings.'),
  ashColor: color('#55524a', 'Colour of the ash about a vent.'),
};

/** Every so many is a giant. */
const GIANTS = 4;
/** In ring radii: how far the fall thins out inside and outside the ring, and how far any of it flies. */
const [INWARD, OUTWARD, REACH] = [0.42, 0.75, 2.1];

export type Plume = Site & { radius: number; axis: Triple; giant: number; strength: number; salt: number };

/** Largest first. They rise from paterae where there are any, and from those that glow before the rest. */
export function placePlumes(body: Body, settings: SettingsOf<typeof keys>): Plume[] {
  const random = body.random.fork('plumes');
  const paterae = body.settings(PATERAE);
  const pits = (paterae ? placePits(body, paterae) : []).sort((a, b) => Math.sign(b.heat) - Math.sign(a.heat));
  const vents =
    pits.length > 0 ? pits.map(({ centre }) => centre) : Array.from({ length: 200 }, () => random.direction());
  // The greatest lies where tides heat the crust most.
  const first = vents.find(([, y]) => Math.abs(y) < 0.45) ?? vents[0];
  const plumes: Plume[] = [];
  for (const centre of [first, ...vents]) {
    if (plumes.length === settings.count) break;
    const isGiant = plumes.length % GIANTS === 0;
    const share = plumes.length === 0 ? 1 : isGiant ? random.between(0.5, 0.9) : random.between(0.2, 0.42);
    const radius = settings.radius * share;
    if (plumes.some((other) => distanceBetween(other.centre, centre) < 1.3 * (other.radius + radius))) continue;
    plumes.push({
      centre,
      reach: REACH * radius,
      radius,
      axis: headingAt(centre, random.between(0, 7)),
      giant: isGiant ? 1 : 0,
      strength: plumes.length === 0 ? 1 : random.between(0.55, 0.95),
      salt: random.between(0, 200),
    });
  }
  return plumes;
}

export const plumes = defineLandform({
  name: 'plumes',
  description: 'Rings of sulfur and frost, where volcanic plumes fall back about their vents.',
  keys,
  phase: 'laterLandforms',
  build(body, settings) {
    const { patches, grain } = mottlingOf(body);
    const start = { red: float(0), pale: float(0), ash: float(0) };
    const { red, pale, ash } = visitSites(body.at, placePlumes(body, settings), start, (before, plume) => {
      const local = plume.offset.scale(float(1).div(plume.radius));
      const [distance, along] = [local.length(), local.dot(plume.axis)];
      const way = local.scale(float(1).div(distance.add(0.1)));
      const [lobes, rays] = [1.5, 7].map((across) =>
        gradientNoise(way.scale(across).add(local.scale(0.5)).add([plume.salt, 0.5, 0.5]), int(across * 2)),
      );
      const streaks = rays.mul(ramp(0.1, 0.04, body.at.footprint.div(plume.radius)));
      const out = distance.squared().sub(along.squared().mul(0.2)).max(0).sqrt().mul(lobes.mul(0.13).add(1.05)).sub(1);
      const frayed = out.add(streaks.mul(0.05)).add(patches.mul(0.04));
      const crest = bell(frayed.min(0).div(INWARD).add(frayed.max(0).div(OUTWARD)));
      const uneven = lobes.mul(0.35).add(along.mul(0.14)).add(streaks.mul(0.14)).add(0.85);
      const ring = mix(crest, crest.squared().squared(), 0.55)
        .mul(uneven)
        .mul(plume.strength)
        .mul(ramp(REACH, 1.6, distance));
      const fan = ramp(
        mix(0.55, 0.42, plume.giant),
        0,
        distance.mul(lobes.mul(-0.7).sub(streaks.mul(0.35)).add(1).max(0.4)),
      );
      return {
        red: before.red.max(ring.mul(plume.giant)),
        pale: before.pale.max(
          ring.mul(plume.giant.oneMinus()).max(bell(out.add(0.5).div(0.3)).mul(plume.giant).mul(0.25)),
        ),
        ash: before.ash.max(
          fan.mul(plume.strength).add(bell(out.add(0.35).div(0.5)).mul(plume.giant.oneMinus()).mul(0.2)),
        ),
      };
    });
    const settled = body.read(BARE_LAVA).mul(-0.85).add(1).mul(grain.mul(0.14).add(0.9));
    body.cause('plumes', red.max(pale).saturate());
    body.deposit({ share: ash.mul(settled).saturate().mul(0.85), albedo: rgb(settings.ashColor) });
    body.deposit({ share: pale.mul(settled).saturate(), albedo: rgb(settings.paleColor) });
    body.deposit({ share: red.mul(settled).saturate(), albedo: rgb(settings.color) });
  },
});
