/** Where the crust has foundered over shallow magma: rimless pits with scalloped or faulted walls, floored with lava. */

import { bell, mix, ramp, smoothMin, smoothstep } from '../../../graph/functions.js';
import { type Float, float, int, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { gradientNoise } from '../../../noise/gradient.js';
import { type Body, signal, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { BUMPS, replaceCrust } from '../../patterns/crust.js';
import { frayOf, lobesOf } from '../../patterns/fray.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { type Met, visitSites } from '../../patterns/sites.js';
import { bandsOf } from '../detail.js';
import { clinkerOf, layFlows } from './flows.js';
import { kindle } from './hot-spots.js';
import { PATERAE, type PateraSettings } from './keys.js';
import { type Pit, placeFlows, placePits } from './vents.js';

/** The rise over run of a wall, and the most of a pit's radius that it may take. */
const [STEEPNESS, WIDEST_WALL] = [0.9, 0.3];
/** A pit of this radius has the whole of the crust's fraying, and smaller ones less. */
const FRAYED = 0.04;
/** From afar, a pit of more than this radius gives no more light than one of it, and so stays dark by day. */
const GLARING = 0.014;

/** The share of a sample under lava too young for anything to have settled on it. */
export const BARE_LAVA = signal(() => float(0));

/** `sunk` is in elevation, and the rest run from 0 to 1. `age`, `heat` and `shore` are those of the floor. */
type Marks = Record<'sunk' | 'floor' | 'wall' | 'age' | 'heat' | 'glare' | 'shore' | 'frost' | 'ash' | 'stain', Float>;

function dig(body: Body, before: Marks, pit: Met<Pit>, settings: PateraSettings): Marks {
  const { footprint } = body.at;
  const { offset, radius, axis, stretch, reach } = pit;
  const local = offset.scale(float(1).div(radius));
  const [along, across] = [local.dot(axis), local.dot(axis.cross(pit.centre))];
  const round = along.squared().div(stretch).add(across.squared().mul(stretch)).sqrt();
  const noise = gradientNoise(
    local.scale(float(1.15).div(round.mul(0.25).add(0.75))).add([pit.salt, 0.5, 0.5]),
    int(1),
  );
  const outline = smoothMin(noise.mul(0.5).add(0.95).sub(round), pit.fault.sub(across).add(noise.mul(0.1)), 0.15);
  const inside = outline.mul(radius).add(lobesOf(body).mul(radius.div(FRAYED).sqrt().min(1).mul(0.5)));

  const amplitude = Math.max(body.terrainAmplitude, 1e-6);
  const run = pit.depth.mul((settings.depth * amplitude) / STEEPNESS).clamp(1e-5, radius.mul(WIDEST_WALL));
  const blur = footprint.mul(0.6).min(0.008);
  const present = ramp(0.25, 1, radius.div(footprint.max(1e-9)));
  // The cliff is steepest at its brink, and scree eases its foot.
  const slumped = inside.add(bandsOf(body).rubble.mul(run).mul(0.5));
  const fallen = ramp(blur.neg(), run.add(blur), slumped).oneMinus().squared().oneMinus().mul(present);
  const toFloor = slumped.sub(run.mul(0.75));
  const floor = smoothstep(blur.neg(), blur.add(run.mul(0.15)), toFloor).mul(present);
  // Rafts of older floor stand in the lava of some.
  const afloat = inside.div(radius).mul(2).sub(outline).sub(noise.mul(0.9)).sub(pit.salt.fract().mul(2.5)).sub(0.5);
  const raft = smoothstep(-0.005, blur.div(radius).add(0.005), afloat.add(frayOf(body).div(radius)));

  const strand = radius.mul(0.07);

  const distance = offset.length();
  const near = ramp(reach, radius.mul(0.6), distance.mul(noise.mul(0.5).add(1)).max(distance.mul(0.8)));
  const spread = near.mul(ramp(reach, reach.mul(0.6), distance)).mul(ramp(0, 0.012, radius).mul(0.7).add(0.3));
  const blown = bell(local.sub(axis.scale(1.2)).length().mul(noise.mul(-0.6).add(1)).div(2.1));
  const collar = ramp(radius.mul(-0.7), 0, inside).squared().mul(present);
  return {
    sunk: before.sunk.max(
      fallen
        .mul(run)
        .mul(Math.min(STEEPNESS / amplitude, 1e5))
        .min(settings.depth),
    ),
    floor: before.floor.max(floor),
    wall: before.wall.max(fallen.sub(floor).max(0)),
    age: mix(before.age, pit.age.add(noise.mul(0.45)).add(raft.mul(1.3)), ramp(0, 0.01, floor)),
    heat: before.heat.max(pit.heat.mul(floor).mul(raft.oneMinus())),
    glare: before.glare.max(pit.heat.mul(floor).mul(float(GLARING).div(radius).squared().min(1))),
    shore: before.shore.max(
      bell(toFloor.div(blur.add(strand)))
        .mul(strand)
        .div(blur.add(strand)),
    ),
    frost: before.frost.max(smoothstep(0, 0.75, spread).mul(pit.halo)),
    ash: before.ash.max(spread.squared().mul(pit.halo.neg()).max(0).add(collar.mul(0.3))),
    stain: before.stain.max(blown.mul(pit.stain).mul(ramp(reach, reach.mul(0.7), distance))),
  };
}

export const paterae = defineLandform({
  ...PATERAE,
  phase: 'landforms',
  build(body, settings) {
    const pits = placePits(body, settings);
    const none = float(0);
    const start = { sunk: none, floor: none, wall: none, age: none, heat: none, glare: none, shore: none };
    const marks = visitSites(body.at, pits, { ...start, frost: none, ash: none, stain: none }, (before, pit) =>
      dig(body, before, pit, settings),
    );
    const { grain } = mottlingOf(body);
    const { hummocks, rubble } = bandsOf(body);
    const [fresh, old, stain] = [settings.color, settings.oldColor, settings.stainColor].map(rgb);
    const dusted = (share: Float): Float => share.mul(grain.mul(share.oneMinus()).mul(0.7).add(1)).saturate();

    body.deposit({ share: dusted(marks.frost).mul(0.85), albedo: rgb(settings.paleColor) });
    body.deposit({ share: dusted(marks.ash).mul(0.85), albedo: old.mix(fresh, marks.ash.saturate().mul(0.6)) });
    const flows = layFlows(body, placeFlows(body, pits, settings), settings);
    body.deposit({ share: dusted(marks.stain).mul(flows.mul(-0.5).add(0.8)), albedo: stain });

    // Sulfur coats a floor as it cools: first green, and at last orange.
    const floor = body.cause('paterae', marks.floor);
    const soft = body.at.footprint.mul(150).add(0.02);
    const outbreak = smoothstep(soft.neg(), soft, hummocks.add(rubble.mul(0.45)));
    const age = marks.age.add(outbreak.mul(0.2)).add(grain.mul(0.2)).sub(0.1);
    const lava = fresh.mix(old, ramp(0.15, 0.85, age)).mix(stain.mix(old, 0.3), ramp(0.8, 1.1, age));
    const beds = when(marks.wall.gt(0), gradientNoise(vec3(marks.sunk.mul(260), hummocks, 0.5), int(2)));
    body.deposit({
      share: marks.wall,
      albedo: (under) => under.mix(old, 0.4).scale(beds.mul(0.3).add(0.85)),
      isSolid: true,
    });
    body.deposit({
      share: floor,
      albedo: (under) => lava.mix(under, ramp(1, 1.6, age)),
      roughness: 0.75,
      unit: 'lava',
    });
    const crust = outbreak
      .mul(0.02 * settings.depth)
      .add(clinkerOf(body, floor.gt(0)))
      .sub(body.read(BUMPS).mul(0.92));
    body.raise(takenAsLevel(body, crust.mul(floor).sub(marks.sunk)));
    replaceCrust(body, floor.add(marks.wall).min(1));
    body.write(BARE_LAVA, floor.mul(ramp(1, 0.5, age)).max(flows.mul(0.6)));
    kindle(body, marks, settings);
  },
});
