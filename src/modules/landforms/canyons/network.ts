/** The plan of a canyon system: a trunk that widens and narrows, troughs beside it, and tributaries that fork. */
import type { Random } from '../../../noise/random.js';
import type { Triple } from '../../../sphere/cube.js';
import { travel } from '../../patterns/layout.js';

/** A straight piece of canyon. Half-widths are in radians. */
export interface Reach {
  from: Triple;
  to: Triple;
  fromWidth: number;
  toWidth: number;
}

/** The middle of a system, its bearing from east, and its length and greatest half-width, all in radians. */
export interface Course {
  latitude: number;
  longitude: number;
  bearing: number;
  length: number;
  width: number;
  branches: number;
}

/** Along and across the trunk from its middle, and the half-width there. */
type Station = [along: number, across: number, width: number];

const TRUNK_WIDTHS = [0.4, 0.5, 0.45, 0.85, 1, 0.6, 0.5, 0.85, 0.55];

export function canyonNetwork(random: Random, course: Course): Reach[] {
  const { latitude, longitude, bearing, length, width } = course;
  const place = ([x, y]: Station): Triple =>
    travel(latitude, longitude, bearing + Math.atan2(y, x), Math.sqrt(x * x + y * y));
  const reaches: Reach[] = [];
  const join = (from: Station, to: Station): void => {
    reaches.push({ from: place(from), to: place(to), fromWidth: from[2], toWidth: to[2] });
  };
  const grow = (from: Station, heading: number, step: number, left: number): void => {
    const to: Station = [from[0] + step * Math.cos(heading), from[1] + step * Math.sin(heading), from[2] * 0.66];
    join(from, to);
    if (left === 0) return;
    grow(to, heading * 0.6 + random.between(-0.3, 0.3), step * 0.85, left - 1);
    if (left === 2)
      grow([to[0], to[1], to[2] * 0.8], heading + random.between(0.3, 0.7) * Math.sign(heading), step * 0.7, 0);
  };

  const bow = random.between(-0.5, 0.5);
  const trunk = TRUNK_WIDTHS.map((share, i): Station => {
    const along = i / (TRUNK_WIDTHS.length - 1) - 0.5;
    const across = bow * along * along + random.between(-0.022, 0.022);
    return [along * length, across * length, width * share * random.between(0.8, 1.1)];
  });
  for (let i = 1; i < trunk.length; i++) join(trunk[i - 1], trunk[i]);
  for (let i = 0; i < course.branches; i++) {
    const [x, y, parent] = trunk[1 + Math.floor(((i + random.next()) / course.branches) * (trunk.length - 2))];
    const side = i % 2 === 0 ? 1 : -1;
    grow([x, y, parent * 0.75], side * random.between(0.35, 1.2), length * random.between(0.04, 0.11), 2);
  }
  for (const gap of [2.3, -2.1]) {
    const first = 2 + Math.floor(random.between(0, 3));
    const beside = (i: number, share: number): Station => [trunk[i][0], trunk[i][1] + gap * width, share * width];
    join(beside(first, 0.4), beside(first + 1, random.between(0.4, 0.7)));
  }
  return reaches;
}
