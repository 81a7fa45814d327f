/** The face of convecting ice. Heights are shares of the body's radius. */

import { bell, mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, int, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { fractal, resolved } from '../../../noise/fractal.js';
import type { Random } from '../../../noise/random.js';
import type { Body } from '../../../recipe/body.js';
import { metreOf } from '../../patterns/close.js';
import { frayOf } from '../../patterns/fray.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { bandsOf } from '../detail.js';
import type { IceSheetSettings } from './keys.js';
import { outlineOf } from './outline.js';
import { chartAbout, type Polygon, polygonAt } from './polygons.js';

/** In cells: half a trough's width, its depth, and the height of the swell between troughs. */
const [TROUGH, TROUGH_DEPTH, SWELL] = [0.06, 0.006, 0.005];
/** Pits to a cell's width in each of their sizes. */
const PIT_SIZES = [19, 110];
/** A pit's depth over its spacing, and its width over its length. */
const [PIT_DEPTH, PIT_WIDTH] = [0.09, 0.72];
/** The width in metres of the widest hollows that the sun leaves underfoot, and their rise over run. */
const [CUP, CUP_SLOPE] = [45, 0.06];

export interface IceSurface {
  height: Float;
  /** From 0 to 1. */
  troughs: Float;
  dust: Float;
  /** About ±0.5: some cells are paler than others. */
  tone: Float;
}

/** Polygons with `frequency` to a radius. Noise `broad` cells across bends them, and swells some at the others' cost. */
function polygons(body: Body, chart: Vec3, random: Random, frequency: number, broad: number): Polygon {
  const [x, y] = ['x', 'y'].map((axis) =>
    fractal(body.at, random.fork(axis), { frequency: frequency / broad, octaves: 2, gain: 0.22, lacunarity: 2.6 }),
  );
  return polygonAt({ point: chart.scale(frequency).add(vec3(x, y, 0).scale(0.25 * broad)), seed: int(random.int32()) });
}

/** 1 at the bottom of a pit. They are drawn out from north to south, as the sun's path leaves them. */
function pitsOf(body: Body, chart: Vec3, frequency: number, crowding: Float): Float {
  const random = body.random.fork('iceSheet').fork(`pits ${frequency}`);
  const { distance, inside, id } = polygons(body, chart.mul([1, PIT_WIDTH, 1]), random, frequency, 2.2);
  const open = ramp(0, 0.6, crowding.mul(1.3).sub(id));
  const bowl = smoothstep(open.mul(0.4).add(0.2), 0.08, distance).mul(smoothstep(0, 0.16, inside));
  const shown = resolved(body.at, 1.5 * frequency);
  return when(shown.gt(0).and(crowding.gt(0)), bowl.mul(open).mul(shown));
}

/** Troughs and the swells between them, each from 0 to 1. `churning` is how briskly the ice overturns. */
function convection(body: Body, chart: Vec3, frequency: number, churning: Float) {
  const { at } = body;
  const wobble = frayOf(body).mul(3 / frequency);
  const cell = polygons(
    body,
    chart.add([wobble, wobble, 0]),
    body.random.fork('iceSheet').fork('cells'),
    frequency,
    3.2,
  );
  const inside = cell.inside.max(0);
  const width = at.footprint.mul(0.8 * frequency).add(TROUGH);
  // Some borders are dying, as two cells become one.
  const vigour = smoothstep(-0.55, 0.25, bandsOf(body).hills.mul(0.5).add(mottlingOf(body).patches)).mul(churning);
  return {
    troughs: bell(inside.div(width))
      .mul(vigour)
      .mul(width.div(TROUGH).sqrt().div(width.div(TROUGH))),
    // Where two cells sink together they heap a low ridge along the middle of the trough.
    ridge: bell(inside.div(0.45 * TROUGH))
      .mul(resolved(at, frequency / TROUGH))
      .mul(vigour),
    swell: ramp(0.45, 0, inside).squared().oneMinus().mul(churning),
    id: cell.id,
  };
}

/** `inside` is the distance within the shore, in radii of the main lobe. */
export function iceSurface(body: Body, inside: Float, settings: IceSheetSettings): IceSurface {
  const { at } = body;
  const { province, patches, grain } = mottlingOf(body);
  const { hills, hummocks, rubble } = bandsOf(body);
  const chart = chartAbout(outlineOf(body, settings).lobes[0].centre, at.direction);
  const frequency = 1 / settings.cellWidth;

  // Near the shore the ice is too thin to overturn, so it lies still and the sun pits it.
  const deep = inside.add(province.mul(0.3)).add(patches.mul(0.12));
  const churning = smoothstep(-0.02, 0.28, deep).mul(resolved(at, frequency));
  const { troughs, ridge, swell, id } = convection(body, chart, frequency, churning);
  const relief = swell
    .mul(SWELL)
    .sub(troughs.sub(ridge.mul(0.6)).mul(TROUGH_DEPTH))
    .div(frequency);

  const still = smoothstep(0.2, -0.25, deep.sub(settings.pits * 0.55)).mul(Math.min(1, 5 * settings.pits));
  // Pits deepen as the ice is carried from a cell's middle to its edge.
  const crowding = still.max(swell.oneMinus().mul(0.8 * settings.pits));
  const clumped = crowding.mul(hills.mul(0.9).add(hummocks.mul(0.7)).add(0.75)).saturate();
  const scattered = mix(clumped, rubble.add(0.7).saturate(), 0.7 * settings.pits);
  const [large, small] = [clumped, scattered].map((share, size) =>
    pitsOf(body, chart, PIT_SIZES[size] * frequency, share),
  );
  const dug = large
    .div(PIT_SIZES[0])
    .add(small.div(PIT_SIZES[1]))
    .mul(PIT_DEPTH / frequency);

  const cupFrequency = 1 / (CUP * metreOf(body));
  const octaves = { frequency: cupFrequency, octaves: 5, lacunarity: 2.4, gain: 0.42 };
  const cups = fractal(at, body.random.fork('iceSheet').fork('cups'), octaves).mul(
    grain.add(small).add(0.6).clamp(0.15, 1.5),
  );
  const close = when(resolved(at, cupFrequency).gt(0), cups);
  const floors = large.squared().mul(0.55).add(small.squared().mul(0.25));
  const lag = troughs.sub(ridge.mul(0.35)).mul(grain.mul(0.4).add(0.42));
  return {
    height: relief.sub(dug).add(close.mul(CUP_SLOPE / cupFrequency)),
    troughs: troughs.saturate(),
    dust: lag.add(floors).add(still.mul(0.05)).sub(close.mul(0.1)).saturate(),
    tone: id.sub(0.5).mul(swell).add(swell.mul(0.6)).add(grain.mul(0.35)),
  };
}
