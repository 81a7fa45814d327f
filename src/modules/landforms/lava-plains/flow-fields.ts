/** Plains built by one eruption after another: broad sheets, and on them fans of lobed flows from vents of every size. */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { broadNoise, fractal } from '../../../noise/fractal.js';
import { type Body, elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, fraction } from '../../../recipe/values.js';
import { metreOf, whenClose } from '../../patterns/close.js';
import { intact, renew } from '../../patterns/crust.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { bandsOf, rubbleOf } from '../detail.js';
import { BARE_ROCK } from '../mantle/ledges.js';
import { TESSERAE } from '../tesserae.js';
import { WRINKLE_RIDGES } from '../wrinkle-ridges.js';
import { aprons, FRONT, fans, type Lava } from './fans.js';

/** The largest toes of a flow's edge. */
const TOES = { frequency: 170, gain: 0.43, lacunarity: 2.5 };
/** Roughly the rise over run of the roughest lava. */
const ROUGHNESS = 0.045;
/** The rises on a flow, and their height in metres. */
const RISES = { frequency: 4000, gain: 0.75, lacunarity: 2.7 };
const RISE_M = 4;
/** How much paler the plains grow for an elevation of 1. */
const UPLAND_TONE = 8;
/** The age of the plains, where ancient crust's is 1. */
const PLAINS_AGE = 0.3;

/** Floods so wide that no vent is left to see. `toes` is noise for their edges, in radii. */
function sheets(body: Body, toes: Float): Lava {
  const { province } = mottlingOf(body);
  const { hills } = bandsOf(body);
  // It never fades, so that a sheet has the same outline in the smallest map.
  const bays = broadNoise(body.at.direction, body.random.fork('sheets'), 15);
  const edge = body.at.footprint.mul(7).add(0.0008);
  const units = [
    { level: province.add(bays.mul(0.3)).sub(0.17), tone: -0.4 },
    { level: bays.mul(0.45).sub(province).sub(0.25), tone: 0.3 },
  ];
  // The thinnest lava ran furthest, so the lowlands are smooth and dark.
  const upland = body.elevation.mul(UPLAND_TONE).clamp(-0.55, 0.35);
  const bare = { height: float(0), tone: upland.add(province.mul(-0.25)), fronts: float(0) };
  return units.reduce((under, { level, tone }) => {
    const within = level.add(hills.mul(0.1)).add(toes.mul(12));
    const cover = smoothstep(edge.neg(), edge, within);
    return {
      height: under.height.add(cover.mul(FRONT.height)),
      tone: under.tone.add(
        cover
          .mul(ramp(0.7, 0, within))
          .mul(smoothstep(-0.6, 0.4, bays))
          .mul(tone),
      ),
      fronts: under.fronts,
    };
  }, bare);
}

/** From close by a flow is low rises of bare rock, which swelled as lava ran in under its crust, with dark grit between. */
function crustOf(body: Body): Omit<Lava, 'fronts'> {
  const swells = fractal(body.at, body.random.fork('lava rises'), RISES);
  const edge = body.at.footprint.mul(RISES.frequency).sqrt().mul(0.6).add(0.06);
  const rise = smoothstep(edge.neg(), edge, swells).sub(0.5);
  // From afar they would be an even speckle, which hides the flows.
  const shown = ramp(0.25, 0.04, body.at.footprint.mul(RISES.frequency)).mul(smoothstep(-0.7, 0.3, rubbleOf(body)));
  return {
    height: whenClose(body, rise.mul(RISE_M * metreOf(body))),
    tone: whenClose(body, rise.mul(0.36).add(swells.mul(0.3)).mul(shown)),
  };
}

export const flowFields = defineLandform({
  name: 'flowFields',
  description: 'Young plains of solid lava: broad sheets, and fans of lobed flows of every size.',
  keys: {
    density: fraction(0.6, 'How crowded the fans are.'),
    roughColor: color('#a39278', 'Colour of rough flows.'),
    smoothColor: color('#3f3832', 'Colour of smooth flows.'),
  },
  phase: 'landforms',
  build(body, settings) {
    const toes = fractal(body.at, body.random.fork('toes'), TOES).mul(0.5 / TOES.frequency);
    const { height, tone, fronts } = aprons(body, fans(body, sheets(body, toes), toes, settings.density), toes);
    const crust = crustOf(body);
    const open = intact(body);
    const { rubble } = bandsOf(body);
    // Rough lava is heaped into lobes and pressure ridges.
    const heaps = toes
      .add(rubble.abs().mul(-0.0008))
      .mul(smoothstep(-0.5, 0.8, tone).mul(0.8).add(0.2))
      .mul(ROUGHNESS);
    body.raise(takenAsLevel(body, height.add(heaps).add(crust.height).mul(open).mul(elevationPerRadius(body, 0.002))));
    body.write(BARE_ROCK, body.read(BARE_ROCK).add(fronts.mul(0.5).add(tone.max(0).mul(0.2)).mul(open)));
    const shown = body.read(TESSERAE).oneMinus();
    const mottled = tone.add(crust.tone).add(mottlingOf(body).grain.mul(0.18)).add(body.read(WRINKLE_RIDGES).mul(0.22));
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
