/** Ringed basins, oldest and largest first. Each erases what lay inside it. */

import { lookUp, repeat, table } from '../../graph/control.js';
import { bell, mix, smoothstep } from '../../graph/functions.js';
import { float, int, when } from '../../graph/scalar.js';
import { vec3 } from '../../graph/vector.js';
import { resolved } from '../../noise/fractal.js';
import { gradientNoise } from '../../noise/gradient.js';
import { type Body, signal, takenAsLevel } from '../../recipe/body.js';
import type { SettingsOf } from '../../recipe/layer.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number, whole } from '../../recipe/values.js';
import type { Triple } from '../../sphere/cube.js';
import { directionAt } from '../../sphere/directions.js';
import { AGE, setAge } from '../patterns/crust.js';
import { mottlingOf } from '../patterns/mottling.js';
import { bandsOf } from './detail.js';

const keys = {
  count: whole(10, 1, 64, 'How many there are.'),
  largest: number(0.65, 0.05, 1, 'Diameter of the largest, as a share of the radius.'),
  depth: fraction(0.45, 'Its depth from the rim, in elevation.'),
  clustering: fraction(0, 'How strongly they gather on the hemisphere that plains flood most.'),
};
type Settings = SettingsOf<typeof keys>;

/** 1 inside the rim of a basin. */
export const IN_BASIN = signal(() => float(0));

/** In basin radii. */
const REACH = 1.9;
const COLUMNS = 6;
/** Valleys to the radian of bearing in a basin's ejecta. */
const FURROWS = 13;

/** The middle of the hemisphere with the thinnest crust. */
export function nearSide(body: Body): Triple {
  // Tides turn a moon's heavy side to its planet, so that side lies near the equator.
  const random = body.random.fork('near side');
  return directionAt(random.between(-0.4, 0.4), random.between(-Math.PI, Math.PI));
}

function layOut(body: Body, { count, largest, depth, clustering }: Settings): number[][] {
  const random = body.random.fork('basins');
  const side = nearSide(body);
  const rows: number[][] = [];
  for (let rank = 0; rank < count; rank++) {
    const size = random.between(0.85, 1) / Math.sqrt(1 + 0.5 * rank);
    const radius = 0.5 * largest * size;
    const pull = rank % 3 === 2 ? 0 : 1.3 * clustering;
    const candidates = Array.from({ length: 8 }, () => {
      const centre = random.direction().map((along, axis) => along + pull * side[axis]);
      const length = Math.sqrt(centre.reduce((total, along) => total + along * along, 0));
      return centre.map((along) => along / length);
    });
    const isClear = ([x, y, z]: number[]): boolean =>
      rows.every(([a, b, c, other]) => Math.sqrt(2 - 2 * (a * x + b * y + c * z)) > 0.72 * (radius + other));
    const age = random.between(0.45, 1) * (1 - (0.5 * rank) / count);
    rows.push([...(candidates.find(isClear) ?? candidates[0]), radius, depth * Math.sqrt(Math.sqrt(size)), age]);
  }
  return rows;
}

export const basins = defineLandform({
  name: 'basins',
  description: 'The greatest impacts: wide hollows inside rings of mountains.',
  keys,
  phase: 'crust',
  build(body, settings) {
    const { at } = body;
    const rows = table(Float32Array.from(layOut(body, settings).flat()));
    const { knolls, hills, hummocks } = bandsOf(body);
    const lobes = mottlingOf(body).province.mul(0.8).add(knolls.mul(0.25));
    const massifs = knolls.mul(0.6).add(hills.mul(0.75)).add(hummocks.mul(0.3));
    const knobs = hills.mul(0.14).add(hummocks.mul(0.13));

    // Where basins gather the crust is thin, and lies low.
    const thinned = smoothstep(0.1, 0.85, at.direction.dot(nearSide(body)).add(lobes.mul(0.25))).mul(
      settings.clustering * settings.depth * 0.5,
    );
    const start = { row: int(0), elevation: body.elevation.sub(thinned), inside: float(0), age: body.read(AGE) };
    const { elevation, inside, age } = repeat(settings.count, start, ({ row, elevation, inside, age }) => {
      const [x, y, z, radius, depth, formed] = [0, 1, 2, 3, 4, 5].map((column) => lookUp(rows, row, column));
      const away = at.direction.sub(vec3(x, y, z));
      const near = away.dot(away).lt(radius.mul(REACH).squared());
      const distance = away.length().div(radius);
      const r = distance.mul(lobes.mul(0.15).add(massifs.mul(0.055)).add(1));
      const within = smoothstep(1, 0.9, r);
      const bowl = within.mul(0.35).add(smoothstep(0.9, 0.35, r).mul(0.4));
      const rim = smoothstep(1.55, 0.9, r).squared().mul(within.oneMinus()).mul(0.34);
      const rings = bell(r.sub(0.62).mul(11))
        .mul(0.16)
        .add(bell(r.sub(1.38).mul(9)).mul(0.1));
      const mountains = rim.add(rings).mul(massifs.mul(1.2).add(lobes.mul(1.7)).add(0.8).max(0));
      // Ejecta that lands at a low angle ploughs furrows, which point back at the basin.
      const blanket = bell(distance.sub(1.4).div(REACH - 1.4));
      const bearing = away.normalize().scale(
        distance
          .mul(4)
          .add(FURROWS - 4)
          .add(hills.mul(0.5)),
      );
      const furrows = gradientNoise(bearing, row).mul(resolved(at, float(FURROWS).div(radius)));
      const heaps = furrows.mul(radius).mul(0.9).add(knobs);
      const ploughed = takenAsLevel(body, when(blanket.gt(0), heaps.mul(blanket).mul(formed.oneMinus())));
      const shaped = mix(elevation, elevation.min(0).mul(0.5), within.mul(0.75));
      return {
        row: row.add(COLUMNS),
        elevation: when(near, shaped.add(mountains.add(ploughed).sub(bowl).mul(depth)), elevation),
        inside: when(near, inside.max(within), inside),
        age: when(near, mix(age, age.min(formed), smoothstep(REACH, 1.1, distance)), age),
      };
    });
    body.cause('basins', body.write(IN_BASIN, inside));
    setAge(body, age);
    body.raise(elevation, 0);
  },
});
