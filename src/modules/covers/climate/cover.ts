/** What lies on the land: the four corners of climate blended, then plants, rock, snow and sand as shares of a sample. */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import type { Body } from '../../../recipe/body.js';
import { inPatches } from '../../patterns/patchwork.js';
import type { ClimateSettings } from './keys.js';
import { barsOf, basinOf, beachOf, flowOf, sandSeaOf, standingOf } from './sand.js';
import type { Surroundings } from './site.js';
import { type Snow, snowOf, sparedByHeat } from './snow.js';

export interface Cover {
  /** The climate after it has been frayed by texture and terrain. */
  temperature: Float;
  summer: Float;
  humidity: Float;
  /** Where between the corners the climate lies. */
  hot: Float;
  wet: Float;
  /** 1 on the dry, bare heights above the trees. */
  alpine: Float;
  /** 1 on the ground that a stream waters. */
  watered: Float;
  /** Each of these hides those before it. */
  vegetation: Float;
  /** Sand and gravel beside a stream. */
  bars: Float;
  scree: Float;
  rock: Float;
  beach: Float;
  desertSand: Float;
  /** Salt and silt on the floors of dry basins. */
  playa: Float;
  snow: Snow;
}

/** The yearly means over which plants die, even on a river's bank, in °C. */
const PLANTS_DIE = [40, 50] as const;
/** Rise over run of a slope of loose stones. */
const REPOSE = 0.62;

/** Where a temperature or a humidity lies between the corners. */
const between = ({ model, biomeBlend }: ClimateSettings, cause: Float): Float =>
  model === 'off' ? float(1) : smoothstep(0.5 - biomeBlend, 0.5 + biomeBlend, cause);

type CornerKey = keyof ClimateSettings['corners']['tundra'];
const blend = ({ corners }: ClimateSettings, key: CornerKey, hot: Float, wet: Float): Float =>
  mix(mix(corners.tundra[key], corners.boreal[key], wet), mix(corners.desert[key], corners.tropical[key], wet), hot);

/** How much of the ground is desert that could hold sand. It follows the region's climate, and so has no steps. */
export function aridityOf(around: Surroundings, settings: ClimateSettings): Float {
  const { temperature, humidity } = around.climate;
  return blend(settings, 'sand', between(settings, temperature), between(settings, humidity)).mul(basinOf(around));
}

/** Uplands catch more rain than the basins beside them, gullies hold more than spurs, and rivers water their banks. */
function localHumidity({ terrain, climate, texture, site }: Surroundings, watered: Float): Float {
  const { humidity, seasonality } = climate;
  const { mottle, grain, bedrock } = texture;
  const hilly = smoothstep(0.05, 0.24, terrain.ruggedness);
  const lift = terrain.prominence.clamp(-0.5, 0.7).mul(0.15).add(hilly.mul(0.07)).sub(0.015);
  const shelter = site.crest.mul(mix(-0.1, 0.04, hilly)).sub(site.spur.mul(0.035));
  const soils = smoothstep(-0.08, 0.08, bedrock).sub(0.5).mul(0.045);
  const change = lift.add(shelter).add(soils).add(mottle.mul(0.045)).add(grain.mul(0.025));
  // A long dry season leaves savanna where the same rain, spread over the year, would grow forest.
  const parched = seasonality.mul(ramp(0.35, 0.7, humidity)).mul(0.09);
  const local = humidity.sub(parched).add(change.mul(ramp(-0.1, 0.35, humidity)));
  return mix(local, local.max(mottle.mul(0.15).add(mix(0.53, 0.66, ramp(0.15, 0.4, humidity)))), watered);
}

/** Rock takes the steepest ground and the spurs. Scree lies under it, in the gullies and at its angle of repose. */
function stonesOf(
  body: Body,
  around: Surroundings,
  bare: Float,
  cliff: Float,
  clinging: Float,
): Pick<Cover, 'rock' | 'scree'> {
  const { spur, steep, fullSlope, usualSlope } = around.site;
  const { fine, broad } = around.texture;
  const share = bare.max(cliff.mul(clinging.mul(-0.75).add(1)));
  const fallen = ramp(0.4, 0.85, usualSlope)
    .mul(mix(0.3, 0.02, clinging))
    .max(bare.mul(0.35));
  const resting = float(0.45).sub(fullSlope.sub(usualSlope.min(REPOSE)).abs().mul(2));
  return {
    rock: inPatches(body, share, steep.mul(0.5).add(spur.mul(0.25)).add(fine.mul(0.6)), 0.16),
    scree: inPatches(body, fallen, resting.sub(spur.mul(0.6)).add(broad.sub(fine).mul(0.3)), 0.2).mul(
      around.terrain.waters.floor.oneMinus(),
    ),
  };
}

