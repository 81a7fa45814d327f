/** Dark tracks that avalanches of dust leave straight down steep slopes. They change only the colour. */

import { ramp, smoothstep } from '../../graph/functions.js';
import { int, when } from '../../graph/scalar.js';
import { broadNoise, resolved } from '../../noise/fractal.js';
import { stripes } from '../../noise/gullies.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number } from '../../recipe/values.js';

/** A streak is about one lattice cell long, so this is also its length over its spacing. */
const STREAKS_PER_CELL = 3.5;

export const slopeStreaks = defineLandform({
  name: 'slopeStreaks',
  description: 'Dark tracks down steep slopes.',
  keys: {
    slope: number(0.12, 0.01, 1, 'The rise over run at which they start.'),
    frequency: number(1300, 50, 20000, 'The widest streaks to a radian.'),
    darkness: fraction(0.26, 'The share of the brightness that a streak takes away.'),
  },
  phase: 'laterLandforms',
  build(body, settings) {
    const { at, slope, gradient } = body;
    const random = body.random.fork('slope streaks');
    const steep = ramp(settings.slope, 1.8 * settings.slope, slope);
    const across = at.direction.cross(gradient).normalize().scale(STREAKS_PER_CELL);
    const [long, short] = [settings.frequency, 4.3 * settings.frequency].map((frequency) => {
      const cells = frequency / STREAKS_PER_CELL;
      const wave = stripes({ point: at.direction.scale(cells), across, seed: int(random.int32()) });
      const active = broadNoise(at.direction, random, 0.6 * cells).add(
        broadNoise(at.direction, random, 2.1 * cells).mul(0.6),
      );
      const shown = resolved(at, 1.5 * frequency);
      return smoothstep(0.5, 0.95, wave.height.mul(0.5).add(active)).mul(shown);
    });
    const visible = resolved(at, 1.5 * settings.frequency).gt(0);
    body.deposit({
      share: body.cause('slopeStreaks', when(visible, when(steep.gt(0), long.max(short).mul(steep)))),
      albedo: (under) => under.scale(1 - settings.darkness),
    });
  },
});
