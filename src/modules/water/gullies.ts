import { when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { gullies as gullyNoise } from '../../noise/gullies.js';
import { SIGNED, setGround } from '../../recipe/body.js';
import { defineModule } from '../../recipe/module.js';
import { number } from '../../recipe/values.js';
import { changeLandscape, LANDSCAPE } from '../terrain/landscape.js';
import { dissect, HANDOVER } from './dissection.js';
import { rivers } from './rivers.js';

/** Elevation per radian on the flanks of the first gullies, in the most rugged ground. */
const STEEPNESS = 3;
/** The share of that where ridges along the strike are to show through. */
const ON_FOLDS = 0.7;

/** Cuts gullies as deep as the ground is rugged, so that plains stay flat and the coast stays where it is. */
export const gullies = defineModule({
  name: 'gullies',
  description: 'Branching valleys that run down every slope, to the finest scale.',
  keys: {
    depth: number(1, 0, 3, 'How deep they cut.'),
  },
  phase: 'water',
  build(body, settings) {
    const { elevation } = body;
    const { trend, ruggedness, exposure, cell, fabric } = body.read(LANDSCAPE);
    const frequency = 0.45 / cell;
    const steepness = settings.depth * STEEPNESS * (fabric ? ON_FOLDS : 1);
    const depth = ruggedness.mul(steepness / frequency).min(elevation.mul(0.4));
    const cuts = depth.gt(0);
    const isDissected = Boolean(body.settings(rivers));
    const at = isDissected
      ? { ...body.at, footprint: body.at.footprint.max(Math.min(HANDOVER, 0.3 / frequency)) }
      : body.at;
    const cut = gullyNoise(at, body.random.fork('gullies'), frequency, {
      gradient: trend,
      depth,
      crest: exposure.mul(0.6),
    });
    const spur = body.cause('gullies', when(cuts, cut.spur.mul(depth.mul(900).min(1))), SIGNED);
    const added = whenVec3(cuts, cut.gradient);
    setGround(body, elevation.add(when(cuts, cut.height)), (gradient) => gradient.add(added));
    changeLandscape(body, { trend: trend.add(added), exposure: exposure.mul(0.6).add(spur.mul(0.75)).clamp(-1, 1) });
    if (isDissected) dissect(body, settings.depth);
  },
});
