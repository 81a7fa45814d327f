/** What lies on the land: the four corners of climate blended, then plants, rock, snow and sand as shares of a sample. */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, type FloatLike, float } from '../../../graph/scalar.js';
import type { Body } from '../../../recipe/body.js';
import { whenClose } from '../../patterns/close.js';
import type { Terrain } from '../../terrain/terrain.js';
import type { Texture } from '../texture.js';
import type { ClimateSettings } from './keys.js';
import type { Climate } from './simulated-climate.js';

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
  /** Each of these hides those before it. */
  vegetation: Float;
  rock: Float;
  desertSand: Float;
  /** Salt and silt on the floors of dry basins. */
  playa: Float;
  beach: Float;
  snow: Float;
  /** How much of the snow is an ice sheet, not a mountain's. */
  iceSheet: Float;
}

/** In °C: the yearly means over which the preset's polar cap melts, and the warmest months over which any snow does. */
const CAP_MELTS = [-7, -1] as const;
const SNOW_MELTS = [16, 24] as const;
/** The yearly means over which plants die, even on a river's bank. */
const PLANTS_DIE = [40, 50] as const;

/** The shares of the preset's cap, snow and plants that the heat leaves. Only a simulated climate overrules it. */
function sparedByHeat({ meanC, warmestC }: Climate, { mottle }: Texture): Record<'cap' | 'snow' | 'plants', FloatLike> {
  if (!warmestC) return { cap: 1, snow: 1, plants: 1 };
  const spared = ([from, to]: readonly number[], heat: Float): Float => smoothstep(to, from, heat.add(mottle.mul(3)));
  const snow = spared(SNOW_MELTS, warmestC);
  return { cap: spared(CAP_MELTS, meanC).min(snow), snow, plants: spared(PLANTS_DIE, meanC) };
}

/** 1 poleward of `polarLatitude`. Its ragged edge lies wholly on the side of the equator. */
export function polarCap(terrain: Terrain, texture: Texture, settings: ClimateSettings): Float {
  const { polarLatitude, polarBlend } = settings;
  if (polarLatitude === 90 || settings.model === 'off') return float(0);
  const reach = terrain.latitude.add(texture.mottle.add(0.5).max(0).mul(polarBlend));
  return smoothstep(polarLatitude - polarBlend - 0.01, polarLatitude, reach);
}

/** Uplands catch more rain than the basins beside them, gullies hold more than spurs, and rivers water their banks. */
function localHumidity(terrain: Terrain, { humidity, seasonality }: Climate, texture: Texture): Float {
  const { prominence, exposure, ruggedness, waters } = terrain;
  const { mottle, grain, fabric, bedrock } = texture;
  const hilly = smoothstep(0.05, 0.24, ruggedness);
  const lift = prominence.clamp(-0.5, 0.7).mul(0.15).add(hilly.mul(0.07)).sub(0.015);
  const shelter = exposure.mul(mix(-0.12, 0.04, hilly)).add(fabric.mul(mix(0.02, 0.08, hilly)));
  const soils = smoothstep(-0.08, 0.08, bedrock).sub(0.5).mul(0.045);
  const change = lift.add(shelter).add(soils).add(mottle.mul(0.045)).add(grain.mul(0.016));
  // A long dry season leaves savanna where the same rain, spread over the year, would grow forest.
  const parched = seasonality.mul(ramp(0.35, 0.7, humidity)).mul(0.09);
  const local = humidity.sub(parched).add(change.mul(ramp(-0.1, 0.35, humidity)));
  // In a desert, that makes scrub and not forest.
  const watered = mottle.mul(0.15).add(mix(0.46, 0.62, ramp(0.15, 0.4, humidity)));
  return mix(local, local.max(watered), waters.bank.mul(grain.add(0.9).saturate()));
}

