/** The liquid in rivers, lakes and small streams, wherever it is not frozen. */

import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { float, when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { CAUSES, signal } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { overlay, SURFACE } from '../../recipe/material.js';
import { defineModule } from '../../recipe/module.js';
import { colorsOf } from '../covers/colors.js';
import { TEXTURE } from '../covers/texture.js';
import { whenClose } from '../patterns/close.js';
import { TERRAIN } from '../terrain/terrain.js';
import { liquidIn } from './liquid.js';
import { addMelt } from './melt.js';
import { PLUME } from './ocean.js';
import { rivers } from './rivers.js';

/** The share of a stream's bed that the climate fills. */
export const FLOW = signal(() => float(1));

/** What water leaves of the colour of the soil that it carries. */
const SILT_TINT: [number, number, number] = [0.84, 0.77, 0.58];
/** A sample wider than this sees no shallows. */
const SHALLOWS_SEEN_KM = 0.02;
/** Running lava keeps tearing its crust, and a lake of it does not. */
const [RIVER_HEAT, LAKE_HEAT] = [0.85, 0.6];
/** The widest rafts on each, in radians. */
const [BROOK_SPAN, RIVER_SPAN, LAKE_SPAN] = [1e-5, 3e-4, 3e-3];

export const inlandWater = defineModule({
  ...rivers,
  phase: 'cover',
  build(body, { color }) {
    const liquid = liquidIn(body);
    const clear = liquid.color('inland', color);
    const land = body.read(SURFACE);
    const { waters, ruggedness } = body.read(TERRAIN);
    const { trunk, bank, deep, still, lake } = waters;
    const { province, grain, broad } = body.read(TEXTURE);
    const flow = body.read(FLOW);
    const cause = body.read(CAUSES).rivers;
    if (cause.kind === 'scalar') cause.value = cause.value.mul(flow);
    if (liquid.isMolten) {
      const share = mix(lake, waters.water, flow);
      addMelt(body, {
        share,
        heat: mix(RIVER_HEAT, LAKE_HEAT, lake),
        span: mix(mix(BROOK_SPAN, RIVER_SPAN, trunk.min(1).squared()), LAKE_SPAN, lake),
        shine: bank.min(1).mul(flow).max(still).mul(0.4),
      });
      return;
    }

    // Brooks, mountain rivers and lakes are clear. Lowland rivers carry silt, and more in some regions than in others.
    const silt = rgb(colorsOf(body).soil).mul(SILT_TINT);
    const load = mix(0.45, 0.9, smoothstep(-0.35, 0.35, province))
      .mul(ramp(0.9, 0.1, ruggedness))
      .mul(liquid.silt);
    const muddy = load.mul(trunk.div(bank.max(1e-4)).min(1)).mul(broad.mul(0.2).add(1));
    // Wet gravel, with silt on it.
    const bed = rgb(colorsOf(body).rock)
      .mix(rgb(colorsOf(body).soil), 0.35)
      .scale(0.72);
    const shallow = deep
      .oneMinus()
      .squared()
      .mul(ramp(SHALLOWS_SEEN_KM / body.radiusKm, 0, body.at.footprint));
    const river = clear
      .mix(silt, muddy.max(0.15 * liquid.silt).mul(still.oneMinus()))
      .mix(bed, whenClose(body, shallow.mul(0.85)));
    const frozen = land.biomes.ice?.add(land.biomes.snow ?? 0) ?? float(0);
    const share = when(waters.water.gt(0), mix(lake, waters.water, flow).mul(frozen.oneMinus()));
    body.write(SURFACE, overlay(land, liquid.open(whenVec3(waters.water.gt(0), river)), share));
    body.write(PLUME, {
      color: clear.mix(silt, load),
      share: smoothstep(0, 1, trunk.mul(grain.add(broad).mul(0.6).add(1.1))).mul(ramp(0, 0.2, load)),
    });
  },
});
