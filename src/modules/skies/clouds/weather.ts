/** One day's weather at the scale of a chart: where each kind of cloud is likely. The field draws the clouds. */

import { compileKernel } from '../../../graph/compile.js';
import { asin, bell, mix, smoothstep } from '../../../graph/functions.js';
import { type StoredGrid, sampleLinear, storeGrid } from '../../../graph/grid.js';
import { type Float, float } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import { inputPlace } from '../../../noise/place.js';
import type { Random } from '../../../noise/random.js';
import { warp } from '../../../noise/warp.js';
import { circulationOf, EARTH_SPIN, type SpinSettings } from '../../../simulation/climate/spin.js';
import { evaluateNodes } from '../../../simulation/evaluate-nodes.js';
import { latticeOf } from '../../../sphere/lattice.js';
import { steerRain } from '../../covers/climate/steering.js';
import type { CloudSettings } from './keys.js';
import { lockedSky } from './noon-storm.js';
import type { Air, Sky } from './sky.js';
import { windStorms } from './storms.js';

export type WeatherGrid = `cloud${'Sheets' | 'Towers' | 'Puffs' | 'Cirrus' | 'DriftX' | 'DriftY' | 'DriftZ'}`;

/** What the weather follows. Latitude stands in for whatever is missing. */
export type WeatherBasis = Partial<
  Record<'inland' | 'rainfall' | 'wetter' | 'airHumidity' | `wind${'X' | 'Y' | 'Z'}`, StoredGrid>
>;

export const WEATHER_CELLS = { coarse: 48, full: 96 };
/** Radii that cloud has been carried, for each m/s of wind. */
const CARRY = 0.012;
/** The finest pattern that both sizes of grid hold, so that they show the same day. */
const FOOTPRINT = 0.015;

const degrees = (direction: Vec3): Float => asin(direction.y).mul(180 / Math.PI);
const belt = (latitude: Float, middle: number, reach: number): Float => bell(latitude.sub(middle).div(reach));

function prevailing(
  { inland, rainfall, wetter, airHumidity, windX, windY, windZ }: WeatherBasis,
  direction: Vec3,
  spin: SpinSettings,
) {
  const { beltWidth, zonalWind } = circulationOf(spin);
  const latitude = spin.spin === 'locked' ? direction.z.oneMinus().mul(45) : degrees(direction).abs().div(beltWidth);
  const read = (grid: StoredGrid): Float => sampleLinear(grid, direction);
  const eastward = belt(latitude, 48, 28)
    .mul(9)
    .sub(belt(latitude, 10, 22).mul(6));
  const rain = rainfall
    ? read(rainfall)
    : belt(latitude, 0, 18)
        .mul(1.8)
        .add(belt(latitude, 50, 28).mul(0.7))
        .add(0.4);
  return {
    land: inland ? smoothstep(-0.015, 0.02, read(inland)) : float(0),
    rain: wetter ? steerRain(rain, read(wetter)) : rain,
    humidity: airHumidity ? read(airHumidity) : float(0.75),
    wind:
      windX && windY && windZ
        ? vec3(read(windX), read(windY), read(windZ))
        : vec3(direction.z, 0, direction.x.neg()).scale(
            eastward.mul(spin.spin === 'retrograde' ? -zonalWind : zonalWind),
          ),
  };
}

