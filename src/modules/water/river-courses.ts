/**
 * Finds where the field draws its larger rivers, as lines in midstream. It solves the field's own bends and warps for
 * the place where the water lies, so it needs no search of the ground.
 */
import { POINT_FLOATS, type RiverCourse } from '../../format/rivers.js';
import { compileKernel } from '../../graph/compile.js';
import { repeat } from '../../graph/control.js';
import { evaluateAt, Kernel } from '../../graph/kernel.js';
import { type Float, float, input, select } from '../../graph/scalar.js';
import type { Vec3 } from '../../graph/vector.js';
import { inputPlace } from '../../noise/place.js';
import { signal } from '../../recipe/body.js';
import { componentsOf } from '../../recipe/field.js';
import { TEMPERATE_RUNOFF } from '../../simulation/climate/climate.js';
import { evaluateNodes } from '../../simulation/evaluate-nodes.js';
import type { MainReach } from '../../simulation/valleys/main-reaches.js';
import type { Valleys } from '../../simulation/valleys/valleys.js';
import { normalise, unwarp } from '../../sphere/unwarp.js';
import { courseOf } from './valleys/course.js';
import type { Streams } from './valleys/reach.js';
import { reachesAbout } from './valleys/world-valleys.js';

/** A network of rivers, and how it is laid on the planet. */
export interface RiverBasins {
  valleys: Valleys;
  streams: Streams;
  /** The cells of temperate land that drain to the smallest river that is sure to be drawn. */
  leastDischarge: number;
  /** Of the body that the network's sphere stands for, and how much smaller than the planet that is. */
  radiusKm: number;
  magnification: number;
  /** The sample's place on that sphere, and the reverse for x, y, z triples, but for the warp. */
  onGrid: Vec3;
  trueDirections(seen: ArrayLike<number>): ArrayLike<number>;
  /** Under a half where other ground lies over it. */
  shown: Float;
}

export const RIVER_BASINS = signal((): RiverBasins[] => []);

const POINTS_IN_A_REACH = 4;
/** The furthest that a stream strays from its reach's line, in lengths of the reach, and the halvings that find it. */
const [WIDEST_BEND, HALVINGS] = [0.5, 12];
const SECONDS_IN_A_YEAR = 31_557_600;

function triplesOf({ x, y, z }: Record<string, Float32Array>): Float32Array {
  const triples = new Float32Array(3 * x.length);
  for (let index = 0; index < x.length; index++) {
    triples[3 * index] = x[index];
    triples[3 * index + 1] = y[index];
    triples[3 * index + 2] = z[index];
  }
  return triples;
}

/** On the network's sphere: points of each reach, from its head to its foot. */
function midstream({ valleys: { network }, streams }: RiverBasins, reaches: MainReach[]): Float32Array {
  const { direction } = inputPlace();
  const { east, north, reachIn } = reachesAbout(network, direction);
  const reach = reachIn(input('slot').toInt(), float(0));
  const [x, y] = reach.toHead;
  const share = input('share');
  const pointAt = (left: Float): [Float, Float] => [x.mul(share).sub(y.mul(left)), y.mul(share).add(x.mul(left))];
  const { left } = repeat(HALVINGS, { left: float(0), step: float(WIDEST_BEND / 2) }, ({ left, step }) => {
    const { across } = courseOf(streams, float(0), { ...reach, toSample: pointAt(left) });
    return { left: left.add(select(across.gt(0), step.neg(), step)), step: step.mul(0.5) };
  });
  const [eastward, northward] = pointAt(left).map((part, axis) =>
    part.sub(reach.toSample[axis]).mul(Math.PI / 2 / network.cells),
  );
  const kernel = compileKernel(componentsOf(direction.add(east.scale(eastward)).add(north.scale(northward))));

  const count = (POINTS_IN_A_REACH + 1) * reaches.length;
  const [directions, slots, shares] = [3 * count, count, count].map((length) => new Float32Array(length));
  for (let point = 0; point < count; point++) {
    const { slot, near } = reaches[Math.floor(point / (POINTS_IN_A_REACH + 1))];
    for (let axis = 0; axis < 3; axis++) directions[3 * point + axis] = near[axis];
    slots[point] = slot;
    shares[point] = 1 - (point % (POINTS_IN_A_REACH + 1)) / POINTS_IN_A_REACH;
  }
  return triplesOf(evaluateNodes({ kernel, directions, footprint: 0, settings: { slot: slots, share: shares } }));
}

