/** Rivers and lakes. Rivers run in the valleys that gullies.ts cuts, and lakes fill those valleys up to a level. */

import { ramp, smoothstep } from '../../graph/functions.js';
import { sampleLinear } from '../../graph/grid.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { LEVELLED, setGround, signal } from '../../recipe/body.js';
import { defineModule } from '../../recipe/module.js';
import { color, number } from '../../recipe/values.js';
import { gridOf, LANDSCAPE, WORLD } from '../terrain/landscape.js';

export interface Waters {
  /** The share of a sample that is river or lake. */
  water: Float;
  /** From 0 at the water's edge to 1 where its bed cannot be seen. */
  deep: Float;
  /** The share that is lake. */
  lake: Float;
  /** 1 on and beside a lake, where the water is clear. */
  still: Float;
  /** 1 on the ground that a river waters. */
  bank: Float;
  /** The same for large rivers alone. Unlike `bank` and `floor` it has no steps at ridges, so a height may follow it. */
  trunk: Float;
  /** 1 in midstream, 0.5 at the water's edge, and 0 as far again from it. 0 where a stream is narrower than the sample. */
  channel: Float;
  /** 1 on a valley's floor. */
  floor: Float;
}

const dry = (): Waters => ({
  water: float(0),
  deep: float(0),
  lake: float(0),
  still: float(0),
  bank: float(0),
  trunk: float(0),
  channel: float(0),
  floor: float(0),
});

export const WATERS = signal(dry);

/** Elevation per radian of a typical lake's shore, to blend it over about one sample. */
const SHORE_GRADIENT = 0.3;
/** The depth to which a lake's bed shows. */
const CLEAR_KM = 0.0015;
/** How far the middle of a lake lies under its valleys, as a share of the greatest height of their ridges. */
const SUNK = 0.3;

export const rivers = defineModule({
  name: 'rivers',
  description: 'Rivers, and lakes in closed basins.',
  keys: {
    density: number(1, 0.05, 4, 'Higher shows smaller streams.'),
    width: number(1, 0, 5, 'How wide they are drawn.'),
    lakes: number(1, 0, 5, 'How deep the basins that hold lakes sink.'),
    color: color('#0e2a38', 'Colour of inland water.'),
  },
  phase: 'water',
  build(body) {
    const { elevation, at } = body;
    const { onGrid, cell } = body.read(LANDSCAPE);
    const waters = body.read(WATERS);
    const basin = sampleLinear(gridOf(body, 'lake'), onGrid);
    const inBasin = (value: Float): Float => when(basin.gt(0), value);
    const flooded = sampleLinear(gridOf(body, 'lakeLevel'), onGrid).sub(elevation);
    // Ridges sink toward the middle of a basin, or a lake that is seen from orbit would dry up on approach.
    const headroom = body.importedPixel ? undefined : body.read(WORLD).valleys?.country.headroom;
    const sunk = headroom ? sampleLinear(headroom, onGrid).mul(smoothstep(0.24, 1, basin).mul(SUNK)) : 0;
    const depth = flooded.add(sunk);
    const blur = at.footprint.min(cell).mul(SHORE_GRADIENT).max(1e-12);
    // A coarse sample's ground is the lake's own level, so there the grid's outline is the shore.
    const outlined = ramp(0.35, 0.5, basin);
    const filled = ramp(blur.neg(), blur, depth).mul(ramp(0.24, 0.25, basin));
    const share = inBasin(filled.add(outlined.sub(filled).mul(ramp(0.5, 1, at.footprint.div(cell)))));
    // Toward the basin's edge, ground that lies lower than the lake is banked up to hold it.
    const raised = elevation.add(
      inBasin(
        depth
          .max(0)
          .mul(smoothstep(0.02, 0.24, basin))
          .sub(sunk),
      ),
    );
    const lake = body.cause('lakes', when(raised.gt(0), share));
    setGround(body, raised, (gradient) => gradient.scale(lake.oneMinus()));
    const river = body.cause('rivers', when(raised.gt(0), waters.water.mul(lake.oneMinus())));
    body.write(WATERS, {
      ...waters,
      water: river.add(lake),
      deep: waters.deep.max(
        inBasin(ramp(0, CLEAR_KM / Math.max(CLEAR_KM, body.terrainAmplitude * body.radiusKm), depth).mul(lake)),
      ),
      lake,
      still: smoothstep(0.02, 0.42, basin),
      floor: waters.floor.max(lake),
    });
    body.write(LEVELLED, body.read(LEVELLED).max(smoothstep(0.02, 0.24, basin)));
  },
});
