/** The few youngest large craters, whose rays reach too far for a lattice's cell. */
import { lookUp, repeat, table } from '../../../graph/control.js';
import { ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, type Int, int, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { fractal, resolved } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import type { Layer } from '../../../preset/schema.js';
import type { Body } from '../../body.js';
import { type Impacts, strike, whenStruck } from './impacts.js';
import { irregularity } from './population.js';
import { REACH } from './profile.js';

/** The length of a crater's rays over its diameter. */
const RAY_DIAMETERS = 15;
const COLUMNS = 4;

export function rayCraters(body: Body, before: Impacts, settings: Layer<'craters'>): { impacts: Impacts; rays: Float } {
  if (settings.rays === 0) return { impacts: before, rays: float(0) };
  const { at } = body;
  const random = body.random.fork('rays');
  const rows = Array.from({ length: settings.rays }, (_, rank) => [
    ...random.direction(),
    (settings.rayLength * random.between(0.85, 1)) / Math.sqrt(1 + 0.45 * rank),
  ]);
  const craters = table(Float32Array.from(rows.flat()));
  const clumps = fractal(at, random.fork('clumps'), { frequency: 24, octaves: 3, gain: 0.85, lacunarity: 3.2 });

  const craterAt = (row: Int) => {
    const [x, y, z, length] = [0, 1, 2, 3].map((column) => lookUp(craters, row, column));
    const centre = vec3(x, y, z);
    const away = at.direction.sub(centre);
    const along = away.length().div(length);
    const outward = at.direction.tangentTo(centre).normalize();
    return { centre, length, away, along, distance: along.mul(2 * RAY_DIAMETERS), outward };
  };

  const start = { row: int(0), rays: float(0), nearest: float(REACH) };
  const { rays, nearest } = repeat(settings.rays, start, ({ row, rays, nearest }) => {
    const { centre, length, away, along, distance, outward } = craterAt(row);
    const near = away.dot(away).lt(length.squared());

    // Noise of the bearing alone draws great circles through the centre.
    const drawn = (cells: number): Float => resolved(at, float(0.6 * cells).div(away.length().add(1e-6)));
    const spokes = (cells: number, drift: number): Float =>
      gradientNoise(outward.scale(along.mul(drift).add(cells)).add(centre.scale(31)), row).mul(drawn(cells));
    const streaks = spokes(4.3, 0.4).mul(0.65).add(spokes(14, 5).mul(0.8));
    // Rays too thin to draw still brighten the ground.
    const blurred = drawn(14).oneMinus();
    const strength = streaks.sub(along.mul(0.34)).add(clumps.mul(0.2)).add(blurred.mul(0.09));
    const ray = smoothstep(-0.19, 0.56, strength);
    const halo = ramp(10, 1, distance.mul(streaks.add(clumps.mul(0.5)).mul(-0.55).add(1))).squared();
    const dusting = ray
      .mul(along.squared().oneMinus())
      .mul(halo.oneMinus())
      .mul(0.48)
      .add(halo.mul(0.85))
      .mul(clumps.mul(0.5).add(1));
    // Impact melt leaves a darker collar just outside the rim.
    const collar = smoothstep(0.9, 2.8, distance).mul(0.5).add(0.5);

    return {
      row: row.add(COLUMNS),
      rays: when(near, rays.add(dusting.mul(collar).saturate().mul(rays.oneMinus())), rays),
      nearest: when(near, nearest.min(distance), nearest),
    };
  });

  const { row, ...struck } = repeat(settings.rays, { ...before, row: int(0) }, ({ row, ...impacts }) => {
    const { centre, length, away, distance, outward } = craterAt(row);
    const diameter = length.div(RAY_DIAMETERS);
    const impact = {
      ...irregularity(away.scale(float(2).div(diameter)), at.footprint.mul(2).div(diameter), centre.x, row),
      diameter,
      distance,
      outward,
      age: float(0.02),
      rock: float(1),
      footprint: at.footprint,
    };
    return { ...whenStruck(distance.lt(REACH), strike(impacts, impact, settings), impacts), row: row.add(COLUMNS) };
  });
  return { impacts: whenStruck(nearest.lt(REACH), struck, before), rays };
}
