/** The climate that the world simulated, read at a point and cooled by that point's own height. */

import { rainOf } from '../../../format/liquids.js';
import { COLDEST_C, HOTTEST_C } from '../../../format/manifest.js';
import { mix, narrow, ramp, smoothMax } from '../../../graph/functions.js';
import { sampleLinear } from '../../../graph/grid.js';
import { type Float, float } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { type Body, CAUSES } from '../../../recipe/body.js';
import type { ClimateGrid } from '../../../simulation/climate/climate.js';
import { HEAT } from '../../../simulation/climate/constants.js';
import { type Thermometer, thermometerFor, ZERO_C_IN_K } from '../../../simulation/climate/thermometer.js';
import { gridOf, hasSea, WORLD } from '../../terrain/landscape.js';
import type { Terrain } from '../../terrain/terrain.js';
import type { ClimateSettings } from './keys.js';
import { aridLimit, koppenCause } from './koppen.js';
import { ICY, steerRain, WETTER } from './steering.js';

export interface Climate {
  /** The yearly mean in °C, however far past the ends of `temperature`. */
  meanC: Float;
  /** What a map of that must hold, where it is not the usual range. */
  rangeC?: typeof USUAL_RANGE_C;
  /** 0 is a yearly mean of about -22 °C and 1 of 30 °C. */
  temperature: Float;
  /** The warmest month, on the same scale. */
  summer: Float;
  /** 0 is desert and 1 rainforest; desert gives way to steppe at 0.3, and steppe to woodland at 0.5. */
  humidity: Float;
  /** 0 where rain falls all year, and 1 where one season has almost none. */
  seasonality: Float;
  /** Rises through 0 where summer no longer clears the land of snow. One unit is about 10 °C. */
  frost: Float;
  /** The same, but with mountains no colder than uplands: where ice sheets can grow. */
  sheetFrost: Float;
  /** The same for ice on the sea. */
  seaFrost: Float;
  /**
   * Degrees above the freezing point of the rain, over the year and in its warmest month, where the model knows them.
   * They are °C for water under Earth's air. Too many melt what the preset would freeze.
   */
  thaw?: { mean: Float; warmest: Float };
}

export const USUAL_RANGE_C = { min: -100, max: 100 };
/** A map holds this many of the model's degrees each side of the mean, and the cold of the peaks. */
const MAPPED_DEGREES = 60;
/** No summit is colder than this share of the planet's mean, in kelvins, however high it is. */
const COLDEST_SHARE = 0.25;

/** The warmest month, in degrees above freezing, under which snow outlasts the summer, and sea ice does. */
const [SNOW_LASTS, ICE_LASTS] = [1, 2];
/**
 * A cold year grows more ice than a short summer melts, even with warm air from land nearby. So ice feels a summer at most
 * `ICE_SUMMER_RISE` above the year's mean, as on the open sea, and is spared up to `MOST_WITHSTOOD` degrees that way.
 */
const [ICE_SUMMER_RISE, MOST_WITHSTOOD] = [12, 14];
/** Degrees under freezing of the warmest month, on ice that a sketch has painted. */
const ICE_CHILL = 8;
/** Metres a year. However cold it is, land with less rain than this is not moist. */
const LEAST_ARID_LIMIT = 0.15;
/** Within this sine of the equator, it matters less and less which solstice is summer. */
const SEASONLESS = 0.2;

export const aboveUplands = ({ altitude }: Terrain): Float => altitude.sub(0.08).max(0);

function rangeOf(meanC: number, leastC: number, { contrast, offsetC, lapse }: Thermometer, coolingAtPeak: number) {
  if (contrast === 1 && offsetC === 0) return USUAL_RANGE_C;
  const reach = MAPPED_DEGREES * contrast;
  return { min: Math.floor(Math.max(leastC, meanC - reach - lapse * coolingAtPeak)), max: Math.ceil(meanC + reach) };
}

export function simulatedClimate(body: Body, terrain: Terrain, { meanTemperatureC }: ClimateSettings): Climate {
  const read = (name: ClimateGrid) => sampleLinear(gridOf(body, name), body.at.direction);
  const { preset } = body.read(WORLD);
  const thermometer = thermometerFor(meanTemperatureC, rainOf(preset).freezingC);
  const { contrast, offsetC, lapse } = thermometer;
  const coolingAtPeak = preset.peakHeightKm * HEAT.lapseRate;
  const cooling = terrain.altitude.mul(coolingAtPeak);
  const leastC = COLDEST_SHARE * (ZERO_C_IN_K + meanTemperatureC) - ZERO_C_IN_K;
  const frozen = read('summerRise')
    .neg()
    .sub(thermometer.thaw + ICE_CHILL);
  const atSeaLevel = mix(read('temperature'), read('temperature').min(frozen), body.read(ICY));
  const meanC = atSeaLevel.mul(contrast).add(offsetC).sub(cooling.mul(lapse)).max(leastC);
  const warmestC = meanC.add(read('summerRise').mul(contrast));
  // Snow and evaporation follow the model's own degrees, which suit any liquid. Plants and Köppen follow true ones.
  const modelled = atSeaLevel.sub(cooling);
  const mean = modelled.add(thermometer.thaw);
  const warmest = mean.add(read('summerRise'));
  const rainfall = body.cause('rainfall', steerRain(read('rainfall'), body.read(WETTER)), {
    max: 5,
    unit: 'metres a year',
  });
  const [june, december] = [read('juneRain'), read('decemberRain')];
  const driestQuarter = june.min(december);
  const summerExcess = june.sub(december).mul(narrow(body.at.direction.y).div(SEASONLESS).clamp(-1, 1));
  const coldestC = meanC.sub(read('winterFall').mul(contrast));
  const normals = { meanC, warmestC, coldestC, rainfall, driestQuarter, summerExcess };
  body.read(CAUSES).koppen = koppenCause(normals, hasSea(body) ? terrain.elevation.gt(0) : float(1).gt(0));
  for (const [name, max] of [['wind', 12] as const, ['current', 1] as const]) {
    const value = vec3(read(`${name}X`), read(`${name}Y`), read(`${name}Z`));
    body.read(CAUSES)[name] = { kind: 'vector', value, min: -max, max, unit: 'm/s' };
  }

  // 0.3 where Köppen's desert turns to steppe, at half the limit, and 0.5 where steppe ends, at the limit.
  const wetness = rainfall.div(smoothMax(aridLimit({ ...normals, meanC: modelled }), LEAST_ARID_LIMIT, 0.1));
  const overIce = warmest.min(mean.add(ICE_SUMMER_RISE)).max(warmest.sub(MOST_WITHSTOOD));
  return {
    meanC,
    rangeC: rangeOf(meanTemperatureC, leastC, thermometer, coolingAtPeak),
    thaw: { mean, warmest },
    temperature: ramp(COLDEST_C, HOTTEST_C, meanC),
    summer: ramp(COLDEST_C, HOTTEST_C, warmestC),
    humidity: wetness.mul(1.46).div(wetness.add(2.32)).add(0.06).min(1),
    seasonality: ramp(0.2, 0.02, driestQuarter),
    frost: float(SNOW_LASTS).sub(warmest).div(10),
    sheetFrost: float(SNOW_LASTS).sub(warmest).sub(aboveUplands(terrain).mul(coolingAtPeak)).div(10),
    seaFrost: float(ICE_LASTS).sub(overIce).div(10),
  };
}
