/** Surface winds: cells that follow the sun, three to a hemisphere at Earth's spin, and the monsoons that heated land adds. */
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { WIND } from './constants.js';
import { bump, clamp, type Flow, type Globe, smoothRing } from './globe.js';
import type { Setting } from './setting.js';
import type { Circulation } from './spin.js';

/** However the planet is tilted, its rain belt is sought within about this many degrees of the equator. */
const TROPICS_DEG = 35;
const EQUATOR_SMOOTHING = 0.2;
/** W/m² above the yearly mean that give a plateau its full heating. */
const SUMMER_SUN = 100;
/** Under a slow spin the rain belt follows the sun far toward the summer pole, but no further than this. */
const FURTHEST_SHIFT_DEG = 70;
/** One belt of westerlies and one of easterlies. Under a fast spin the pair repeats. */
const PAIR_DEG = 4 * (WIND.stormTrackDeg - WIND.subtropicsDeg);

/** Degrees from the nearest repeat of the belt at `firstDeg`, not counting that belt itself. */
export function fromRepeat(awayDeg: number, firstDeg: number): number {
  const beyond = awayDeg - firstDeg;
  return beyond - PAIR_DEG * Math.max(1, Math.round(beyond / PAIR_DEG));
}

export interface Winds extends Flow {
  /** By cell: degrees north of the line where the belts of the two hemispheres meet, as if they had Earth's widths. */
  beltLatitudes: Float32Array;
  /** The northward wind that highs and lows add to the belts'. */
  monsoonNorth: Float32Array;
  /** °C above the mean of the latitude, which is what makes those lows. */
  warmth: Float32Array;
}

/** The eastward wind of the belts: trades, westerlies, then weak polar easterlies. */
function beltWind(latitudeDeg: number, { furtherBelts, zonalWind }: Circulation): number {
  const away = Math.abs(latitudeDeg);
  const { subtropicsDeg, stormTrackDeg, trades, westerlies, doldrums } = WIND;
  if (away < subtropicsDeg) {
    return -zonalWind * trades * Math.sin(Math.PI * (doldrums + ((1 - doldrums) * away) / subtropicsDeg));
  }
  const belts = (away - subtropicsDeg) / (2 * (stormTrackDeg - subtropicsDeg));
  const isFurther = belts > 2 && furtherBelts > 0;
  const phase = isFurther ? belts % 2 : Math.min(2, belts);
  return (isFurther ? furtherBelts : zonalWind) * westerlies * Math.sin(Math.PI * phase) * (phase > 1 ? 0.4 : 1);
}

/** Toward the thermal equator under the trades, and weakly away from it under the westerlies. */
function beltInflow(latitudeDeg: number): number {
  const phase = clamp(latitudeDeg / WIND.subtropicsDeg, -2, 2);
  return -WIND.inflow * Math.sin(Math.PI * phase) * (Math.abs(phase) > 1 ? 0.5 : 1);
}

/** Over a plateau hundreds of km high, a weight would overflow. */
const MOST_POWER = 600;

/** Degrees north, by column. */
function thermalEquator({ rows, columns, latitudes, step }: Globe, temperatures: Float32Array): Float32Array {
  const moments = new Float64Array(columns);
  const weights = new Float64Array(columns);
  for (let row = 0; row < rows; row++) {
    const degrees = latitudes[row] / RADIANS_PER_DEGREE;
    if (Math.abs(degrees) > 1.5 * TROPICS_DEG) continue;
    const nearness = bump(degrees / TROPICS_DEG);
    for (let column = 0; column < columns; column++) {
      const weight =
        nearness *
        Math.exp(clamp(temperatures[row * columns + column] / WIND.equatorContrast, -MOST_POWER, MOST_POWER));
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
  const { globe, circulation } = setting;
  const { beltWidth } = circulation;
  const temperatures = withPlateaus(setting, seaLevel, swing);
  const { rows, columns, latitudes, cosines } = globe;
  const { friction, thermalLow, equatorFollowing, beltFollowing } = WIND;
  const equator = thermalEquator(globe, temperatures);
  const meanEquator = equator.reduce((total, degrees) => total + degrees) / columns;
  const following = WIND.sunFollowing * beltWidth * beltWidth * beltWidth;
  const sunShift = swing * Math.min(FURTHEST_SHIFT_DEG, (following * setting.sunlight.tilt) / RADIANS_PER_DEGREE);
  const warmth = globe.departure(temperatures);
  const towardLow = globe.gradient(globe.blur(warmth, WIND.lowSize));
  const east = globe.field();
  const north = globe.field();
  const beltLatitudes = globe.field();
  const monsoonNorth = globe.field();
  for (let row = 0, cell = 0; row < rows; row++) {
    const degrees = latitudes[row] / RADIANS_PER_DEGREE;
    const tropical = bump(degrees / TROPICS_DEG);
    const coriolis = circulation.coriolis * Math.sin(latitudes[row]);
    // East and north have no meaning at a pole, so the wind dies there.
    const calm = Math.min(1, 5 * cosines[row]);
    const push = thermalLow / (friction * friction + coriolis * coriolis);
    for (let column = 0; column < columns; column++, cell++) {
      const belt =
        (degrees -
          sunShift -
          tropical * equatorFollowing * equator[column] -
          (1 - tropical) * beltFollowing * meanEquator) /
        beltWidth;
      beltLatitudes[cell] = belt;
      monsoonNorth[cell] = push * (friction * towardLow.north[cell] - coriolis * towardLow.east[cell]);
      east[cell] =
        calm *
        (beltWind(belt, circulation) + push * (friction * towardLow.east[cell] + coriolis * towardLow.north[cell]));
      north[cell] = calm * (beltInflow(belt) + monsoonNorth[cell]);
    }
  }
  return { east, north, beltLatitudes, monsoonNorth, warmth };
}

/** The belts alone, as they lie at an equinox. */
export function prevailingWinds({ globe, circulation }: Setting): Flow {
  const { columns } = globe;
  const east = globe.field();
  const north = globe.field();
  globe.latitudes.forEach((latitude, row) => {
    const belt = latitude / RADIANS_PER_DEGREE / circulation.beltWidth;
    east.fill(beltWind(belt, circulation), row * columns, (row + 1) * columns);
    north.fill(beltInflow(belt), row * columns, (row + 1) * columns);
  });
  return { east, north };
}
