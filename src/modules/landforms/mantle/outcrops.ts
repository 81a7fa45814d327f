/** The floor of a dusty world from close by: dark, rough rock that stands through smooth drifts of bright dust. */

import { mix, smoothMax, smoothstep } from '../../../graph/functions.js';
import { vec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import { elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { defineLandform } from '../../../recipe/module.js';
import { CLOSE_FREQUENCY, whenClose } from '../../patterns/close.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { hasSea } from '../../terrain/landscape.js';
import { rubbleOf } from '../detail.js';
import { DUNES } from '../dunes.js';
import { FROST } from '../polar-caps.js';
import { dust } from './dust.js';
import { BARE_ROCK } from './ledges.js';

const FREQUENCY = 2.2 * CLOSE_FREQUENCY;
/** The rise over run of the largest outcrops. Smaller ones are a little steeper. */
const STEEPNESS = 0.11;
/** The share of the rock's relief that shows through a drift. */
const DRAPED = 0.12;
/** The mean share of bare rock, which is taken away so that the ground is as bright from near as from afar. */
const BARE = 0.4;

export const outcrops = defineLandform({
  ...dust,
  phase: 'laterLandforms',
  isDetail: true,
  build(body) {
    const { at } = body;
    const rock = fractal(at, body.random.fork('outcrops'), { frequency: FREQUENCY, gain: 0.47, lacunarity: 2.2 });
    const { patches, grain } = mottlingOf(body);
    const drift = rubbleOf(body).mul(-0.85).sub(patches.mul(0.3)).add(0.14);
    const open = body.read(DUNES).mul(-0.85).add(1).mul(body.read(FROST).mul(-0.8).add(1));
    const height = mix(smoothMax(rock, drift, 0.1).sub(0.25), rock, DRAPED)
      .mul(open)
      .mul((STEEPNESS / FREQUENCY) * elevationPerRadius(body, 0.002));
    const edge = at.footprint.mul(FREQUENCY).add(0.3);
    const bare = smoothstep(edge.neg(), edge, rock.sub(drift).add(grain.mul(0.2))).sub(BARE);
    const tone = whenClose(body, bare.add(grain.mul(0.22)));
    body.write(BARE_ROCK, body.read(BARE_ROCK).add(bare.max(0).mul(0.4)));
    // A sea's coasts stay where they are.
    const ashore = hasSea(body) ? height.mul(smoothstep(0.005, 0.02, body.elevation)) : height;
    body.raise(takenAsLevel(body, whenClose(body, ashore)));
    body.deposit({
      share: whenClose(body, open),
      albedo: (under) => under.mul(vec3(tone.mul(-0.14).add(1), tone.mul(-0.125).add(1), tone.mul(-0.1).add(1))),
    });
  },
});
