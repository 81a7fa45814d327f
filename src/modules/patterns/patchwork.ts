/** From afar a sample is a blend of covers. From close by each is a set of patches, which take the same share of the ground. */
import { repeat } from '../../graph/control.js';
import { smoothstep } from '../../graph/functions.js';
import { type Float, float, int, when } from '../../graph/scalar.js';
import { FADE_END, fade, latticePoint, nextOctave } from '../../noise/fractal.js';
import { gradientNoise } from '../../noise/gradient.js';
import type { Body } from '../../recipe/body.js';
import { CLOSE_FREQUENCY, closeness, metreOf, onGround, whenClose } from './close.js';

/** Two unrelated patterns made of the same octaves. Each has a standard deviation of about 0.35, and is 0 from afar. */
export interface Patchwork {
  /** Large patches with ragged edges. */
  broad: Float;
  /** Nearly as strong at every size. */
  fine: Float;
}

/** Octaves are far apart, since the valleys give detail between them. */
const LACUNARITY = 3.4;
const [BROAD_GAIN, FINE_GAIN] = [0.74, 0.9];
/** No cell is much smaller than this. Shading draws what is finer. */
const LEAST_CELL_M = 3;

/** Patches of every close size, on the ground at `elevation`. */
export function patchwork(body: Body, elevation: Float): Patchwork {
  const random = body.random.fork('patchwork');
  let octaves = 1;
  for (let cell = 1 / CLOSE_FREQUENCY; cell > 2 * LEAST_CELL_M * metreOf(body); cell /= LACUNARITY) octaves++;
  const start = {
    point: latticePoint(onGround(body, elevation).direction, random, CLOSE_FREQUENCY),
    seed: int(random.int32()),
    footprint: body.at.footprint.mul(CLOSE_FREQUENCY),
    broadWeight: float(0.8),
    fineWeight: float(0.55),
    broad: float(0),
    fine: float(0),
  };
  const { broad, fine } = repeat(
    octaves,
    start,
    (state) => {
      const noise = gradientNoise(state.point, state.seed).mul(fade(state.footprint));
      return {
        point: nextOctave(state.point, LACUNARITY),
        seed: state.seed.add(0x632be5ab),
        footprint: state.footprint.mul(LACUNARITY),
        broadWeight: state.broadWeight.mul(BROAD_GAIN),
        // Changing its sign at each octave keeps the two patterns unrelated.
        fineWeight: state.fineWeight.mul(-FINE_GAIN),
        broad: state.broad.add(noise.mul(state.broadWeight)),
        fine: state.fine.add(noise.mul(state.fineWeight)),
      };
    },
    ({ footprint }) => footprint.lt(FADE_END),
  );
  const isClose = closeness(body).gt(0);
  return { broad: when(isClose, broad), fine: when(isClose, fine) };
}

/** However well a place is favoured, it has at most this many times the share of a cover, or of the gaps in it. */
const MOST_GATHERED = 25;

/**
 * A share of a large sample, as the separate patches that it stands for. They take the places of highest `favour`. If
 * that has a mean of 0 and a standard deviation of about 0.45, the mean stays near the share. Shares of 0 and 1 stay as
 * they are. Edges are blurred by the patches that are too small for the sample, and by `softness`.
 */
export function inPatches(body: Body, share: Float, favour: Float, softness: number): Float {
  const signed = share.mul(2).sub(1);
  // Nearly the inverse of a smoothstep from -1 to 1, which stands for the distribution of the favour.
  const lead = signed.div(signed.squared().oneMinus().max(0).sqrt().mul(0.5).add(1));
  const edge = body.at.footprint.mul(CLOSE_FREQUENCY).sqrt().add(softness);
  const patches = smoothstep(edge.neg(), edge, lead.add(favour))
    .min(share.mul(MOST_GATHERED))
    .max(share.oneMinus().mul(MOST_GATHERED).oneMinus());
  return whenClose(body, when(share.gt(0), patches), share);
}