/** The weather of a planet that turns under its sun, in belts of latitude. */
function beltedSky(air: Air, random: Random, storms: number, spin: SpinSettings): Sky {
  const { stirred, land, rain, humidity, damp, unsettled, decks } = air;
  const circulation = circulationOf(spin);
  const mirror = (vector: Vec3): Vec3 =>
    spin.spin === 'retrograde' ? vec3(vector.x.neg(), vector.y, vector.z) : vector;
  const signed = degrees(stirred).div(circulation.beltWidth);
  const latitude = signed.abs();
  const { band, coldAir, drySlot, drift } = windStorms(mirror(stirred), random.fork('storms'), storms, circulation);

  // Polar land gets little rain, yet is cloudy.
  const arid = smoothstep(0.65, 0.15, rain)
    .mul(land)
    .mul(smoothstep(68, 50, latitude))
    .max(smoothstep(0.5, 0.2, humidity));
  const wet = smoothstep(0.6, 2.4, rain);
  const westerlies = smoothstep(28, 56, latitude).mul(mix(1, 0.65, smoothstep(66, 82, latitude)));
  const tropics = smoothstep(32, 14, latitude);
  const convergence = bell(signed.sub(random.fork('season').between(-5, 5)).sub(damp.mul(5)).div(8));
  const coolSea = belt(latitude, 25, 19)
    .mul(land.oneMinus())
    .mul(smoothstep(1.5, 0.6, rain));

  const layers = westerlies
    .mul(0.56)
    .add(damp.mul(0.4))
    .add(wet.mul(0.14))
    .sub(0.3)
    .sub(coldAir.mul(0.3))
    .sub(drySlot.mul(0.4));
  return {
    sheets: mix(layers, unsettled.mul(0.25).add(0.78), band).sub(arid.mul(0.6)),
    towers: tropics
      .mul(wet.mul(0.42).add(convergence.mul(0.32)).add(unsettled.mul(0.8)).add(0.36))
      .sub(arid.mul(0.4))
      .sub(1),
    puffs: coolSea
      .mul(smoothstep(0, 0.55, decks))
      .mul(0.6)
      .add(coldAir.mul(0.3))
      .add(westerlies.mul(0.27))
      .add(decks.mul(0.36))
      .add(land.mul(wet.sub(0.7)).mul(0.3))
      .sub(drySlot.mul(0.25))
      .sub(arid.mul(0.6))
      .sub(0.18),
    cirrus: belt(latitude, 38, 30)
      .mul(0.2)
      .add(band.mul(0.45))
      .add(wet.mul(0.2))
      .sub(decks.mul(0.7))
      .sub(drySlot.mul(0.4))
      .sub(arid.mul(0.3))
      .sub(0.3),
    drift: mirror(drift),
  };
}

export function forecast(
  setting: WeatherBasis,
  random: Random,
  clouds: CloudSettings,
  cells: number,
  spin = EARTH_SPIN,
): Record<WeatherGrid, StoredGrid> {
  const at = inputPlace();
  const patches = (name: string, frequency: number): Float =>
    fractal(at, random.fork(name), { frequency, octaves: 2, gain: 0.6, lacunarity: 2.3 });
  const stirred = warp(at, random.fork('eddies'), { frequency: 3.2, octaves: 2, gain: 0.35 }, 0.085).direction;
  const { wind, ...ground } = prevailing(setting, at.direction, spin);
  const air = {
    ...ground,
    direction: at.direction,
    stirred,
    damp: patches('damp', 3),
    unsettled: patches('unsettled', 4.5),
    decks: patches('decks', 3.4),
  };
  const sky =
    spin.spin === 'locked'
      ? lockedSky(air, random.fork('storms'), clouds.storms > 0)
      : beltedSky(air, random, clouds.storms, spin);
  const outputs: Record<WeatherGrid, Float> = {
    cloudSheets: sky.sheets,
    cloudTowers: sky.towers,
    cloudPuffs: sky.puffs,
    cloudCirrus: sky.cirrus,
    ...driftGrids(stirred.sub(at.direction).add(sky.drift).sub(wind.scale(CARRY))),
  };
  const grid = latticeOf(cells);
  const values = evaluateNodes({ kernel: compileKernel(outputs), directions: grid.directions, footprint: FOOTPRINT });
  const stored = Object.entries(values).map(([name, valueByNode]) => [name, storeGrid(grid, valueByNode, 12)]);
  return Object.fromEntries(stored);
}

const driftGrids = ({ x, y, z }: Vec3) => ({ cloudDriftX: x, cloudDriftY: y, cloudDriftZ: z });
