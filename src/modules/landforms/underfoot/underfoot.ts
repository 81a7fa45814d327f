/**
 * A dry body's ground from a hundred metres down to one: hummocks, small craters, drifts and boulders.
 * It comes after every other landform and steers none, and no map is fine enough to hold any of it.
 */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../../graph/vector.js';
import { FADE_END } from '../../../noise/fractal.js';
import { type Body, broadSlope, elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import type { GroundStep } from '../../../recipe/module.js';
import { colorsOf } from '../../covers/colors.js';
import { metreOf } from '../../patterns/close.js';
import { windOf } from '../../patterns/wind.js';
import { hasSea } from '../../terrain/landscape.js';
import { freshAlbedo, smallCraters } from '../craters/craters.js';
import { IMPACTS } from '../craters/impacts.js';
import { CRATERS } from '../craters/keys.js';
import { bandsOf, detail, rubbleOf } from '../detail.js';
import { DUNES, dunes, duneWaves } from '../dunes.js';
import { basalt } from '../mantle/basalt.js';
import { dust } from '../mantle/dust.js';
import { BARE_ROCK } from '../mantle/ledges.js';
import { FROST } from '../polar-caps.js';
import { boulders, markBoulders } from './boulders.js';
import { HIDDEN, type Hummocks, hummocksOf, slabsOf } from './hummocks.js';

/** The rise over run of each octave of hummocks on smooth ground, and on the rockiest. */
const [SMOOTH, ROCKY] = [0.03, 0.09];
/** The rockiness of the smoothest ground. */
const STRAYS = 0.005;
/** Wavelengths in metres: of the dunes that ride on a sand sea's great ones, and of the ripples on any drift. */
const [DUNE, RIPPLE] = [260, 13];

/** The share of a sample under deep sand: its seas, and smaller fields in the hollows of the plains. */
function sandOf(body: Body): Float {
  const coverage = body.settings(dunes)?.coverage;
  if (!coverage) return body.read(DUNES);
  const fields = smoothstep(
    0,
    0.1,
    bandsOf(body)
      .rubble.mul(-0.25)
      .sub(rubbleOf(body))
      .add(0.9 * coverage - 0.55),
  );
  return smoothstep(0.2, 0.8, body.read(DUNES)).max(fields.mul(body.read(FROST).oneMinus()));
}

/** Dunes of a real size in the sand seas, and ripples wherever sand or dust has drifted. */
function sandWaves(body: Body, sea: Float, drifted: Float): { height: Float; tone: Float } {
  const wind = windOf(body);
  const blowing = smoothstep(0.05, 0.25, wind.length());
  const wavesOf = (name: string, metres: number, share: Float) => {
    const frequency = Math.max(FADE_END / HIDDEN, 1 / (metres * metreOf(body)));
    const { height, tone } = duneWaves(body, wind.normalize(), frequency, name, 2);
    return [height, tone].map((value) => when(share.gt(0), value.mul(share).mul(blowing)));
  };
  const [large, small] = [wavesOf('small dunes', DUNE, sea), wavesOf('ripples', RIPPLE, drifted)];
  return { height: large[0].mul(1.15).add(small[0].mul(mix(0.55, 0.35, sea))), tone: large[1].add(small[1].mul(0.7)) };
}

/** What lies at a place. Each runs from 0 to 1. */
interface Footing {
  /** Where rock is at the surface: round fresh craters, on steep ground, and under ledges. */
  bared: Float;
  /** Under deep sand, and under any drift at all. */
  sand: Float;
  drifted: Float;
  /** Under neither deep sand nor frost. */
  open: Float;
}

const hasDrifts = (body: Body): boolean => Boolean(body.settings(dunes) || body.settings(dust));

function footingOf(body: Body, { patches, flecks }: Hummocks): Footing {
  const { walls, blocks } = body.read(IMPACTS);
  const steep = smoothstep(0.12, 0.6, broadSlope(body)).mul(0.6).add(walls.squared().mul(0.13));
  const bared = blocks.add(steep).add(body.read(BARE_ROCK));
  const sand = sandOf(body).mul(smoothstep(0.12, 0.02, steep));
  // Drifts fill the hollows between the stony patches.
  const sheltered = smoothstep(0.12, -0.22, patches.add(bared.mul(0.5)).add(flecks.mul(0.1)));
  const drifted = hasDrifts(body) ? sheltered.max(sand) : float(0);
  return { bared, sand, drifted, open: sand.max(body.read(FROST).mul(0.8)).oneMinus() };
}

/** How thickly boulders lie. Wind uncovers fields of them anywhere, while meteors grind all but the newest to soil. */
function rockinessOf(body: Body, { bared, drifted, open }: Footing, patches: Float, dugUp: Float): Float {
  const fields = ramp(-0.1, 0.9, patches.add(rubbleOf(body).mul(0.4))).squared();
  const strewn = bared.mul(patches.add(1).mul(0.9)).add(fields.mul(hasDrifts(body) ? 0.6 : 0.06));
  return strewn.add(dugUp).add(STRAYS).saturate().mul(open).mul(drifted.mul(-0.7).add(1));
}

/** Dust hides the bedrock's colour everywhere but on a block. Without it, blocks are paler than the weathered soil. */
function boulderAlbedo(body: Body, under: Vec3, tone: Float): Vec3 {
  const bedrock = rgb(body.settings(basalt)?.color ?? colorsOf(body).rock);
  return (hasDrifts(body) ? under.mix(bedrock, 0.5) : under.scale(1.16)).scale(tone.mul(0.3).add(1));
}

export const underfoot: GroundStep = {
  phase: 'laterLandforms',
  isDetail: true,
  build(body) {
    const [craters, isDrifted] = [body.settings(CRATERS), hasDrifts(body)];
    if (!craters && !isDrifted && !body.settings(detail)) return;
    const isNear = body.at.footprint.lt(HIDDEN);
    const hummocks = hummocksOf(body);
    const { coarse, fine, patches, flecks } = hummocks;
    const footing = footingOf(body, hummocks);
    const { bared, sand, drifted, open } = footing;
    const pits = craters ? smallCraters(body, craters) : { height: float(0), fresh: float(0), blocks: float(0) };
    const waves = isDrifted ? sandWaves(body, sand, drifted) : { height: float(0), tone: float(0) };
    const rocks = boulders(body, rockinessOf(body, footing, patches, pits.blocks));

    const rough = mix(SMOOTH, ROCKY, bared.saturate()).mul(open.mul(0.7).add(0.3));
    const floor = fine.mul(rough).add(isDrifted ? slabsOf(body, hummocks) : 0);
    const height = coarse
      .mul(rough)
      .add(floor.mul(drifted.mul(-0.85).add(1)))
      .add(pits.height.mul(open))
      .add(waves.height)
      .add(rocks.height);
    // A sea's coasts stay where they are.
    const ashore = hasSea(body) ? smoothstep(0.0005, 0.005, body.elevation) : float(1);
    body.raise(takenAsLevel(body, when(isNear, height.mul(ashore).mul(elevationPerRadius(body, 0.002)))));
    markBoulders(body, when(isNear, rocks.height.mul(ashore)));

    const stony = patches.add(flecks.mul(0.5)).clamp(-0.4, 0.5).mul(open);
    const dark = stony.mul(isDrifted ? 1 : 0.35).sub(waves.tone.mul(0.45));
    const sandy = sand.mul(ramp(HIDDEN, HIDDEN / 8, body.at.footprint));
    const sandColor = body.settings(dunes)?.color;
    const albedo = (under: Vec3): Vec3 => {
      const mottled = under.mul(vec3(-0.2, -0.18, -0.14).scale(dark).add([1, 1, 1]));
      const blown = sandColor ? mottled.mix(rgb(sandColor), sandy.mul(0.3)) : mottled;
      const freshness = pits.fresh.saturate().mul(open);
      const soil = craters ? blown.mix(freshAlbedo(craters)(blown), freshness.mul(craters.brightness)) : blown;
      return soil.mix(boulderAlbedo(body, soil, rocks.tone), rocks.cover.mul(ashore));
    };
    body.deposit({ share: float(1), albedo: (under) => whenVec3(isNear, albedo(under), under) });
    if (sandColor) body.deposit({ share: when(isNear, sandy), cover: 'sand' });
    body.deposit({ share: when(isNear, rocks.cover.mul(ashore)), isSolid: true });
  },
};
