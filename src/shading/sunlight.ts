/**
 * A planet in sunlight: Lambert ground, a GGX glint that follows roughness, its own glow, clouds, and
 * one-bounce air. It is for judging a surface at a glance, and only clouds cast shadows.
 */
import type { ChannelName } from '../format/channels.js';
import type { Preset } from '../modules/preset.js';
import type { Triple } from '../sphere/cube.js';
import { type Frame, fromFrame } from '../sphere/directions.js';
import { lightClouds } from './cloud-light.js';
import { type Backdrop, type Shader, SPACE_COLOR, type Survey } from './picture.js';
import { linearFromSrgb, srgbFromHex, srgbFromLinear } from './srgb.js';

/** The channels that `sunlitShader` reads, and `surface`, from which a normal can be found. */
export const LIT_CHANNELS: readonly ChannelName[] = ['albedo', 'roughness', 'normal', 'surface', 'emission'];

export interface Air {
  /** As a share of the radius. */
  height: number;
  /** 1 is like Earth. */
  density: number;
  /** Straight down at density 1, in red, green and blue. */
  opticalDepth: number[];
  /** The share of what it takes from a ray that it scatters, likewise. */
  scatteringAlbedo: number[];
  /** Their altitude as a share of the radius, and their linear colour. */
  clouds?: { altitude: number; albedo: number[] };
  /** With no ground, what is seen is cloud tops deep in the air. */
  isDeep?: boolean;
}

/** Thinner air would fall between pixels, and deeper air would crowd out the planet. */
const AIR_HEIGHTS = { min: 0.02, max: 0.06 };
/** Straight down through air of density 1. Below Earth's, so that the ground's own colour can be judged. */
const OPTICAL_DEPTH = 0.05;
/** How many times longer the path through the air is at the limb than straight down. */
const LIMB_AIR_MASS = 22;
const SKY_BRIGHTNESS = 0.85;
const SUN_BRIGHTNESS = 1.45;
const AMBIENT = 0.02;
const WATER_REFLECTANCE = 0.02;
/** Seen from orbit, waves spread even a mirror's glint. */
const MIN_ROUGHNESS = 0.36;
const BARE_GREY = 0.55;
const DEEP_CLEAR_AIR: Air = {
  height: AIR_HEIGHTS.min,
  density: 0,
  opticalDepth: [0, 0, 0],
  scatteringAlbedo: [0, 0, 0],
  isDeep: true,
};
/** How far past the terminator light reaches in deep air, as the sine of the sun's depth. */
const WRAP = 0.12;
const PLAIN_CLOUDS = { altitude: 0.003, albedo: [0.85, 0.85, 0.85] };

/** Toward the sun, in a camera's axes: from the upper left, as relief maps are lit. */
export const GLOBE_SUN: Triple = [-0.48, 0.3, 0.824];
export const CROP_SUN: Triple = [-0.62, 0.48, 0.62];
/** From behind, so that only a crescent is lit. */
export const NIGHT_SUN: Triple = [-0.64, 0.48, -0.6];

const linearColor = (hex: string): number[] => srgbFromHex(hex).map(linearFromSrgb);

export function airOf(
  { atmosphere, clouds, radiusKm }: Pick<Preset, 'atmosphere' | 'clouds' | 'radiusKm'>,
  hasGround: boolean,
): Air | null {
  if (!atmosphere) return hasGround ? null : DEEP_CLEAR_AIR;
  const { density, haze: dust, heightKm } = atmosphere;
  const rayleighScattering = linearColor(atmosphere.color).map((share) => share * (1 - dust));
  const air = {
    height: Math.min(AIR_HEIGHTS.max, Math.max(AIR_HEIGHTS.min, heightKm / radiusKm)),
    density,
    opticalDepth: rayleighScattering.map((share) => OPTICAL_DEPTH * (share + dust)),
    scatteringAlbedo: linearColor(atmosphere.hazeColor).map(
      (share, i) => (rayleighScattering[i] + share * dust) / (rayleighScattering[i] + dust || 1),
    ),
    isDeep: !hasGround,
  };
  return clouds
    ? { ...air, clouds: { altitude: clouds.altitudeKm / radiusKm, albedo: linearColor(clouds.color) } }
    : air;
}

const CURVE_STEPS = 4096;
const LINEAR_BY_STEP = Float32Array.from({ length: CURVE_STEPS + 1 }, (_, step) => linearFromSrgb(step / CURVE_STEPS));
/** Indexed by the square root of half the light, which gives the shadows as many steps as they need. */
const DISPLAY_BY_STEP = Float32Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
  const light = (2 * step * step) / (CURVE_STEPS * CURVE_STEPS);
  // A shoulder keeps the relief of sunlit snow from clipping.
  return srgbFromLinear(light < 0.6 ? light : 1 - 0.4 * Math.exp((0.6 - light) / 0.4));
});

