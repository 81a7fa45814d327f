/** Where something in the rock has boiled away: clusters of shallow rimless pits in bright haloes. */
import { smoothstep } from '../../graph/functions.js';
import { float, when } from '../../graph/scalar.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import type { Body } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import type { Layer } from '../preset.js';
import { deposit, type Relief, raise } from '../terrain/landscape.js';

/** As a share of the radius. */
const DEPTH = 4e-5;

export function floorHollows(body: Body, relief: Relief, { coverage, color }: Layer<'hollows'>): Relief {
  const { at, preset } = body;
  const random = body.random.fork('hollows');
  const floor = relief.impacts?.floor ?? float(0);
  const volatile = smoothstep(0.1, 0.4, broadNoise(at.direction, random.fork('volatiles'), 9)).mul(floor);
  const pits = fractal(at, random.fork('pits'), { frequency: 110, octaves: 4, gain: 0.75, lacunarity: 2.4 });
  const loss = pits.add(volatile.mul(coverage)).sub(0.55);
  const where = (from: number, to: number) =>
    when(floor.gt(0), when(volatile.gt(0), smoothstep(from, to, loss).mul(smoothstep(0, 0.3, volatile))));
  const hollow = body.cause('hollows', where(0, 0.2));
  const sunken = raise(relief, hollow.mul(-DEPTH / Math.max(preset.terrainAmplitude, 1e-4)));
  return deposit(sunken, { share: where(-0.6, 0.3).mul(0.4), albedo: () => rgb(color), unit: 'hollows' });
}
