/** The model's stages in order, through the seasons of one year. */

import { type Flow, meanOf } from './globe.js';
import { balanceHeat, warmDryLand } from './heat.js';
import { equatorialJet, holdNoon, noonwardWinds } from './locked.js';
import { carryMoisture } from './moisture.js';
import { stirOcean } from './ocean.js';
import type { Setting } from './setting.js';
import { lookUpwind } from './upwind.js';
import { blowWinds, prevailingWinds } from './winds.js';

/** By cell. Temperatures are °C at sea level, and rain is metres a year. */
export interface Year {
  temperature: Float32Array;
  /** From the yearly mean up to the warmest month, and down to the coldest. */
  summerRise: Float32Array;
  winterFall: Float32Array;
  rainfall: Float32Array;
  /** The shares of it that fall in the quarters around the northern and the southern midsummer. */
  juneRain: Float32Array;
  decemberRain: Float32Array;
  airHumidity: Float32Array;
  winds: Flow;
  currents: Flow;
}

/** The northern summer, an equinox, the southern summer. */
const SWINGS = [1, 0, -1];

/** The equinox comes twice. */
const overYear = ([north, equinox, south]: Float32Array[]): Float32Array => meanOf([north, equinox, south, equinox]);

/** One season lasts for ever. */
function lockedYear(setting: Setting): Year {
  const { globe } = setting;
  const winds = noonwardWinds(setting);
  const { currents, warmth } = stirOcean(setting, equatorialJet(setting));
  const temperature = holdNoon(setting, balanceHeat(setting, warmth, winds, 0));
  // Air rises under the star, whatever the sea's warmth.
  const air = { swing: 0, winds, temperatures: temperature, seaWarmth: globe.field(), upwind: lookUpwind(setting) };
  const { rain, humidity } = carryMoisture(setting, air);
  const none = globe.field();
  const quarter = globe.field().fill(1 / 4);
  const seasons = { summerRise: none, winterFall: none, juneRain: quarter, decemberRain: quarter };
  return { temperature, ...seasons, rainfall: rain, airHumidity: humidity, winds, currents };
}

export function simulateYear(setting: Setting): Year {
  const { globe, sunlight } = setting;
  if (sunlight.isLocked) return lockedYear(setting);
  const prevailing = prevailingWinds(setting);
  const { currents, warmth } = stirOcean(setting, prevailing);
  const heat = SWINGS.map((swing) => balanceHeat(setting, warmth, prevailing, swing));
  const winds = heat.map((temperatures, season) => blowWinds(setting, temperatures, SWINGS[season]));
  const upwind = lookUpwind(setting);
  const water = heat.map((temperatures, season) =>
    carryMoisture(setting, {
      swing: SWINGS[season],
      winds: winds[season],
      temperatures,
      seaWarmth: warmth,
      upwind,
    }),
  );
  for (const [season, { rain }] of water.entries()) warmDryLand(setting, heat[season], rain);

  const yearly = overYear(heat);
  const rainfall = overYear(water.map(({ rain }) => rain));
  const summerRise = globe.field();
  const winterFall = globe.field();
  const juneRain = globe.field();
  const decemberRain = globe.field();
  for (let cell = 0; cell < globe.cellCount; cell++) {
    summerRise[cell] = Math.max(heat[0][cell], heat[1][cell], heat[2][cell]) - yearly[cell];
    winterFall[cell] = yearly[cell] - Math.min(heat[0][cell], heat[1][cell], heat[2][cell]);
    juneRain[cell] = water[0].rain[cell] / (4 * rainfall[cell] + 1e-9);
    decemberRain[cell] = water[2].rain[cell] / (4 * rainfall[cell] + 1e-9);
  }
  return {
    temperature: yearly,
    summerRise,
    winterFall,
    rainfall,
    juneRain,
    decemberRain,
    airHumidity: overYear(water.map(({ humidity }) => humidity)),
    winds: { east: overYear(winds.map(({ east }) => east)), north: overYear(winds.map(({ north }) => north)) },
    currents,
  };
}
