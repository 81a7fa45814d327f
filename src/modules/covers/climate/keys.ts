import { z } from 'zod';
import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { fraction, group, number } from '../../../recipe/values.js';
import { EARTH_SPIN, SPINS } from '../../../simulation/climate/spin.js';

const corner = (meaning: string, [snowLine, rockLine, grass, sand]: number[]) =>
  group(meaning, {
    snowLine: number(snowLine, -1, 2, 'Elevation above which snow lies. Frost lowers it further.'),
    rockLine: number(rockLine, -1, 2, 'Elevation above which rock is bare.'),
    grass: fraction(grass, 'How much of the ground plants cover.'),
    sand: fraction(sand, 'How much of the low ground is desert sand.'),
  });

export const CLIMATE_LAYER = defineLayer({
  name: 'climate',
  description: 'Temperature and humidity, and the plants, sand and snow that follow from them.',
  keys: {
    model: z
      .enum(['simulated', 'noise', 'off'])
      .default('simulated')
      .describe(
        '`simulated` has seasons, winds, currents and rain; `noise` mixes latitude with noise; `off` uses height and slope only.',
      ),
    meanTemperatureC: number(
      15,
      -233.15,
      476.85,
      "For `simulated`: the yearly mean at sea level over the whole planet, from 40 K to 750 K. Earth's is 15.",
    ),
    rainfall: number(1, 0, 10, "For `simulated`: multiplies all rain. 1 is like Earth's."),
    tiltDeg: number(23.4, 0, 90, 'The tilt of the axis, which makes the seasons. 0 has none.'),
    spin: z
      .enum(SPINS)
      .default(EARTH_SPIN.spin)
      .describe(
        '`retrograde` mirrors winds, currents and storms. `locked` keeps noon at longitude 0, and has no seasons.',
      ),
    dayHours: number(
      EARTH_SPIN.dayHours,
      2,
      1e4,
      'The time of one turn. A slow spin widens the belts of wind and rain, and a fast one multiplies them.',
    ),
    latitudeWeight: fraction(0.8, 'For `noise`: 1 gives clean bands of temperature and 0 pure noise.'),
    bandMultiplier: number(1, 0.1, 20, 'For `noise`: higher gives more, smaller regions.'),
    temperatureShift: number(0, -1, 1, 'For `noise`: added to temperature, which runs from 0 to 1.'),
    humidityShift: number(0, -1, 1, 'For `noise`: added to humidity, which runs from 0 to 1.'),
    beachHeight: number(
      0.0009,
      0.0001,
      0.05,
      'Elevation up to which the shores of continents may be sand. On a large planet the default gives beaches about 45 m wide, and other values are in proportion.',
    ),
    cliffSlope: number(
      1,
      0.1,
      10,
      'Rise over run from which ground is rock, at any height. In a wet climate, plants cling to most of it.',
    ),
    biomeBlend: number(0.22, 0.01, 0.5, 'Half-width of the borders between corners: 0.12 is crisp and 0.5 is mush.'),
    polarLatitude: number(
      80,
      0,
      90,
      'Degrees beyond which snow reaches the water, unless a `simulated` climate is too warm for it. 90 is no cap. On a `locked` world, 0 is noon and 90 midnight.',
    ),
    polarBlend: number(5, 0, 45, 'Degrees over which the cap fades in, on the side of the equator.'),
    corners: group('The four extremes of climate, blended at every point.', {
      tundra: corner('Cold and dry.', [0.74, 0.45, 0.45, 0.1]),
      boreal: corner('Cold and wet.', [0.52, 0.34, 1, 0]),
      desert: corner('Hot and dry.', [0.92, 0.5, 0, 1]),
      tropical: corner('Hot and wet.', [0.76, 0.55, 1, 0]),
    }),
  },
});

export type ClimateSettings = SettingsOf<typeof CLIMATE_LAYER.keys>;
