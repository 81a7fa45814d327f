/** Molten rock. Seas, rivers and seams say where it lies and how hot it is, and it is then drawn once for them all. */

import { LIQUIDS } from '../../format/liquids.js';
import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, type FloatLike, float, when } from '../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../graph/vector.js';
import { fractal, resolved } from '../../noise/fractal.js';
import { gradientNoise } from '../../noise/gradient.js';
import { type Body, signal } from '../../recipe/body.js';
import { type Material, onlyWhere, overlay, SURFACE } from '../../recipe/material.js';
import { allowGlow, brightestOf } from '../covers/deposits.js';
import { closeness, metreOf } from '../patterns/close.js';
import { blackBodyBrightness, blackBodyColor, KELVIN_AT_0_C } from '../patterns/incandescence.js';
import { mottlingOf } from '../patterns/mottling.js';
import { TERRAIN } from '../terrain/terrain.js';
import { liquidIn, MELT_C, OCEAN_LAYER } from './liquid.js';
import { raftsAt } from './rafts.js';

export interface Melt {
  /** The share of a sample that is melt, or the crust afloat on it. */
  share: Float;
  /** From 0 where it has all crusted over to 1 where it is bare. */
  heat: Float;
  /** Roughly how wide it is, in radians. Its rafts are no wider. */
  span: Float;
  /** How strongly it lights the ground beside it, from 0 to 1. */
  shine: Float;
}

export const noMelt = (): Melt => ({ share: float(0), heat: float(0), span: float(0), shine: float(0) });

const MELT = signal(noMelt);

/** Lays melt over any that is there already. */
export function addMelt(body: Body, top: Melt): void {
  const under = body.read(MELT);
  const share = mix(under.share, 1, top.share);
  const onTop = top.share.div(share.max(1e-6));
  body.write(MELT, {
    share,
    heat: mix(under.heat, top.heat, onTop),
    span: mix(under.span, top.span, onTop),
    shine: mix(under.shine, 1, top.shine),
  });
}

/** The coldest crust's temperature, as a share of the melt's. */
const COLD_CRUST = 0.4;
/** The eye is set for melt of this temperature, and follows a hotter or cooler one by that share. */
const [USUAL_K, ADAPTATION] = [1500, 0.6];
const [CONTRAST, EXPOSURE] = [0.5, 14];
/** No colour passes this. Red reaches it first, so the hottest melt looks yellow, as it does to the eye and on film. */
const BRIGHTEST = 1.35;
/** A sample holds both crust and melt from this far below the freezing point to that far above it, in kelvin. */
const [CRUSTED_K, OPEN_K] = [140, 40];
/** The same for a sample of that many radians. */
const [MIXED_K, MIXED_FOOTPRINT] = [430, 0.004];
/** The share of its heat that a thread of melt shows, since its banks chill it. */
const THREAD_HEAT = 0.74;
/** The heat whose light falls on the ground. */
const SHINE_HEAT = 0.61;
/** The share of that light which white ground returns, and the sRGB grey that returns half as much. */
const [SHINE, LIFTED] = [0.36, 0.26];

const meltKelvinOf = (body: Body): number => (body.settings(OCEAN_LAYER)?.meltC ?? MELT_C) + KELVIN_AT_0_C;
const kelvinAt = (body: Body, heat: FloatLike): Float => mix(COLD_CRUST, 1, heat).mul(meltKelvinOf(body));

/** A thread of melt is spread over the sample before the eye saturates, so it looks orange and not a dim, greenish yellow. */
function glowAt(body: Body, kelvin: Float, share = float(1)): Vec3 {
  const brightness = blackBodyBrightness(kelvin, mix(USUAL_K, meltKelvinOf(body), ADAPTATION), CONTRAST);
  return blackBodyColor(kelvin)
    .scale(brightness.mul(EXPOSURE))
    .map((part) => part.div(part.mul(share.sqrt()).div(BRIGHTEST).add(1)));
}

/** Cells per radius of a sea's gyres, and streaks across one. */
const [GYRES, STREAKS] = [2.2, 9];
/** The width of the rafts along a shore, and the height up to which the ground there is brightly lit. */
const [SHORE_RAFTS_M, SHORE_LIT_M] = [30, 4];

/** Constant along the currents of a molten sea. */
const STREAM = signal((body) =>
  fractal(body.at, body.random.fork('gyres'), { frequency: GYRES, octaves: 3, gain: 0.36, lacunarity: 2.2 }),
);