export function landCover(body: Body, around: Surroundings, settings: ClimateSettings): Cover {
  const { terrain, climate, texture, site } = around;
  const { altitude, ruggedness, waters } = terrain;
  const { mottle, grain, fine, broad } = texture;
  const { cliffSlope } = settings;
  const isLive = settings.model !== 'off';
  const ridge = site.crest.mul(0.6).add(site.spur.mul(0.4)).mul(ruggedness.sqrt());
  const temperature = climate.temperature.add(mottle.mul(isLive ? 0.025 : 0));
  const summer = climate.summer.add(mottle.mul(isLive ? 0.03 : 0)).sub(ridge.mul(0.02));
  // A dry wash still has scrub along it.
  const watered = when(waters.bank.gt(0), waters.bank.mul(mix(0.3, 1, flowOf(around))));
  const humidity = localHumidity(around, watered);
  const [hot, wet] = [temperature, humidity].map((cause) => between(settings, cause));
  const blended = (key: CornerKey): Float => blend(settings, key, hot, wet);

  // A sample that is too large for the gullies holds slopes on both sides of its own.
  const range = site.hiddenSlope.mul(1.4);
  const cliff = smoothstep(float(0.72 * cliffSlope).sub(range), range.add(cliffSlope), site.fullSlope);
  const treeLine = altitude.add(ridge.mul(0.16)).add(grain.mul(0.05)).div(blended('rockLine').max(0.01));
  const alpine = smoothstep(0.42, mix(0.7, 1.05, wet), treeLine);
  const aboveTrees = smoothstep(0.6, 1.2, treeLine)
    .mul(ramp(0.1, 0.5, ruggedness))
    .mul(ramp(-0.8, 0.8, ridge.add(grain)));
  const standing = standingOf(around);
  const outcrop = smoothstep(0.3, 1.1, standing.add(site.usualSlope.mul(0.8))).mul(ramp(0.52, 0.3, humidity));
  // Where it is wet, trees and ferns cling to much of a cliff, unless it is sheer.
  const clinging = ramp(0.45, 0.68, humidity)
    .mul(alpine.oneMinus())
    .mul(ramp(2.4 * cliffSlope, 1.4 * cliffSlope, site.fullSlope));

  // On the heights, turf keeps to the basins and the softer rock.
  const barren = alpine.mul(smoothstep(-0.25, 0.3, texture.bedrock.add(ridge.mul(0.6))));
  const growth = blended('grass')
    .mul(barren.mul(-0.75).add(1))
    .mul(ramp(0.4, 0.56, summer))
    .mul(sparedByHeat(around, PLANTS_DIE, climate.meanC))
    .mul(alpine.mul(mix(-0.85, -0.6, wet.max(hot.oneMinus()))).add(1));
  const plants = growth.sqrt().mul(mix(growth, 1, 0.7));
  const shelter = site.shaded.mul(0.3).sub(site.spur.mul(0.45)).add(broad.mul(0.3)).sub(fine.mul(0.8));
  const aridity = body.cause('aridity', aridityOf(around, settings));
  const sandy = aridity.mul(ramp(0.36, 0.18, humidity));
  return {
    temperature,
    summer,
    humidity,
    hot,
    wet,
    alpine,
    watered,
    vegetation: mix(plants, inPatches(body, plants, shelter, 0.3), 0.6),
    bars: barsOf(body, around),
    ...stonesOf(body, around, aboveTrees.mul(0.6).max(outcrop.mul(0.5)), cliff, clinging),
    beach: terrain.beach ?? beachOf(body, around, settings).mul(cliff.oneMinus()),
    desertSand: when(sandy.gt(0), sandy.mul(sandSeaOf(around))),
    playa: smoothstep(-0.34, -0.5, standing)
      .mul(smoothstep(0.06, 0.03, ruggedness))
      .mul(ramp(0, 0.3, mottle.neg())),
    snow: snowOf(body, around, settings, { snowLine: blended('snowLine'), cliff, alpine }),
  };
}
