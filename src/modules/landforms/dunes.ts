/** Seas of transverse dunes: crests across the wind, a long slope facing it and a short slip face behind. */
import { repeat } from '../../graph/control.js';
import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float, int, select, when } from '../../graph/scalar.js';
import type { Vec3 } from '../../graph/vector.js';
import { FADE_END, fade, octavesDownToFinest } from '../../noise/fractal.js';
import { stripes } from '../../noise/gullies.js';
import type { Body } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { CLOSE_FREQUENCY, whenClose } from '../patterns/close.js';
import { earlier } from '../patterns/layout.js';
import { mottlingOf } from '../patterns/mottling.js';
import { rubbleOf } from '../patterns/rubble.js';
import { windOf } from '../patterns/wind.js';
import type { Layer } from '../preset.js';
import { deposit, type Relief } from '../terrain/landscape.js';
import type { Terrain } from '../terrain/terrain.js';

/** More dunes to a lattice cell give longer crests between forks. */
const DUNES_PER_CELL = 1.25;
/** Smaller dunes ride on larger ones, each this many times shorter. */
const LACUNARITY = 4.7;
/** The share of a wavelength that faces the wind. */
const STOSS = 0.72;
/** Height over wavelength, which puts slip faces near the angle of repose. */
const ASPECT = 0.1;
/** A sharp crest needs more samples than a smooth wave, so dunes fade as if they were this much finer. */
const SHARPNESS = 1.8;

/** From -0.5 in troughs to 0.5 on crests. `height` is in radians, and `tone` counts every size alike. */
function duneWaves(body: Body, wind: Vec3, frequency: number): { height: Float; tone: Float } {
  const { at } = body;
  const seed = int(body.random.fork('dunes').int32());
  const start = { frequency: float(frequency), seed, room: float(1), height: float(0), tone: float(0) };
  const footprintOf = (state: typeof start): Float => at.footprint.mul(state.frequency).mul(SHARPNESS);
  return repeat(
    octavesDownToFinest(2 * frequency, LACUNARITY),
    start,
    (state) => {
      const point = at.direction.scale(state.frequency.div(DUNES_PER_CELL));
      const wave = stripes({ point, across: wind.scale(DUNES_PER_CELL), seed: state.seed });
      const size = wave.height.abs().add(wave.descent.abs()).max(1e-6);
      const half = wave.height.div(size).oneMinus().mul(0.25);
      const phase = select(wave.descent.lt(0), half.oneMinus(), half);
      const profile = phase.div(STOSS).min(phase.oneMinus().div(1 - STOSS));
      const strength = wave.height.squared().add(wave.descent.squared());
      const dune = mix(profile, profile.squared(), 0.5)
        .sub(5 / 12)
        .mul(strength)
        .mul(state.room)
        .mul(fade(footprintOf(state)));
      return {
        frequency: state.frequency.mul(LACUNARITY),
        seed: state.seed.add(0x632be5ab),
        room: state.room.mul(dune.mul(-0.5).add(0.62)),
        height: state.height.add(dune.mul(ASPECT).div(state.frequency)),
        tone: state.tone.add(dune),
      };
    },
    (state) => footprintOf(state).lt(FADE_END),
  );
}

/** The elevation of the dunes in the sand seas of a climate's deserts, which show only from close by. */
export function desertDunes(body: Body, { elevation, waters }: Terrain): Float {
  const sand = smoothstep(0.25, 0.8, earlier(body, 'desertSand')).mul(waters.floor.oneMinus());
  const { height } = duneWaves(body, windOf(body).normalize(), 3.5 * CLOSE_FREQUENCY);
  const raised = height.mul(sand).div(Math.max(body.preset.terrainAmplitude, 0.002));
  return whenClose(body, when(elevation.gt(0), when(sand.gt(0), raised.max(elevation.mul(-0.5)))));
}

export function dunes(body: Body, relief: Relief, settings: Layer<'dunes'>): Relief {
  const { preset, world } = body;
  const wind = windOf(body);
  const { province, patches } = mottlingOf(body);
  const supply = patches.mul(0.3).add(rubbleOf(body).mul(0.14)).sub(province.mul(0.45));
  // Sand comes from bare rock and gathers in hollows.
  const gathered = supply
    .add(earlier(body, 'basalt').mul(0.55))
    .sub(relief.exposure.mul(0.15))
    .add(earlier(body, 'craterFloors').mul(0.25))
    .sub(earlier(body, 'mesas').mul(0.5))
    .sub(earlier(body, 'brokenGround').mul(0.75))
    .sub(earlier(body, 'volcanic').mul(0.6))
    .add(1.5 * settings.coverage - 0.9);
  const level = earlier(body, 'canyon').sub(0.5).abs().mul(2).squared().mul(earlier(body, 'shield').oneMinus());
  const ashore = preset.ocean ? ramp(0, 0.01, relief.elevation) : 1;
  const sand = smoothstep(0.03, 0.28, gathered)
    .mul(ramp(0.15, 0.4, wind.length()))
    .mul(level)
    .mul(earlier(body, 'polarLayers').oneMinus())
    .mul(earlier(body, 'frost').mul(-2).add(1).max(0))
    .mul(ashore);
  body.cause('dunes', sand);

  const frequency = Math.max(settings.frequency, world.keptAbove ? 1 / world.keptAbove : 0);
  const waves = duneWaves(body, wind.normalize(), frequency);
  const present = sand.gt(0);
  const slope = relief.gradient.length().mul(preset.terrainAmplitude);
  const resting = whenClose(body, smoothstep(0.3, 0.08, slope), 1);
  const height = when(present, waves.height.mul(resting)).mul(sand).div(Math.max(preset.terrainAmplitude, 0.002));
  const tone = when(present, waves.tone.mul(resting));
  return deposit(
    { ...relief, elevation: relief.elevation.add(height) },
    {
      share: sand.mul(tone.mul(sand.oneMinus()).mul(2).add(1)).saturate(),
      albedo: (under) => under.mix(rgb(settings.color), tone.mul(0.4).add(0.45)),
      roughness: 0.9,
      cover: 'sand',
      unit: 'dunes',
    },
  );
}
