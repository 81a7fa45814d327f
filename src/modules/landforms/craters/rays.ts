/** The few youngest large craters, whose rays reach too far for a lattice's cell. */

import { lookUp, repeat, table } from '../../../graph/control.js';
import { bell, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, type Int, int, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { resolved } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import type { Body } from '../../../recipe/body.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { bandsOf } from '../detail.js';
import { type Impacts, strike, whenStruck } from './impacts.js';
import type { CraterSettings } from './keys.js';
import { groovesOf, irregularity } from './population.js';
import { REACH } from './profile.js';
import type { Parent } from './secondaries.js';

/** The length of a crater's rays over its diameter. */
const RAY_DIAMETERS = 19;
const COLUMNS = 4;
const AGE = 0.01;

export interface Rayed {
  impacts: Impacts;
  rays: Float;
  parents: Parent[];
}

export function rayCraters(body: Body, before: Impacts, settings: CraterSettings): Rayed {
  if (settings.rays === 0 || body.importedPixel) return { impacts: before, rays: float(0), parents: [] };
  const { at } = body;
  const random = body.random.fork('rays');
  const rows = Array.from({ length: settings.rays }, (_, rank) => [
    ...random.direction(),
    (settings.rayLength * random.between(0.85, 1)) / Math.sqrt(1 + 0.45 * rank),
  ]);
  const craters = table(Float32Array.from(rows.flat()));
  const { patches, grain } = mottlingOf(body);
  const clumps = patches.mul(0.6).add(grain.mul(0.8));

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
    const [fans, threads] = [spokes(2.6, 0.5), spokes(17, 7)];
    // Debris falls in a few wide fans, each frayed into threads. Threads too thin to draw still brighten the ground.
    const fan = smoothstep(-0.7, 0.5, fans.sub(along.mul(0.4)).add(patches.mul(0.15)));
    const thread = ramp(-0.03, 0.6, threads.add(clumps.mul(0.22)).add(drawn(17).oneMinus().mul(0.14)));
    const ray = fan.mul(thread.mul(0.5).add(0.13)).mul(along.squared().oneMinus());
    const spread = distance.mul(fans.mul(0.7).add(threads.mul(0.3)).add(clumps.mul(0.25)).oneMinus());
    const halo = ramp(1, 0.3, along).div(spread.squared().mul(0.045).add(1));
    const dusting = ray.mul(halo.oneMinus()).add(halo.mul(0.95)).mul(clumps.mul(0.35).add(1));
    // Impact melt leaves a darker collar just outside the rim.
    const collar = bell(distance.sub(1.4).div(0.8)).mul(-0.35).add(1);

    return {
      row: row.add(COLUMNS),
      rays: when(near, rays.add(dusting.mul(collar).saturate().mul(rays.oneMinus())), rays),
      nearest: when(near, nearest.min(distance), nearest),
    };
  });

  const { row, ...struck } = repeat(settings.rays, { ...before, row: int(0) }, ({ row, ...impacts }) => {
    const { centre, length, distance, outward } = craterAt(row);
    const diameter = length.div(RAY_DIAMETERS);
    const impact = {
      ...irregularity(bandsOf(body), diameter),
      grooves: groovesOf(outward, distance, at.footprint.mul(2).div(diameter), centre.x, row),
      reach: REACH,
      diameter,
      distance,
      outward,
      age: float(AGE),
      rock: float(1),
      footprint: at.footprint,
    };
    return { ...whenStruck(distance.lt(REACH), strike(impacts, impact, settings), impacts), row: row.add(COLUMNS) };
  });
  const parents = rows.map(
    ([x, y, z, length]): Parent => ({ centre: [x, y, z], radius: length / (2 * RAY_DIAMETERS), age: AGE }),
  );
  return { impacts: whenStruck(nearest.lt(REACH), struck, before), rays, parents };
}
