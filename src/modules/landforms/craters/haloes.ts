/** Small new craters in wide haloes of fine debris. Where there is wind, a halo is a tail in the crater's lee. */

import { ramp } from '../../../graph/functions.js';
import { type Float, float, select, when } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import type { Body } from '../../../recipe/body.js';
import { onFigure } from '../../patterns/figure.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { bowlShape, REACH } from './bowls.js';
import { presence } from './impacts.js';
import type { CraterSettings } from './keys.js';
import { BALL, diameters, discAt, walkLattices } from './lattices.js';

/** A halo's diameter over its crater's. */
const SPREAD = 9;
const STEP = 2.1;
/** The widest halo over the narrowest. */
const RANGE = 20;
/** How far upwind of a tail's middle its crater lies, in the tail's half lengths. */
const HEAD = 0.7;

/** `height` is a share of the radius, and `fresh` runs from -1 on dark ground to 1 on bright. */
export function haloCraters(body: Body, settings: CraterSettings, wind?: Vec3): { height: Float; fresh: Float } {
  const at = onFigure(body);
  const { patches, grain } = mottlingOf(body);
  const ragged = patches.mul(0.5).add(grain.mul(0.55)).add(1).max(0.2);
  const largest = Math.min(settings.largest, settings.transition * (wind ? 1.3 : 1.9), 0.03) * SPREAD;
  const lattices = diameters(largest, largest / (wind ? STEP * STEP + 1 : RANGE), STEP).map((widest) => ({
    frequency: (2 * BALL.most) / widest,
    widest,
    chance: (wind ? 0.3 : 0.75) * settings.density,
  }));
  const start = { height: float(0), fresh: float(0) };
  return walkLattices(at, body.random.fork('haloes'), lattices, start, (before, lattice) => {
    const { covers, offset, out, radius, age, rock } = discAt(lattice);
    const diameter = radius.mul(2 / SPREAD);
    const blur = at.footprint.div(diameter);
    const along = wind && lattice.toBody(offset).dot(wind.normalize());
    const fromCrater = along ? out.add(along.mul(2 * HEAD)).add(HEAD * HEAD) : out;
    const bowl = bowlShape(fromCrater.mul(SPREAD * SPREAD), blur.mul(0.7).add(0.01).min(0.75));
    const height = bowl
      .mul(diameter)
      .mul(presence(blur))
      .mul(0.6 * settings.depth);

    const spot = along ? tail(along, out.sub(along.squared()), ragged) : halo(out, ragged);
    const strength = age.squared().squared().add(0.22);
    const tone = select(rock.lt(settings.darkEjecta), wind ? float(-0.8) : strength.mul(-0.2), strength);
    const fresh = spot.mul(tone).mul(presence(blur.div(SPREAD)));
    return {
      height: when(
        covers,
        when(fromCrater.lt((REACH * REACH) / (SPREAD * SPREAD)), before.height.add(height), before.height),
        before.height,
      ),
      fresh: when(covers, before.fresh.add(fresh), before.fresh),
    };
  });
}

/** A bright core that fades slowly, at a squared distance of 1 at the edge. */
const halo = (out: Float, ragged: Float): Float =>
  out
    .oneMinus()
    .squared()
    .mul(ragged.mul(0.28).add(float(1.1).div(out.mul(22).div(ragged.squared()).add(1))));

/** Widest at the crater, and fraying downwind. */
function tail(along: Float, acrossSquared: Float, ragged: Float): Float {
  const left = ramp(0.9, -HEAD, along);
  const width = left.mul(0.1).add(0.1);
  return ramp(1, 0.1, acrossSquared.div(width.squared()))
    .mul(ramp(-HEAD - 0.05, -HEAD + 0.15, along))
    .mul(left)
    .mul(ragged);
}