const saturate = (value: number): number => Math.min(1, Math.max(0, value));
const toLinear = (srgb: number): number => LINEAR_BY_STEP[Math.round(saturate(srgb) * CURVE_STEPS)];
/** Linear light as a picture's sRGB. */
export const toDisplay = (light: number): number =>
  DISPLAY_BY_STEP[Math.round(Math.sqrt(saturate(light / 2)) * CURVE_STEPS)];

/** Air stays lit a little past the terminator. */
function skyLight(sunHeight: number): number {
  const day = saturate((sunHeight + 0.3) / 0.9);
  return SKY_BRIGHTNESS * day * day * (3 - 2 * day);
}

/** The share of light that air of this optical depth replaces with its own. */
const aerialPerspective = (depth: number): number => depth / (1 + depth);

/** The light of cloud tops in deep air, which have a soft terminator and a dark limb. */
function deepLight(sunHeight: number, eyeHeight: number): number {
  const wrapped = saturate((sunHeight + WRAP) / (1 + WRAP));
  return wrapped * saturate(0.3 + 3 * wrapped) * (0.3 + 0.45 * Math.sqrt(saturate(eyeHeight)));
}

function glint(roughness: number, towardHalf: number, towardSun: number, towardEye: number): number {
  const alpha = roughness * roughness;
  const spread = towardHalf * towardHalf * (alpha * alpha - 1) + 1;
  const masking = 0.5 / (2 * towardSun * towardEye * (1 - alpha) + (towardSun + towardEye) * alpha + 1e-6);
  return (WATER_REFLECTANCE * masking * alpha * alpha) / (spread * spread);
}

export function sunlitShader(survey: Survey, frame: Frame, sunInFrame: Triple, air: Air | null): Shader {
  const { directions, albedo, roughness, normal, emission, clouds } = survey;
  const sun = fromFrame(frame, ...sunInFrame);
  const eye = frame.up;
  const halfLength = Math.sqrt(2 + 2 * sunInFrame[2]);
  const density = air?.density ?? 0;
  const layer = air?.clouds ?? PLAIN_CLOUDS;
  const cloudLight = clouds && lightClouds(survey, clouds, sunInFrame, layer.altitude);

  return (sample, out) => {
    let sunHeight = 0;
    let eyeHeight = 0;
    let towardSun = 0;
    let towardEye = 0;
    let squaredLength = 0;
    for (let axis = 0; axis < 3; axis++) {
      const radial = directions[3 * sample + axis];
      const facing = normal ? normal[axis][sample] : radial;
      sunHeight += radial * sun[axis];
      eyeHeight += radial * eye[axis];
      towardSun += facing * sun[axis];
      towardEye += facing * eye[axis];
      squaredLength += facing * facing;
    }
    towardSun = saturate(towardSun / Math.sqrt(squaredLength));
    towardEye = saturate(towardEye / Math.sqrt(squaredLength));
    // The planet's own bulk shades slopes that face a sun below the horizon.
    const sunlight = air?.isDeep ? deepLight(sunHeight, eyeHeight) : towardSun * saturate(1 + 12 * sunHeight);
    const direct = SUN_BRIGHTNESS * sunlight * (cloudLight?.ground[sample] ?? 1);
    const towardHalf = saturate((towardSun + towardEye) / halfLength);
    const shine = air?.isDeep
      ? 0
      : glint(Math.max(MIN_ROUGHNESS, roughness?.[sample] ?? 1), towardHalf, towardSun, towardEye);
    const cover = clouds?.[sample] ?? 0;
    const cloud = SUN_BRIGHTNESS * saturate(sunHeight) * (cloudLight?.top[sample] ?? 1) + AMBIENT;
    const sky = skyLight(sunHeight);
    const airMass = density / (Math.max(0, eyeHeight) + 1 / LIMB_AIR_MASS);

    for (let channel = 0; channel < 3; channel++) {
      const color = toLinear(albedo ? albedo[channel][sample] : BARE_GREY);
      const reflected = color * (direct + AMBIENT + 0.1 * sky * saturate(density)) + shine * direct;
      const ground = emission ? reflected + emission[channel][sample] : reflected;
      const below = ground + (cloud * layer.albedo[channel] - ground) * cover;
      out[channel] = toDisplay(
        air
          ? below +
              (sky * air.scatteringAlbedo[channel] - below) * aerialPerspective(air.opticalDepth[channel] * airMass)
          : below,
      );
    }
  };
}

/** Space, with the air's glow thinning from the limb to its top. */
export function airBackdrop(sunInFrame: Triple, air: Air | null): Backdrop {
  const space = SPACE_COLOR.map(linearFromSrgb);
  return (distance, east, north, out) => {
    const left = air ? saturate(1 - (distance - 1) / air.height) : 0;
    const airMass = (air?.density ?? 0) * LIMB_AIR_MASS * left * left * left;
    const sky = skyLight(east * sunInFrame[0] + north * sunInFrame[1]);
    for (let channel = 0; channel < 3; channel++) {
      out[channel] = toDisplay(
        space[channel] +
          (air ? sky * air.scatteringAlbedo[channel] * aerialPerspective(air.opticalDepth[channel] * airMass) : 0),
      );
    }
  };
}
