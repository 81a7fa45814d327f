/** A thin crust on molten rock: tilted plates, the rifts between them, and the flows that have spilled from those. */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { cells, drawFrom } from '../../../noise/cells.js';
import { broadNoise, fractal } from '../../../noise/fractal.js';
import { type Body, elevationPerRadius, LEVELLED, signal, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineModule } from '../../../recipe/module.js';
import { bury } from '../../patterns/burial.js';
import { metreOf } from '../../patterns/close.js';
import { BUMPS } from '../../patterns/crust.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { hasSea } from '../../terrain/landscape.js';
import { liquidIn } from '../../water/liquid.js';
import { addMelt, type Melt, noMelt, pourMelt } from '../../water/melt.js';
import { type Cracks, cracksAt, falloff, withinLine } from './cracks.js';
import { SEAMS, type SeamSettings } from './keys.js';

/** In plates: half the width of the melt in a rift, the width of its wall, and how far its light reaches. */
const [MOLTEN, WALL, LIT] = [0.017, 0.06, 0.16];
/** In plates: how far the longest flows reach. */
const LONGEST_FLOW = 0.3;
/** In plates: the width of the rafts on a flow's front. */
const FRONT_SPAN = 0.001;
/** The thickness of a flow, as a share of the plates' height. */
const FLOW_HEIGHT = 0.035;
/** How far the strongest light of a seam reaches up its bank. */
const BANK_M = 30;
/** The crust is ground small against a bank. */
const BANK_RAFTS_M = 15;
/** How bare the melt is, from 0 to 1. */
const [MIDDLE_HEAT, BANK_HEAT, FRONT_HEAT] = [1, 0.7, 0.7];
/** Under this depth of sea, in elevation, plates have no cracks. */
const DROWNED = 0.05;

const PLATES = signal((body) => {
  const { frequency, width, activity } = body.settings(SEAMS) as SeamSettings;
  const random = body.random.fork('seams');
  const [first, second] = ['first', 'second'].map((name) =>
    fractal(body.at, random.fork(name), { frequency: 1.3 * frequency, octaves: 3, gain: 0.36, lacunarity: 2.7 }),
  );
  const bend = vec3(first, second, first.sub(second).mul(0.6)).scale(0.1 / frequency);
  const at = { ...body.at, direction: body.at.direction.add(bend) };
  const plate = cells(at.direction, random.fork('plates'), frequency);
  const provinces = broadNoise(at.direction, random.fork('provinces'), 0.55 * frequency);
  const region = smoothstep(-0.45, 0.45, provinces.add(1.6 * (activity - 0.5))).mul(Math.min(1, 10 * activity));
  const opening = smoothstep(0.05, 0.9, region.mul(mottlingOf(body).patches.mul(0.6).add(1)));
  const half = opening.mul(MOLTEN * width).mul(first.mul(0.8).add(1).max(0.2));
  return { ...plate, at, region, opening, half, footprint: body.at.footprint.mul(frequency).max(1e-7) };
});

/** The plates come before the sea is levelled, so the lowest founder and the rifts let it in. */
export const crustPlates = defineModule({
  ...SEAMS,
  phase: 'crust',
  build(body, { height }) {
    const { inside, id, toSite, half, footprint, region } = body.read(PLATES);
    const wall = smoothstep(0, footprint.max(WALL), inside.sub(half));
    const [x, y, z] = [0, 1, 2].map((index) => drawFrom(id, index).sub(0.5));
    const level = mix(0.1, 1.3, id).add(toSite.dot([x, y, z]).mul(1.1));
    // A rift's shoulders are lifted by the heat beneath them.
    const shoulder = falloff(inside, 0.25).mul(0.7);
    body.raise(takenAsLevel(body, wall.mul(level.add(shoulder)).sub(0.7).mul(height)));
    // Rivers of lava run only where the crust is active.
    if (liquidIn(body).isMolten) bury(body, smoothstep(0.95, 0.65, region));
  },
});

/** Lobes that have spread from the molten rifts. `front` is their edge, where the crust breaks and shows the melt. */
function flowsOf(body: Body, { frequency, flows }: SeamSettings): { share: Float; front: Float; inward: Float } {
  const { at, inside, region, footprint } = body.read(PLATES);
  const lobes = fractal(at, body.random.fork('seams').fork('lobes'), {
    frequency: 3 * frequency,
    gain: 0.55,
    lacunarity: 2.5,
  });
  const reach = region.mul(LONGEST_FLOW * flows);
  const blur = footprint.mul(1.2);
  const isNear = inside.lt(reach.mul(1.25).add(blur));
  const inward = when(isNear, reach.mul(lobes.mul(1.3).add(0.6).min(1.2)).sub(inside), -1);
  const advancing = when(isNear, smoothstep(0.1, 0.45, lobes).mul(reach));
  return {
    inward,
    share: ramp(blur.neg(), blur, inward),
    front: withinLine(inward.abs(), advancing.mul(0.025), blur),
  };
}

