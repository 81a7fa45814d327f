/**
 * Landforms that are placed one by one, and may number thousands. A coarse lattice lists those that reach into each of
 * its cubes, so a sample pays only for its neighbours, and the code is the same size however many there are.
 */

import { lookUp, repeat, table } from '../../graph/control.js';
import type { Table } from '../../graph/node.js';
import { type Bool, type Float, type Int, when } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import type { Place } from '../../noise/place.js';
import type { Triple } from '../../sphere/cube.js';
import { dot } from '../../sphere/directions.js';

/** Cubes along the lattice's edge, which is a little longer than the body's diameter. */
const CUBES = 28;
const HALF_EDGE = 1.01;
const CUBE = (2 * HALF_EDGE) / CUBES;

export type Site = {
  centre: Triple;
  /** In radii. It must have no effect from there outward, or it will end in a step. */
  reach: number;
  /** For a long, thin site: smaller ones that together cover all that it touches. */
  discs?: Site[];
};

type Traits = Record<string, number | Triple | Site[] | undefined>;

/** A site as a sample meets it. `offset` runs from its centre to the sample. */
export type Met<S> = { [K in Exclude<keyof S, 'discs'>]: S[K] extends number ? Float : Vec3 } & { offset: Vec3 };

export const distanceBetween = (a: Triple, b: Triple): number => Math.sqrt(Math.max(0, 2 - 2 * dot(a, b)));

/** The unit vector along the ground at `centre`, on a bearing in radians from east towards north. */
export function headingAt([x, y, z]: Triple, bearing: number): Triple {
  const ring = Math.sqrt(x * x + z * z);
  // A pole has no east, so it takes that of longitude 0.
  if (ring < 1e-9) return [Math.cos(bearing), 0, -y * Math.sin(bearing)];
  const [east, north] = [Math.cos(bearing) / ring, Math.sin(bearing) / ring];
  return [z * east - x * y * north, ring * ring * north, -x * east - z * y * north];
}

/** The point `angle` radians from `centre` on that bearing. */
export function stepFrom(centre: Triple, bearing: number, angle: number): Triple {
  const heading = headingAt(centre, bearing);
  const along = (axis: number): number => centre[axis] * Math.cos(angle) + heading[axis] * Math.sin(angle);
  return [along(0), along(1), along(2)];
}

const cubeAlong = (position: number): number =>
  Math.min(CUBES - 1, Math.max(0, Math.floor((position + HALF_EDGE) / CUBE)));

/** The cubes that both the ground and a site's reach may pass through. */
function cubesOf({ centre, reach }: Site): number[] {
  const [low, high] = [-reach, reach].map((side) => centre.map((part) => cubeAlong(part + side)));
  const found: number[] = [];
  for (let x = low[0]; x <= high[0]; x++) {
    for (let y = low[1]; y <= high[1]; y++) {
      for (let z = low[2]; z <= high[2]; z++) {
        const middle = [x, y, z].map((index) => (index + 0.5) * CUBE - HALF_EDGE) as Triple;
        const gap = middle.map((part, axis) => Math.max(0, Math.abs(part - centre[axis]) - CUBE / 2)) as Triple;
        const isOnGround = Math.abs(Math.sqrt(dot(middle, middle)) - 1) < 0.87 * CUBE;
        if (isOnGround && dot(gap, gap) < reach * reach) found.push((x * CUBES + y) * CUBES + z);
      }
    }
  }
  return found;
}

/** Where each cube's list starts in `members`. It ends where the next starts. */
function listByCube(sites: readonly Site[]): { starts: Float32Array; members: Uint16Array; longest: number } {
  const lists = new Map<number, number[]>();
  for (const [index, site] of sites.entries()) {
    for (const cube of new Set((site.discs ?? [site]).flatMap(cubesOf))) {
      const list = lists.get(cube) ?? [];
      list.push(index);
      lists.set(cube, list);
    }
  }
  const starts = new Float32Array(CUBES * CUBES * CUBES + 1);
  const members: number[] = [];
  let longest = 0;
  for (let cube = 1; cube < starts.length; cube++) {
    const list = lists.get(cube - 1) ?? [];
    starts[cube] = members.push(...list);
    longest = Math.max(longest, list.length);
  }
  return { starts, members: Uint16Array.from([...members, 0]), longest };
}

type Tables = Record<'rows' | 'starts' | 'members', Table> & { names: string[]; longest: number };

/** A recipe runs several times, and a list that it keeps is stored only once. */
const tablesBySites = new WeakMap<object, Tables>();

function tablesOf(sites: readonly (Site & Traits)[]): Tables {
  const known = tablesBySites.get(sites);
  if (known) return known;
  const names = Object.keys(sites[0]).filter((name) => name !== 'discs');
  const rows = Float32Array.from(sites.flatMap((site) => names.flatMap((name) => site[name] as number | Triple)));
  const { starts, members, longest } = listByCube(sites);
  const tables = { names, longest, rows: table(rows), starts: table(starts), members: table(members) };
  tablesBySites.set(sites, tables);
  return tables;
}

const cubeAt = ({ direction }: Place): Int =>
  direction
    .map((along) => along.add(HALF_EDGE).div(CUBE).floor())
    .dot([CUBES * CUBES, CUBES, 1])
    .toInt();

/** A cheap test that holds wherever a site reaches the sample, and a little way beyond. */
export function isNearSites(at: Place, sites: readonly (Site & Traits)[]): Bool {
  const { starts } = tablesOf(sites);
  return lookUp(starts, cubeAt(at)).lt(lookUp(starts, cubeAt(at), 1));
}

/**
 * Passes `start` through `visit` once for each site that reaches the sample, in the order of the list.
 *
 * @example visitSites(at, hills, { height: float(0) }, ({ height }, hill) => ({ height: height.max(shapeOf(hill)) }));
 */
export function visitSites<S extends Site & Traits, State extends Record<string, Float>>(
  at: Place,
  sites: readonly S[],
  start: State,
  visit: (state: State, site: Met<S>) => State,
): State {
  if (sites.length === 0) return start;
  const { names, longest, rows, starts, members } = tablesOf(sites);
  const cube = cubeAt(at);
  const { slot, ...after } = repeat(
    longest,
    { ...start, slot: lookUp(starts, cube) },
    ({ slot, ...before }) => {
      const row = lookUp(members, slot.toInt())
        .toInt()
        .mul(rows.values.length / sites.length);
      let column = 0;
      const next = (): Float => lookUp(rows, row, column++);
      const traits = names.map((name) => [name, Array.isArray(sites[0][name]) ? vec3(next(), next(), next()) : next()]);
      const site = Object.fromEntries(traits) as Met<Site>;
      const offset = at.direction.sub(site.centre);
      const isReached = offset.dot(offset).lt(site.reach.squared());
      const state = before as unknown as State;
      const visited = Object.entries(visit(state, { ...site, offset } as Met<S>));
      const kept = visited.map(([name, value]) => [name, when(isReached, value, state[name])]);
      return { ...(Object.fromEntries(kept) as State), slot: slot.add(1) };
    },
    ({ slot }) => slot.lt(lookUp(starts, cube, 1)),
  );
  return after as unknown as State;
}
