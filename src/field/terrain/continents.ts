/** Two levels of ground, plains and deep floor, with a shelf and a steep slope between them. */
import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { when } from '../../graph/scalar.js';
import { fractal } from '../../noise/fractal.js';
import type { Layer } from '../../preset/schema.js';
import { continentField } from '../../world/continents.js';
import { type Body, SIGNED } from '../body.js';
import type { Relief } from './relief.js';

const SHELF_DEPTH = 0.022;

export function continents(body: Body, relief: Relief, settings: Layer<'continents'>): Relief {
  const { at, random, world } = body;
  const { value, warped, ragged } = continentField(at, random, settings);
  const shore = body.cause('continent', value.sub(world.coastLevel), SIGNED);
  body.cause('warp', warped.direction.sub(at.direction).length(), { max: 0.5, unit: 'radii' });

  const plain = shore.div(shore.abs().add(0.12)).mul(1.6 * settings.plainHeight);
  const shelfEdge = mix(-0.09, -0.015, ragged).mul(settings.shelfWidth).sub(0.002);
  const shelf = ramp(0, shelfEdge, shore).mul(-SHELF_DEPTH);
  const hills = fractal(at, random.fork('floor'), { frequency: 9, octaves: 4, gain: 0.55 });
  const floor = hills.mul(0.1).sub(0.85).add(shore.mul(0.5)).mul(settings.floorDepth);
  const sea = shelf.add(smoothstep(0, -0.06, shore.sub(shelfEdge)).mul(floor));
  return {
    ...relief,
    elevation: relief.elevation.add(when(shore.lt(0), sea, plain)),
    inland: shore.div(0.8 * settings.frequency),
  };
}
