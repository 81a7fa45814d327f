/** Temperature and humidity at a point, from whichever model the preset names. */
import { mix, pow, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { fractal } from '../../../noise/fractal.js';
import type { Body } from '../../../recipe/body.js';
import { COLDEST_C, HOTTEST_C } from '../../../sampling/sampler.js';
import type { Layer } from '../../preset.js';
import type { Terrain } from '../../terrain/terrain.js';
import { aboveUplands, simulatedClimate } from './simulated-climate.js';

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

const COOLING_AT_PEAK = 0.32;
const LATITUDE_POWER = 1.35;
/** Colder places have the greater seasons: at Earth's tilt, summer closes this share of the gap to the hottest. */
const SUMMER_WARMING = 0.3;
const EARTH_TILT_DEG = 23.4;

function noiseClimate(body: Body, terrain: Terrain, settings: Layer<'climate'>): Climate {
  const { at, random } = body;
  const { bandMultiplier, latitudeWeight, temperatureShift, humidityShift } = settings;
  const regions = (name: string, frequency: number): Float =>
    fractal(at, random.fork(name), { frequency: frequency * bandMultiplier, octaves: 2, gain: 0.4, lacunarity: 2.4 });
  const warmth = pow(terrain.latitude.div(90), LATITUDE_POWER).oneMinus();
  const temperature = mix(regions('temperature', 2.5).add(0.5), warmth, latitudeWeight).sub(
    terrain.altitude.mul(COOLING_AT_PEAK).sub(temperatureShift),
  );
  const subtropics = smoothstep(17, 3, terrain.latitude.sub(25).abs()).mul(latitudeWeight);
  const humidity = regions('humidity', 2)
    .mul(0.62)
    .add(0.66 + humidityShift)
    .sub(subtropics.mul(0.42));
  const frost = float(0.27).sub(temperature).mul(5);
  return {
    meanC: mix(COLDEST_C, HOTTEST_C, temperature),
    temperature: temperature.saturate(),
    summer: mix(temperature, 1, Math.min(0.8, (SUMMER_WARMING * settings.tiltDeg) / EARTH_TILT_DEG)).saturate(),
    humidity: humidity.saturate(),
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

export function climateOf(body: Body, terrain: Terrain): Climate {
  const settings = body.preset.climate;
  if (settings?.model === 'simulated') return simulatedClimate(body, terrain);
  return settings?.model === 'noise' ? noiseClimate(body, terrain, settings) : noClimate();
}
