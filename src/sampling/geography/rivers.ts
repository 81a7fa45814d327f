/**
 * From stored courses to a network: each is cut at its confluences, and where it lies under a lake or the sea.
 * Following `flowsInto` from any reach comes to a lake or the sea. A river that reaches neither is left out.
 */

import { POINT_FLOATS, type RiverCourse } from '../../format/rivers.js';
import type { Triple } from '../../sphere/cube.js';
import { angleBetween } from '../../sphere/directions.js';
import { tripleAt } from '../surroundings.js';
import { LAND, type NaturalGround, rounded, roundedPlace } from './natural-ground.js';
import { findWayOut, nodesAbout, type WaterMap, watersAt } from './river-mouths.js';
import { riverId } from './stored-rivers.js';
import type { River, RiverReach } from './types.js';

interface Station {
  direction: Triple;
  discharge: number;
  /** `sea` or a lake's id, if it lies under one. */
  water?: string;
  isConfluence?: boolean;
}

interface Course {
  id: string;
  stations: Station[];
  /** The course that it joins, and the station there. */
  joins?: [Course, number];
}

async function survey(ground: NaturalGround, stored: RiverCourse[], map: WaterMap): Promise<Course[]> {
  const courses: Course[] = [];
  for (const course of stored) {
    const { points, joins, joinsAt } = course;
    const stations = Array.from({ length: points.length / POINT_FLOATS }, (_, index) => ({
      direction: tripleAt(points, POINT_FLOATS * index),
      discharge: points[POINT_FLOATS * index + 3],
    }));
    courses.push({ id: riverId(course), stations, joins: joins < 0 ? undefined : [courses[joins], joinsAt] });
  }
  const all = courses.flatMap(({ stations }) => stations);
  const waters = await watersAt(
    ground,
    map,
    all.map(({ direction }) => direction),
  );
  for (const [index, station] of all.entries()) station.water = waters[index];
  return courses;
}

const outletOf = (course: Course): Course => (course.joins ? outletOf(course.joins[0]) : course);
const isAdrift = ({ joins, stations }: Course): boolean => !joins && !stations.at(-1)?.water;

/** Leads each course that stops on dry land on to open water, or to a river that has a way there. */
async function finishCourses(ground: NaturalGround, courses: Course[], map: WaterMap): Promise<void> {
  const passing = new Map<number, [Course, number]>();
  for (const course of courses) {
    for (const [index, { direction }] of course.stations.slice(0, -1).entries()) {
      const [node] = nodesAbout(map, direction);
      if (!passing.has(node)) passing.set(node, [course, index]);
    }
  }
  for (const course of courses.filter(isAdrift)) {
    const { stations } = course;
    const last = stations[stations.length - 1];
    const found = await findWayOut(map, last.direction, async (node) => {
      if (map.kinds[node] !== LAND) return (await watersAt(ground, map, [tripleAt(map.grid.directions, 3 * node)]))[0];
      const other = passing.get(node);
      return other && outletOf(other[0]) !== course ? other : undefined;
    });
    if (!found) continue;
    const { way, end } = found;
    stations.push(...way.map((direction) => ({ direction, discharge: last.discharge })));
    if (typeof end === 'string') stations[stations.length - 1].water = end;
    else {
      stations[stations.length - 1] = { ...end[0].stations[end[1]], discharge: last.discharge };
      course.joins = end;
    }
  }
}

/** The first and last station of each reach. Those that only cross an island in a lake, or in the sea, are left out. */
function spansOf({ stations }: Course): [first: number, last: number][] {
  const spans: [number, number][] = [];
  let [first, isFed] = [0, false];
  let run: [number, number][] = [];
  for (let at = 1; at < stations.length; at++) {
    const { water, isConfluence } = stations[at];
    if (water && stations[at - 1].water) first = at;
    if (first === at || !(water || isConfluence || at === stations.length - 1)) continue;
    run.push([first, at]);
    first = at;
    isFed ||= !water && Boolean(isConfluence);
    if (!water && at < stations.length - 1) continue;
    const source = stations[run[0][0]].water;
    if (isFed || !source || (source !== water && source !== 'sea')) spans.push(...run);
    [run, isFed] = [[], false];
  }
  return spans;
}

/** Largest first. `outlets` has the reach that leaves each lake that has one. */
export async function joinRivers(
  ground: NaturalGround,
  stored: RiverCourse[],
  map: WaterMap,
): Promise<{ rivers: River[]; outlets: Map<string, string> }> {
  const surveyed = await survey(ground, stored, map);
  await finishCourses(ground, surveyed, map);
  const courses = surveyed.filter((course) => !isAdrift(outletOf(course)));
  for (const { joins } of courses) if (joins) joins[0].stations[joins[1]].isConfluence = true;

  /** What the water at a station goes on in: a lake or the sea, or else a reach and its river. */
  const onwardFrom = (course: Course, at: number): [reach: string, river: string] => {
    const { water } = course.stations[at];
    if (water) return [water, water];
    return course.joins && at === course.stations.length - 1
      ? onwardFrom(...course.joins)
      : [`${course.id}-${at}`, course.id];
  };
  const leaving: [lake: string, reach: RiverReach][] = [];
  const rivers = courses.flatMap((course) => {
    const { id, stations } = course;
    const spans = spansOf(course);
    let angle = 0;
    const reaches = spans.map(([first, last]): RiverReach => {
      const line = stations.slice(first, last + 1).map(({ direction }) => direction);
      for (let at = 1; at < line.length; at++) angle += angleBetween(line[at - 1], line[at]);
      const dischargeM3S = rounded(stations[last - 1].discharge);
      const reach = {
        id: `${id}-${first}`,
        dischargeM3S,
        flowsInto: onwardFrom(course, last)[0],
        points: line.map(roundedPlace),
      };
      const { water } = stations[first];
      if (water && water !== stations[last].water) leaving.push([water, reach]);
      return reach;
    });
    if (reaches.length === 0) return [];
    const [, flowsInto] = onwardFrom(course, spans[spans.length - 1][1]);
    const lengthKm = rounded(angle * ground.sampler.manifest.radiusKm);
    return { id, dischargeM3S: reaches[reaches.length - 1].dischargeM3S, lengthKm, flowsInto, reaches };
  });
  leaving.sort(([, a], [, b]) => a.dischargeM3S - b.dischargeM3S);
  return {
    rivers: rivers.sort((a, b) => b.dischargeM3S - a.dischargeM3S),
    outlets: new Map(leaving.map(([lake, { id }]) => [lake, id])),
  };
}
