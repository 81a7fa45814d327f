/**
 * The sunlight and winds of a world that keeps one face to its star, with noon at longitude 0. The other stages are those
 * of any world. Its zones are rings about noon, so that its tropics lie under the star and its one pole at midnight.
 */
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { LOCKED } from './constants.js';
import { bump, type Flow, type Globe, smoothRing } from './globe.js';
import type { Setting } from './setting.js';
import type { Circulation } from './spin.js';
import { inSubtropics, inTropics, type Sunlight } from './sunlight.js';
import type { Winds } from './winds.js';

/** Calls `visit` with each cell's latitude and longitude, in radians. */
function eachCell(globe: Globe, visit: (cell: number, latitude: number, longitude: number) => void): void {
  for (let row = 0, cell = 0; row < globe.rows; row++) {
    for (let column = 0; column < globe.columns; column++) {
      visit(cell++, globe.latitudes[row], (column + 0.5) * globe.step - Math.PI);
    }
  }
}

export function lockedSunlight(globe: Globe, meanTemperatureC: number, { jet }: Circulation): Sunlight {
  const [light, zones] = [globe.field(), new Float64Array(globe.cellCount)];
  eachCell(globe, (cell, latitude, longitude) => {
    const sunHeight = Math.cos(latitude) * Math.cos(longitude);
    light[cell] = LOCKED.noonWarmth * Math.max(0, sunHeight);
    zones[cell] = Math.acos(sunHeight) / 2;
  });
  const even = globe.blur(light, LOCKED.spread);
  for (let start = 0; start < even.length; start += globe.columns) {
    smoothRing(even.subarray(start, start + globe.columns), (LOCKED.jetSpread * jet) / globe.step);
  }
  const offset = meanTemperatureC - globe.mean(even);
  const temperatures = Float64Array.from(even, (value) => value + offset);
  const [tropics, subtropics] = [zones.map(inTropics), zones.map(inSubtropics)];
  return { isLocked: true, tilt: 0, temperatures, zones, tropics, subtropics, swings: new Float64Array(globe.rows) };
}

/** The eastward jet alone, which is what drags the sea along the equator. */
export function equatorialJet({ globe, circulation }: Setting): Flow {
  const east = globe.field();
  eachCell(globe, (cell, latitude) => {
    east[cell] = LOCKED.jet * circulation.jet * bump(latitude / LOCKED.jetWidth);
  });
  return { east, north: globe.field() };
}

/** Low air runs from night to noon, where it rises. Spin turns it aside, and the jet draws it east. */
export function noonwardWinds(setting: Setting): Winds {
  const { globe, sunlight, circulation } = setting;
  const { east, north } = equatorialJet(setting);
  eachCell(globe, (cell, latitude, longitude) => {
    const [toEast, toNorth] = [-Math.sin(longitude), -Math.sin(latitude) * Math.cos(longitude)];
    const turn = LOCKED.turning * circulation.jet * Math.sin(2 * latitude);
    east[cell] = LOCKED.jetAtGround * east[cell] + LOCKED.inflow * (toEast + turn * toNorth);
    north[cell] = LOCKED.inflow * (toNorth - turn * toEast);
  });
  const beltLatitudes = Float32Array.from(sunlight.zones, (zone) => zone / (LOCKED.beltWidth * RADIANS_PER_DEGREE));
  return { east, north, beltLatitudes, monsoonNorth: globe.field(), warmth: globe.field() };
}

/**
 * Scales every contrast so that noon is a set amount warmer than the mean. Currents and coasts then shape the eye, but
 * cannot close it, and the mean alone says whether there is one.
 */
export function holdNoon({ globe, sunlight }: Setting, temperatures: Float32Array): Float32Array {
  const mean = globe.mean(temperatures);
  const nearNoon = Float32Array.from(sunlight.zones, (zone) => bump(zone / LOCKED.noonZone));
  const excess =
    globe.mean(nearNoon.map((weight, cell) => weight * (temperatures[cell] - mean))) / globe.mean(nearNoon);
  return temperatures.map((value) => mean + ((value - mean) * LOCKED.noonExcess) / excess);
}
