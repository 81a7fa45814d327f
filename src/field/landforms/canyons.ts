/**
 * Rift canyons, cut by distance from a network of reaches. Walls keep one slope, so narrow branches are shallow and
 * wide ones have a flat floor. The first system runs near the equator, away from the volcanic province.
 */
import { lookUp, repeat, table } from '../../graph/control.js';
import { cosTurns, ramp, smoothMax, smoothstep } from '../../graph/functions.js';
import { type Float, float, int, when } from '../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../graph/vector.js';
import { fractal, resolved } from '../../noise/fractal.js';
import { gullies } from '../../noise/gullies.js';
import { warp } from '../../noise/warp.js';
import type { Layer } from '../../preset/schema.js';
import { directionAt } from '../../sphere/directions.js';
import type { Body } from '../body.js';
import { rgb } from '../color.js';
import { deposit, type Relief } from '../terrain/relief.js';
import { type Course, canyonNetwork, type Reach } from './canyon-network.js';
import { layoutOf, travel } from './layout.js';

type Settings = Layer<'canyons'>;

/** The width of a full wall, as a share of the trunk's half-width. */
const WALL = 0.55;
const COLUMNS = 9;

function courses(body: Body, { systems, length, width, branches }: Settings): Course[] {
  const random = body.random.fork('courses');
  const { province } = layoutOf(body);
  const side = random.next() < 0.5 ? 1 : -1;
  const first = {
    latitude: -Math.sign(province.latitude) * random.between(0.08, 0.25),
    longitude: province.longitude + side * (0.55 + length / 2),
    bearing: random.between(-0.25, 0.25) + (side > 0 ? 0 : Math.PI),
  };
  return Array.from({ length: systems }, (_, i) => {
    const other = {
      latitude: Math.asin(random.between(-0.9, 0.9)),
      longitude: first.longitude + 2.4 * i,
      bearing: random.between(0, 2 * Math.PI),
    };
    return { ...(i === 0 ? first : other), length, width, branches };
  });
}

function rowOf({ from, to, fromWidth, toWidth }: Reach): number[] {
  const span = to.map((part, axis) => part - from[axis]);
  return [...from, ...span, 1 / span.reduce((total, part) => total + part * part, 0), fromWidth, toWidth - fromWidth];
}

/** Radians inside the nearest rim, never under `-width`, and a blend of the ways up the nearby walls. */
function measure(direction: Vec3, reaches: Reach[], width: number): { inside: Float; uphill: Vec3 } {
  const rows = table(Float32Array.from(reaches.flatMap(rowOf)));
  const start = { row: int(0), inside: float(-width), uphill: vec3(0, 0, 0), weight: float(1e-6) };
  const end = repeat(reaches.length, start, (state) => {
    const [x, y, z, dx, dy, dz, scale, from, change] = Array.from({ length: COLUMNS }, (_, column) =>
      lookUp(rows, state.row, column),
    );
    const fromStart = direction.sub([x, y, z]);
    const along = fromStart.dot([dx, dy, dz]).mul(scale).saturate();
    const offset = fromStart.sub(vec3(dx, dy, dz).scale(along)).tangentTo(direction);
    const distance = offset.length();
    const inside = from.add(change.mul(along)).sub(distance).sub(fromStart.dot(fromStart).sub(1).max(0));
    const weight = inside.div(width).add(0.6).max(0).squared().squared();
    return {
      row: state.row.add(COLUMNS),
      inside: state.inside.max(inside),
      uphill: state.uphill.add(offset.scale(weight.div(distance.add(0.05 * width)))),
      weight: state.weight.add(weight),
    };
  });
  return { inside: end.inside, uphill: end.uphill.scale(float(1).div(end.weight)) };
}

export function canyons(body: Body, relief: Relief, settings: Settings): Relief {
  if (body.world.keptAbove) return relief;
  const { at } = body;
  const { width, depth } = settings;
  const random = body.random.fork('canyons');
  const bent = warp(at, random.fork('bends'), { frequency: 0.4 / width, octaves: 1 }, 0.6 * width).direction;

  let [inside, uphill] = [float(-width), vec3(0, 0, 0)];
  for (const [i, course] of courses(body, settings).entries()) {
    const reaches = canyonNetwork(random.fork(i), course);
    // Only a band along the trunk is measured, with room for the widest wall and the bends.
    const middle = directionAt(course.latitude, course.longitude);
    const aside = travel(course.latitude, course.longitude, course.bearing + Math.PI / 2, Math.PI / 2);
    const ends = reaches.flatMap(({ from, to }) => [from, to]);
    const extent = (axis: number[]) => ends.map((end) => end[0] * axis[0] + end[1] * axis[1] + end[2] * axis[2]);
    const near = at.direction
      .dot(middle)
      .gt(Math.min(...extent(middle)) - 2.5 * width)
      .and(at.direction.dot(aside).lt(Math.max(...extent(aside)) + 2.5 * width))
      .and(at.direction.dot(aside).gt(Math.min(...extent(aside)) - 2.5 * width));
    const system = measure(bent, reaches, width);
    inside = inside.max(when(near, system.inside, -width));
    uphill = uphill.add(whenVec3(near, system.uphill));
  }

  const close = inside.gt(-0.6 * width);
  const alcoves = fractal(at, random.fork('alcoves'), { frequency: 1.1 / width, gain: 0.41, lacunarity: 2.2 });
  const recess = alcoves.mul(0.3 * width).mul(ramp(-0.6 * width, 0, inside));
  const down = inside.add(recess).div(WALL * width);
  // Steep at the rim and gentle on the talus below.
  const cut = smoothMax(down, 0, at.footprint.div(width).clamp(0.02, 0.3)).min(1).oneMinus().squared().oneMinus();
  const wall = ramp(0, 0.2, down).mul(ramp(1.25, 0.45, down));
  const slope = uphill.scale(wall.mul((1.2 * depth) / (WALL * width)));
  const ribs = gullies(at, random.fork('ribs'), 2.4 / width, {
    gradient: slope,
    depth: wall.mul(uphill.dot(uphill)).mul(0.085 * depth),
    crest: 0,
  });
  const mounds = smoothstep(0.05, 0.5, alcoves.neg()).mul(ramp(0.9, 1.3, down));
  const debris = fractal(at, random.fork('debris'), { frequency: 2.5 / width, gain: 0.44, lacunarity: 2.3 });
  const slides = debris.mul(cut).mul(smoothstep(-0.3, 0.3, alcoves).mul(0.06).add(0.015));
  const change = cut.sub(mounds.mul(0.2)).sub(slides).mul(-depth).add(ribs.height);

  body.cause('canyon', when(close, cut));
  const beds = cosTurns(change.mul(7 / Math.max(depth, 1e-6))).mul(resolved(at, 25 / width));
  const tone = when(
    close,
    beds.mul(0.07).add(ribs.spur.mul(0.13)).mul(wall).add(mounds.mul(0.3)).add(debris.mul(0.2)).add(alcoves.mul(-0.15)),
  );
  return deposit(
    {
      ...relief,
      elevation: relief.elevation.add(when(close, change)),
      gradient: relief.gradient.add(whenVec3(close, slope.add(ribs.gradient))),
      age: relief.age.mul(smoothstep(0.3 * width, -width, inside)),
    },
    {
      share: when(close, ramp(-0.1, 0.9, down).mul(0.35).add(cut.mul(0.6))),
      albedo: () => rgb(settings.color).scale(tone.add(1)),
      unit: 'canyon',
    },
  );
}