export function landCover(
  body: Body,
  terrain: Terrain,
  climate: Climate,
  texture: Texture,
  settings: ClimateSettings,
): Cover {
  const { altitude, slope, exposure, prominence, ruggedness, sediment } = terrain;
  const { mottle, grain, strata, province, fabric } = texture;
  const { biomeBlend, corners, beachHeight, cliffSlope } = settings;
  const isLive = settings.model !== 'off';
  const ridge = exposure.mul(0.7).add(fabric.mul(0.8)).mul(ruggedness.sqrt());
  const temperature = climate.temperature.add(mottle.mul(isLive ? 0.025 : 0));
  const summer = climate.summer.add(mottle.mul(isLive ? 0.03 : 0)).sub(ridge.mul(0.02));
  const humidity = localHumidity(terrain, climate, texture);
  const [hot, wet] = [temperature, humidity].map((cause) =>
    isLive ? smoothstep(0.5 - biomeBlend, 0.5 + biomeBlend, cause) : float(1),
  );
  const blended = (key: keyof typeof corners.tundra): Float =>
    mix(mix(corners.tundra[key], corners.boreal[key], wet), mix(corners.desert[key], corners.tropical[key], wet), hot);

  const spared = sparedByHeat(climate, texture);
  const cap = body.cause('polarCap', polarCap(terrain, texture, settings).mul(spared.cap));
  const roughAltitude = altitude.add(ridge.mul(0.16)).add(grain.mul(0.05));
  const cliff = smoothstep(0.62 * cliffSlope, cliffSlope, slope);
  // Ice sheets bury everything. Mountain snow never does: however high the range, it keeps to the crests.
  const sheetFrost = climate.sheetFrost
    .add(mottle.mul(0.2))
    .add(prominence.clamp(-0.5, 0.5).mul(0.2))
    .add(ridge.mul(0.3));
  const iceSheet = smoothstep(-0.05, 0.3, sheetFrost).max(cap);
  const snowLine = blended('snowLine').mul(ramp(4.2, -1.6, climate.frost.max(sheetFrost.mul(2).add(3))));
  const surplus = altitude.sub(snowLine).mul(2.2);
  const crests = exposure
    .mul(0.5)
    .add(fabric.mul(0.6))
    .add(grain.mul(0.35))
    .mul(ramp(0.03, 0.35, ruggedness));
  const snowfields = smoothstep(0, 0.95, surplus.min(surplus.mul(0.2).add(0.16)).add(crests).add(mottle.mul(0.2))).mul(
    smoothstep(-0.45, -0.15, surplus),
  );
  const lying = snowfields.mul(spared.snow).max(iceSheet).mul(cliff.mul(0.8).oneMinus());

  const standing = prominence
    .min(0.6)
    .add(exposure.mul(0.14))
    .add(mottle.mul(0.3))
    .add(strata.mul(0.08))
    .add(fabric.mul(0.14));
  const treeLine = roughAltitude.div(blended('rockLine').max(0.01));
  const alpine = smoothstep(0.42, mix(0.7, 1.05, wet), treeLine);
  const aboveTrees = smoothstep(0.6, 1.2, treeLine)
    .mul(ramp(0.1, 0.5, ruggedness))
    .mul(ramp(-0.5, 0.5, crests));
  const outcrop = smoothstep(0.15, 0.85, standing.add(slope.mul(1.2))).mul(ramp(0.52, 0.3, humidity));
  // In the wet tropics, ferns and scrub cling to half of a cliff.
  const face = cliff.mul(
    hot
      .mul(ramp(0.55, 0.8, humidity))
      .mul(-0.55)
      .add(1),
  );
  const rock = aboveTrees.mul(0.7).max(outcrop.mul(0.6)).max(face);

  // On the heights, turf keeps to the basins and the softer rock.
  const barren = alpine.mul(smoothstep(-0.25, 0.3, texture.bedrock.add(exposure.mul(0.5))));
  const growth = blended('grass')
    .mul(barren.mul(-0.75).add(1))
    .mul(ramp(0.4, 0.56, summer))
    .mul(spared.plants)
    .mul(alpine.mul(mix(-0.85, -0.6, wet.max(hot.oneMinus()))).add(1));
  const vegetation = growth
    .sqrt()
    .mul(mix(growth, 1, 0.7))
    .mul(slope.mul(0.15).oneMinus().max(0));
  const level = smoothstep(0.22, 0.04, ruggedness);
  const aridity = body.cause(
    'aridity',
    blended('sand')
      .mul(level)
      .mul(smoothstep(0.55, 0.2, altitude)),
  );
  const sandSea = smoothstep(
    0.25,
    -0.2,
    standing.add(province.mul(0.3)).add(texture.bedrock.mul(0.25)).sub(sediment.mul(0.08)),
  );
  const pan = smoothstep(-0.34, -0.5, standing).mul(smoothstep(0.06, 0.03, ruggedness));
  // From close by, the flats of a continent's coast have plants on them, and only their edge is sand.
  const ashore = terrain.dissection ? whenClose(body, altitude.mul(4), altitude) : altitude;
  const beach = smoothstep(beachHeight, 0.3 * beachHeight, ashore.add(grain.mul(beachHeight))).mul(cliff.oneMinus());
  return {
    temperature,
    summer,
    humidity,
    hot,
    wet,
    alpine,
    vegetation,
    rock,
    desertSand: aridity.mul(sandSea).mul(ramp(0.36, 0.18, humidity)),
    playa: pan.mul(ramp(0, 0.3, mottle.neg())),
    // A beach is far narrower than a texel of a whole planet, and the flats behind it are not sand.
    beach: terrain.beach ?? beach.mul(mix(1, 0.18, ramp(beachHeight / 9, (7 * beachHeight) / 9, body.at.footprint))),
    snow: lying.max(cap),
    iceSheet,
  };
}
