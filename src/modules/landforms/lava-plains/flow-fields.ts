/** Plains built by one eruption after another: broad sheets, and on them fans of lobed flows from vents of every size. */

import { bell, mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import { type Body, elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, fraction } from '../../../recipe/values.js';
import { intact, renew } from '../../patterns/crust.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { siteInReach } from '../../patterns/sites.js';
import { BALL, diameters, discAt, share, walkLattices } from '../craters/lattices.js';
import { bandsOf } from '../detail.js';
import { BARE_ROCK } from '../mantle/ledges.js';
import { TESSERAE } from '../tesserae.js';
import { placeShields, volcanoes } from '../volcanoes.js';

/** The widest fans of the first lattice and the last, as shares of the radius, and the step between lattices. */
const [LARGEST, SMALLEST, STEP] = [0.5, 6e-4, 1.8];
/** A fan is gone when it is this many footprints across. */
const FADED = 8;
/** The height of a flow's front, as a share of the radius, and at most as a share of its fan's radius. */
const FRONT = { height: 1.1e-5, most: 0.008 };
/** The rise over run of the low shield under a small fan. */
const SHIELD = 0.022;
/** How far a shield's flows reach, in its radii. */
const APRON = 1.75;
/** Roughly the rise over run of the roughest lava. */
const ROUGHNESS = 0.03;
/** From the middle of a fan to its vent, in its radii. */
const VENT = 0.72;
/** Roughly how many tongues lie across a radian of a fan. */
const TONGUES = 7;
/** The age of the plains, where ancient crust's is 1. */
const PLAINS_AGE = 0.3;

/** `height` is a share of the radius. `tone` runs from -1 on smooth, dark lava to 1 on rough, pale lava. */
type Lava = { height: Float; tone: Float; fronts: Float };

/** Floods so wide that no vent is left to see. `toes` is noise for their edges, in radii. */
function sheets(body: Body, toes: Float): Lava {
  const { province, patches } = mottlingOf(body);
  const { hills } = bandsOf(body);
  const edge = body.at.footprint.mul(14).add(0.0004);
  const units = [
    { level: province.add(patches.mul(0.3)).sub(0.17), tone: -0.4 },
    { level: patches.mul(0.45).sub(province).sub(0.25), tone: 0.3 },
  ];
  const bare = { height: float(0), tone: patches.mul(0.3), fronts: float(0) };
  return units.reduce((under, { level, tone }) => {
    const within = level.add(hills.mul(0.07)).add(toes.mul(12));
    const cover = smoothstep(edge.neg(), edge, within);
    return {
      height: under.height.add(cover.mul(FRONT.height)),
      tone: under.tone.add(
        cover
          .mul(ramp(0.7, 0, within))
          .mul(smoothstep(-0.5, 0.3, patches))
          .mul(tone),
      ),
      fronts: under.fronts,
    };
  }, bare);
}

/** The flows that run down every side of a shield volcano, and out over the plain. */
function aprons(body: Body, under: Lava, toes: Float): Lava {
  const settings = body.settings(volcanoes);
  const shields = settings ? placeShields(body, settings) : [];
  if (shields.length === 0) return under;
  const { isReached, offset, radius } = siteInReach(body.at.direction, shields, APRON);
  const run = offset.length();
  const wander = mottlingOf(body).patches.mul(0.006).add(bandsOf(body).hills.mul(0.003)).add(toes).div(radius);
  const bearing = offset.add([wander, wander.neg(), wander]).normalize().scale(run.mul(0.2).add(0.8));
  const footprint = body.at.footprint.div(radius.mul(run).add(1e-6));
  const octaves = { frequency: 4, octaves: 3, gain: 0.7, lacunarity: 2.2 };
  const place = { ...body.at, direction: bearing.add([radius.mul(300), 0, 0]), footprint };
  const tongues = fractal(place, body.random.fork('aprons'), octaves);
  const edge = footprint.mul(6).add(0.004);
  const spent = smoothstep(0.9, APRON, run).mul(1.2);
  const [rough, smooth] = [tongues.add(0.1), tongues.neg().sub(0.05)].map((level) =>
    smoothstep(edge.neg(), edge, level.sub(spent)).mul(ramp(APRON, 0.95 * APRON, run)),
  );
  const tone = mix(mix(under.tone, run.mul(0.5).add(0.3), rough), -0.45, smooth);
  return { ...under, tone: when(isReached, tone, under.tone) };
}

function fans(body: Body, before: Lava, toes: Float, density: number): Lava {
  const { at } = body;
  const { patches } = mottlingOf(body);
  const { hills } = bandsOf(body);
  const lattices = diameters(LARGEST, SMALLEST, STEP).map((widest) => ({
    frequency: (2 * BALL.most) / widest,
    widest,
    chance: density * (widest > 0.03 ? 1.5 : 0.45),
  }));
  const visit: Parameters<typeof walkLattices<Lava>>[4] = (under, lattice) => {
    const { covers, offset, out, radius, age, rock, hash } = discAt(lattice);
    const blur = at.footprint.div(radius);
    const shown = ramp(2 / FADED, 0.8 / FADED, blur);
    // The vent lies near one edge of the disc, and the flows fan out across it.
    const downhill = lattice.point.cross([share(hash, 0).sub(0.5), share(hash, 1).sub(0.5), 0.2]).normalize();
    const wander = patches
      .mul(ramp(0.03, 0.2, radius))
      .mul(0.03)
      .add(hills.mul(0.002).add(toes).div(radius).clamp(-0.12, 0.12));
    const bend = gradientNoise(offset.scale(1.7), hash).mul(0.26).add(wander);
    const run = offset.dot(downhill).add(VENT);
    const aside = offset.dot(downhill.cross(lattice.point.normalize())).add(bend);
    const bearing = aside.div(run.max(0).add(0.25));
    const tongues = gradientNoise(vec3(bearing.mul(TONGUES), run.mul(1.2).add(wander.mul(3)), 0.4), hash.add(1));
    const reach = float(0.13)
      .sub(bearing.mul(age.add(1)).squared())
      .sub(out.squared().squared().mul(1.2))
      .add(run.min(0).mul(9));
    const edge = blur.mul(5).add(float(2.5e-5).div(radius).min(0.05));
    // A later eruption ran between the tongues of the first, and not so far.
    const [early, late] = [reach.add(tongues), reach.sub(tongues.mul(1.3)).sub(run.mul(0.26))].map((level) =>
      smoothstep(edge.neg(), edge, level)
        .mul(shown)
        .mul(ramp(1, 0.9, out)),
    );
    // Lava roughens as it runs and cools.
    const tone = smoothstep(0.2, 0.55, rock).mul(1.7).sub(0.85).add(tongues.mul(0.4));
    const strength = mix(0.45, 0.95, ramp(0.002, 0.04, radius)).mul(smoothstep(-0.4, 1.2, run));
    const painted = mix(mix(under.tone, tone, early.mul(strength)), tone.mul(0.35), late.mul(strength));
    const fromVent = offset.add(downhill.scale(VENT)).length();
    const cone = bell(fromVent.div(1 - VENT))
      .sub(bell(fromVent.mul(18)).mul(0.35))
      .mul(radius.min(0.02))
      .mul(shown)
      .mul(SHIELD);
    const height = early.add(late).mul(radius.mul(FRONT.most).min(FRONT.height)).add(cone);
    const fronts = early.mul(early.oneMinus()).add(late.mul(late.oneMinus())).mul(4);
    return {
      height: when(covers, under.height.add(height), under.height),
      tone: when(covers, painted, under.tone),
      fronts: when(covers, under.fronts.max(fronts), under.fronts),
    };
  };
  return walkLattices(at, body.random.fork('flowFields'), lattices, before, visit, FADED);
}

export const flowFields = defineLandform({
  name: 'flowFields',
  description: 'Young plains of solid lava: broad sheets, and fans of lobed flows of every size.',
  keys: {
    density: fraction(0.6, 'How crowded the fans are.'),
    roughColor: color('#a38966', 'Colour of rough flows.'),
    smoothColor: color('#43362c', 'Colour of smooth flows.'),
  },
  phase: 'landforms',
  build(body, settings) {
    const frequency = 170;
    const toes = fractal(body.at, body.random.fork('toes'), { frequency, gain: 0.42, lacunarity: 2.5 }).mul(
      0.5 / frequency,
    );
    const { height, tone, fronts } = aprons(body, fans(body, sheets(body, toes), toes, settings.density), toes);
    const open = intact(body);
    const { rubble } = bandsOf(body);
    // Rough lava is heaped into lobes and pressure ridges.
    const heaps = toes
      .add(rubble.abs().mul(-0.0008))
      .mul(smoothstep(-0.5, 0.8, tone).mul(0.8).add(0.2))
      .mul(ROUGHNESS);
    body.raise(takenAsLevel(body, height.add(heaps).mul(open).mul(elevationPerRadius(body, 0.002))));
    body.write(BARE_ROCK, body.read(BARE_ROCK).add(fronts.mul(0.5).add(tone.max(0).mul(0.2)).mul(open)));
    const shown = body.read(TESSERAE).oneMinus();
    const mottled = tone.add(mottlingOf(body).grain.mul(0.2));
    body.deposit({ share: mottled.saturate().mul(shown), albedo: rgb(settings.roughColor) });
    body.deposit({ share: mottled.neg().saturate().mul(shown), albedo: rgb(settings.smoothColor) });
  },
});

/** The plains are young before anything else is built on them, so they buckle into ridges and keep few craters. */
export const youngPlains = defineLandform({
  ...flowFields,
  build(body) {
    const plain = body.read(TESSERAE).oneMinus();
    renew(body, mix(1, PLAINS_AGE, plain));
    body.deposit({ share: plain, unit: 'plains' });
  },
});