/** Where the field draws those points, and whether it does. */
function onPlanet({ valleys, magnification, onGrid, trueDirections, shown }: RiverBasins, seen: Float32Array) {
  const kernel = new Kernel(compileKernel({ ...componentsOf(onGrid.normalize()), shown }));
  const run = (directions: Float64Array) => evaluateAt(kernel, directions, 0);
  const warp = (directions: Float64Array): Float64Array => normalise(trueDirections(triplesOf(run(directions))));
  const directions = unwarp(warp, normalise(trueDirections(seen)), Math.PI / 2 / valleys.network.cells / magnification);
  return { directions, shown: run(directions).shown };
}

/** Each course takes the largest stream at every confluence. `first` is the index that the first one will have. */
function coursesOf(basins: RiverBasins, first: number, firstNode: number): RiverCourse[] {
  const { network, mainReaches } = basins.valleys;
  const large = mainReaches.filter(({ discharge }) => discharge >= basins.leastDischarge);
  if (large.length === 0) return [];
  const { directions, shown } = onPlanet(basins, midstream(basins, large));
  const firstPoints = new Map(large.map((reach, index) => [reach, (POINTS_IN_A_REACH + 1) * index]));
  const reaches = large.filter((_, index) =>
    shown
      .subarray((POINTS_IN_A_REACH + 1) * index, (POINTS_IN_A_REACH + 1) * (index + 1))
      .every((share) => share > 0.5),
  );
  const byHead = new Map(reaches.map((reach) => [reach.head, reach]));
  const mainStems = new Map<number, MainReach>();
  for (const reach of reaches) {
    if (reach.discharge > (mainStems.get(reach.foot)?.discharge ?? 0)) mainStems.set(reach.foot, reach);
  }
  const cellM = (1000 * basins.radiusKm * Math.PI) / 2 / network.cells;
  const flowOfACell = (cellM * cellM * TEMPERATE_RUNOFF) / SECONDS_IN_A_YEAR;

  const courses: RiverCourse[] = [];
  const places = new Map<number, [course: number, point: number]>();
  // Reaches are listed from the sea upward, so a course comes after the one that it joins.
  for (const mouth of reaches) {
    if (byHead.has(mouth.foot) && mainStems.get(mouth.foot) === mouth) continue;
    const chain: MainReach[] = [];
    for (let reach: MainReach | undefined = mouth; reach; reach = mainStems.get(reach.head)) chain.unshift(reach);
    const points = new Float32Array(POINT_FLOATS * (POINTS_IN_A_REACH * chain.length + 1));
    for (const [index, reach] of chain.entries()) {
      places.set(reach.head, [first + courses.length, POINTS_IN_A_REACH * index]);
      for (let step = 0; step <= POINTS_IN_A_REACH; step++) {
        const [from, to] = [
          3 * ((firstPoints.get(reach) ?? 0) + step),
          POINT_FLOATS * (POINTS_IN_A_REACH * index + step),
        ];
        for (let axis = 0; axis < 3; axis++) points[to + axis] = directions[from + axis];
        points[to + 3] = reach.discharge * flowOfACell;
      }
    }
    const [joins, joinsAt] = places.get(mouth.foot) ?? [-1, -1];
    const confluence = courses[joins - first]?.points.subarray(POINT_FLOATS * joinsAt, POINT_FLOATS * joinsAt + 3);
    if (confluence) points.set(confluence, points.length - POINT_FLOATS);
    courses.push({ node: firstNode + chain[0].head, joins, joinsAt, points });
  }
  return courses;
}

export function traceRivers(all: RiverBasins[]): RiverCourse[] {
  let courses: RiverCourse[] = [];
  let firstNode = 0;
  for (const basins of all) {
    const { cells } = basins.valleys.network;
    courses = courses.concat(coursesOf(basins, courses.length, firstNode));
    firstNode += 6 * cells * cells + 2;
  }
  return courses;
}
