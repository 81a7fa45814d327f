/** Long, branching belts where the crust has stretched: a sunken floor between raised shoulders, all of it fractured. */

import { bell, mix, smoothMin } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import type { Place } from '../../../noise/place.js';
import { type Body, signal } from '../../../recipe/body.js';
import type { SettingsOf } from '../../../recipe/layer.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, fraction, number, whole } from '../../../recipe/values.js';
import type { Triple } from '../../../sphere/cube.js';
import { directionAt } from '../../../sphere/directions.js';
import { layoutOf } from '../../patterns/layout.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { visitSites } from '../../patterns/sites.js';
import { breakCrust, fractures, wobbleOf } from './fractures.js';

const keys = {
  count: whole(6, 0, 12, 'How many belts there are. Most branch from another.'),
  width: number(0.085, 0.01, 0.15, 'Half the width of a belt, in radians.'),
  depth: fraction(0.12, 'Depth of its floor, in elevation.'),
  color: color('#c0ad8e', 'Colour of broken rock.'),
};
type Settings = SettingsOf<typeof keys>;

/** A belt is this many straight reaches, each about this many radians long. */
const [REACHES, REACH] = [4, 0.42];
/** How many times longer than wide its troughs are. */
const STRETCH = 7;
/** In half widths of a belt: how far its shoulders reach, and the rounding where two reaches join. */
const [SHOULDERS, JOIN] = [2.4, 0.2];

/** 1 within a ring rift, which the belts go round. */
export const RINGED = signal(() => float(0));

/** `strength` is 1 in the body of a belt and 0 at a free end. */
type Joint = { place: Triple; strength: number };

const unit = (vector: number[]): Triple => {
  const length = Math.sqrt(vector.reduce((total, part) => total + part * part, 0));
  return [vector[0] / length, vector[1] / length, vector[2] / length];
};

/** Each belt as the joints along it. The first two start at the volcanic rise. */
export function placeBelts(body: Body, { count }: Settings): Joint[][] {
  const random = body.random.fork('riftBelts');
  const { latitude, longitude } = layoutOf(body).province;
  const belts: Joint[][] = [];
  for (let index = 0; index < count; index++) {
    const joints = belts.flat().filter(({ strength }) => strength > 0);
    const isLone = index % 4 === 3;
    const fork = index < 2 ? directionAt(latitude, longitude) : joints[Math.floor(random.next() * joints.length)].place;
    const belt = [{ place: isLone ? random.direction() : fork, strength: isLone ? 0 : 1 }];
    let heading: number[] = index === 1 ? fork.map((part, axis) => part - belts[0][1].place[axis]) : random.direction();
    for (let reach = 1; reach <= REACHES; reach++) {
      const { place } = belt[reach - 1];
      const [veer, straight] = [random.direction(), unit(heading)];
      const way = straight.map((part, axis) => part + 0.6 * veer[axis]);
      const rise = way.reduce((total, part, axis) => total + part * place[axis], 0);
      const level = unit(way.map((part, axis) => part - rise * place[axis]));
      const next = unit(place.map((part, axis) => part + REACH * level[axis]));
      heading = next.map((part, axis) => part - place[axis]);
      belt.push({ place: next, strength: reach === REACHES ? 0 : random.between(0.6, 1) });
    }
    belts.push(belt);
  }
  return belts;
}

/** `away` is the distance to the nearest belt in radii, and `strength` that of the belts within `width`. */
function nearestBelt(at: Place, belts: Joint[][], width: number): { away: Float; strength: Float } {
  const reaches = belts.flatMap((belt) =>
    belt.slice(1).map((to, index) => {
      const from = belt[index];
      return {
        centre: unit(from.place.map((part, axis) => part + to.place[axis])),
        reach: REACH / 2 + (SHOULDERS + JOIN) * width,
        ...{ from: from.place, to: to.place, first: from.strength, last: to.strength },
      };
    }),
  );
  return visitSites(at, reaches, { away: float(1), strength: float(0) }, (nearest, { from, to, first, last }) => {
    const run = to.sub(from);
    const along = at.direction.sub(from).dot(run).div(run.dot(run)).saturate();
    const away = at.direction.sub(from.add(run.scale(along)).normalize()).length();
    return {
      away: smoothMin(nearest.away, away, JOIN * width),
      strength: nearest.strength.max(mix(first, last, along).mul(bell(away.div(SHOULDERS * width)))),
    };
  });
}

export const riftBelts = defineLandform({
  name: 'riftBelts',
  description: 'Long, branching belts of troughs, where the crust has been pulled apart.',
  keys,
  phase: 'landforms',
  build(body, settings) {
    const { count, width, depth } = settings;
    if (count === 0) return;
    const { direction } = body.at;
    const { province, patches } = mottlingOf(body);
    const sway = province.mul(0.09).add(patches.mul(0.012));
    const bent = direction.add(vec3(sway, patches.mul(0.012).sub(province.mul(0.06)), sway.mul(-0.6))).normalize();
    const belt = nearestBelt({ ...body.at, direction: bent }, placeBelts(body, settings), width);
    const strength = belt.strength.mul(body.read(RINGED).oneMinus());
    const away = belt.away.add(wobbleOf(body));

    const strain = strength.mul(bell(away.div(patches.mul(0.7).add(1.5).max(0.3).mul(width))));
    const floor = bell(away.div(patches.mul(0.3).add(0.42).max(0.1).mul(width)));
    body.raise(floor.mul(-1.5).add(0.6).mul(strength.squared()).mul(depth));
    const point = direction.scale(away.neg().add(1 / STRETCH + width));
    const swarm = fractures(body, body.random.fork('rift fractures'), point, strain);
    breakCrust(body, swarm, body.cause('riftBelts', strain), settings.color);
  },
});
