/** Sheets of old lava between the highlands' craters, and the thin ridges into which every such plain has buckled. */

import { bell, mix, ramp, smoothstep } from '../../graph/functions.js';
import { float, when } from '../../graph/scalar.js';
import { broadNoise, resolved } from '../../noise/fractal.js';
import { signal, takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number } from '../../recipe/values.js';
import { AGE, intact, setAge } from '../patterns/crust.js';
import { provinceAxis } from '../patterns/layout.js';
import { mottlingOf } from '../patterns/mottling.js';
import { rubbleOf } from './detail.js';

/** How many times longer a ridge is than the gap to the next. */
const STRETCH = 3.6;
/** The age of the sheets, where the crust's is 1. */
const SHEET_AGE = 0.3;

/** About 1 on the crest of a ridge. */
export const WRINKLE_RIDGES = signal(() => float(0));

export const wrinkleRidges = defineLandform({
  name: 'wrinkleRidges',
  description: 'Thin ridges on young plains, and sheets of such plain among old craters.',
  keys: {
    frequency: number(52, 5, 500, 'Roughly how many lie across a radian.'),
    height: fraction(0.007, 'Elevation that a ridge adds.'),
  },
  phase: 'landforms',
  build(body, { frequency, height }) {
    const { at } = body;
    const { province, patches } = mottlingOf(body);
    const age = setAge(body, body.read(AGE).min(mix(1, SHEET_AGE, smoothstep(0.08, 0.36, province))));
    const plain = ramp(0.85, 0.4, age).mul(intact(body));

    // Ridges follow the zero lines of a noise that is drawn out in rings, which fork and rejoin as real ones do.
    const axis = provinceAxis(body);
    const sway = province.mul(0.1).add(patches.mul(0.006));
    const ringed = at.direction.add(
      axis.scale(
        at.direction
          .dot(axis)
          .add(sway)
          .mul(STRETCH - 1),
      ),
    );
    const rubble = rubbleOf(body);
    const fold = broadNoise(ringed, body.random.fork('wrinkle ridges'), frequency / STRETCH).add(rubble.mul(0.16));
    const width = at.footprint.mul(0.8 * frequency).add(0.035);
    // A steep front, a back that sinks slowly, and a narrow wrinkle on the crest.
    const arch = smoothstep(width.neg(), width, fold).mul(smoothstep(0.5, 0, fold));
    const wrinkle = bell(fold.sub(0.04).div(width.mul(1.5))).mul(rubble.add(0.45));
    const active = takenAsLevel(body, smoothstep(-0.45, 0.25, patches).mul(resolved(at, 2 * frequency)));
    const ridge = body.cause(
      'wrinkleRidges',
      when(plain.mul(active).gt(0), arch.add(wrinkle).mul(active).mul(plain).mul(0.5)),
    );
    body.raise(body.write(WRINKLE_RIDGES, ridge).mul(2 * height));
  },
});