/** The melt in the seams and along the flows' fronts. */
function meltOf(body: Body, { frequency }: SeamSettings, cracks: Cracks, front: Float, ashore: Float): Melt {
  const { edge, half, vigour } = cracks;
  const { footprint } = body.at;
  const onLand = (value: Float): Float => when(ashore.gt(0), value);
  const away = edge.add(half).max(0);
  const inSeam = withinLine(away, half, footprint.mul(1.3).max(1e-9));
  const isSeam = inSeam.div(inSeam.add(front).max(1e-6));
  // A seam is hottest along its middle, where the melt wells up.
  const across = ramp(0, half.add(footprint).max(1e-12), away);
  const heat = mix(MIDDLE_HEAT, BANK_HEAT, across).mul(mix(0.6, 1, vigour));
  const span = edge
    .min(0)
    .mul(-3)
    .add(BANK_RAFTS_M * metreOf(body));
  const reach = half.mul(3).clamp(1e-12, BANK_M * metreOf(body));
  const onBank = falloff(edge.max(0), reach).mul(reach.div(reach.add(footprint)));
  return {
    share: body.cause('seams', onLand(inSeam.max(front).mul(ashore))),
    heat: onLand(mix(FRONT_HEAT, heat, isSeam)),
    span: onLand(mix(FRONT_SPAN / frequency, span.min(half.mul(1.5)), isSeam)),
    shine: onLand(mix(cracks.shine, 1, onBank.mul(0.7)).mul(ashore)),
  };
}

const SEAM_MELT = signal(noMelt);

export const seams = defineModule({
  ...SEAMS,
  phase: 'laterLandforms',
  isDetail: true,
  build(body, settings) {
    const { at, inside, id, half, footprint, region, opening } = body.read(PLATES);
    const ashore = hasSea(body) ? ramp(-DROWNED, 0, body.elevation) : float(1);
    const onLand = (value: Float): Float => when(ashore.gt(0), value);
    const flows = flowsOf(body, settings);
    const near = mix(region.mul(0.5), 0.95, falloff(inside, 0.3).mul(opening));
    const rift = {
      edge: inside.sub(half).div(settings.frequency),
      half: half.div(settings.frequency),
      vigour: opening,
    };
    const shine = falloff(inside.sub(half).max(0), LIT).mul(opening.sqrt()).mul(0.8);
    const cracks = cracksAt(body, at, settings, { region, near, shine, ...rift });

    const thickness = smoothstep(0, footprint.add(0.012), flows.inward).mul(ramp(0, WALL, inside.sub(half)));
    // Melt buries the small relief, from a little way up the rift's walls.
    const buried = smoothstep(0.3 * WALL, 0, inside.sub(half)).mul(opening);
    const change = cracks.height
      .mul(elevationPerRadius(body, 0.002))
      .add(thickness.mul(FLOW_HEIGHT * settings.height))
      .sub(body.read(BUMPS).mul(buried));
    body.raise(takenAsLevel(body, onLand(change.mul(ashore))));
    // No later landform raises a wide seam. A narrow one rides over them, or it would lie in a slot.
    const bank = BANK_M * metreOf(body);
    const level = smoothstep(bank, 0, cracks.edge).mul(smoothstep(0, bank, cracks.half));
    body.write(LEVELLED, body.read(LEVELLED).max(onLand(level.mul(ashore))));

    const wall = smoothstep(0, footprint.max(WALL), inside);
    const tone = onLand(cracks.tone.mul(0.45)).add(drawFrom(id, 3).sub(0.5).mul(wall).mul(0.35)).add(1);
    body.deposit({
      share: onLand(flows.share),
      albedo: rgb(settings.color),
      roughness: 0.8,
      unit: 'lava',
      isSolid: true,
      isOnTop: true,
    });
    body.deposit({ share: float(1), albedo: (under) => under.scale(tone) });
    body.write(SEAM_MELT, meltOf(body, settings, cracks, flows.front, ashore));
  },
});

export const seamMelt = defineModule({
  ...SEAMS,
  phase: 'cover',
  build(body) {
    addMelt(body, body.read(SEAM_MELT));
    // A molten sea draws it with its own.
    if (!liquidIn(body).isMolten) pourMelt(body);
  },
});
