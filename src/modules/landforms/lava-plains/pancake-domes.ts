/** Domes of stiff lava that spread under its own weight: round, flat and cracked on top, and steep all round. */

import { bell, mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { cells } from '../../../noise/cells.js';
import { broadNoise, fade, fractal } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import { type Body, elevationPerRadius, signal, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import type { SettingsOf } from '../../../recipe/layer.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, fraction, number } from '../../../recipe/values.js';
import { replaceCrust } from '../../patterns/crust.js';
import { presence } from '../craters/impacts.js';
import { BALL, discAt, walkLattices } from '../craters/lattices.js';
import { bandsOf } from '../detail.js';
import { BARE_ROCK } from '../mantle/ledges.js';
import { TESSERAE } from '../tesserae.js';

const keys = {
  coverage: fraction(0.03, 'Roughly the share of the plains that their clusters take up.'),
  diameter: number(0.0045, 0.0005, 0.1, 'Width of a typical dome, as a share of the radius.'),
  height: number(0.045, 0, 0.2, "A dome's height over its width."),
  color: color('#a5957d', 'Colour of their rubble.'),
};
type Settings = SettingsOf<typeof keys>;

/** 1 on a dome. */
export const PANCAKE_DOMES = signal(() => float(0));

/** The widest disc of each lattice, in typical domes. Domes of different lattices may overlap. */
const SIZES = [2.1, 1.6, 1.3];
/** The distance between clusters, in domes. */
const CLUSTER = 14;
/** Where the flank starts and ends, in the radii of a dome's disc. */
const [BRINK, FOOT] = [0.68, 0.88];
/** Blocks of the cracked top, across a dome. */
const BLOCKS = 11;

/** `height` is a share of the radius for domes as high as they are wide. The others are shares of the sample. */
type Domes = { height: Float; cover: Float; top: Float };

function domesAt(body: Body, { coverage, diameter }: Settings): Domes {
  const { at } = body;
  const random = body.random.fork('pancakeDomes');
  const crowd = (direction = at.direction): Float =>
    broadNoise(direction, random.fork('clusters'), 1 / (CLUSTER * diameter)).add(1.5 * Math.sqrt(coverage) - 0.85);
  const lattices = SIZES.map((size) => ({
    frequency: (2 * BALL.most) / (size * diameter),
    widest: size * diameter,
    chance: 0.36,
  }));
  const { rubble } = bandsOf(body);
  const none = { height: float(0), cover: float(0), top: float(0) };
  const domes = walkLattices(at, random.fork('domes'), lattices, none, (under, lattice) => {
    const { covers, offset, out, radius, age, hash } = discAt(lattice);
    const blur = at.footprint.div(radius);
    // Asked at its middle, so that a cluster's edge cuts no dome.
    const isThere = ramp(0, 0.02, crowd(at.direction.sub(lattice.toBody(offset).scale(radius))));
    const shown = presence(blur.mul(0.5)).mul(isThere);
    const scallops = gradientNoise(offset.scale(4), hash)
      .mul(fade(blur.mul(4)))
      .add(rubble.mul(0.003).div(radius).clamp(-1.2, 1.2));
    const r = out.sqrt().mul(gradientNoise(offset.scale(1.2), hash).mul(0.1).add(scallops.mul(out).mul(0.035)).add(1));
    const flank = ramp(blur.neg().add(BRINK), blur.add(FOOT).min(0.93), r);
    const side = mix(flank.squared().oneMinus(), smoothstep(1, 0, flank), 0.4).mul(ramp(1, 0.95, out));
    const sag = bell(r.div(BRINK))
      .mul(age.sub(0.4))
      .mul(0.16)
      .add(
        bell(r.div(blur.add(0.1)))
          .mul(age)
          .mul(0.3),
      );
    const height = side
      .sub(sag)
      .mul(radius.mul(2 * FOOT))
      .mul(shown);
    const cover = smoothstep(0, 0.2, side).mul(shown);
    return {
      height: when(covers, under.height.max(height).add(under.height.min(height).mul(0.35)), under.height),
      cover: when(covers, under.cover.max(cover), under.cover),
      top: when(covers, mix(under.top, smoothstep(0.5, 0, flank), cover), under.top),
    };
  });
  const isNear = crowd().gt(-2 * (SIZES[0] / CLUSTER));
  return { height: when(isNear, domes.height), cover: when(isNear, domes.cover), top: when(isNear, domes.top) };
}

export const pancakeDomes = defineLandform({
  name: 'pancakeDomes',
  description: 'Clusters of round lava domes with flat, cracked tops and steep sides.',
  keys,
  phase: 'landforms',
  build(body, settings) {
    const { at } = body;
    const { height, cover: whole, top } = domesAt(body, settings);
    const open = body.read(TESSERAE).oneMinus();
    const cover = body.cause('pancakeDomes', body.write(PANCAKE_DOMES, whole.mul(open)));

    const frequency = BLOCKS / settings.diameter;
    const { rubble } = bandsOf(body);
    const bent = at.direction.add([rubble.mul(1.6 / frequency), rubble.mul(-1.2 / frequency), 0]);
    const blur = at.footprint.mul(frequency);
    const { inside, id, otherId } = cells(bent, body.random.fork('dome cracks'), frequency);
    const gap = smoothstep(blur.add(0.06), 0, inside).mul(float(0.06).div(blur.add(0.06)));
    const cracks = when(
      top.gt(0).and(fade(blur).gt(0)),
      gap
        .mul(ramp(0.5, 1.6, id.add(otherId)))
        .mul(top)
        .mul(fade(blur)),
    );

    const talus = cover.mul(top.oneMinus());
    const blocks = when(
      cover.gt(0),
      fractal(at, body.random.fork('dome rubble'), { frequency, gain: 0.5, lacunarity: 2.3 }),
    );
    const raised = height
      .mul(open)
      .mul(blocks.mul(talus.mul(0.1).add(0.05)).add(1).sub(cracks.mul(0.09)))
      .mul(settings.height);
    body.raise(takenAsLevel(body, raised.mul(elevationPerRadius(body, 0.002))));
    body.write(BARE_ROCK, body.read(BARE_ROCK).add(talus.mul(0.6)).add(cracks.mul(0.5)));
    replaceCrust(body, cover);
    body.deposit({ share: cover.mul(0.35).add(talus.mul(0.45)), albedo: rgb(settings.color) });
    body.deposit({ share: cracks, albedo: (under) => under.scale(0.75) });
  },
});
