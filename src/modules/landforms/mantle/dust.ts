import { ramp, smoothstep } from '../../../graph/functions.js';
import { vec3 } from '../../../graph/vector.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, fraction } from '../../../recipe/values.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { FRESH_LAVA } from '../volcanoes.js';
import { exceededBy, outsideCanyons, SCOUR, VARIETY, varied } from './scour.js';

export const dust = defineLandform({
  name: 'dust',
  description: 'A bright mantle where the wind drops its load.',
  keys: {
    share: fraction(0.48, 'Roughly the share of the surface.'),
    color: color('#c49876', 'Colour where it is thin.'),
    thickColor: color('#e2bd9e', 'Colour where it is thick.'),
    variety: VARIETY,
  },
  phase: 'laterLandforms',
  build(body, settings) {
    const { broad, shelter } = body.read(SCOUR);
    const under = broad.neg().sub(exceededBy(settings.share));
    const cover = smoothstep(-0.8, 0.6, under).mul(body.read(FRESH_LAVA).mul(-0.75).add(1));
    const [thin, thick] = [settings.color, settings.thickColor].map((color) => varied(body, color, settings.variety));
    const { province, patches, grain } = mottlingOf(body);
    const tone = shelter.mul(-0.075).add(grain.mul(0.028)).add(patches.mul(0.015)).add(1);
    // The finest dust is the reddest, and the wind sorts it by province.
    const sorted = vec3(1, province.mul(0.035).add(1), province.mul(0.1).add(1));
    body.deposit({
      share: body.cause('dust', cover.mul(outsideCanyons(body)).mul(0.88)),
      albedo: thin
        .mix(thick, ramp(0.2, 1.7, under))
        .mul(sorted)
        .scale(tone),
      roughness: 1,
      unit: 'dust',
    });
  },
});
