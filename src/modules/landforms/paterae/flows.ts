/** Lobed sheets of lava: dark rock fringed with the frost that it has driven off, and pale sulfur. */

import { ramp, smoothstep } from '../../../graph/functions.js';
import { type Bool, type Float, float, when } from '../../../graph/scalar.js';
import { ridged } from '../../../noise/fractal.js';
import { type Body, elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { whenClose } from '../../patterns/close.js';
import { lobesOf } from '../../patterns/fray.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { visitSites } from '../../patterns/sites.js';
import { BLOCKS } from '../block-mountains/block-mountains.js';
import { bandsOf } from '../detail.js';
import type { PateraSettings } from './keys.js';
import { FLOW_MARGIN, type Tongue } from './vents.js';

/** A flow's thickness, as a share of the deepest pit's depth. */
const THICKNESS = 0.035;
/** In radii: the width of a flow's front, and of the frost beyond it. */
const [FRONT, FRINGE] = [6e-5, 0.013];

/** Cells per radius in the pressure ridges of young lava, and their rise over run. */
const [CLINKER, CLINKER_SLOPE] = [5000, 0.09];

/** The elevation that those ridges add, wherever `isLava` holds. */
export function clinkerOf(body: Body, isLava: Bool): Float {
  const ridges = ridged(body.at, body.random.fork('paterae').fork('clinker'), {
    frequency: CLINKER,
    lacunarity: 2.4,
    gain: 0.45,
  });
  return whenClose(body, when(isLava, ridges.mul((CLINKER_SLOPE / CLINKER) * elevationPerRadius(body, 0.002))));
}

/** Lays them, and gives the share of a sample under dark ones. */
export function layFlows(body: Body, tongues: readonly Tongue[], settings: PateraSettings): Float {
  const { at } = body;
  const { patches, grain } = mottlingOf(body);
  const start = { dark: float(-FLOW_MARGIN), pale: float(-FLOW_MARGIN), ages: float(0), weights: float(1e-9) };
  const found = visitSites(at, tongues, start, (state, { offset, along, width, pale, age }) => {
    const nearest = along.scale(offset.dot(along).div(along.dot(along)).clamp(-1, 1));
    const inside = width.sub(offset.sub(nearest).length());
    const weight = ramp(-FLOW_MARGIN, 0, inside).squared().squared().mul(pale.oneMinus());
    return {
      dark: state.dark.max(inside.sub(pale)),
      pale: state.pale.max(inside.add(pale).sub(1)),
      ages: state.ages.add(age.mul(weight)),
      weights: state.weights.add(weight),
    };
  });
  // Lava laps the foot of a mountain and goes no higher.
  const uphill = smoothstep(0.01, 0.12, body.read(BLOCKS)).mul(2 * FLOW_MARGIN);
  const lobes = lobesOf(body).add(patches.mul(0.005)).sub(uphill);
  const edge = at.footprint.min(0.01).mul(0.7).add(FRONT);
  const [toDark, toPale] = [found.dark, found.pale].map((inside) => inside.add(lobes.min(0.012)));
  const [dark, pale] = [toDark, toPale].map((inside) => smoothstep(edge.neg(), edge, inside));

  // A field is built of many outbreaks, and each has had its own time to fade.
  const { hills, hummocks, rubble } = bandsOf(body);
  const outbreaks = hills.mul(0.6).sub(hummocks.mul(0.6)).add(rubble.mul(0.35));
  const soft = at.footprint.mul(120).add(0.015);
  const newer = smoothstep(soft.neg(), soft, outbreaks.add(toDark.mul(25)).sub(0.15));
  const age = found.ages.div(found.weights).add(0.3).sub(newer.mul(0.35)).add(grain.mul(0.25));
  const lava = rgb(settings.color).mix(rgb(settings.oldColor), age.saturate());
  const frost = rgb(settings.paleColor);

  body.cause('pateraFlows', dark.max(pale));
  const sheets = dark
    .mul(newer.mul(0.3).add(0.7))
    .add(pale)
    .mul(THICKNESS * settings.depth);
  body.raise(takenAsLevel(body, sheets.add(clinkerOf(body, dark.gt(0)).mul(dark))));
  const rind = ramp(-0.5 * FRINGE, 0, toPale).squared();
  body.deposit({ share: rind.mul(0.3), albedo: rgb(settings.stainColor).mix(rgb(settings.oldColor), 0.55) });
  body.deposit({
    share: pale,
    albedo: (under) => under.mix(frost, outbreaks.mul(0.4).add(0.68).saturate()).scale(1.03),
  });
  const fringe = ramp(-FRINGE, 0, toDark)
    .squared()
    .mul(patches.add(grain.mul(0.4)).add(0.6).saturate());
  body.deposit({ share: fringe.mul(0.85), albedo: frost });
  body.deposit({ share: dark, albedo: (under) => lava.mix(under, ramp(0.6, 1.7, age)), roughness: 0.8, unit: 'lava' });
  return dark;
}
