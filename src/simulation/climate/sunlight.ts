/** Sunlight by latitude and season, for a circular orbit, and the yearly temperature that it alone would give. */
import { HEAT, MOISTURE } from './constants.js';
import { bump, clamp, type Globe } from './globe.js';

const SOLAR_CONSTANT = 1361;
const MONTHS = 24;

/** The day's mean at the top of the air, in W/m². */
function dailySunlight(latitude: number, tilt: number, swing: number): number {
  const sine = Math.sin(tilt) * swing;
  const overhead = Math.sin(latitude) * sine;
  const around = Math.cos(latitude) * Math.sqrt(1 - sine * sine);
  const sunset = Math.acos(clamp(-overhead / (around + 1e-9), -1, 1));
  return (SOLAR_CONSTANT / Math.PI) * (sunset * overhead + around * Math.sin(sunset));
}

/** Evens values out between rows, weighted by their area. */
function spread({ latitudes, cosines }: Globe, valueByRow: Float64Array): Float64Array {
  return latitudes.map((latitude) => {
    let [total, weights] = [0, 0];
    for (let row = 0; row < latitudes.length; row++) {
      const away = (latitudes[row] - latitude) / HEAT.spread;
      const weight = Math.abs(away) < 4 ? cosines[row] * Math.exp(-0.5 * away * away) : 0;
      total += weight * valueByRow[row];
      weights += weight;
    }
    return total / weights;
  });
}

export interface Sunlight {
  /** The star stands still over longitude 0. */
  isLocked: boolean;
  /** Radians. */
  tilt: number;
  /** °C at sea level, by cell. */
  temperatures: Float64Array;
  /** By cell: the latitude, or on a locked world what stands for it. Radians. */
  zones: Float64Array;
  /** By cell, from 0 to 1: how far it lies in those zones. */
  tropics: Float64Array;
  subtropics: Float64Array;
  /** Half the difference between the solstices in W/m², by row: positive in the north. */
  swings: Float64Array;
}

export const inTropics = (zone: number): number => bump(zone / MOISTURE.tropicsWidth);
export const inSubtropics = (zone: number): number => bump((Math.abs(zone) - 0.4) / 0.3);

/** `contrast` multiplies the differences between latitudes. */
export function sunlightOn(globe: Globe, tilt: number, meanTemperatureC: number, contrast: number): Sunlight {
  const { latitudes, cosines } = globe;
  const yearly = latitudes.map((latitude) => {
    let total = 0;
    for (let month = 0; month < MONTHS; month++) {
      total += dailySunlight(latitude, tilt, Math.sin((2 * Math.PI * (month + 0.5)) / MONTHS));
    }
    return total / MONTHS;
  });
  const area = cosines.reduce((total, cosine) => total + cosine);
  const centred = (byRow: Float64Array): Float64Array => {
    const mean = byRow.reduce((total, value, row) => total + value * cosines[row], 0) / area;
    return byRow.map((value) => value - mean + meanTemperatureC);
  };
  const iceFree = centred(yearly.map((light) => light * HEAT.sunlightGain * contrast));
  const icing = (value: number) => HEAT.iceCooling * clamp((6 - value) / 12, 0, 1);
  const iced = iceFree.map((value) => value - icing(value));
  const byCell = (byRow: Float64Array): Float64Array => {
    const result = new Float64Array(globe.cellCount);
    for (const [row, value] of byRow.entries()) result.fill(value, row * globe.columns, (row + 1) * globe.columns);
    return result;
  };
  return {
    isLocked: false,
    tilt,
    temperatures: byCell(centred(spread(globe, iced))),
    tropics: byCell(latitudes.map(inTropics)),
    subtropics: byCell(latitudes.map(inSubtropics)),
    zones: byCell(latitudes),
    swings: latitudes.map((latitude) => (dailySunlight(latitude, tilt, 1) - dailySunlight(latitude, tilt, -1)) / 2),
  };
}
