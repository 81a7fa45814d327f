/**
 * Families of parallel troughs, where sheets of fractures cut through the whole body. Soil drains into them unevenly, so
 * many break up into chains of pits, as on Phobos.
 */

import { lookUp, repeat, table } from '../../graph/control.js';
import { asin, cosTurns, mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float, type Int, int, when } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import { drawFrom } from '../../noise/cells.js';
import { gradientNoise } from '../../noise/gradient.js';
import { elevationPerRadius, takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number, whole } from '../../recipe/values.js';
import { type FigurePlace, onFigure } from '../patterns/figure.js';
import { mottlingOf } from '../patterns/mottling.js';

/** From one sheet to the next, in the widest groove's widths. */
const SPACING = 1.6;
/** The last family's width over the first's. */
const NARROWEST = 0.4;
/** Cells per radius in the noise that ends a groove, and in that which ends a family. */
const [RUNS, TRACTS] = [1.8, 0.9];
/** From one pit to the next, in the groove's half-widths, at so many radii from the family's axis. */
const [PITCH, PITTED_RADIUS] = [3.5, 0.85];
const COLUMNS = 4;

interface Family {
  /** Square to its sheets. */
  normal: Vec3;
  width: Float;
  seed: Int;
}

/** How far a point is round an axis, from -0.5 to 0.5 and back in each half turn. It has no seam, as an angle would. */
function quarterTurns(point: Vec3, axis: Vec3): Float {
  const first = axis.cross([0.48, 0.6, 0.64]).normalize();
  const [x, y] = [point.dot(first).abs(), point.dot(axis.cross(first)).abs()];
  return asin(x.sub(y).div(x.squared().add(y.squared()).mul(2).add(1e-9).sqrt())).mul(2 / Math.PI);
}

/** The depth of a family's groove over its widest one's, from 0 to about 1. `wander` is in radii. */
function grooveOf(at: FigurePlace, { normal, width, seed }: Family, wander: Float, coverage: number, pits: number) {
  const [point, spacing] = [at.direction, width.mul(SPACING)];
  const sheets = point.dot(normal).add(wander).div(spacing);
  const id = sheets.floor().mul(0.0137).fract();
  const [size, shift, beaded] = [0, 1, 2].map((index) => drawFrom(id, index));
  const halfWidth = mix(0.45, 1, size).mul(0.5);
  const across = sheets
    .fract()
    .sub(0.5)
    .mul(SPACING)
    .sub(shift.sub(0.5).mul(halfWidth.mul(-2.7).add(SPACING)));
  // A sheet that lies along the ground would open into a broad smear.
  const steepness = (at.up ?? point).cross(normal).length();
  const blur = at.footprint.div(width);
  const shown = ramp(0.55, 0.25, blur.div(halfWidth.mul(2))).mul(smoothstep(0.3, 0.6, steepness));
  const aside = across.div(steepness.max(0.3)).div(halfWidth);

  const tract = gradientNoise(point.scale(TRACTS), seed.add(1));
  const run = gradientNoise(point.scale(RUNS).add([shift.mul(61), size.mul(47), 0.3]), seed);
  const margin = run.add(tract.mul(1.5)).add(1.8 * coverage - 0.9);
  const open = smoothstep(-0.15, 0.15, margin).mul(Math.min(1, 20 * coverage));

  const pitch = width.mul(halfWidth).mul(PITCH);
  const uneven = gradientNoise(point.scale(float(0.8).div(pitch)), seed.add(2));
  const crowding = gradientNoise(point.scale(float(0.35).div(pitch)), seed.add(3));
  // Pits crowd together near the axis, so a groove runs on unbroken there.
  const roomy = ramp(0.5 * PITTED_RADIUS, 0.8 * PITTED_RADIUS, point.cross(normal).length());
  const pitted = ramp(0, 0.3, beaded.add(1.3 * pits - 1)).mul(ramp(0.4, 0.2, at.footprint.div(pitch)).min(roomy));
  const pitsInAQuarter = float((PITTED_RADIUS * Math.PI) / 2).div(pitch);
  const between = cosTurns(quarterTurns(point, normal).mul(pitsInAQuarter.round()).add(crowding.mul(1.3)));
  const opening = uneven
    .mul(mix(0.4, 1.5, pitted))
    .add(0.8)
    .clamp(0.05, 1.2)
    .mul(open);
  const out = aside.squared().add(between.add(1).mul(pitted).mul(0.45));
  const trough = out.div(opening.max(0.01).mul(1.35)).oneMinus().max(0).squared().mul(opening);
  return when(aside.abs().lt(1.3).and(shown.gt(0)), trough.mul(halfWidth).mul(shown).mul(2));
}

export const grooves = defineLandform({
  name: 'grooves',
  description: 'Families of parallel troughs and chains of pits, over fractures that cut through the body.',
  keys: {
    families: whole(3, 1, 6, 'How many there are. Each runs its own way, and is narrower than the last.'),
    width: number(0.04, 0.0005, 0.15, 'Width of the widest, as a share of the radius.'),
    depth: number(0.14, 0, 0.3, "A groove's depth over its width."),
    coverage: fraction(0.45, 'Roughly the share of the ground that each family crosses.'),
    pits: fraction(0.5, 'The share of them that are chains of pits.'),
  },
  phase: 'landforms',
  build(body, { families, width, depth, coverage, pits }) {
    const [at, random] = [onFigure(body), body.random.fork('grooves')];
    const rows = Array.from({ length: families }, (_, family) => [
      ...random.direction(),
      width / (1 + ((1 / NARROWEST - 1) * family) / Math.max(1, families - 1)),
    ]);
    const source = table(Float32Array.from(rows.flat()));
    const { province, patches } = mottlingOf(body);
    const wander = province.mul(0.4).add(patches.mul(0.16));
    const start = { row: int(0), seed: int(random.int32()), sunk: float(0) };
    const { sunk } = repeat(families, start, ({ row, seed, sunk }) => {
      const [x, y, z, widest] = Array.from({ length: COLUMNS }, (_, column) => lookUp(source, row, column));
      const groove = grooveOf(at, { normal: vec3(x, y, z), width: widest, seed }, wander.mul(widest), coverage, pits);
      return { row: row.add(COLUMNS), seed: seed.add(0x632be5ab), sunk: sunk.add(groove.mul(widest)) };
    });
    body.cause('grooves', sunk.div(width).saturate());
    body.raise(takenAsLevel(body, sunk).mul(-depth * elevationPerRadius(body)));
  },
});
