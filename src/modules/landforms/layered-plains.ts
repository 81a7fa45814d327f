/** Level sheets of old deposits, each worn back to a winding scarp, from whose foot frost seeps out. */

import { bell, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { broadNoise } from '../../noise/fractal.js';
import { type Body, takenAsLevel } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction } from '../../recipe/values.js';
import { whenClose } from '../patterns/close.js';
import { intact } from '../patterns/crust.js';
import { frayOf } from '../patterns/fray.js';
import { mottlingOf } from '../patterns/mottling.js';
import { bandsOf } from './detail.js';
import { HIDDEN, hummocksOf } from './underfoot/hummocks.js';

/** Cells per radius in the sheets' outlines. */
const FREQUENCY = 6.5;
/** How far each sheet has been worn back from the lowest, in radii, and its share of the height. */
const SHEETS = [
  { back: 0, thickness: 0.4 },
  { back: 0.02, thickness: 0.25 },
  { back: 0.052, thickness: 0.35 },
];
/** The rise over run of a scarp, and how far frost spreads from it, in radii. */
const [STEEPNESS, SEEP] = [0.55, 0.007];
/**
 * Thin beds that crop out along the contours of the crust's rubble: how many to a unit of it, about how many then cross
 * a radius, and each one's share of the height.
 */
const BEDS = [
  { count: 2.3, frequency: 1900, thickness: 0.016 },
  { count: 17, frequency: 17000, thickness: 0.0016 },
  { count: 130, frequency: 130_000, thickness: 0.0003 },
];

interface Steps {
  /** As a share of a whole stack's. */
  height: Float;
  /** From 0 to 1: on a riser, and on the frost below it. */
  scarp: Float;
  seep: Float;
}

/** `run` is half the width of a scarp as high as the whole stack, in radii. */
function sheetsOf(body: Body, coverage: number, run: number): Steps {
  const { at } = body;
  const { province, patches } = mottlingOf(body);
  const outline = broadNoise(at.direction, body.random.fork('layeredPlains'), FREQUENCY);
  const bed = outline
    .add(province.mul(0.6))
    .add(1.6 * (coverage - 0.5))
    .div(1.5 * FREQUENCY);
  const winding = patches.mul(0.022).add(frayOf(body));
  let [height, scarp, seep] = [float(0), float(0), float(0)];
  for (const [index, { back, thickness }] of SHEETS.entries()) {
    // Turning the noise over for every other sheet keeps their edges from running side by side.
    const inside = bed.add(winding.mul(index % 2 ? -1 : 1)).sub(back);
    const blurred = at.footprint.add(run * thickness);
    height = height.add(smoothstep(blurred.neg(), blurred, inside).mul(thickness));
    scarp = scarp.max(
      bell(inside.div(blurred))
        .mul(run * thickness)
        .div(blurred),
    );
    const foot = ramp(at.footprint.neg().sub(SEEP), 0, inside).squared();
    seep = seep.max(foot.mul(ramp(blurred, blurred.neg(), inside)));
  }
  return { height, scarp, seep };
}

/** The thin beds that the sheets are made of, etched into ledges that show only from close by. */
function bedsOf(body: Body): Steps {
  const { hills, hummocks, rubble } = bandsOf(body);
  // The rubble is smooth below some metres, where the hummocks take over in breaking up the edges.
  const { fine, patches, flecks } = hummocksOf(body);
  const broken = when(body.at.footprint.lt(HIDDEN), fine.mul(1.3));
  let [height, scarp, seep] = [float(0), float(0), float(0)];
  for (const [index, { count, frequency, thickness }] of BEDS.entries()) {
    const bed = rubble.add(hummocks.mul(1.5)).mul(count).add(broken.mul(frequency)).fract();
    const edge = body.at.footprint.mul(frequency).add(0.022).min(0.5);
    const exposed = [hills.add(rubble.mul(0.5)), rubble.sub(hills).add(0.15), patches.add(flecks.mul(0.5)).sub(0.3)][
      index
    ];
    const etched = smoothstep(-0.45, 0.25, exposed).mul(ramp(0.4, 0.12, edge));
    const risen = smoothstep(edge.neg(), edge, bed.sub(0.5));
    height = height.add(risen.sub(bed).mul(etched).mul(thickness));
    scarp = scarp.add(bell(bed.sub(0.5).div(edge)).mul(etched).mul(0.015).div(edge));
    seep = seep.max(ramp(0.05, 0.5, bed).squared().mul(risen.oneMinus()).mul(etched));
  }
  return { height: whenClose(body, height), scarp: whenClose(body, scarp), seep: whenClose(body, seep) };
}

export const layeredPlains = defineLandform({
  name: 'layeredPlains',
  description: 'Stacks of level sheets that end in low, winding scarps.',
  keys: {
    coverage: fraction(0.35, 'Roughly the share of the ground that they cover.'),
    height: fraction(0.05, 'Elevation that a whole stack adds.'),
    color: color('#e8e4d4', 'Colour of the frost along the scarps.'),
  },
  phase: 'landforms',
  build(body, settings) {
    const { province, patches, grain } = mottlingOf(body);
    const left = intact(body).mul(Math.min(1, 10 * settings.coverage));
    const sheets = sheetsOf(
      body,
      settings.coverage,
      (0.5 * settings.height * body.terrainAmplitude) / STEEPNESS + 1e-6,
    );
    const beds = bedsOf(body);
    const stack = body.cause('layeredPlains', sheets.height.mul(left));
    body.raise(takenAsLevel(body, stack.add(beds.height.mul(left))).mul(settings.height));
    const seeping = smoothstep(-0.15, 0.45, patches.sub(province.mul(0.7)));
    const frost = sheets.seep
      .mul(seeping)
      .add(beds.seep.mul(grain.mul(0.7).add(0.35).saturate()))
      .saturate();
    body.deposit({ share: frost.mul(left).mul(0.6), albedo: rgb(settings.color) });
    const worn = sheets.scarp.add(beds.scarp).add(stack.mul(0.2)).saturate();
    body.deposit({ share: worn.mul(left), albedo: (under) => under.mul([0.78, 0.75, 0.72]) });
  },
});
