/** The plan of an ice sheet: a round basin with a tapering tail and a few bays, and a frosted upland beside it. */

import { smoothMax, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { type Body, signal, takenAsLevel } from '../../../recipe/body.js';
import type { Triple } from '../../../sphere/cube.js';
import { directionAt, RADIANS_PER_DEGREE } from '../../../sphere/directions.js';
import { frayOf } from '../../patterns/fray.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { distanceBetween, stepFrom } from '../../patterns/sites.js';
import { ICE_SHEET, type IceSheetSettings } from './keys.js';

/** In radians. */
type Lobe = { centre: Triple; radius: number };

export interface Outline {
  /** The main one is first. */
  lobes: Lobe[];
  upland: Lobe[];
  /** The bearing from the main lobe of the shore that lies across from the upland. */
  farShore: number;
}

export function outlineOf(body: Body, { radius, latitudeDeg }: IceSheetSettings): Outline {
  const random = body.random.fork('iceSheet').fork('outline');
  // Tides turn such a load to face a companion, so it lies near longitude 0.
  const centre = directionAt(latitudeDeg * RADIANS_PER_DEGREE, random.between(-0.25, 0.25));
  const tail = (latitudeDeg < 0 ? 0.5 : -0.5) * Math.PI + random.between(-0.55, 0.55);
  const side = random.next() < 0.5 ? 1 : -1;
  const lobe = (turn: number, away: number, size: number): Lobe => ({
    centre: stepFrom(centre, tail + side * turn, away * radius),
    radius: size * radius,
  });
  const [length, curl] = [random.between(0.75, 1.2), random.between(-0.1, 0.3)];
  return {
    lobes: [
      lobe(0, 0, 0.92),
      lobe(0.5 * curl, 0.75 * length, random.between(0.55, 0.7)),
      lobe(curl, 1.45 * length, random.between(0.26, 0.4)),
      ...[0, 1].map(() => lobe(random.between(1.2, 5), random.between(0.5, 0.7), random.between(0.35, 0.5))),
    ],
    upland: [
      lobe(random.between(1.15, 1.5), 1.5, random.between(0.8, 1)),
      lobe(0.6, 1.45, 0.6),
      lobe(curl + 0.12, 1.95 * length, 0.55),
    ],
    farShore: tail - side * 1.15,
  };
}

/** How far inside the shore a place lies, in radii, before noise has frayed it. */
export const inlandOf = ({ lobes }: Outline, place: Triple): number =>
  Math.max(...lobes.map(({ centre, radius }) => radius - distanceBetween(centre, place)));

function within(body: Body, lobes: Lobe[]): Float {
  const each = lobes.map(({ centre, radius }) => float(radius).sub(body.at.direction.sub(centre).length()));
  return each.reduce((all, one) => smoothMax(all, one, 0.2 * lobes[0].radius));
}

/** `inside` is the distance within the shore, in radii of the main lobe, and `upland` is 1 on the frosted ground. */
export const ICE_PLAN = signal((body): { inside: Float; upland: Float } => {
  const settings = body.settings(ICE_SHEET);
  if (!settings) return { inside: float(-9), upland: float(0) };
  const { lobes, upland } = outlineOf(body, settings);
  const { province, patches } = mottlingOf(body);
  const inside = within(body, lobes).div(settings.radius).add(province.mul(0.1)).add(patches.mul(0.06));
  const frosted = within(body, upland)
    .add(frayOf(body).mul(4))
    .div(settings.radius)
    .add(province.mul(0.45))
    .add(patches.mul(0.2));
  return { inside, upland: takenAsLevel(body, smoothstep(-0.35, 0.3, frosted).mul(settings.frost)) };
});
