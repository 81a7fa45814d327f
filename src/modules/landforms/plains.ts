/** Lava rises to a level, so it fills basins and old craters and leaves their rims standing as capes and islands. */

import { bell, mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import { elevationPerRadius, signal } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction, number } from '../../recipe/values.js';
import { colorsOf } from '../covers/colors.js';
import { CLOSE_FREQUENCY, whenClose } from '../patterns/close.js';
import { AGE, BUMPS, setAge } from '../patterns/crust.js';
import { mottlingOf } from '../patterns/mottling.js';
import { IMPORTED_HEIGHTS } from '../shapes/imported-heights.js';
import { nearSide } from './basins.js';
import type { Flood } from './craters/bowls.js';
import { buried, heightOf, IMPACTS, writeImpacts } from './craters/impacts.js';

/** The share of buried relief that shows through as the lava settles. */
const GHOSTS = 0.06;
/** The depth, in elevation, at which lava hides all colour from beneath. */
const THICK = 0.13;
const WRINKLE_HEIGHT = 0.02;
/** The rise over run of the swells that craters too worn to see have left in the lava. */
const SWELLS = 0.035;

/** The lava, for the small craters that are drawn after it, and the crust's age beneath it. */
export const FLOOD = signal<(Flood & { crustAge: Float }) | undefined>(() => undefined);

export const plains = defineLandform({
  name: 'plains',
  description: 'Lava that floods basins and low ground, and buries the old craters there.',
  keys: {
    level: number(-0.2, -1, 1, 'The elevation that it rises to, on average.'),
    lopsidedness: fraction(0.1, 'How much higher it rises on one hemisphere, in elevation.'),
    age: fraction(0.15, 'The share of craters that are younger than it.'),
    color: color('#63615f', 'Colour of some flows.'),
    otherColor: color('#4f5052', 'Colour of the others.'),
  },
  phase: 'landforms',
  isDetail: true,
  build(body, settings) {
    const { at } = body;
    const [impacts, bumps, age, imported] = [
      body.read(IMPACTS),
      body.read(BUMPS),
      body.read(AGE),
      body.read(IMPORTED_HEIGHTS),
    ];
    const random = body.random.fork('plains');
    const craters = heightOf(impacts).mul(elevationPerRadius(body));
    const tilt = at.direction.dot(nearSide(body)).mul(settings.lopsidedness);
    const swell = broadNoise(at.direction, random.fork('level'), 2.2).mul(0.08);
    // A height map has a near side of its own, so there the lava stands everywhere at its highest.
    const table = (imported ? float(settings.lopsidedness + THICK / 4) : tilt.add(swell)).add(settings.level);
    // Lava seeps only into craters on ground that is itself nearly low enough.
    const sunk = table.sub(imported ?? body.elevation.sub(craters).sub(bumps.mul(0.7)));
    const level = table.add(sunk.min(0).mul(1.6));
    const depth = level.sub(imported ?? body.elevation);
    const shore = at.footprint.mul(4).add(0.003).min(0.03);
    const flooded = body.cause('plains', smoothstep(0, shore, depth));
    const covered = smoothstep(-0.06, 0.02, depth);
    const isFlooded = depth.gt(0);

    const { province, patches, grain } = mottlingOf(body);
    const flows = province.mul(0.8).add(patches.mul(0.3)).add(grain.mul(0.15));
    const folds = fractal(at, random.fork('wrinkles'), { frequency: 8, octaves: 3, gain: 0.3, lacunarity: 3.1 });
    // They die out toward the shore, which would otherwise cut them off in a cliff.
    const folded = smoothstep(-0.3, 0.3, patches)
      .mul(smoothstep(0.008, 0.002, at.footprint))
      .mul(ramp(0, 0.05, depth));
    const wrinkles = when(folded.gt(0), bell(folds.mul(19)).mul(folded));
    const swells = fractal(at, random.fork('swells'), { frequency: CLOSE_FREQUENCY, lacunarity: 2.4, gain: 0.44 });
    const worn = whenClose(body, swells.mul((SWELLS / CLOSE_FREQUENCY) * elevationPerRadius(body)));
    const fill = when(
      isFlooded,
      depth
        .mul(1 - GHOSTS)
        .add(wrinkles.mul(WRINKLE_HEIGHT))
        .add(worn)
        .mul(flooded),
    );
    // Thin lava is mixed with the rock that impacts throw up from beneath it.
    const thick = smoothstep(-0.19, imported ? THICK / 2 : THICK, sunk.add(flows.mul(0.06)));
    const cover = mix(thick.mul(0.8), thick.mul(0.72).add(0.28), smoothstep(-0.08, 0.07, depth.add(grain.mul(0.03))));
    const hue = smoothstep(-0.35, 0.35, flows);
    const lava = rgb(settings.color).mix(rgb(settings.otherColor), hue);
    const soil = rgb(colorsOf(body).soil).dot([1, 1, 1]).max(0.05);
    // A height map's plains are there already, so the lava only buries the detail that was added to them.
    const smoothed = covered.mul(1 - GHOSTS);
    if (imported) body.raise(imported.mul(smoothed), smoothed.oneMinus());
    else body.raise(fill);
    body.write(FLOOD, { age: settings.age, freeboard: depth.neg().div(elevationPerRadius(body)), crustAge: age });
    setAge(body, mix(age, age.min(settings.age), flooded));
    body.write(BUMPS, bumps.mul(covered.oneMinus()));
    writeImpacts(body, buried(impacts, covered));
    body.deposit({
      share: cover,
      albedo: (under) => lava.scale(mix(1, under.dot([1, 1, 1]).div(soil), 0.6).add(grain.mul(0.05))),
      roughness: 0.88,
    });
    body.deposit({ share: flooded, unit: 'plains' });
  },
});
