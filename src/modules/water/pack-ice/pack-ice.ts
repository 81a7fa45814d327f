/** Sea ice as it breaks: scattered floes at its edge, then a closed pack that is cracked and ridged. */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { float, when } from '../../../graph/scalar.js';
import { whenVec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import { elevationPerRadius } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { type Material, overlay, SURFACE } from '../../../recipe/material.js';
import { defineModule } from '../../../recipe/module.js';
import { MODELLED_CLIMATE } from '../../covers/climate/models.js';
import { colorsOf } from '../../covers/colors.js';
import { metreOf } from '../../patterns/close.js';
import { patchwork } from '../../patterns/patchwork.js';
import { FREEBOARD } from '../freeboard.js';
import { liquidIn, OCEAN_LAYER } from '../liquid.js';
import { FLOODED } from '../ocean.js';
import { floesOf } from './floes.js';
import { PACK_ICE } from './keys.js';

/** The °C in one unit of frost. */
const FROST_C = 10;
/** How far eddies move the ice's edge, as a share of the margin, and the furthest that they can. */
const [EDDIES, FURTHEST_EDDY] = [0.42, 0.5];
/** In margins beyond the first floes: where leads start to refreeze, and where none is open. */
const REFREEZING = [1, 1.9] as const;
/** In metres: how high level ice floats, and the drifts on it. */
const [LEVEL_M, DRIFT_M] = [0.5, 0.45];
/** The footprints, in metres, between which that relief appears. A wider sample finds the sea level. */
const RELIEF_SEEN_M = [120, 30] as const;

export const packIce = defineModule({
  ...PACK_ICE,
  phase: 'cover',
  build(body, settings) {
    const [sea, liquid] = [body.settings(OCEAN_LAYER), liquidIn(body)];
    if (!sea || liquid.isMolten) return;
    const { at, elevation } = body;
    const random = body.random.fork('packIce');
    const flooded = body.read(FLOODED);
    // In margins: 0 at the first floes and 1 where the pack closes.
    const cold = body
      .read(MODELLED_CLIMATE)
      .seaFrost.mul(FROST_C / settings.marginC)
      .add(0.45);
    const eddies = fractal(at, random.fork('eddies'), { frequency: 5, octaves: 5, gain: 0.58, lacunarity: 2.4 });
    const pack = cold.add(eddies.mul(EDDIES).clamp(-FURTHEST_EDDY, FURTHEST_EDDY));
    const isIcy = when(cold.gt(-FURTHEST_EDDY), when(flooded.gt(0), pack)).gt(0);
    const strain = smoothstep(-0.45, 0.45, eddies.neg())
      .mul(0.8)
      .add(ramp(2.2, 0.8, pack).mul(0.5));
    const { ice, lead, ridge, age } = floesOf(body, smoothstep(0, 1, pack), strain, settings);
    const { broad, fine } = patchwork(body, float(0));

    const refrozen = smoothstep(...REFREEZING, pack.add(age));
    const share = when(isIcy, ice.mul(lead.mul(refrozen.oneMinus()).oneMinus()));
    body.cause('seaIce', share);
    const level = lead.oneMinus();
    const old = ramp(0, 2.2, pack).mul(0.24).add(0.66).add(age.mul(0.55)).add(eddies.mul(0.16)).add(broad.mul(0.06));
    const snowy = ramp(0.7, 1.3, old)
      .add(fine.mul(0.2))
      .max(ridge.mul(fine.add(1)))
      .saturate();
    const [young, white] = [rgb(settings.youngColor), liquid.color('ice', sea.iceColor)];
    // The colder a lead, the sooner it thickens and pales.
    const skin = young
      .scale(mix(0.6, 1, ramp(1.3, 2.6, pack.add(age))))
      .mix(white, age.add(broad.mul(0.3)).add(0.2).saturate());
    const albedo = young
      .mix(white, old.add(fine.mul(0.1)).min(0.94))
      .mix(rgb(colorsOf(body).snow), snowy)
      .mix(skin, lead);
    const top: Material = {
      albedo: whenVec3(isIcy, albedo),
      roughness: when(isIcy, mix(0.4, 0.65, level)),
      cover: { snow: when(isIcy, level) },
      biomes: { ice: float(1) },
    };
    body.write(SURFACE, overlay(body.read(SURFACE), top, share.mul(flooded)));

    const metre = metreOf(body);
    const rubble = ridge.mul(fine.sub(broad.mul(0.6)).mul(1.3).add(0.8).max(0.1)).mul(settings.ridgeM);
    const metres = fine.mul(DRIFT_M).add(LEVEL_M).max(0.1).add(rubble).mul(level).mul(share);
    const seen = ramp(RELIEF_SEEN_M[0] * metre, RELIEF_SEEN_M[1] * metre, at.footprint);
    // Ice that is aground stands no higher than the water is deep, so it meets the shore with no step.
    const height = metres
      .mul(seen)
      .mul(metre * elevationPerRadius(body))
      .min(elevation.neg().max(0));
    body.write(FREEBOARD, when(seen.gt(0), when(isIcy, height)));
  },
});
