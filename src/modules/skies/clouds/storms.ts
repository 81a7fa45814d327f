/**
 * Mid-latitude storms, drawn as the Norwegian model describes them: one band of cloud that starts as a long cold
 * front, widens into a shield on the poleward side of the low and winds into its centre, with cold air behind it.
 */
import { lookUp, repeat, table } from '../../../graph/control.js';
import { asin, bell, cos, mix, sin, smoothstep } from '../../../graph/functions.js';
import { type Float, float, int, select } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import type { Random } from '../../../noise/random.js';
import { type Circulation, circulationOf, EARTH_SPIN } from '../../../simulation/climate/spin.js';

export interface Storms {
  /** 1 in the thick of a band. */
  band: Float;
  /** 1 in the cold air behind a front, where layers break up into showers. */
  coldAir: Float;
  /** 1 in the clear slot just behind a front. */
  drySlot: Float;
  /** To where the air was before the storms turned it, in radii. */
  drift: Vec3;
}

const STRIDE = 12;
/** A storm is nothing beyond this many of its radii. */
const REACH = 4.4;
/** However wide the belts, storms lie at most this many times further from the equator than Earth's, and are as much larger. */
const MOST_WIDENED = 1.3;

/** For each storm: its centre, its east and poleward axes, its radius, how tightly it is wound and its tail's length. */
function placeStorms(random: Random, count: number, { beltWidth, furtherBelts }: Circulation): Float32Array {
  const scale = Math.min(MOST_WIDENED, beltWidth);
  const starts = [random.next(), random.next()];
  const storms = Array.from({ length: count }, (_, index) => {
    const side = index % 2 ? -1 : 1;
    const rank = index >> 1;
    const turns = starts[index % 2] + (rank + random.between(-0.4, 0.4)) / Math.ceil(count / 2);
    const longitude = 2 * Math.PI * turns;
    // Narrow belts leave room for a second track, nearer the pole.
    const track = rank % 2 ? random.between(0.92, 1.12) * (1 + 0.55 * furtherBelts) : random.between(0.76, 0.94);
    const latitude = side * scale * track;
    const [sinLon, cosLon] = [Math.sin(longitude), Math.cos(longitude)];
    const [sinLat, cosLat] = [Math.sin(latitude), Math.cos(latitude)];
    const east = [cosLon, 0, -sinLon];
    const poleward = [-sinLat * sinLon, cosLat, -sinLat * cosLon].map((part) => side * part);
    const lean = random.between(-0.55, 0.25);
    return [
      ...[cosLat * sinLon, sinLat, cosLat * cosLon],
      ...east.map((part, axis) => part * Math.cos(lean) + poleward[axis] * Math.sin(lean)),
      ...east.map((part, axis) => poleward[axis] * Math.cos(lean) - part * Math.sin(lean)),
      scale * (rank % 2 ? random.between(0.12, 0.18) : random.between(0.17, 0.24)),
      random.between(2.2, 4.2),
      random.between(2.9, REACH),
    ];
  });
  return Float32Array.from(storms.flat());
}

export function windStorms(
  direction: Vec3,
  random: Random,
  count: number,
  circulation = circulationOf(EARTH_SPIN),
): Storms {
  const storms = table(placeStorms(random, count, circulation));
  const calm = { slot: int(0), band: float(0), coldAir: float(0), drySlot: float(0), drift: vec3(0, 0, 0) };
  return repeat(count, calm, (sky) => {
    const read = (offset: number): Float => lookUp(storms, sky.slot, offset);
    const [centre, east, poleward] = [0, 3, 6].map((start) => vec3(read(start), read(start + 1), read(start + 2)));
    const [radius, winding, tail] = [9, 10, 11].map(read);
    const [x, y] = [east, poleward].map((axis) => direction.dot(axis).div(radius));
    const fromAxis = x.squared().add(y.squared()).add(1e-6).sqrt();
    const out = select(direction.dot(centre).gt(0), fromAxis, REACH);

    // In axes that point east and poleward, a low turns anticlockwise in both hemispheres.
    const bearing = winding
      .mul(float(1).div(out.add(0.17)).sub(0.3))
      .sub(1.9)
      .sub(out.mul(0.17));
    const [along, across] = turnBack(x, y, bearing);
    const fromBand = float(Math.PI / 2).sub(asin(along.div(fromAxis)));
    const [ahead, behind] = [across.gt(0), across.le(0)].map((side) =>
      select(side, fromBand, float(2 * Math.PI).sub(fromBand)),
    );
    const width = mix(float(1.35).div(out.squared().mul(0.22).add(out).add(0.1)), 3.9, smoothstep(1.7, 0.3, out));
    const alive = smoothstep(tail, tail.mul(0.4), out);
    // The warm side thins out over a long way, and the cold side ends at once.
    const skirt = bell(ahead.div(width.mul(3.4).min(5))).mul(0.5);
    const band = skirt.add(bell(ahead.div(width.mul(1.2))).mul(0.5)).max(bell(behind.div(width.mul(0.32))));

    const twist = winding
      .mul(0.55)
      .mul(bell(out.div(2.8)))
      .div(out.add(0.9));
    const [wasX, wasY] = turnBack(x, y, twist);
    return {
      slot: sky.slot.add(STRIDE),
      band: sky.band.max(band.mul(alive).mul(smoothstep(-0.7, 1.1, out))),
      coldAir: sky.coldAir.max(
        bell(behind.sub(1.2).div(1.3))
          .mul(smoothstep(3.2, 1.5, out))
          .mul(smoothstep(0.3, 0.9, out)),
      ),
      drySlot: sky.drySlot.max(bell(behind.div(width).sub(0.4).div(0.4)).mul(alive)),
      drift: sky.drift.add(
        east
          .scale(wasX.sub(x))
          .add(poleward.scale(wasY.sub(y)))
          .scale(radius),
      ),
    };
  });
}

const turnBack = (x: Float, y: Float, angle: Float): [Float, Float] => [
  x.mul(cos(angle)).add(y.mul(sin(angle))),
  y.mul(cos(angle)).sub(x.mul(sin(angle))),
];
