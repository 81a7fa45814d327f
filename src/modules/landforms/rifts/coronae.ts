/**
 * Ring rifts. A plume lifted the crust and cracked it along radii, and then the middle sagged, leaving a raised rim in
 * a moat, both cut by concentric troughs.
 */

import { bell, mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { broadNoise, resolved } from '../../../noise/fractal.js';
import { type Body, takenAsLevel } from '../../../recipe/body.js';
import type { SettingsOf } from '../../../recipe/layer.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, fraction, number, whole } from '../../../recipe/values.js';
import type { Triple } from '../../../sphere/cube.js';
import { distanceBetween, visitSites } from '../../patterns/sites.js';
import { breakCrust, fractures, wobbleOf } from './fractures.js';
import { placeBelts, RINGED, riftBelts } from './rift-belts.js';

const keys = {
  count: whole(44, 0, 100, 'How many to place, if there is room. Most lie on `riftBelts`, if there are any.'),
  largest: number(0.19, 0.02, 0.4, 'Radius of the largest ring, in radians.'),
  height: fraction(0.13, 'Elevation from the moat of the largest to its rim.'),
  color: color('#c0ad8e', 'Colour of broken rock.'),
};
type Settings = SettingsOf<typeof keys>;

/** How far radial troughs reach, in the ring's radii. No two coronae come closer, so only the nearest matters. */
const REACH = 1.8;
/** The radius falls as this power of the rank. */
const DWINDLING = 0.55;
const ON_BELTS = 0.6;

/** `radius` is in radians. `age` runs from 0, still domed and cracked along radii, to 1, sunken within its ring. */
type Corona = { centre: Triple; radius: number; age: number };

/** Largest first. */
export function placeCoronae(body: Body, { count, largest }: Settings): Corona[] {
  const random = body.random.fork('coronae');
  const beltSettings = body.settings(riftBelts);
  const belts = beltSettings ? placeBelts(body, beltSettings) : [];
  const onBelt = (): Triple => {
    const belt = belts[Math.floor(random.next() * belts.length)];
    const along = random.next() * (belt.length - 1);
    const [from, to, aside] = [belt[Math.floor(along)].place, belt[Math.floor(along) + 1].place, random.direction()];
    const [x, y, z] = from.map((part, axis) => part + (to[axis] - part) * (along % 1) + 0.05 * aside[axis]);
    const length = Math.sqrt(x * x + y * y + z * z);
    return [x / length, y / length, z / length];
  };
  const coronae: Corona[] = [];
  for (let tries = 0; coronae.length < count && tries < 1000; tries++) {
    const radius = largest * Math.exp(-DWINDLING * Math.log(coronae.length + 1));
    const centre = belts.length > 0 && (tries === 0 || random.next() < ON_BELTS) ? onBelt() : random.direction();
    const isClear = (other: Corona): boolean => distanceBetween(centre, other.centre) > REACH * (radius + other.radius);
    if (coronae.every(isClear)) coronae.push({ centre, radius, age: random.between(tries === 0 ? 0.7 : 0, 1) });
  }
  return coronae;
}

/** `offset` runs from the centre of the corona that reaches the sample, in its radii. With none, it is out of reach. */
function coronaAt(body: Body, settings: Settings): { offset: Vec3; radius: Float; age: Float } {
  const sites = placeCoronae(body, settings).map((corona) => ({ ...corona, reach: REACH * corona.radius }));
  const none = { x: float(REACH + 1), y: float(0), z: float(0), radius: float(1), age: float(0) };
  const found = visitSites(body.at, sites, none, (_, { offset: { x, y, z }, radius, age }) => ({
    x,
    y,
    z,
    radius,
    age,
  }));
  const { x, y, z, radius, age } = found;
  return { offset: vec3(x, y, z).map((part) => part.div(radius)), radius, age };
}

export const coronae = defineLandform({
  name: 'coronae',
  description: 'Ring rifts: a raised rim in a moat, with concentric and radial troughs.',
  keys,
  phase: 'landforms',
  build(body, settings) {
    if (settings.count === 0) return;
    const { at } = body;
    const random = body.random.fork('corona shapes');
    const { offset, radius, age } = coronaAt(body, settings);
    const distance = offset.length();
    const isOn = distance.lt(REACH);
    const own = offset.add(vec3(age.mul(91), radius.mul(500), 0));
    const [lobes, gaps] = [broadNoise(own, random.fork('lobes'), 0.7), broadNoise(own, random.fork('gaps'), 1.3)];
    const fray = wobbleOf(body);
    const out = distance.mul(lobes.mul(0.27).add(gaps.mul(0.05)).add(1)).add(fray.div(radius));
    const held = smoothstep(REACH, 1.35, distance).mul(resolved(at, float(0.6).div(radius)));
    // A small corona's ring is the wider for its size.
    const band = mix(0.4, 0.24, ramp(0.02, 0.2, radius));
    const across = out.sub(1).div(band);

    const whole = gaps.mul(0.9).add(0.85).clamp(0.25, 1.1);
    const ring = bell(across.add(0.55))
      .mul(0.55)
      .sub(bell(across.sub(0.45).div(0.8)).mul(0.55))
      .mul(whole);
    const middle = bell(out.div(0.95))
      .mul(mix(0.9, -0.25, age))
      .add(bell(out.div(REACH)).mul(0.25));
    const height = radius.div(settings.largest).sqrt().mul(settings.height);
    body.raise(when(isOn, ring.add(middle).mul(held).mul(height)));

    const hoop = when(isOn, bell(across.div(1.35)).mul(whole).mul(held).saturate());
    const rings = fractures(
      body,
      random.fork('rings'),
      at.direction.scale(out.sub(1).mul(radius).mul(1.3).add(0.2)),
      hoop,
    );
    const burst = smoothstep(0.05, 0.3, distance).mul(smoothstep(REACH, 0.5, distance));
    const spread = when(
      isOn,
      burst
        .mul(mix(0.6, 0.05, age).sub(gaps.mul(0.7)))
        .mul(held)
        .saturate(),
    );
    const spoke = offset
      .normalize()
      .scale(radius.mul(distance.mul(0.15).add(0.55)).add(0.02))
      .add([fray, fray.add(age), fray]);
    const spokes = fractures(body, random.fork('spokes'), spoke, spread);
    const both = { depth: rings.depth.add(spokes.depth.mul(0.6)), walls: rings.walls.max(spokes.walls.mul(0.8)) };

    const within = when(isOn, smoothstep(1.25, 0.9, out).mul(held));
    body.write(RINGED, takenAsLevel(body, within));
    body.deposit({ share: within.mul(age).mul(0.6), albedo: (under) => under.scale(0.78) });
    breakCrust(body, both, body.cause('coronae', hoop), settings.color);
  },
});
