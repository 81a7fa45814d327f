/** Farmland: rows of parcels along a district's grid, each under one crop, with hedges between some. */

import { cosTurns, mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import type { Body } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { colorsOf } from '../colors.js';
import { type District, holds, strip, toLine } from './district.js';

/** The depth of a row of parcels, from one district to another, and a parcel's width as a share of that. In metres. */
const [ROW, WIDTH] = [[170, 420] as const, [0.3, 1.5] as const];
/** Half a hedge's width, and the spacing of a tractor's tracks. */
const [HEDGE, TRACKS] = [3.5, 9];
/** Rows to a farm's side. */
const FARM = 3;
/** The share of the parcels that are ploughed. */
const PLOUGHED = 0.17;

export interface Fields {
  /** The share of the sample, and of that the shares under a crop and under hedges. */
  share: Float;
  growing: Float;
  hedges: Float;
  color: Vec3;
}

/** Crops are bred from the world's own plants, and take its colours. */
function cropColors(body: Body): Record<'green' | 'ripe' | 'ploughed', Vec3> {
  const { grass, dryGrass, sand, soil, rock } = colorsOf(body);
  return {
    green: rgb(grass).mix(rgb(rock), 0.16).scale(0.98),
    ripe: rgb(dryGrass).mix(rgb(sand), 0.27),
    ploughed: rgb(soil).mix(rgb(rock), 0.7).mix(rgb(dryGrass), 0.35).scale(0.92),
  };
}

/** `ripeness` is the share of the crops that are yellow. */
export function meanFields(body: Body, share: Float, ripeness: Float): Fields {
  const { green, ripe, ploughed } = cropColors(body);
  const color = green.mix(ripe, ripeness).mix(ploughed, PLOUGHED);
  return { share, growing: float(1 - PLOUGHED), hedges: float(0), color };
}

export function fieldsOf(body: Body, district: District, share: Float, ripeness: Float): Fields {
  const { east, north, inside, blur, draw } = district;
  const depth = mix(...ROW, draw(6));
  const row = north.div(depth).floor();
  const [wide, shift] = district.drawPlot(float(0), row, 4);
  const width = mix(...WIDTH, wide).mul(depth);
  // Uneven steps along the row, so that no two parcels are of one width.
  const even = east.div(width).add(shift);
  const along = even.add(cosTurns(even.mul(0.37).add(wide.mul(9))).mul(0.27));
  const [luck, crop, tone] = district.drawPlot(along, row, 5);
  const toEdge = toLine(along, 1).mul(width).min(toLine(north, depth)).min(inside);

  const { green, ripe, ploughed } = cropColors(body);
  // Each farm leans to a crop of its own, which shows from further off than its parcels do.
  const farm = depth.mul(FARM);
  const [favourite] = district.drawPlot(east.div(farm), north.div(farm), 6);
  const onFarm = ramp(0, blur, toLine(east, farm).min(toLine(north, farm)).min(inside)).mul(holds(blur, farm));
  const leaning = ripeness.add(
    favourite
      .sub(0.5)
      .mul(0.6)
      .mul(onFarm)
      .mul(mix(1, 0, holds(blur.mul(3), depth))),
  );
  const mean = meanFields(body, share, leaning);
  const isPloughed = ramp(
    0,
    1e-3,
    tone
      .mul(17)
      .fract()
      .sub(1 - PLOUGHED),
  );
  const tracks = cosTurns(east.div(TRACKS)).mul(holds(blur, TRACKS)).mul(0.035);
  const color = green
    .mix(ripe, smoothstep(-0.25, 0.25, leaning.sub(crop)))
    .mix(ploughed, isPloughed)
    .scale(mix(0.8, 1.2, tone).add(tracks));
  const shown = holds(blur, depth);
  const within = shown.mul(ramp(0, blur, toEdge));
  const cleared = ramp(0, 0.02, share.sub(luck.mul(0.96).add(0.01)));
  return {
    share: mix(share, cleared, within),
    growing: mix(mean.growing, isPloughed.oneMinus(), within),
    hedges: strip(toEdge, HEDGE, blur)
      .mul(shown)
      .mul(smoothstep(0.3, 0.6, draw(8))),
    color: mean.color.mix(color, within),
  };
}
