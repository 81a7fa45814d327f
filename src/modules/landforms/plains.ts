/** Lava rises to a level, so it fills basins and old craters and leaves their rims standing as capes and islands. */
import { bell, mix, smoothstep } from '../../graph/functions.js';
import { float, when } from '../../graph/scalar.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import type { Body } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { CLOSE_FREQUENCY, whenClose } from '../patterns/close.js';
import { mottlingOf } from '../patterns/mottling.js';
import type { Layer } from '../preset.js';
import { deposit, type Relief } from '../terrain/landscape.js';
import { nearSide } from './basins.js';
import { buried, heightOf } from './craters/impacts.js';

/** The share of buried relief that shows through as the lava settles. */
const GHOSTS = 0.06;
/** The depth, in elevation, at which lava hides all colour from beneath. */
const THICK = 0.13;
const WRINKLE_HEIGHT = 0.02;
/** The rise over run of the swells that craters too worn to see have left in the lava. */
const SWELLS = 0.035;

export function floodPlains(body: Body, relief: Relief, settings: Layer<'plains'>): Relief {
  const { at, preset } = body;
  const random = body.random.fork('plains');
  const craters = relief.impacts ? heightOf(relief.impacts).div(Math.max(preset.terrainAmplitude, 1e-4)) : 0;
  const tilt = at.direction.dot(nearSide(body)).mul(settings.lopsidedness);
  const swell = broadNoise(at.direction, random.fork('level'), 2.2).mul(0.08);
  // A height map has a near side of its own, so there the lava stands everywhere at its highest.
  const table = (relief.kept ? float(settings.lopsidedness + THICK / 4) : tilt.add(swell)).add(settings.level);
  // Lava seeps only into craters on ground that is itself nearly low enough.
  const sunk = table.sub(relief.kept ?? relief.elevation.sub(craters).sub(relief.bumps?.mul(0.7) ?? 0));
  const level = table.add(sunk.min(0).mul(1.6));
  const depth = level.sub(relief.kept ?? relief.elevation);
  const shore = at.footprint.mul(4).add(0.003).min(0.03);
  const flooded = body.cause('plains', smoothstep(0, shore, depth));
  const covered = smoothstep(-0.06, 0.02, depth);
  const isFlooded = depth.gt(0);

  const { province, patches, grain } = mottlingOf(body);
  const flows = province.mul(0.8).add(patches.mul(0.3)).add(grain.mul(0.15));
  const folds = fractal(at, random.fork('wrinkles'), { frequency: 8, octaves: 3, gain: 0.3, lacunarity: 3.1 });
  const wrinkles = bell(folds.mul(19))
    .mul(smoothstep(-0.3, 0.3, patches))
    .mul(smoothstep(0.008, 0.002, at.footprint));
  const swells = fractal(at, random.fork('swells'), { frequency: CLOSE_FREQUENCY, lacunarity: 2.4, gain: 0.44 });
  const worn = whenClose(body, swells.mul(SWELLS / CLOSE_FREQUENCY / Math.max(preset.terrainAmplitude, 1e-4)));
  const fill = when(
    isFlooded,
    depth
      .mul(1 - GHOSTS)
      .add(wrinkles.mul(WRINKLE_HEIGHT))
      .add(worn)
      .mul(flooded),
  );
  // Thin lava is mixed with the rock that impacts throw up from beneath it.
  const thick = smoothstep(-0.19, relief.kept ? THICK / 2 : THICK, sunk.add(flows.mul(0.06)));
  const cover = mix(thick.mul(0.8), thick.mul(0.72).add(0.28), smoothstep(-0.08, 0.07, depth.add(grain.mul(0.03))));
  const hue = smoothstep(-0.35, 0.35, flows);
  const lava = rgb(settings.color).mix(rgb(settings.otherColor), hue);
  const soil = rgb(preset.colors.soil).dot([1, 1, 1]).max(0.05);
  return deposit(
    {
      ...relief,
      elevation: relief.kept ? mix(relief.elevation, relief.kept, covered.mul(1 - GHOSTS)) : relief.elevation.add(fill),
      gradient: relief.kept ? relief.gradient : relief.gradient.scale(flooded.oneMinus()),
      age: mix(relief.age, relief.age.min(settings.age), flooded),
      bumps: relief.bumps?.mul(flooded.oneMinus()),
      impacts: relief.impacts && buried(relief.impacts, covered),
    },
    {
      share: cover,
      albedo: (under) => lava.scale(mix(1, under.dot([1, 1, 1]).div(soil), 0.6).add(grain.mul(0.05))),
      roughness: 0.88,
    },
    { share: flooded, albedo: (under) => under, unit: 'plains' },
  );
}
