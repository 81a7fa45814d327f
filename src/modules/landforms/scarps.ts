/** Thrust faults along the zero line of a lobed noise: a steep front, and a back that sinks slowly to the ground. */

import { bell, smoothstep } from '../../graph/functions.js';
import { when } from '../../graph/scalar.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number } from '../../recipe/values.js';

/** Roughly the rise over run of a front. */
const STEEPNESS = 0.5;

export const scarps = defineLandform({
  name: 'scarps',
  description: 'Long lobed cliffs, where a shrinking crust has ridden over itself and its craters.',
  keys: {
    frequency: number(3, 0.5, 50, 'Roughly how many lie along one radius.'),
    height: fraction(0.12, 'Elevation of the highest.'),
  },
  phase: 'landforms',
  build(body, { frequency, height }) {
    const { at } = body;
    const random = body.random.fork('scarps');
    const active = smoothstep(-0.2, 0.2, broadNoise(at.direction, random.fork('active'), 1.2 * frequency));
    const fault = fractal(at, random.fork('faults'), { frequency, octaves: 4, gain: 0.23, lacunarity: 3.2 });
    const width = at.footprint.add((height * body.terrainAmplitude) / STEEPNESS + 1e-6).mul(frequency);
    const lifted = smoothstep(width.neg(), width, fault).mul(smoothstep(0.4, 0, fault));
    body.cause('scarps', bell(fault.div(width.mul(1.5))).mul(active));
    body.raise(when(active.gt(0), lifted.mul(active).mul(height)));
  },
});
