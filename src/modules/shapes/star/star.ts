/** A star's surface. One cause, the temperature of the gas, gives all of its light and its colour. */
import { mix, pow, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { type Body, CAUSES } from '../../../recipe/body.js';
import { SURFACE } from '../../../recipe/material.js';
import { defineModule } from '../../../recipe/module.js';
import { allowGlow } from '../../covers/deposits.js';
import { convection, frequencyOf } from './convection.js';
import { STAR, type Star } from './keys.js';
import { lightOf } from './light.js';
import { starspots } from './spots.js';

/** Temperatures, as shares of the quiet surface's. The Sun's are 3,800 and 5,200 K against 5,800. */
const [UMBRA, PENUMBRA] = [0.655, 0.88];
/** How far each pattern moves that share, at full strength. */
const SWING = { granules: 0.17, mottles: 0.095, faculae: 0.11, filaments: 0.065, umbralDots: 0.05 };
/** The most light, where 1 is white on a screen. */
const INTENSITY = 1.6;
/** In metres a second: out from the middle of a supergranule, and eastward against the turning of the whole. */
const [OUTFLOW, DRIFT] = [400, 300];
/** The flow's range, over its speed and for each cell to a radius. Shading then moves granules by about their width. */
const RANGE_BY_FREQUENCY = 0.006;

/** Publishes the `flow` cause, along which shading carries the granules and renews them. */
function nameFlow(body: Body, star: Star, outflow: Vec3, stillness: Float): void {
  const { x, z } = body.at.direction;
  const fastest = OUTFLOW + DRIFT;
  const max = Math.ceil(fastest * Math.max(1, RANGE_BY_FREQUENCY * frequencyOf(star.granuleKm, body.radiusKm)));
  const value = outflow
    .scale(OUTFLOW)
    .add(vec3(z, 0, x.neg()).scale(DRIFT))
    .scale(stillness.oneMinus());
  // Still gas falls on a whole step, 128.
  body.read(CAUSES).flow = { kind: 'vector', value, min: (-max * 128) / 127, max, unit: 'm/s', isMapped: true };
}

export const star = defineModule({
  ...STAR,
  phase: 'cover',
  build(body, settings) {
    const { granules, mottles, network, outflow } = convection(body, settings);
    const { umbra, penumbra, filaments, activity } = starspots(body, settings);
    nameFlow(body, settings, outflow, smoothstep(0.1, 0.6, activity).mul(0.7));

    // Magnetic field is swept into the lanes, and there it lets the eye see deeper, hotter gas.
    const gathered = network.mul(activity.mul(0.5).add(0.62)).add(activity.mul(0.65));
    const faculae = smoothstep(0.2, 1.3, gathered.add(mottles.mul(0.6)).sub(granules.mul(0.15)))
      .mul(gathered.mul(3).min(1))
      .mul(penumbra.oneMinus());
    body.cause('faculae', faculae);
    body.cause('starspots', penumbra);

    const boiling = granules.mul(SWING.granules).add(mottles.mul(SWING.mottles));
    const quiet = boiling.mul(settings.mottling).add(faculae.mul(SWING.faculae * settings.faculae));
    const threaded = filaments.mul(SWING.filaments).add(boiling.mul(0.1)).add(PENUMBRA);
    const core = granules.max(0).mul(SWING.umbralDots).add(mottles.mul(0.02)).add(UMBRA);
    const heat = mix(mix(quiet.add(1), threaded, penumbra), core, umbra).clamp(0.5, 1.3);
    const range = { min: 0.5 * settings.temperatureK, max: 1.3 * settings.temperatureK, unit: 'K' };
    body.cause('gasTemperatureK', heat.mul(settings.temperatureK), range);

    allowGlow(body, INTENSITY);
    const light = lightOf(heat, settings);
    // Glowing gas is drawn with no reflection. Its albedo is for flat maps, vertex colours and unlit materials.
    const [albedo, emission] = [light.map((part) => pow(part.max(1e-4), 1 / 2.2)), light.scale(INTENSITY)];
    body.write(SURFACE, { albedo, roughness: float(1), emission, biomes: {} });
  },
});
