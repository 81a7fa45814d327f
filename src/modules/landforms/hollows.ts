/** Where something in the rock has boiled away: clusters of shallow rimless pits in bright haloes. */

import { smoothstep } from '../../graph/functions.js';
import { when } from '../../graph/scalar.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import { elevationPerRadius } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction } from '../../recipe/values.js';
import { IMPACTS } from './craters/impacts.js';

/** As a share of the radius. */
const DEPTH = 4e-5;

export const hollows = defineLandform({
  name: 'hollows',
  description: 'Small bright pits with flat bottoms, on the floors of craters.',
  keys: {
    coverage: fraction(0.4, 'How much of a floor they may take.'),
    color: color('#cdd2d8', 'Their colour.'),
  },
  phase: 'landforms',
  isDetail: true,
  build(body, settings) {
    const { at } = body;
    const random = body.random.fork('hollows');
    const { floor } = body.read(IMPACTS);
    const volatile = smoothstep(0.1, 0.4, broadNoise(at.direction, random.fork('volatiles'), 9)).mul(floor);
    const pits = fractal(at, random.fork('pits'), { frequency: 110, octaves: 4, gain: 0.75, lacunarity: 2.4 });
    const loss = pits.add(volatile.mul(settings.coverage)).sub(0.55);
    const where = (from: number, to: number) =>
      when(floor.gt(0), when(volatile.gt(0), smoothstep(from, to, loss).mul(smoothstep(0, 0.3, volatile))));
    const hollow = body.cause('hollows', where(0, 0.2));
    body.raise(hollow.mul(-DEPTH * elevationPerRadius(body)));
    body.deposit({ share: where(-0.6, 0.3).mul(0.4), albedo: rgb(settings.color), unit: 'hollows' });
  },
});
