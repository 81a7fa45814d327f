/** A season's energy balance: land and sea each pull the air toward their own temperature, and wind carries it on. */
import { HEAT } from './constants.js';
import { clamp, type Flow } from './globe.js';
import type { Setting } from './setting.js';

/** Land whose summer would be under this many °C keeps some of its snow. */
const SNOW_LINGERS = 10;
const SEA_FREEZES = -2;
/** °C below freezing at which the pack is closed. */
const CLOSED_PACK = 10;
/** W/m² from the yearly mean that make a full summer or winter. */
const FULL_SEASON = 150;
/** Metres a year whose evaporation takes half of `droughtWarmth` away. */
const COOLING_RAIN = 0.5;

/** The share of a sea that is ice, at a temperature. */
export const iceCover = (temperature: number): number => clamp((SEA_FREEZES - temperature) / CLOSED_PACK, 0, 1);

/** Air temperature at sea level, in °C. `swing` is 1 in the northern summer and -1 in the southern. */
export function balanceHeat(setting: Setting, seaWarmth: Float32Array, winds: Flow, swing: number): Float32Array {
  const { globe, transport, sunlight, land, heightsKm } = setting;
  const { rows, columns } = globe;
  const loss = globe.field();
  const supply = globe.field();
  const guess = globe.field();
  for (let row = 0, cell = 0; row < rows; row++) {
    const light = swing * sunlight.swings[row];
    const season = (light > 0 ? HEAT.landResponse : HEAT.landWinterResponse) * light;
    const summer = clamp(0.5 + light / (2 * FULL_SEASON), 0, 1);
    const coupling = HEAT.landWinterCoupling + summer * (HEAT.landCoupling - HEAT.landWinterCoupling);
    const chill = HEAT.snowChill * clamp(-light / FULL_SEASON, 0, 1);
    for (let column = 0; column < columns; column++, cell++) {
      const yearly = sunlight.temperatures[cell];
      const bareLand = season + HEAT.subtropicalLandWarmth * sunlight.subtropics[cell];
      const winterChill = chill * clamp(-(yearly + bareLand) / 12, 0, 1);
      const snowy = clamp((SNOW_LINGERS - yearly - bareLand + HEAT.lapseRate * heightsKm[cell]) / SNOW_LINGERS, 0, 1);
      const onLand = bareLand - winterChill - HEAT.snowReflection * snowy * Math.max(0, season);
      const open = HEAT.seaResponse * light + seaWarmth[cell];
      const ice = HEAT.iceInsulation * iceCover(yearly + open);
      // Melting ice holds the summer near freezing, so only winter passes through it.
      const onSea = open + ice * Math.min(0, onLand - open);
      const fromLand = land[cell] * coupling;
      const fromSea = (1 - land[cell]) * HEAT.seaCoupling;
      loss[cell] = fromLand + fromSea;
      supply[cell] = fromLand * onLand + fromSea * onSea;
      guess[cell] = supply[cell] / loss[cell];
    }
  }
  transport.setFlow(winds, globe.field().fill(HEAT.eddyMixing));
  const temperatures = transport.solve(loss, supply, guess, 2);
  for (let cell = 0; cell < temperatures.length; cell++) temperatures[cell] += sunlight.temperatures[cell];
  return temperatures;
}

/** Land with no water to evaporate gives all the sun's heat to the air. Adds that to `temperatures`. */
export function warmDryLand({ land }: Setting, temperatures: Float32Array, rain: Float32Array): void {
  for (let cell = 0; cell < land.length; cell++) {
    const dryness = (land[cell] * COOLING_RAIN) / (COOLING_RAIN + rain[cell]);
    temperatures[cell] += HEAT.droughtWarmth * dryness * clamp(temperatures[cell] / 20, 0, 1.5);
  }
}
