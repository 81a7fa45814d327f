/** An icy shell that tides have cracked again and again, until it is woven of ridges and bands. */

import { repeat } from '../../../graph/control.js';
import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, int, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { FADE_END, FINEST_FREQUENCY, fade, fractal } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import { type Body, elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { BUMPS } from '../../patterns/crust.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { CHAOS } from './chaos.js';
import { historyOf, LINEAE, tiersOf } from './generations.js';
import { type Weave, weave } from './weave.js';

/** The widest grooves to half a crack's width, how many times longer than wide they are, and the step to finer ones. */
const [GROOVES, GROOVE_LENGTH, LACUNARITY] = [2.6, 16, 2.3];
/** Their steepness, over that of a ridge: on a ridge's flanks, and in a band. */
const [ON_RIDGES, IN_BANDS] = [0.55, 1.3];
/** Cells of the kinks, and of the lumps along crests, to one lane of the longest cracks. */
const [KINKS, LUMPS] = [4.5, 190];
/** How far the kinks reach, in their own cells. */
const KINK_REACH = 0.075;
/** How much brighter a crest is than the plain, and the tint of the dark debris in troughs. */
const [FROST, DEBRIS] = [0.16, [0.3, 0.38, 0.45] as const];

/** Rounded ribs between sharp grooves, along the crack that fills a sample. The two sides of a band mirror each other. */
function groovesOf(body: Body, { share, halfWidth, across, along, spreading }: Weave): { height: Float; tone: Float } {
  const footprint = body.at.footprint.max(0.3 / FINEST_FREQUENCY).mul(1.6);
  const seed = int(body.random.fork('grooves').int32());
  const start = { cells: float(GROOVES), height: float(0), tone: float(0), strength: float(1) };
  const footprintOf = ({ cells }: typeof start): Float => footprint.mul(cells).div(halfWidth);
  const { height, tone } = repeat(
    8,
    start,
    (state) => {
      const { cells, strength } = state;
      const point = vec3(across.abs(), along.div(GROOVE_LENGTH), across.mul(0.03).add(0.37)).scale(cells);
      const rib = gradientNoise(point, seed)
        .squared()
        .add(0.002)
        .sqrt()
        .sub(0.24)
        .mul(fade(footprintOf(state)));
      return {
        cells: cells.mul(LACUNARITY),
        // The widest ribs of a great band are no higher than a ridge.
        height: state.height.add(rib.mul(strength).mul(halfWidth.div(cells).min(6e-4))),
        tone: state.tone.add(rib.mul(strength)),
        strength: strength.mul(0.8),
      };
    },
    (state) => footprintOf(state).lt(FADE_END),
  );
  // They end before the crack does, where the next one's take over.
  const weight = smoothstep(0.5, 0.95, share).mul(mix(ON_RIDGES, IN_BANDS, spreading));
  return { height: when(share.gt(0.5), height.mul(weight)), tone: when(share.gt(0.5), tone.mul(weight)) };
}

export const lineae = defineLandform({
  ...LINEAE,
  phase: 'landforms',
  isDetail: true,
  build(body, settings) {
    const { at } = body;
    const { frequency, steepness, staining } = settings;
    const random = body.random.fork('lineae');
    const { province, patches, grain } = mottlingOf(body);
    const chaos = body.read(CHAOS);
    const kinks = fractal(at, random.fork('kinks'), { frequency: KINKS * frequency, lacunarity: 4.2, gain: 0.24 });
    const woven = weave(at, {
      history: historyOf(tiersOf(settings), random.fork('generations')),
      seed: random.int32(),
      upheaval: chaos,
      kinks: kinks.mul(KINK_REACH / (KINKS * frequency)),
      fraying: grain.mul(0.7).add(patches.mul(0.5)),
    });
    const grooves = groovesOf(body, woven);
    const lumps = fractal(at, random.fork('lumps'), { frequency: LUMPS * frequency, lacunarity: 2.3, gain: 0.47 });

    const ridges = woven.height
      .add(grooves.height)
      .mul(lumps.mul(0.22).add(1))
      .add(lumps.mul(0.12 / (LUMPS * frequency)))
      .add(woven.swell);
    const height = ridges.mul(steepness * elevationPerRadius(body)).sub(chaos.height.mul(woven.youngest));
    body.raise(takenAsLevel(body, height));
    body.write(BUMPS, body.read(BUMPS).add(height));
    body.cause('ridges', woven.ridges.saturate());

    const active = ramp(-0.9, 0.35, province.add(patches.mul(0.4)));
    const soaked = woven.stain
      .mul(active)
      .mul(grain.mul(0.4).add(1))
      .mul(2.3 * staining)
      .max(0);
    const stain = body.cause('lineae', soaked.div(soaked.squared().add(1).sqrt()));
    const tone = woven.tone.add(grooves.tone).add(lumps.mul(0.12));
    const shading = vec3(...DEBRIS)
      .scale(tone.clamp(-1, 0))
      .add([1, 1, 1]);
    body.deposit({
      share: woven.bands.saturate(),
      albedo: (under) => under.mul(rgb(settings.bandColor)),
      unit: 'bands',
    });
    body.deposit({ share: stain, albedo: rgb(settings.color) });
    body.deposit({ share: woven.ridges.saturate(), unit: 'ridges' });
    body.deposit({
      share: float(1),
      albedo: (under) => under.mul(shading).mix([1, 1, 1], tone.saturate().mul(3 * FROST)),
    });
  },
});
