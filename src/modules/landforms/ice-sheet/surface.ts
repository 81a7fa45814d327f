/** The face of convecting ice. Heights are shares of the body's radius. */

import { bell, mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { cells } from '../../../noise/cells.js';
import { fractal, resolved } from '../../../noise/fractal.js';
import { displace, warp } from '../../../noise/warp.js';
import type { Body } from '../../../recipe/body.js';
import { metreOf } from '../../patterns/close.js';
import { frayOf } from '../../patterns/fray.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { bandsOf } from '../detail.js';
import type { IceSheetSettings } from './keys.js';

/** The mean width of the polygons that the ground cuts from a lattice of cells, in cells. */
const POLYGON = 0.85;
/** In cells: half a trough's width, its depth, and the height of the swell between troughs. */
const [TROUGH, TROUGH_DEPTH, SWELL] = [0.05, 0.004, 0.003];
/** Pits to a cell's width in each of their sizes. */
const PIT_SIZES = [13, 75];
/** A pit's depth over its spacing, and its width over its length. */
const [PIT_DEPTH, PIT_WIDTH] = [0.075, 0.55];
/** The width in metres of the widest hollows that the sun leaves underfoot, and their rise over run. */
const [CUP, CUP_SLOPE] = [60, 0.09];

export interface IceSurface {
  height: Float;
  /** From 0 to 1. */
  troughs: Float;
  dust: Float;
  /** About ±0.5: some cells are paler than others. */
  tone: Float;
}

/** 1 at the bottom of a pit. They are drawn out from north to south, as the sun's path leaves them. */
function pitsOf(body: Body, frequency: number, crowding: Float): Float {
  const { at } = body;
  const random = body.random.fork('iceSheet').fork(`pits ${frequency}`);
  const { direction } = warp(at, random.fork('bends'), { frequency: 0.6 * frequency, octaves: 1 }, 0.45 / frequency);
  const { toSite, inside, id } = cells(direction.mul([1, PIT_WIDTH, 1]), random, frequency);
  const open = ramp(0, 0.35, crowding.mul(1.35).sub(id));
  const bowl = smoothstep(0.78, 0.15, toSite.length()).mul(smoothstep(0, 0.2, inside));
  const shown = resolved(at, 1.5 * frequency);
  return when(shown.gt(0).and(crowding.gt(0)), bowl.mul(open).mul(shown));
}

/** `inside` is the distance within the shore, in radii of the main lobe. */
export function iceSurface(body: Body, inside: Float, settings: IceSheetSettings): IceSurface {
  const { at } = body;
  const random = body.random.fork('iceSheet');
  const { province, patches, grain } = mottlingOf(body);
  const frequency = POLYGON / settings.cellWidth;
  const bent = warp(at, random.fork('bends'), { frequency: 0.9 * frequency, octaves: 1 }, 0.3 / frequency);
  const wobble = frayOf(body).mul(2 * settings.cellWidth);
  const cell = cells(displace(bent, vec3(wobble, wobble, wobble)).direction, random.fork('cells'), frequency);

  // Near the shore the ice is too thin to overturn, so it lies still and the sun pits it.
  const deep = inside.add(province.mul(0.3)).add(patches.mul(0.12));
  const churning = smoothstep(0.02, 0.3, deep).mul(resolved(at, frequency));
  const width = at.footprint.mul(0.8 * frequency).add(TROUGH);
  const vigour = patches.mul(0.7).add(0.8).saturate().mul(churning);
  const troughs = bell(cell.inside.div(width))
    .mul(vigour)
    .mul(width.div(TROUGH).sqrt().div(width.div(TROUGH)));
  // Where two cells sink together they heap a low ridge along the middle of the trough.
  const ridge = bell(cell.inside.div(0.4 * TROUGH))
    .mul(resolved(at, frequency / TROUGH))
    .mul(vigour);
  const swell = smoothstep(0, 0.4, cell.inside).mul(churning);
  const relief = swell
    .mul(SWELL)
    .sub(troughs.sub(ridge.mul(0.6)).mul(TROUGH_DEPTH))
    .div(frequency);

  const still = smoothstep(0.25, -0.25, deep.sub(settings.pits * 0.7)).mul(Math.min(1, 5 * settings.pits));
  // Pits deepen as the ice is carried from a cell's middle to its edge.
  const crowding = still.max(swell.oneMinus().mul(0.7 * settings.pits));
  const clumped = crowding.mul(bandsOf(body).hummocks.mul(0.9).add(0.85)).saturate();
  const pits = PIT_SIZES.map((size, index) =>
    pitsOf(body, size * frequency, index ? mix(clumped, 1, 0.3 * settings.pits) : clumped),
  );
  const dug = pits.reduce(
    (total, pit, index) => total.sub(pit.mul(PIT_DEPTH / (PIT_SIZES[index] * frequency))),
    relief,
  );

  const cupFrequency = 1 / (CUP * metreOf(body));
  const cups = fractal(at, random.fork('cups'), { frequency: cupFrequency, octaves: 5, lacunarity: 2.4, gain: 0.46 });
  const close = when(resolved(at, cupFrequency).gt(0), cups);
  const floors = pits[0].squared().mul(0.6).add(pits[1].squared().mul(0.3));
  const dust = troughs
    .sub(ridge.mul(0.3))
    .mul(grain.mul(0.5).add(0.6))
    .add(floors)
    .add(still.mul(0.06))
    .sub(close.mul(0.14));
  return {
    height: dug.add(close.mul(CUP_SLOPE / cupFrequency)),
    troughs: troughs.saturate(),
    dust: dust.saturate(),
    tone: cell.id.sub(0.5).mul(swell).add(swell.mul(0.3)).add(grain.mul(0.25)),
  };
}
