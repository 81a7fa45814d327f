/** Sand: on the sea's beaches, beside streams, and in the deserts' seas of dunes. */

import { mix, narrow, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, when } from '../../../graph/scalar.js';
import type { Body } from '../../../recipe/body.js';
import { whenClose } from '../../patterns/close.js';
import type { ClimateSettings } from './keys.js';
import type { Surroundings } from './site.js';

/** The default `beachHeight`, and how high and wide in metres it may make a beach. Other values are in proportion. */
const [USUAL_BEACH, BEACH_HEIGHT_M, BEACH_WIDTH_M] = [0.0009, 12, 45];
/** Where rain has cut the coast, plants take its flats, and sand keeps only this share of that height. */
const AMONG_VALLEYS = 0.3;

/** A small world's beaches reach `beachHeight`. On a large one that would be far inland, so they are held to real sizes. */
export function beachOf(body: Body, { terrain, texture }: Surroundings, { beachHeight }: ClimateSettings): Float {
  const radiusM = 1000 * body.radiusKm;
  const shrunk = Math.min(1, BEACH_HEIGHT_M / (USUAL_BEACH * body.terrainAmplitude * radiusM));
  const rise = narrow(body.gradient.length());
  const width = (BEACH_WIDTH_M * beachHeight) / USUAL_BEACH / radiusM;
  const highest = beachHeight * shrunk * (terrain.dissection ? AMONG_VALLEYS : 1);
  const top = rise
    .mul(width)
    .clamp(highest * shrunk * shrunk, highest)
    .mul(texture.grain.add(texture.fine).add(0.9).clamp(0.3, 1.6));
  // A beach that is narrower than the sample is spread over it, and paled to match.
  const spread = rise.mul(body.at.footprint).min(2 * beachHeight);
  const share = smoothstep(top.add(spread), top.mul(0.7), terrain.altitude).mul(top.div(top.add(spread)));
  return when(terrain.altitude.lt(4 * beachHeight), share);
}

/** Sand and gravel beside a stream: thin margins in wet lowlands, and broad bars in dry country and in the ranges. */
export function barsOf(body: Body, { terrain, climate, texture }: Surroundings): Float {
  const { channel } = terrain.waters;
  const wild = ramp(0.6, 0.3, climate.humidity).max(ramp(0.2, 0.7, terrain.ruggedness));
  const edge = mix(0.51, 0.3, wild).sub(texture.fine.mul(0.4)).clamp(0.08, 0.495);
  const blur = edge.sub(0.5).mul(0.25);
  return whenClose(body, when(channel.gt(0), smoothstep(edge.add(blur), edge.sub(blur), channel)));
}

/** About ±1: how far the broad ground stands above its region. Sand lies low, and rock crops out high. It has no steps. */
export const standingOf = ({ terrain, texture, site }: Surroundings): Float =>
  terrain.prominence.min(0.6).add(site.crest.mul(0.14)).add(texture.mottle.mul(0.3)).add(texture.strata.mul(0.08));

/** 1 on low and level ground, where sand can gather. */
export const basinOf = ({ terrain }: Surroundings): Float =>
  smoothstep(0.22, 0.04, terrain.ruggedness).mul(smoothstep(0.55, 0.2, terrain.altitude));

/** 1 where the wind would heap sand, if the climate gave any. */
export function sandSeaOf(around: Surroundings): Float {
  const { province, bedrock } = around.texture;
  return smoothstep(0.25, -0.2, standingOf(around).add(province.mul(0.3)).add(bedrock.mul(0.25)));
}

/** The humidities over which a desert's brooks dry up. Dunes lie only under the lower, so they dam none. */
export const [DRY_BROOKS, WET_BROOKS] = [0.2, 0.23];

/** The share of a stream's bed that has water in it. Only large rivers cross a desert. */
export function flowOf({ terrain, climate }: Surroundings): Float {
  const { trunk, bank } = terrain.waters;
  return ramp(DRY_BROOKS, WET_BROOKS, climate.humidity).max(ramp(0.5, 0.6, trunk.div(bank.max(1e-4))));
}
