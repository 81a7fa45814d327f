/** Surface winds: three cells in each hemisphere that follow the sun, and the monsoons that heated land adds. */
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { WIND } from './constants.js';
import { bump, clamp, type Flow, type Globe, smoothRing } from './globe.js';
import type { Setting } from './setting.js';

/** However the planet is tilted, its rain belt is sought within about this many degrees of the equator. */
const TROPICS_DEG = 35;
const EQUATOR_SMOOTHING = 0.2;
/** W/m² above the yearly mean that give a plateau its full heating. */
const SUMMER_SUN = 100;

export interface Winds extends Flow {
  /** By cell: degrees north of the line where the belts of the two hemispheres meet. */
  beltLatitudes: Float32Array;
  /** The northward wind that highs and lows add to the belts'. */
  monsoonNorth: Float32Array;
  /** °C above the mean of the latitude, which is what makes those lows. */
  warmth: Float32Array;
}

/** The eastward wind of the belts: trades, westerlies, then weak polar easterlies. */
export function beltWind(latitudeDeg: number): number {
  const away = Math.abs(latitudeDeg);
  const { subtropicsDeg, stormTrackDeg, trades, westerlies } = WIND;
  if (away < subtropicsDeg) return -trades * Math.sin(Math.PI * (0.2 + (0.8 * away) / subtropicsDeg));
  const phase = Math.min(2, (away - subtropicsDeg) / (2 * (stormTrackDeg - subtropicsDeg)));
  return westerlies * Math.sin(Math.PI * phase) * (phase > 1 ? 0.4 : 1);
}

/** Toward the thermal equator under the trades, and weakly away from it under the westerlies. */
function beltInflow(latitudeDeg: number): number {
  const phase = clamp(latitudeDeg / WIND.subtropicsDeg, -2, 2);
  return -WIND.inflow * Math.sin(Math.PI * phase) * (Math.abs(phase) > 1 ? 0.5 : 1);
}

/** Degrees north, by column. */
function thermalEquator({ rows, columns, latitudes, step }: Globe, temperatures: Float32Array): Float32Array {
  const [moments, weights] = [new Float64Array(columns), new Float64Array(columns)];
  for (let row = 0; row < rows; row++) {
    const degrees = latitudes[row] / RADIANS_PER_DEGREE;
    if (Math.abs(degrees) > 1.5 * TROPICS_DEG) continue;
    const nearness = bump(degrees / TROPICS_DEG);
    for (let column = 0; column < columns; column++) {
      const weight = nearness * Math.exp(temperatures[row * columns + column] / WIND.equatorContrast);
      moments[column] += weight * degrees;
      weights[column] += weight;
    }
  }
  const equator = Float32Array.from(moments, (moment, column) => moment / weights[column]);
  smoothRing(equator, EQUATOR_SMOOTHING / step);
  return equator;
}

/** A plateau in the summer sun heats the air at its own height, where that air would otherwise be cold. */
function withPlateaus({ globe, sunlight, heightsKm }: Setting, seaLevel: Float32Array, swing: number): Float32Array {
  const result = globe.field();
  for (let row = 0, cell = 0; row < globe.rows; row++) {
    const heating = WIND.plateauHeating * clamp((swing * sunlight.swings[row]) / SUMMER_SUN, 0, 1);
    for (const end = cell + globe.columns; cell < end; cell++)
      result[cell] = seaLevel[cell] + heating * heightsKm[cell];
  }
  return result;
}

/** Takes the season's air temperature at sea level. */
export function blowWinds(setting: Setting, seaLevel: Float32Array, swing: number): Winds {
  const { globe } = setting;
  const temperatures = withPlateaus(setting, seaLevel, swing);
  const { rows, columns, latitudes, cosines } = globe;
  const { friction, thermalLow, equatorFollowing, beltFollowing } = WIND;
  const equator = thermalEquator(globe, temperatures);
  const meanEquator = equator.reduce((total, degrees) => total + degrees) / columns;
  const sunShift = (WIND.sunFollowing * swing * setting.sunlight.tilt) / RADIANS_PER_DEGREE;
  const warmth = globe.departure(temperatures);
  const towardLow = globe.gradient(globe.blur(warmth, WIND.lowSize));
  const [east, north, beltLatitudes, monsoonNorth] = [globe.field(), globe.field(), globe.field(), globe.field()];
  for (let row = 0, cell = 0; row < rows; row++) {
    const degrees = latitudes[row] / RADIANS_PER_DEGREE;
    const tropical = bump(degrees / TROPICS_DEG);
    const coriolis = Math.sin(latitudes[row]);
    // East and north have no meaning at a pole, so the wind dies there.
    const calm = Math.min(1, 5 * cosines[row]);
    const push = thermalLow / (friction * friction + coriolis * coriolis);
    for (let column = 0; column < columns; column++, cell++) {
      const belt =
        degrees -
        sunShift -
        tropical * equatorFollowing * equator[column] -
        (1 - tropical) * beltFollowing * meanEquator;
      beltLatitudes[cell] = belt;
      monsoonNorth[cell] = push * (friction * towardLow.north[cell] - coriolis * towardLow.east[cell]);
      east[cell] =
        calm * (beltWind(belt) + push * (friction * towardLow.east[cell] + coriolis * towardLow.north[cell]));
      north[cell] = calm * (beltInflow(belt) + monsoonNorth[cell]);
    }
  }
  return { east, north, beltLatitudes, monsoonNorth, warmth };
}

/** The belts alone, as they lie at an equinox. */
export function prevailingWinds(globe: Globe): Flow {
  const { columns } = globe;
  const [east, north] = [globe.field(), globe.field()];
  globe.latitudes.forEach((latitude, row) => {
    east.fill(beltWind(latitude / RADIANS_PER_DEGREE), row * columns, (row + 1) * columns);
    north.fill(beltInflow(latitude / RADIANS_PER_DEGREE), row * columns, (row + 1) * columns);
  });
  return { east, north };
}
