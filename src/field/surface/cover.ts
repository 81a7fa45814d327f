/** What lies on the land: the four corners of climate blended, then plants, rock, snow and sand as shares of a sample. */
import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float } from '../../graph/scalar.js';
import type { Layer } from '../../preset/schema.js';
import type { Body } from '../body.js';
import type { Terrain } from '../terrain/terrain.js';
import type { Climate } from './climate.js';
import type { Texture } from './texture.js';

export interface Cover {
  /** The climate after it has been frayed by texture and terrain. */
  temperature: Float;
  humidity: Float;
  /** Where between the corners the climate lies. */
  hot: Float;
  wet: Float;
  /** Each of these hides those before it. */
  vegetation: Float;
  rock: Float;
  desertSand: Float;
  beach: Float;
  snow: Float;
  /** How much of the snow is an ice sheet, not a mountain's. */
  iceSheet: Float;
}

const BEACH_TOP = 0.0016;

/** 1 poleward of `polarLatitude`. Its ragged edge lies wholly on the side of the equator. */
export function polarCap(terrain: Terrain, texture: Texture, settings: Layer<'climate'>): Float {
  const { polarLatitude, polarBlend } = settings;
  if (polarLatitude === 90 || settings.model === 'off') return float(0);
  const reach = terrain.latitude.add(texture.mottle.add(0.5).max(0).mul(polarBlend));
  return smoothstep(polarLatitude - polarBlend - 0.01, polarLatitude, reach);
}

export function landCover(
  body: Body,
  terrain: Terrain,
  climate: Climate,
  texture: Texture,
  settings: Layer<'climate'>,
): Cover {
  const { altitude, slope, exposure, ruggedness } = terrain;
  const { mottle, grain } = texture;
  const { biomeBlend, corners } = settings;
  const isLive = settings.model !== 'off';
  const ridge = exposure.mul(ruggedness.sqrt());
  const temperature = climate.temperature.add(grain.mul(isLive ? 0.035 : 0));
  const humidity = climate.humidity.add(mottle.mul(0.1).add(grain.mul(0.05)).sub(ridge.mul(0.06)));
  const [hot, wet] = [temperature, humidity].map((cause) =>
    isLive ? smoothstep(0.5 - biomeBlend, 0.5 + biomeBlend, cause) : float(1),
  );
  const blended = (key: keyof typeof corners.tundra): Float =>
    mix(mix(corners.tundra[key], corners.boreal[key], wet), mix(corners.desert[key], corners.tropical[key], wet), hot);

  const cap = body.cause('polarCap', polarCap(terrain, texture, settings));
  const frost = climate.frost.add(mottle.mul(0.3)).add(ridge.mul(0.25));
  const roughAltitude = altitude.add(ridge.mul(0.11)).add(grain.mul(0.04));
  const snowLine = mix(blended('snowLine'), -0.3, smoothstep(-0.55, 0.25, frost));
  const cliff = smoothstep(0.6, 0.95, slope);
  const lying = smoothstep(-0.045, 0.045, roughAltitude.sub(snowLine)).mul(cliff.mul(0.85).oneMinus());
  const snow = lying.max(cap);

  const aboveTrees = smoothstep(-0.12, 0.1, roughAltitude.sub(blended('rockLine')));
  const outcrop = smoothstep(0.15, 0.9, ridge.add(slope.mul(1.5)).add(mottle.mul(0.35))).mul(wet.oneMinus());
  const rock = aboveTrees.mul(0.8).max(outcrop.mul(0.75)).max(cliff);

  const growth = blended('grass').mul(ramp(0.1, 0.3, temperature));
  const vegetation = growth
    .mul(2)
    .min(1)
    .mul(mix(growth, 1, 0.45))
    .mul(slope.mul(0.3).oneMinus().max(0));
  const lowAndLevel = smoothstep(0.4, 0.05, ruggedness).mul(smoothstep(0.45, 0.1, altitude));
  const aridity = body.cause('aridity', blended('sand').mul(lowAndLevel));
  const sandSea = smoothstep(0.5, -0.35, mottle.mul(0.7).add(texture.province.mul(0.6)));
  const beach = smoothstep(BEACH_TOP, 0.3 * BEACH_TOP, altitude.add(grain.mul(BEACH_TOP))).mul(cliff.oneMinus());
  return {
    temperature,
    humidity,
    hot,
    wet,
    vegetation,
    rock,
    desertSand: aridity.mul(sandSea).mul(ramp(0.42, 0.2, humidity)),
    // A beach is far narrower than a texel of a whole planet.
    beach: beach.mul(mix(1, 0.18, ramp(0.0001, 0.0007, body.at.footprint))),
    snow,
    iceSheet: smoothstep(-0.1, 0.4, frost)
      .mul(smoothstep(0.6, 0.2, ruggedness))
      .max(cap),
  };
}
