/** Each block is a polygon with a plane for its top. Its faces have slumped and been fluted, and debris lies round it. */

import { bell, mix, ramp, smoothMax, smoothMin, smoothstep } from '../../../graph/functions.js';
import { type Float, float, int, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { ridged } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import { gullies } from '../../../noise/gullies.js';
import { type Body, signal, withGradient } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { replaceCrust } from '../../patterns/crust.js';
import { frayOf } from '../../patterns/fray.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { type Met, visitSites } from '../../patterns/sites.js';
import { BLOCK_MOUNTAINS, type Block, FACES, placeBlocks } from './blocks.js';

/** The rise over run of a face. */
const STEEPNESS = 0.6;
/** The least of a block's half-width that a face takes, since a wide one has slumped further. */
const SLUMPED = 0.3;
/** As shares of a block's height: that of its apron, of the ridges on its top, and of the flutes in its faces. */
const [DEBRIS, RIDGES, FLUTES] = [0.1, 0.15, 0.075];
/** The height of a tilted slab's ribs, as a share of its own, and the half-width below which they are lower. */
const [RIBS, RIBBED] = [0.7, 0.024];
/** Ridges and flutes to the length of a usual block. */
const [RIDGE_COUNT, FLUTE_COUNT] = [6, 7];

/** The elevation that they add. */
export const BLOCKS = signal(() => float(0));

/** `height` and `cliff` are in elevation: the second is the block's height on its faces, and 0 off them. */
type Massif = Record<'height' | 'cliff' | 'face' | 'upX' | 'upY' | 'upZ', Float>;

function stand(body: Body, before: Massif, block: Met<Block>): Massif {
  const { offset, short, reach, height } = block;
  const { footprint } = body.at;
  const frayed = frayOf(body)
    .mul(ramp(0, 0.028, short))
    .div(short)
    .add(mottlingOf(body).patches.mul(0.15));
  const outs = FACES.map((name) => offset.dot(block[name]));
  const inside = outs
    .reduce((all, one) => smoothMax(all, one, 0.1))
    .oneMinus()
    .add(frayed);
  // The beds crop out across a slab's back, in ribs that follow its strike.
  const rise = offset.dot(block.tilt);
  const grainwise = offset
    .scale(float(1.3).div(short))
    .add(block.tilt.scale(rise.mul(short).mul(6)))
    .add(block.centre.scale(50));
  const ribs = gradientNoise(grainwise.add([frayed, 0, frayed]), int(1));
  const crests = float(0.25)
    .sub(ribs.squared().add(0.002).sqrt())
    .mul(ramp(0.3, 0.1, footprint.div(short)));
  const top = rise
    .add(0.85)
    .max(0.08)
    .mul(
      crests
        .mul(
          block.tilt
            .length()
            .mul(short)
            .mul(ramp(0, RIBBED, short).squared())
            .mul(RIBS)
            .add(0.08),
        )
        .add(1),
    );
  // In half-widths: how far in from its foot a face reaches the block's usual height.
  const run = height
    .mul(body.terrainAmplitude / STEEPNESS)
    .add(footprint)
    .div(short)
    .max(SLUMPED)
    .mul(mottlingOf(body).patches.mul(0.5).add(1.1).max(0.8));
  const face = smoothMax(inside.div(run), 0, 0.3);
  const apron = smoothstep(-0.6, 0.25, inside.add(frayed)).mul(DEBRIS);
  const present = ramp(reach, reach.mul(0.8), offset.length()).mul(ramp(2.5, 1, footprint.div(short)));
  const onFace = smoothstep(0, 0.35, face)
    .mul(smoothstep(-0.15, 0.3, top.sub(face)))
    .mul(present);
  // The faces' own directions, blended round the corners, since flutes would tear where their way jumped.
  const pulls = FACES.map((name, index) =>
    block[name].scale(ramp(-0.35, 0, outs[index].add(inside).sub(frayed).sub(1))),
  );
  const up = pulls
    .reduce((all, one) => all.add(one))
    .scale(
      short
        .mul(bell(inside.min(0).mul(3)))
        .mul(present)
        .neg(),
    );
  return {
    height: before.height.max(smoothMin(face, top, 0.12).max(0).add(apron).mul(height).mul(present)),
    cliff: before.cliff.max(onFace.mul(height).mul(top.min(1))),
    face: before.face.max(onFace),
    upX: before.upX.add(up.x),
    upY: before.upY.add(up.y),
    upZ: before.upZ.add(up.z),
  };
}

export const blockMountains = defineLandform({
  ...BLOCK_MOUNTAINS,
  phase: 'landforms',
  build(body, settings) {
    const { at } = body;
    const random = body.random.fork('blockMountains');
    const none = float(0);
    const start = { height: none, cliff: none, face: none, upX: none, upY: none, upZ: none };
    const massif = visitSites(at, placeBlocks(body, settings), start, (before, block) => stand(body, before, block));
    const { height, cliff, face } = massif;
    const isOn = height.gt(0);

    const gradient = vec3(massif.upX, massif.upY, massif.upZ).scale(STEEPNESS / Math.max(body.terrainAmplitude, 1e-4));
    const hillside = { gradient, depth: cliff.mul(FLUTES), crest: 0 };
    const flutes = gullies(at, random.fork('flutes'), FLUTE_COUNT / settings.length, hillside);
    const ridges = ridged(at, random.fork('ridges'), {
      frequency: RIDGE_COUNT / settings.length,
      lacunarity: 2.3,
      gain: 0.42,
    });
    const rough = height.min(settings.height).mul(ridges).mul(RIDGES);
    const built = when(isOn, height.add(rough).add(when(cliff.gt(0), flutes.height)));
    body.raise(withGradient(body, body.write(BLOCKS, built), gradient.scale(face)));

    const risen = height.div(Math.max(settings.height, 1e-6));
    const standing = body.cause('blockMountains', smoothstep(0.1, 0.25, risen));
    replaceCrust(body, smoothstep(0.03, 0.4, risen));
    const spur = when(cliff.gt(0), flutes.spur);
    const bare = mix(when(isOn, ridges).mul(0.4).add(0.38).mul(standing), spur.mul(0.3).add(0.7), face);
    body.deposit({
      share: bare.saturate(),
      albedo: rgb(settings.color).scale(mottlingOf(body).grain.mul(0.14).add(1)),
    });
    body.deposit({ share: standing, unit: 'highlands' });
  },
});
