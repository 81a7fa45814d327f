import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { signal } from '../../../recipe/body.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, fraction } from '../../../recipe/values.js';
import { whenClose } from '../../patterns/close.js';
import { grainOf, mottlingOf } from '../../patterns/mottling.js';
import { windStreaks } from '../../patterns/wind.js';
import { rubbleOf } from '../detail.js';
import { exceededBy, outsideCanyons, SCOUR, VARIETY, varied } from './scour.js';

/** How far short of a dark province, in scour, the last patches of dark sand lie. */
const OUTLIERS = 1;

/** The octaves of grain that a map can hold. */
const COARSE_GRAIN = 3;

/** The share of a sample that is swept bare, without the finest grain, so that a height may follow it. */
export const BASALT = signal(() => float(0));

export const basalt = defineLandform({
  name: 'basalt',
  description: 'Dark provinces that the wind has swept bare.',
  keys: {
    share: fraction(0.32, 'Roughly the share of the surface.'),
    color: color('#514f50', 'Colour of the barest ground.'),
    variety: VARIETY,
  },
  phase: 'laterLandforms',
  build(body, settings) {
    const { broad, shelter } = body.read(SCOUR);
    const { province, patches, grain } = mottlingOf(body);
    const over = broad.sub(exceededBy(settings.share));
    const streaks = windStreaks(body, 55, 2);
    const near = over.gt(-OUTLIERS);
    const sweep = (grain: Float) => {
      const ragged = streaks.mul(0.5).add(rubbleOf(body).mul(0.45)).add(grain.mul(0.55));
      // The veil of dust never quite clears, so even the heart of a province keeps its streaks and its pale rims.
      const veil = smoothstep(
        -0.7,
        1.05,
        over.min(over.mul(0.3).add(0.28)).add(shelter.mul(0.25)).add(ragged.mul(0.27)).add(patches.mul(0.16)),
      );
      // Some of a province's edges are sharp and follow the ground. The rest fade over a long way.
      const front = smoothstep(-0.04, 0.1, over.add(shelter.mul(0.25)).add(ragged.mul(0.26)).add(patches.mul(0.2)));
      const sharp = smoothstep(0.25, -0.2, province).mul(0.3).add(0.07);
      const supply = over.min(0.25).mul(0.45).add(patches.mul(0.55)).sub(province.mul(0.35));
      const trapped = smoothstep(0.6, 0.92, supply.add(shelter.mul(0.55)).add(ragged.mul(0.65)));
      const swept = mix(mix(veil.mul(0.9), front.mul(0.8), sharp), 1, trapped.mul(0.8)).mul(
        ramp(-OUTLIERS, -0.7, over),
      );
      return { ragged, trapped, share: when(near, swept.mul(outsideCanyons(body))) };
    };
    const { ragged, trapped, share } = sweep(grain);
    body.write(BASALT, whenClose(body, sweep(grainOf(body, COARSE_GRAIN)).share, share));
    const dark = varied(body, settings.color, settings.variety);
    body.deposit({
      share: body.cause('basalt', share),
      albedo: dark.scale(when(near, trapped.mul(-0.2).sub(ragged.mul(0.08))).add(1)),
      roughness: 0.82,
      unit: 'basalt',
    });
  },
});
