/** Seas of transverse dunes: crests across the wind, a long slope facing it and a short slip face behind. */

import { repeat } from '../../graph/control.js';
import { mix, ramp, smoothMin, smoothstep } from '../../graph/functions.js';
import { type Float, float, int, select, when } from '../../graph/scalar.js';
import type { Vec3 } from '../../graph/vector.js';
import { FADE_END, fade, octavesDownToFinest } from '../../noise/fractal.js';
import { stripes } from '../../noise/gullies.js';
import { type Body, broadSlope, elevationPerRadius, signal, takenAsLevel } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction, number } from '../../recipe/values.js';
import { whenClose } from '../patterns/close.js';
import { mottlingOf } from '../patterns/mottling.js';
import { windOf } from '../patterns/wind.js';
import { hasSea, LANDSCAPE } from '../terrain/landscape.js';
import { CANYON } from './canyons/canyons.js';
import { IMPACTS } from './craters/impacts.js';
import { rubbleOf } from './detail.js';
import { BASALT } from './mantle/basalt.js';
import { BROKEN_GROUND, MESAS } from './mesas.js';
import { FROST, POLAR_LAYERS } from './polar-caps.js';
import { SHIELD, VOLCANIC } from './volcanoes.js';

/** More dunes to a lattice cell give longer crests between forks. */
const DUNES_PER_CELL = 1.25;
/** Smaller dunes ride on larger ones, each this many times shorter. */
const LACUNARITY = 4.7;
/** The share of a wavelength that faces the wind. */
const STOSS = 0.72;
/** Height over wavelength, which puts slip faces near the angle of repose. */
const ASPECT = 0.1;
/** Rise over run. */
const REPOSE = 0.65;
/** A sharp crest needs more samples than a smooth wave, so dunes fade as if they were this much finer. */
const SHARPNESS = 1.8;
/** A crest is rounded over a few samples, so that a mesh can follow it, but by no more than this share of its height. */
const BLUNTEST = 0.3;

/** From -0.5 in troughs to 0.5 on crests. `height` is in radians, and `tone` counts every size alike. */
export function duneWaves(
  body: Body,
  wind: Vec3,
  frequency: number,
  name = 'dunes',
  octaves = octavesDownToFinest(2 * frequency, LACUNARITY),
): { height: Float; tone: Float } {
  const { at } = body;
  const seed = int(body.random.fork(name).int32());
  const start = { frequency: float(frequency), seed, room: float(1), height: float(0), tone: float(0) };
  const footprintOf = (state: typeof start): Float => at.footprint.mul(state.frequency).mul(SHARPNESS);
  return repeat(
    octaves,
    start,
    (state) => {
      const point = at.direction.scale(state.frequency.div(DUNES_PER_CELL));
      const wave = stripes({ point, across: wind.scale(DUNES_PER_CELL), seed: state.seed });
      const size = wave.height.abs().add(wave.descent.abs()).max(1e-6);
      const half = wave.height.div(size).oneMinus().mul(0.25);
      const phase = select(wave.descent.lt(0), half.oneMinus(), half);
      const profile = smoothMin(
        phase.div(STOSS),
        phase.oneMinus().div(1 - STOSS),
        footprintOf(state).mul(4).clamp(1e-6, BLUNTEST),
      );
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

/** The share of a sample that is a sea of sand. */
export const DUNES = signal(() => float(0));

export const dunes = defineLandform({
  name: 'dunes',
  description: 'Seas of dunes whose crests lie across one wind.',
  keys: {
    coverage: fraction(0.16, 'From a few patches to nearly all level ground.'),
    frequency: number(440, 20, 20000, 'The largest dunes to a radian. Smaller ones ride on them.'),
    color: color('#494240', 'Colour of sand.'),
  },
  phase: 'laterLandforms',
  isDetail: true,
  build(body, settings) {
    const wind = windOf(body);
    const { province, patches } = mottlingOf(body);
    const supply = patches.mul(0.3).add(rubbleOf(body).mul(0.14)).sub(province.mul(0.45));
    // Sand comes from bare rock and gathers in hollows.
    const gathered = supply
      .add(body.read(BASALT).mul(0.55))
      .sub(body.read(LANDSCAPE).exposure.mul(0.15))
      .add(body.read(IMPACTS).floor.mul(0.25))
      .sub(body.read(MESAS).mul(0.5))
      .sub(body.read(BROKEN_GROUND).mul(0.75))
      .sub(body.read(VOLCANIC).mul(0.6))
      .add(1.5 * settings.coverage - 0.9);
    const level = body.read(CANYON).sub(0.5).abs().mul(2).squared().mul(body.read(SHIELD).oneMinus());
    const ashore = hasSea(body) ? ramp(0, 0.01, body.elevation) : 1;
    const sand = smoothstep(0.03, 0.28, gathered)
      .mul(ramp(0.15, 0.4, wind.length()))
      .mul(level)
      .mul(body.read(POLAR_LAYERS).oneMinus())
      .mul(body.read(FROST).mul(-2).add(1).max(0))
      .mul(ashore);
    body.cause('dunes', body.write(DUNES, sand));

    const frequency = Math.max(settings.frequency, 1 / (body.importedPixel ?? Infinity));
    const waves = duneWaves(body, wind.normalize(), frequency);
    const present = sand.gt(0);
    const resting = whenClose(body, smoothstep(0.3, 0.08, broadSlope(body)), 1);
    const height = when(present, waves.height.mul(resting)).mul(sand).mul(elevationPerRadius(body, 0.002));
    const tone = when(present, waves.tone.mul(resting));
    // Sand slides off whatever is steeper than its angle of repose.
    const lying = whenClose(body, when(present, smoothstep(REPOSE, REPOSE / 2, body.slope)), 1);
    // Streaks follow the slope that the dunes lie on.
    body.raise(takenAsLevel(body, height));
    body.deposit({
      share: sand.mul(tone.mul(sand.oneMinus()).mul(2).add(1)).saturate().mul(lying),
      albedo: (under) => under.mix(rgb(settings.color), tone.mul(0.4).add(0.45)),
      roughness: 0.9,
      cover: 'sand',
      unit: 'dunes',
    });
  },
});
