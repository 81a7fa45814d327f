/** Ringed basins, oldest and largest first. Each erases what lay inside it. */
import { lookUp, repeat, table } from '../../graph/control.js';
import { bell, mix, smoothstep } from '../../graph/functions.js';
import { type Float, float, type Int, int, when } from '../../graph/scalar.js';
import { vec3 } from '../../graph/vector.js';
import { fractal } from '../../noise/fractal.js';
import type { Layer } from '../../preset/schema.js';
import type { Triple } from '../../sphere/cube.js';
import { directionAt } from '../../sphere/directions.js';
import type { Body } from '../body.js';
import type { Relief } from '../terrain/relief.js';

/** In basin radii. */
const REACH = 1.9;
const COLUMNS = 5;

/** The middle of the hemisphere with the thinnest crust. */
export function nearSide(body: Body): Triple {
  // Tides turn a moon's heavy side to its planet, so that side lies near the equator.
  const random = body.random.fork('near side');
  return directionAt(random.between(-0.4, 0.4), random.between(-Math.PI, Math.PI));
}

function layOut(body: Body, { count, largest, depth, clustering }: Layer<'basins'>): number[][] {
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
    rows.push([...(candidates.find(isClear) ?? candidates[0]), radius, depth * Math.sqrt(Math.sqrt(size))]);
  }
  return rows;
}

export function impactBasins(body: Body, relief: Relief, settings: Layer<'basins'>): Relief {
  if (relief.kept) return relief;
  const { at } = body;
  const basins = table(Float32Array.from(layOut(body, settings).flat()));
  const lobes = fractal(at, body.random.fork('basin lobes'), { frequency: 5, octaves: 2, lacunarity: 2.4 });
  const massifs = fractal(at, body.random.fork('massifs'), { frequency: 22, octaves: 3, gain: 0.55, lacunarity: 2.3 });

  // Where basins gather the crust is thin, and lies low.
  const thinned = smoothstep(0.1, 0.85, at.direction.dot(nearSide(body)).add(lobes.mul(0.25))).mul(
    settings.clustering * settings.depth * 0.5,
  );
  const distanceTo = (row: Int): Float => {
    const [x, y, z, radius] = [0, 1, 2, 3].map((column) => lookUp(basins, row, column));
    return at.direction
      .sub(vec3(x, y, z))
      .length()
      .div(radius);
  };
  // Far from every basin, none of the noise is needed.
  const { nearest } = repeat(settings.count, { row: int(0), nearest: float(REACH) }, ({ row, nearest }) => ({
    row: row.add(COLUMNS),
    nearest: nearest.min(distanceTo(row)),
  }));
  const start = { row: int(0), elevation: relief.elevation.sub(thinned), inside: float(0) };
  const struck = repeat(settings.count, start, ({ row, elevation, inside }) => {
    const [distance, depth] = [distanceTo(row), lookUp(basins, row, 4)];
    const r = distance.mul(lobes.mul(0.2).add(massifs.mul(0.05)).add(1));
    const within = smoothstep(1, 0.86, r);
    const bowl = within.mul(0.35).add(smoothstep(0.9, 0.35, r).mul(0.4));
    const rim = smoothstep(1.55, 0.9, r).squared().mul(within.oneMinus()).mul(0.34);
    const rings = bell(r.sub(0.62).mul(11))
      .mul(0.16)
      .add(bell(r.sub(1.38).mul(9)).mul(0.1));
    const mountains = rim.add(rings).mul(massifs.mul(1.2).add(lobes.mul(1.7)).add(0.8).max(0));
    const shaped = mix(elevation, elevation.min(0).mul(0.5), within.mul(0.75)).add(mountains.sub(bowl).mul(depth));
    const near = distance.lt(REACH);
    return {
      row: row.add(COLUMNS),
      elevation: when(near, shaped, elevation),
      inside: when(near, inside.max(within), inside),
    };
  });
  const elevation = when(nearest.lt(REACH), struck.elevation, start.elevation);
  const inside = body.cause('basins', when(nearest.lt(REACH), struck.inside));
  return { ...relief, elevation, age: relief.age.mul(mix(1, 0.6, inside)) };
}
