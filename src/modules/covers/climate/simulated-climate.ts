/** The climate that the world simulated, read at a point and cooled by that point's own height. */

import { COLDEST_C, HOTTEST_C } from '../../../format/manifest.js';
import { narrow, ramp, smoothMax } from '../../../graph/functions.js';
import { sampleLinear } from '../../../graph/grid.js';
import { type Float, float } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { type Body, CAUSES } from '../../../recipe/body.js';
import type { ClimateGrid } from '../../../simulation/climate/climate.js';
import { HEAT } from '../../../simulation/climate/constants.js';
import { gridOf, hasSea, WORLD } from '../../terrain/landscape.js';
import type { Terrain } from '../../terrain/terrain.js';
import { aridLimit, koppenCause } from './koppen.js';

export interface Climate {
  /** The yearly mean in °C, however far past the ends of `temperature`. */
  meanC: Float;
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
  /** The warmest month in °C, where the model knows it. Too warm a one melts what the preset would freeze. */
  warmestC?: Float;
}

/** The warmest month, in °C, under which snow outlasts the summer, and sea ice does. */
const [SNOW_LASTS, ICE_LASTS] = [1, 2];
/** Metres a year. However cold it is, land with less rain than this is not moist. */
const LEAST_ARID_LIMIT = 0.15;
/** Within this sine of the equator, it matters less and less which solstice is summer. */
const SEASONLESS = 0.2;

export const aboveUplands = ({ altitude }: Terrain): Float => altitude.sub(0.08).max(0);

export function simulatedClimate(body: Body, terrain: Terrain): Climate {
  const read = (name: ClimateGrid) => sampleLinear(gridOf(body, name), body.at.direction);
  const coolingAtPeak = body.read(WORLD).preset.peakHeightKm * HEAT.lapseRate;
  const meanC = read('temperature').sub(terrain.altitude.mul(coolingAtPeak));
  const warmestC = meanC.add(read('summerRise'));
  const rainfall = body.cause('rainfall', read('rainfall'), { max: 5, unit: 'metres a year' });
  const [june, december] = [read('juneRain'), read('decemberRain')];
  const driestQuarter = june.min(december);
  const summerExcess = june.sub(december).mul(narrow(body.at.direction.y).div(SEASONLESS).clamp(-1, 1));
  const normals = { meanC, warmestC, coldestC: meanC.sub(read('winterFall')), rainfall, driestQuarter, summerExcess };
  body.read(CAUSES).koppen = koppenCause(normals, hasSea(body) ? terrain.elevation.gt(0) : float(1).gt(0));
  for (const [name, max] of [['wind', 12] as const, ['current', 1] as const]) {
    const value = vec3(read(`${name}X`), read(`${name}Y`), read(`${name}Z`));
    body.read(CAUSES)[name] = { kind: 'vector', value, min: -max, max, unit: 'm/s' };
  }

  // 0.3 where Köppen's desert turns to steppe, at half the limit, and 0.5 where steppe ends, at the limit.
  const wetness = rainfall.div(smoothMax(aridLimit(normals), LEAST_ARID_LIMIT, 0.1));
  return {
    meanC,
    warmestC,
    temperature: ramp(COLDEST_C, HOTTEST_C, meanC),
    summer: ramp(COLDEST_C, HOTTEST_C, warmestC),
    humidity: wetness.mul(1.46).div(wetness.add(2.32)).add(0.06).min(1),
    seasonality: ramp(0.2, 0.02, driestQuarter),
    frost: float(SNOW_LASTS).sub(warmestC).div(10),
    sheetFrost: float(SNOW_LASTS).sub(warmestC).sub(aboveUplands(terrain).mul(coolingAtPeak)).div(10),
    seaFrost: float(ICE_LASTS).sub(warmestC).div(10),
  };
}
