/** The water in rivers, lakes and small streams, wherever it is not frozen. */

import { ramp } from '../../graph/functions.js';
import { float } from '../../graph/scalar.js';
import { rgb } from '../../recipe/color.js';
import { overlay, SURFACE } from '../../recipe/material.js';
import { defineModule } from '../../recipe/module.js';
import { colorsOf } from '../covers/colors.js';
import { whenClose } from '../patterns/close.js';
import { TERRAIN } from '../terrain/terrain.js';
import { openWater } from './ocean.js';
import { rivers } from './rivers.js';

/** A sample wider than this sees no shallows. */
const SHALLOWS_SEEN_KM = 0.02;

export const inlandWater = defineModule({
  ...rivers,
  phase: 'cover',
  build(body, { color }) {
    const land = body.read(SURFACE);
    const { waters } = body.read(TERRAIN);
    // From afar a river is its sandbanks too, which makes it paler than a forest.
    const muddy = rgb(color).mix(rgb(colorsOf(body).soil), whenClose(body, float(0.2), 0.5));
    const frozen = land.biomes.ice?.add(land.biomes.snow ?? 0) ?? float(0);
    const open = muddy.mix(rgb(color), waters.still);
    // Wet gravel, with silt on it.
    const bed = rgb(colorsOf(body).rock)
      .mix(rgb(colorsOf(body).soil), 0.35)
      .scale(0.72);
    const shallow = waters.deep
      .oneMinus()
      .squared()
      .mul(ramp(SHALLOWS_SEEN_KM / body.radiusKm, 0, body.at.footprint));
    const water = openWater(open.mix(bed, whenClose(body, shallow.mul(0.85))));
    body.write(SURFACE, overlay(land, water, waters.water.mul(frozen.oneMinus())));
  },
});
