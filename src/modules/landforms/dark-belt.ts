/** Near the equator the sun drives frost off, and bares old ground that is stained with tar from the haze. */

import { mix, smoothstep } from '../../graph/functions.js';
import { type Float, when } from '../../graph/scalar.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import { type Body, takenAsLevel } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLayer, type SettingsOf } from '../../recipe/layer.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction, number } from '../../recipe/values.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { renew } from '../patterns/crust.js';
import { mottlingOf } from '../patterns/mottling.js';
import { BLOCKS } from './block-mountains/block-mountains.js';
import { IMPACTS } from './craters/impacts.js';
import { rubbleOf } from './detail.js';
import { ICE_PLAN } from './ice-sheet/outline.js';

const DARK_BELT = defineLayer({
  name: 'darkBelt',
  description: 'A belt of dark, ancient ground along the equator, with frost-dusted edges.',
  keys: {
    widthDeg: number(34, 1, 120, 'Its usual width.'),
    latitudeDeg: number(-6, -45, 45, 'Latitude of its middle.'),
    breaks: fraction(0.4, 'From one even band to a string of separate patches.'),
    color: color('#4a322b', 'Colour of its heart.'),
    fringeColor: color('#916b53', 'Colour of its thinner edges.'),
  },
});

/** The age of the frosted ground outside it, where its own is 1. */
const MANTLED = 0.4;
/** Cells per radius across the streaks, and their width over their length. */
const [STREAKS, STREAK_WIDTH] = [26, 0.3];

/** About 1 along its middle, 0 at its edge, and less beyond. */
function depthIn(body: Body, { widthDeg, latitudeDeg, breaks }: SettingsOf<typeof DARK_BELT.keys>): Float {
  const { direction } = body.at;
  const random = body.random.fork('darkBelt');
  const half = Math.sin(0.5 * widthDeg * RADIANS_PER_DEGREE);
  const { inside, upland } = body.read(ICE_PLAN);
  const sway = broadNoise(direction, random.fork('sway'), 1.4).mul(0.16);
  const across = direction.y
    .sub(Math.sin(latitudeDeg * RADIANS_PER_DEGREE))
    .add(sway)
    .div(half);
  const gaps = smoothstep(-0.1, 0.45, broadNoise(direction.mul([1, 0.35, 1]), random.fork('gaps'), 3.4));
  // It is broadest beside an ice sheet, which draws the frost away from it.
  const whole = smoothstep(-3, -1, inside);
  const depth = across
    .squared()
    .add(0.1)
    .sqrt()
    .oneMinus()
    .add(0.2)
    .sub(gaps.mul(mix(2.6, 0.6, whole)).mul(breaks));
  return takenAsLevel(body, depth.add(mottlingOf(body).province.mul(0.55)).sub(upland.mul(2.2)));
}

export const beltCrust = defineLandform({
  ...DARK_BELT,
  phase: 'crust',
  build(body, settings) {
    renew(body, mix(MANTLED, 1, smoothstep(-2, -0.3, depthIn(body, settings))));
  },
});

export const darkBelt = defineLandform({
  ...DARK_BELT,
  phase: 'laterLandforms',
  build(body, settings) {
    const { at } = body;
    const { patches, grain } = mottlingOf(body);
    const depth = depthIn(body, settings);
    const { x, y, z } = at.direction;
    const drawnOut = {
      ...at,
      direction: at.direction.mul([1, STREAK_WIDTH, 1]).add([y.mul(z).mul(0.5), 0, y.mul(x).mul(-0.5)]),
    };
    const streaks = fractal(drawnOut, body.random.fork('darkBelt').fork('streaks'), {
      frequency: STREAKS,
      octaves: 3,
      gain: 0.75,
      lacunarity: 2.5,
    });

    // Frost keeps to crests, and to walls that face the pole. Dark dust gathers on floors.
    const { slopeY, floor, walls } = body.read(IMPACTS);
    const shaded = slopeY.mul(y.mul(8).clamp(-1, 1)).clamp(-0.35, 0.35);
    const relief = shaded.mul(3.2).add(floor.mul(0.35)).sub(walls.mul(0.4)).sub(rubbleOf(body).mul(0.3));
    const ragged = streaks.mul(0.42).add(patches.mul(0.3)).add(grain.mul(0.3)).add(relief);
    const peaks = body.read(BLOCKS);
    const bare = when(depth.gt(-3), depth.add(ragged.mul(smoothstep(-3, -1, depth))).sub(peaks.squared().mul(7)), -3);

    const belt = body.cause('darkBelt', smoothstep(-0.4, 0.2, bare));
    const fringe = rgb(settings.fringeColor);
    const tinged = smoothstep(-2.2, 0.1, mix(depth.max(-3), bare, 0.7)).squared();
    body.deposit({ share: tinged.mul(0.55), albedo: fringe });
    const heart = fringe.mix(rgb(settings.color), smoothstep(-0.35, 0.6, mix(bare, depth, 0.3)));
    body.deposit({
      share: belt,
      albedo: heart.scale(grain.mul(0.2).add(patches.mul(0.12)).add(walls.mul(0.15)).add(1)),
      unit: 'highlands',
    });
  },
});
