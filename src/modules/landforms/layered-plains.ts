/** Level sheets of old deposits, each worn back to a winding scarp, from whose foot frost seeps out. */

import { bell, ramp, smoothstep } from '../../graph/functions.js';
import { float } from '../../graph/scalar.js';
import { broadNoise } from '../../noise/fractal.js';
import { takenAsLevel } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction } from '../../recipe/values.js';
import { intact } from '../patterns/crust.js';
import { frayOf } from '../patterns/fray.js';
import { mottlingOf } from '../patterns/mottling.js';

/** Cells per radius in the sheets' outlines. */
const FREQUENCY = 6.5;
/** How far each sheet has been worn back from the lowest, in radii, and its share of the height. */
const SHEETS = [
  { back: 0, thickness: 0.4 },
  { back: 0.02, thickness: 0.25 },
  { back: 0.052, thickness: 0.35 },
];
/** The rise over run of a scarp, and how far frost spreads from it, in radii. */
const [STEEPNESS, SEEP] = [0.7, 0.007];

export const layeredPlains = defineLandform({
  name: 'layeredPlains',
  description: 'Stacks of level sheets that end in low, winding scarps.',
  keys: {
    coverage: fraction(0.35, 'Roughly the share of the ground that they cover.'),
    height: fraction(0.05, 'Elevation that a whole stack adds.'),
    color: color('#e8e4d4', 'Colour of the frost along the scarps.'),
  },
  phase: 'landforms',
  build(body, { coverage, height, ...settings }) {
    const { at } = body;
    const { province, patches } = mottlingOf(body);
    const outline = broadNoise(at.direction, body.random.fork('layeredPlains'), FREQUENCY);
    const bed = outline.add(province.mul(0.6)).add(1.6 * (coverage - 0.5));
    const left = intact(body).mul(Math.min(1, 10 * coverage));
    let [stack, scarp, seep] = [float(0), float(0), float(0)];
    for (const [index, { back, thickness }] of SHEETS.entries()) {
      // Turning the noise over for every other sheet keeps their edges from running side by side.
      const winding = patches
        .mul(0.022)
        .add(frayOf(body))
        .mul(index % 2 ? -1 : 1);
      const inside = bed
        .div(1.5 * FREQUENCY)
        .add(winding)
        .sub(back);
      const run = (0.5 * thickness * height * body.terrainAmplitude) / STEEPNESS + 1e-6;
      const blurred = at.footprint.add(run);
      stack = stack.add(smoothstep(blurred.neg(), blurred, inside).mul(thickness));
      scarp = scarp.max(bell(inside.div(blurred)).mul(run).div(blurred));
      const foot = ramp(at.footprint.neg().sub(SEEP), 0, inside).squared();
      seep = seep.max(foot.mul(ramp(blurred, blurred.neg(), inside)));
    }
    body.raise(takenAsLevel(body, body.cause('layeredPlains', stack.mul(left))).mul(height));
    const seeping = smoothstep(-0.15, 0.45, patches.sub(province.mul(0.7)));
    body.deposit({ share: seep.mul(seeping).mul(left).mul(0.6), albedo: rgb(settings.color) });
    body.deposit({
      share: scarp.add(stack.mul(0.14)).saturate().mul(left),
      albedo: (under) => under.mul([0.74, 0.7, 0.64]),
    });
  },
});
