/**
 * Cloud as seen from above. The weather's grids say where each kind is likely, and noise decides the rest.
 * Only broad and streaked noise is carried by the wind: the fine grain stays put, so swirls are not smeared.
 */

import { mix, ramp, smoothMax, smoothstep, sum } from '../../../graph/functions.js';
import { type StoredGrid, sampleLinear } from '../../../graph/grid.js';
import { type Float, type FloatLike, float, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { fractal, type Octaves } from '../../../noise/fractal.js';
import type { Place } from '../../../noise/place.js';
import { type Body, CAUSES } from '../../../recipe/body.js';
import { defineModule } from '../../../recipe/module.js';
import { EARTH_SPIN, type SpinSettings } from '../../../simulation/climate/spin.js';
import { hasSea, orZeros, WORLD } from '../../terrain/landscape.js';
import { nearestCyclone } from './cyclones.js';
import { CLOUDS, type CloudSettings } from './keys.js';
import { forecast, WEATHER_CELLS, type WeatherGrid } from './weather.js';

/** Fine noise makes no cloud where the air falls this far short of condensing, so it is skipped there. */
const CLEAR = -0.3;

const spinOf = (body: Body): SpinSettings => body.read(WORLD).preset.climate ?? EARTH_SPIN;

/** Opacity, from 0 to 1. */
export function cloudCover(
  body: Body,
  { coverage, cirrus, cyclones }: CloudSettings,
  weather?: Record<WeatherGrid, StoredGrid>,
): Float {
  if (coverage === 0) return float(0);
  const { at } = body;
  const random = body.random.fork('clouds');
  const read = (name: WeatherGrid): Float => sampleLinear(orZeros(weather?.[name]), at.direction);
  const noise = (name: string, place: Place, octaves: Octaves): Float => fractal(place, random.fork(name), octaves);
  const spare = 2 * coverage - 1;
  const moisture = 0.015 + spare * (0.3 + 0.9 * spare * spare);
  const { spin } = spinOf(body);
  const cyclone = nearestCyclone(body, hasSea(body) && spin !== 'locked' ? cyclones : 0, spin === 'retrograde');
  const chance = (name: WeatherGrid, inCyclone: FloatLike): Float =>
    mix(read(name).add(moisture), inCyclone, cyclone.hold);

  const source = at.direction.add(vec3(read('cloudDriftX'), read('cloudDriftY'), read('cloudDriftZ')));
  const carried = (stretch: number, ripple: FloatLike = 0): Place => ({
    ...at,
    direction: vec3(source.x, source.y.add(ripple).mul(stretch), source.z),
    footprint: at.footprint.mul((1 + stretch) / 2),
  });
  const masses = noise('masses', carried(1.6), { frequency: 6, octaves: 2, gain: 0.8, lacunarity: 2.3 }).mul(
    cyclone.hold.oneMinus(),
  );
  const lumps = noise('lumps', at, { frequency: 18, octaves: 2, gain: 0.8, lacunarity: 2.3 });
  const sheets = chance('cloudSheets', cyclone.excess).add(masses.mul(0.5)).add(lumps.mul(0.28));
  const towers = chance('cloudTowers', -0.7).add(masses.mul(0.5)).add(lumps.mul(0.55));
  const puffs = chance('cloudPuffs', -0.1).sub(masses.mul(0.42)).add(lumps.mul(0.36));
  const veils = chance('cloudCirrus', 0).add(masses.mul(0.35));
  const nearest = sheets.max(towers.add(0.15)).max(puffs).max(veils.sub(0.1));

  const grain = noise('grain', at, { frequency: 108, gain: 0.88, lacunarity: 2.4 });
  const ripple = lumps.mul(0.005).add(grain.mul(0.001));
  const streaks = noise('streaks', carried(3.2, ripple), { frequency: 15, octaves: 3, gain: 0.72, lacunarity: 2.3 });
  // Detail too fine for the sample rounds off the onset of cloud, so that the mean cover stays the same.
  const unseen = ramp(0.0008, 0.005, at.footprint)
    .add(ramp(0.005, 0.014, at.footprint).mul(0.3))
    .add(1e-3);
  /** Optical depth. It starts gently, as thin cloud does. */
  const condense = (excess: Float, byStreaks: FloatLike, byGrain: FloatLike, thickness: number): Float =>
    smoothMax(excess.add(streaks.mul(byStreaks)).add(grain.mul(byGrain)), 0, unseen.mul(byGrain))
      .squared()
      .mul(thickness);
  // Sheets are fibrous in some places and curdled in others.
  const curdled = smoothstep(0.35, -0.3, masses.add(veils.mul(0.5)));
  const depth = sum([
    condense(sheets, mix(0.3, 0.16, curdled), mix(0.12, 0.27, curdled), 3),
    condense(towers, 0.1, 0.3, 7),
    // The anvils around the towers.
    condense(towers.add(0.3), 0.25, 0.08, 0.6),
    condense(puffs, 0.2, mix(0.52, 0.32, smoothstep(0, 0.5, puffs)), 1.4),
    condense(veils, 0.4, 0.08, 1.1 * cirrus),
  ]).mul(ramp(CLEAR, CLEAR / 2, nearest));
  // The two-stream reflectance of a layer that absorbs nothing, raised so that the thickest cloud is opaque.
  return when(nearest.gt(CLEAR), depth.div(depth.add(1)).mul(1.12).min(1));
}

export const clouds = defineModule({
  ...CLOUDS,
  phase: 'weather',
  build(body, settings) {
    const { grids, detail } = body.read(WORLD);
    const weather =
      detail && forecast(grids, body.random.fork('weather'), settings, WEATHER_CELLS[detail], spinOf(body));
    const value = cloudCover(body, settings, weather);
    body.read(CAUSES).clouds = { kind: 'scalar', value, min: 0, max: 1, unit: 'share', isMapped: true };
  },
});
