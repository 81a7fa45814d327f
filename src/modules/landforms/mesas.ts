/** Old crust wasting away: tablelands with low scarps, which break up into mesas and at last into fields of knobs. */

import { bell, mix, ramp, smoothstep } from '../../graph/functions.js';
import { float } from '../../graph/scalar.js';
import { SIGNED, signal, takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction } from '../../recipe/values.js';
import { AGE, intact } from '../patterns/crust.js';
import { mottlingOf } from '../patterns/mottling.js';
import { IN_BASIN } from './basins.js';
import { RUBBLE_FREQUENCY, rubbleOf } from './detail.js';
import { LOWLANDS } from './dichotomy.js';
import { VOLCANIC } from './volcanoes.js';

/** The heights of tablelands and of the roughness of old ground, as shares of a mesa's. */
const [TABLES, ROUGHNESS] = [0.36, 0.34];

/** The height that they add, where a whole mesa is 1. */
export const MESAS = signal(() => float(0));
/** 1 where the crust has broken up into them. */
export const BROKEN_GROUND = signal(() => float(0));

export const mesas = defineLandform({
  name: 'mesas',
  description: 'Tablelands on old ground, which break up into mesas and knobs.',
  keys: {
    coverage: fraction(0.3, 'From a few fields of knobs to nearly all the ground.'),
    height: fraction(0.04, 'Elevation that a mesa adds.'),
  },
  phase: 'landforms',
  build(body, { coverage, height }) {
    const { province, patches } = mottlingOf(body);
    const rubble = rubbleOf(body);
    const left = intact(body);
    const blur = body.at.footprint.mul(RUBBLE_FREQUENCY).min(1);

    // The crust breaks up most where it ends: along the lowlands' edge and round the rims of basins.
    const edges = bell(body.read(LOWLANDS).sub(0.6).mul(2.5)).max(bell(body.read(IN_BASIN).sub(0.4).mul(2.5)));
    const wasting = edges
      .mul(0.5)
      .sub(province)
      .add(patches.mul(0.4))
      .sub(body.read(VOLCANIC).mul(0.5))
      .add(coverage - 0.5);
    const broken = body.cause(
      'brokenGround',
      body.write(BROKEN_GROUND, takenAsLevel(body, smoothstep(-0.2, 0.55, wasting).mul(left))),
    );
    const cap = rubble.add(patches.mul(0.45)).add(mix(-0.85, 0.1, broken));
    const cliff = smoothstep(blur.mul(-0.5), blur.mul(0.5).add(0.2), cap);
    const mesa = mix(smoothstep(-0.2, 0.6, cap), cliff, 0.78).mul(ramp(0, 0.15, broken));

    const bed = patches.add(rubble.mul(0.27)).add(province.mul(0.5));
    const riser = blur.mul(0.3).add(0.03);
    const table = smoothstep(riser.neg(), riser, bed.add(0.12)).sub(smoothstep(-0.7, 0.46, bed));
    const old = body.read(AGE).mul(left);
    const rough = takenAsLevel(body, old.mul(smoothstep(0.3, -0.4, bed)).add(0.07));
    const change = mesa
      .sub(broken.mul(0.3))
      .add(table.mul(old.add(left.mul(0.1))).mul(TABLES))
      .add(rubble.mul(rough).mul(ROUGHNESS));
    body.raise(body.cause('mesas', body.write(MESAS, change), SIGNED).mul(height));
  },
});
