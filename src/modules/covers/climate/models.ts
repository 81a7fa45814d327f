/** Temperature and humidity at a point, from whichever model the preset names. */

import { COLDEST_C, HOTTEST_C } from '../../../format/manifest.js';
import { mix, pow, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { fractal } from '../../../noise/fractal.js';
import { type Body, signal } from '../../../recipe/body.js';
import { TERRAIN, type Terrain } from '../../terrain/terrain.js';
import { PACK_ICE } from '../../water/pack-ice/keys.js';
import { CLIMATE_LAYER, type ClimateSettings } from './keys.js';
import { aboveUplands, type Climate, simulatedClimate } from './simulated-climate.js';
import { ICY, steerHumidity, WETTER } from './steering.js';
import { isLocked, zoneOf } from './zones.js';

const COOLING_AT_PEAK = 0.32;
const LATITUDE_POWER = 1.35;
/** Colder places have the greater seasons: at Earth's tilt, summer closes this share of the gap to the hottest. */
const SUMMER_WARMING = 0.3;
const EARTH_TILT_DEG = 23.4;

function noiseClimate(body: Body, terrain: Terrain, settings: ClimateSettings): Climate {
  const { at, random } = body.seededAs(CLIMATE_LAYER);
  const { bandMultiplier, latitudeWeight, temperatureShift, humidityShift } = settings;
  const regions = (name: string, frequency: number): Float =>
    fractal(at, random.fork(name), { frequency: frequency * bandMultiplier, octaves: 2, gain: 0.4, lacunarity: 2.4 });
  const [zone, tiltDeg] = [zoneOf(body), isLocked(body) ? 0 : settings.tiltDeg];
  const warmth = pow(zone.div(90), LATITUDE_POWER).oneMinus();
  const natural = mix(regions('temperature', 2.5).add(0.5), warmth, latitudeWeight).sub(
    terrain.altitude.mul(COOLING_AT_PEAK).sub(temperatureShift),
  );
  const temperature = mix(natural, natural.min(0), body.read(ICY));
  const subtropics = smoothstep(17, 3, zone.sub(25).abs()).mul(latitudeWeight);
  const humidity = regions('humidity', 2)
    .mul(0.62)
    .add(0.66 + humidityShift)
    .sub(subtropics.mul(0.42));
  const frost = float(0.27).sub(temperature).mul(5);
  return {
    meanC: mix(COLDEST_C, HOTTEST_C, temperature),
    temperature: temperature.saturate(),
    summer: mix(temperature, 1, Math.min(0.8, (SUMMER_WARMING * tiltDeg) / EARTH_TILT_DEG)).saturate(),
    humidity: steerHumidity(humidity.saturate(), body.read(WETTER)).min(1),
    seasonality: float(0),
    frost,
    sheetFrost: frost.sub(aboveUplands(terrain).mul(5 * COOLING_AT_PEAK)),
    seaFrost: frost.add(0.1),
  };
}

/** Mild and moist everywhere, so that only height and slope tell places apart. */
const noClimate = (): Climate => ({
  meanC: mix(COLDEST_C, HOTTEST_C, 0.7),
  temperature: float(0.7),
  summer: float(0.8),
  humidity: float(0.7),
  seasonality: float(0),
  frost: float(-2),
  sheetFrost: float(-2),
  seaFrost: float(-2),
});

export const MODELLED_CLIMATE = signal((body): Climate => {
  const [terrain, settings] = [body.read(TERRAIN), body.settings(CLIMATE_LAYER)];
  if (settings?.model === 'simulated') return simulatedClimate(body, terrain, settings);
  return settings?.model === 'noise' ? noiseClimate(body, terrain, settings) : noClimate();
});

/** The same, but it leaves the sea open where `packIce` will freeze it. */
export const CLIMATE = signal((body): Climate => {
  const climate = body.read(MODELLED_CLIMATE);
  return body.settings(PACK_ICE) ? { ...climate, seaFrost: noClimate().seaFrost } : climate;
});
