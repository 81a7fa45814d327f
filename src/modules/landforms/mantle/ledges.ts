/** Where wind strips layered ground, hard beds stand out: as ledges along a canyon's walls and low mesas on plains. */

import { bell, cosTurns, ramp, sinTurns, smoothstep, sum } from '../../../graph/functions.js';
import { float } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { fade, fractal } from '../../../noise/fractal.js';
import { broadSlope, signal, takenAsLevel } from '../../../recipe/body.js';
import { defineLandform } from '../../../recipe/module.js';
import { CLOSE_FREQUENCY, whenClose } from '../../patterns/close.js';
import { layoutOf } from '../../patterns/layout.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { hasSea } from '../../terrain/landscape.js';
import { IMPACTS } from '../craters/impacts.js';
import { rubbleOf } from '../detail.js';
import { dust } from './dust.js';

/** The thickness of each order of beds, as a share of the radius, and the rise over run at which it is fully bared. */
const BEDS = [
  { thickness: 2.3e-4, bared: 0.4 },
  { thickness: 6.1e-5, bared: 0.14 },
  { thickness: 1.3e-5, bared: 0 },
];
/** The height of buttes, as a share of the radius. */
const BUTTES = 4.5e-5;
/** The rise over run of the small relief that the broad slope leaves out. */
const ROUGHNESS = 0.05;
const CRATER_WALLS = 0.3;

/** From 0 to 1, and high on ledges, at the feet of buttes and on outcrops, which all shed boulders. */
export const BARE_ROCK = signal(() => float(0));

export const ledges = defineLandform({
  ...dust,
  phase: 'landforms',
  isDetail: true,
  build(body) {
    const amplitude = Math.max(body.terrainAmplitude, 1e-4);
    const { patches } = mottlingOf(body);
    const slope = broadSlope(body).add(body.read(IMPACTS).walls.mul(CRATER_WALLS)).add(ROUGHNESS);
    const stripped = smoothstep(-0.2, 0.3, patches.add(rubbleOf(body).mul(0.7)).add(slope.mul(0.4)));
    const beds = BEDS.map(({ thickness, bared }) => {
      const level = body.elevation.mul(amplitude / thickness).add(rubbleOf(body).mul(2.5));
      const bed = level.add(sinTurns(level.mul(0.37)).mul(0.3));
      const shown = fade(body.at.footprint.mul(slope).mul(3.2 / thickness)).mul(ramp(0.3 * bared, bared + 0.01, slope));
      // Two harmonics of a staircase, whose risers stand where `bed` is whole.
      const step = sinTurns(bed).add(sinTurns(bed.mul(2)).mul(0.3));
      const riser = cosTurns(bed).mul(0.5).add(0.5).squared().squared();
      return { height: step.mul(shown).mul((0.15 * thickness) / amplitude), dark: riser.sub(0.27).mul(shown) };
    });
    // What is left of the last bed to be stripped: buttes, drawn out along the wind, with dark sand at their feet.
    const wind = layoutOf(body).windAxis;
    const drawnOut = { ...body.at, direction: body.at.direction.add(wind.scale(wind.dot(body.at.direction).mul(0.7))) };
    const remnant = fractal(drawnOut, body.random.fork('buttes'), {
      frequency: CLOSE_FREQUENCY,
      gain: 0.4,
      lacunarity: 2.2,
    }).add(patches.mul(0.3));
    const scarp = body.at.footprint.mul(2 * CLOSE_FREQUENCY).add(0.04);
    const butte = smoothstep(scarp.neg(), scarp, remnant.sub(0.36))
      .mul(0.55)
      .add(smoothstep(0, 0.45, remnant).mul(0.45));
    const apron = bell(remnant.sub(0.27).mul(4));
    const height = sum(beds.map((bed) => bed.height))
      .add(butte.sub(0.2).mul(BUTTES / amplitude))
      .mul(stripped);
    const dark = whenClose(
      body,
      sum(beds.map((bed) => bed.dark))
        .add(apron.sub(0.25).mul(0.8))
        .mul(stripped),
    );
    body.write(BARE_ROCK, dark.saturate().mul(0.7));
    // A sea's coasts stay where they are.
    const ashore = hasSea(body) ? height.mul(ramp(0.005, 0.02, body.elevation)) : height;
    body.raise(takenAsLevel(body, whenClose(body, ashore)));
    body.deposit({
      share: whenClose(body, stripped),
      albedo: (under) => under.mul(vec3(dark.mul(-0.17).add(1), dark.mul(-0.16).add(1), dark.mul(-0.13).add(1))),
    });
  },
});