/** A molten sea: hottest where it wells up, and drawn out into streaks by its currents. */
export function moltenSea(body: Body, flooded: Float): Melt {
  const { elevation, shore = float(0) } = body.read(TERRAIN);
  const { at } = body;
  const stream = body.read(STREAM);
  const seed = body.random.fork('streaks of melt').int32();
  const streaksOf = (count: number): Float =>
    gradientNoise(at.direction.scale(0.2 * count).add([stream.mul(count), 0, shore.mul(1.5 * count)]), seed).mul(
      resolved(at, 0.9 * count * GYRES),
    );
  const superheat = ramp(-200, 900, float(meltKelvinOf(body) - KELVIN_AT_0_C - LIQUIDS.lava.freezingC));
  const welling = smoothstep(-0.5, 0.55, stream.mul(0.7).add(mottlingOf(body).province.mul(0.6)));
  const offshore = shore.div(shore.add(0.02));
  // The crust tears along the shore, where it drags on the ground.
  const torn = float(2e-4)
    .div(elevation.abs().add(2e-4))
    .add(float(0.004).div(elevation.abs().add(0.004)));
  const heat = mix(0.25, 1, superheat)
    .add(welling.mul(offshore).sub(0.25).mul(0.4))
    .add(streaksOf(STREAKS).mul(0.24))
    .add(streaksOf(4 * STREAKS).mul(0.2))
    .add(torn.mul(mix(0.06, 0.16, resolved(at, 200))));
  const beside = float(SHORE_LIT_M * metreOf(body)).div(
    elevation
      .abs()
      .mul(body.terrainAmplitude)
      .add(SHORE_LIT_M * metreOf(body)),
  );
  const far = float(0.035).div(shore.add(0.035)).squared();
  return {
    share: flooded,
    heat: when(flooded.gt(0), heat.clamp(0.05, 1)),
    span: shore.mul(3).add(SHORE_RAFTS_M * metreOf(body)),
    shine: far
      .mul(mix(0.45, 0.25, closeness(body)))
      .add(torn.mul(0.1))
      .add(beside.mul(0.35)),
  };
}

/** The ground beside the melt: burnt bare, and lit by it. */
function besideMelt(body: Body, ground: Material, shine: Float): Material {
  const isLiving = 'rock' in ground.biomes;
  const burnt: Material = {
    albedo: liquidIn(body, 'lava').color('ice').mix(ground.albedo, 0.12),
    roughness: float(0.9),
    biomes: { rock: float(1) },
  };
  const bare = isLiving ? overlay(ground, burnt, smoothstep(0.25, 0.55, shine)) : ground;
  const light = glowAt(body, kelvinAt(body, SHINE_HEAT));
  // Black rock would return too little to see beside the melt, so the darks are lifted.
  const returned = bare.albedo.map((part) => part.squared().div(part.squared().add(LIFTED * LIFTED)));
  const lit = light.mul(returned).scale(shine.squared().mul(SHINE));
  return { ...bare, emission: lit.add(bare.emission ?? vec3(0, 0, 0)) };
}

/** The share of the melt that has no crust. A wide sample holds rafts and gaps of many temperatures about its own. */
function openShare(body: Body, heat: Float, regional: Float): Float {
  const celsiusAt = (own: Float): Float => kelvinAt(body, own).sub(KELVIN_AT_0_C);
  const { freezingC } = LIQUIDS.lava;
  const aboveFreezing = (own: Float): Float => smoothstep(freezingC - CRUSTED_K, freezingC + OPEN_K, own);
  const hottest = aboveFreezing(float(meltKelvinOf(body) - KELVIN_AT_0_C));
  const mixed = ramp(freezingC - MIXED_K, freezingC + MIXED_K, celsiusAt(mix(heat, regional, 0.4))).mul(hottest);
  return mix(aboveFreezing(celsiusAt(heat)), mixed, ramp(0, MIXED_FOOTPRINT, body.at.footprint));
}

/** Draws all the melt. Only where the body's liquid is molten does it count as open liquid, since shading knows one kind. */
export function pourMelt(body: Body): void {
  const { share, heat, span, shine } = body.read(MELT);
  const liquid = liquidIn(body, 'lava');
  const { deepColor, iceColor } = body.settings(OCEAN_LAYER) ?? {};
  allowGlow(body, BRIGHTEST);
  const isMelt = share.gt(0);
  const stream = body.read(STREAM);
  const sheared = { ...body.at, direction: body.at.direction.add([stream.mul(0.13), stream.mul(-0.07), 0]) };
  const rafts = raftsAt(body, sheared, heat, span);
  const kelvin = kelvinAt(body, rafts.heat.mul(mix(THREAD_HEAT, 1, share)));
  const celsius = kelvin.sub(KELVIN_AT_0_C);
  body.cause('meltC', when(isMelt, celsius.mul(share)), { max: 2500, unit: '°C' });
  const crust: Material = {
    albedo: liquid.color('ice', iceColor).scale(
      rafts.tone
        .mul(0.5)
        .add(1)
        .mul(mix(1.1, 0.7, rafts.heat)),
    ),
    roughness: float(0.85),
    biomes: { lava: float(1) },
  };
  const bare = liquid.color('deep', deepColor);
  const open = liquidIn(body).isMolten ? liquid.open(bare) : { ...crust, albedo: bare };
  const melt = overlay(crust, open, openShare(body, rafts.heat, heat));
  const ground = onlyWhere(share.lt(1), besideMelt(body, body.read(SURFACE), shine));
  const glowing = { ...onlyWhere(isMelt, melt), emission: whenVec3(isMelt, glowAt(body, kelvin, share)) };
  const { emission = vec3(0, 0, 0), ...surface } = overlay(ground, glowing, share);
  body.write(SURFACE, { ...surface, emission: emission.map((part) => part.min(brightestOf(body))) });
}
