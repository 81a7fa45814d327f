/** What lies on a giant's bands: filaments, festoons, spots, storms and cirrus. */
import { bell, mix, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { broadNoise, resolved } from '../../../noise/fractal.js';
import type { Body } from '../../../recipe/body.js';
import type { Band } from './bands.js';
import { Turn } from './jets.js';
import { spots } from './spots.js';
import { paintStorm } from './storm-cores.js';
import { streaks, type Weather } from './weather.js';

/** Radians by which the swell moves a band north and south, at full turbulence. */
const MEANDER = 0.026;

/** Plumes from the equatorial zone's northern edge, bent back by its jet. */
function festoons({ at, random }: Body, { giant, bands, sheared, origin: traced }: Weather, grain: Float): Float {
  if (giant.festoons === 0) return float(0);
  const origin = at.direction.add(traced.sub(sheared));
  const zone = bands.find(({ rank }) => rank === 0) as Band;
  const depth = origin.y.sub(Math.sin(zone.north)).div(zone.south - zone.north);
  const turns = at.time
    .mul(zone.turnsPerSecond)
    .fract()
    .add(depth.mul(depth.mul(0.16).add(0.03)));
  const root = new Turn(turns).west(origin).mul([1, 0.25, 1]);
  const fibres = broadNoise(root, random.fork('fibres'), 26).mul(resolved(at, 90));
  const plume = broadNoise(root, random.fork('festoons'), 6).add(fibres.mul(0.45)).add(grain.mul(0.4));
  const reach = smoothstep(-0.12, 0.03, depth).mul(smoothstep(1, -0.4, depth));
  return when(depth.gt(-0.12).and(depth.lt(1)), smoothstep(-0.25, 0.7, plume).mul(reach).mul(giant.festoons));
}

/** A few translucent groups of fibres, in their lanes and beside the great storm. */
function cirrus(body: Body, { giant, jets, storm, swell, wispy, fresh }: Weather, grain: Float): Float {
  if (giant.cirrus === 0) return float(0);
  const group = smoothstep(0.38 - giant.cirrus, 1 - giant.cirrus, swell)
    .mul(wispy)
    .max(storm.companion)
    .mul(smoothstep(0.7, 1.1, storm.radius));
  const fibres = streaks(body, jets, fresh, { label: 'cirrus', stretch: 9, frequency: 3, gain: 0.62, octaves: 5 });
  const cover = smoothstep(-0.9, 1.3, fibres.add(grain.mul(0.15)).add(group.mul(0.55)));
  return when(
    group.gt(0),
    cover
      .squared()
      .mul(group)
      .mul(Math.min(1, 3 * giant.cirrus)),
  );
}

/** sRGB, which may stray a little outside 0..1. */
export function paintClouds(body: Body, weather: Weather): Vec3 {
  const { giant, jets, palette, storm, origin, fresh, swell, outbreak, turbulence } = weather;
  const { color, zone, polar } = palette.bandsAt(origin.add(vec3(0, swell.mul(MEANDER * giant.turbulence), 0)));
  body.cause('bands', zone);
  body.cause('polar', polar);

  const grain = streaks(body, jets, origin, {
    label: 'filaments',
    stretch: 5,
    frequency: 8,
    gain: 0.8,
    lacunarity: 2.3,
    octaves: 7,
  });
  const folds = streaks(body, jets, fresh.mix(origin, 0.7), {
    label: 'folds',
    stretch: 1.9,
    frequency: 13,
    gain: 0.3,
    octaves: 2,
  });
  const puffs = streaks(body, jets, fresh, {
    label: 'puffs',
    stretch: 1.3,
    frequency: 120,
    gain: 0.85,
    lacunarity: 2.4,
  });

  // Streaks have no grain at the poles, where small vortices crowd together instead.
  const mottle = when(
    polar.gt(0),
    streaks(body, jets, fresh, { label: 'mottle', stretch: 1, frequency: 32, gain: 0.7, octaves: 2 }).mul(polar),
  );

  // Clear air shows the warm belt or the cool deep below it, and which one changes from fold to fold.
  const warmth = folds
    .mul(1.3)
    .add(swell.mul(0.8))
    .add(mix(0.75, 0.35, zone))
    .sub(polar.mul(0.5))
    .saturate();
  const hollow = palette.deep.mix(palette.belt.mix(palette.accent, 0.6).scale(0.86), warmth);
  // Where cloud boils up, one contour of the folds is a bright ribbon, with clear air along its sides.
  const contour = folds.add(grain.mul(0.12)).add(mottle.mul(0.45));
  const ribbon = bell(contour.div(0.27)).sub(bell(contour.abs().sub(0.3).div(0.17)).mul(0.75));
  const boiling = ribbon
    .mul(resolved(body.at, 60))
    .mul(0.36)
    .add(storm.wake.mul(0.35 * giant.filaments))
    .add(0.07)
    .mul(outbreak);
  const thickness = grain
    .mul(turbulence.mul(0.4).add(0.17))
    .add(mottle.mul(0.35))
    .add(swell.mul(mix(0.42, 0.14, zone)))
    .mul(giant.filaments)
    .add(boiling.mul(Math.min(5 * giant.filaments, Math.sqrt(giant.filaments))))
    .add(spots(body, weather).mul(0.12 + 0.45 * giant.filaments));
  const textured = color
    .mix(palette.high, thickness.max(0))
    .mix(hollow, thickness.min(0).neg())
    .mix(palette.deep, body.cause('festoons', festoons(body, weather, grain)));
  return paintStorm(body, weather, textured, grain)
    .mix(palette.high, body.cause('cirrus', cirrus(body, weather, grain.add(puffs.mul(0.5)))))
    .scale(
      puffs
        .mul(outbreak.mul(0.03).add(0.06))
        .mul(Math.sqrt(giant.filaments) * (1 - giant.softness))
        .add(1),
    );
}
