import { when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { gullies } from '../../noise/gullies.js';
import { type Body, SIGNED } from '../../recipe/body.js';
import type { Layer } from '../preset.js';
import type { Relief } from '../terrain/landscape.js';
import { dissect, HANDOVER } from './dissection.js';

/** Elevation per radian on the flanks of the first gullies, in the most rugged ground. */
const STEEPNESS = 3;
/** The share of that where ridges along the strike are to show through. */
const ON_FOLDS = 0.7;

/** Cuts gullies as deep as the ground is rugged, so that plains stay flat and the coast stays where it is. */
export function erodeGullies(body: Body, relief: Relief, settings: Layer<'gullies'>): Relief {
  const { elevation, gradient, ruggedness, exposure } = relief;
  const frequency = 0.45 / relief.cell;
  const steepness = settings.depth * STEEPNESS * (relief.fabric ? ON_FOLDS : 1);
  const depth = ruggedness.mul(steepness / frequency).min(elevation.mul(0.4));
  const cuts = depth.gt(0);
  const isDissected = Boolean(body.preset.rivers);
  const at = isDissected
    ? { ...body.at, footprint: body.at.footprint.max(Math.min(HANDOVER, 0.3 / frequency)) }
    : body.at;
  const cut = gullies(at, body.random.fork('gullies'), frequency, { gradient, depth, crest: exposure.mul(0.6) });
  const spur = body.cause('gullies', when(cuts, cut.spur.mul(depth.mul(900).min(1))), SIGNED);
  const gullied = {
    ...relief,
    elevation: elevation.add(when(cuts, cut.height)),
    gradient: gradient.add(whenVec3(cuts, cut.gradient)),
    exposure: exposure.mul(0.6).add(spur.mul(0.75)).clamp(-1, 1),
  };
  return isDissected ? dissect(body, gullied, settings) : gullied;
}
