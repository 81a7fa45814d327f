/** Ice sheets, mountain snow, and the glaciers that carry it down the valleys. */

import { cosTurns, mix, narrow, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, type FloatLike, float, when } from '../../../graph/scalar.js';
import { resolved } from '../../../noise/fractal.js';
import type { Body } from '../../../recipe/body.js';
import { inPatches } from '../../patterns/patchwork.js';
import type { ClimateSettings } from './keys.js';
import type { Surroundings } from './site.js';
import { zoneOf } from './zones.js';

export interface Snow {
  /** The share of the sample under snow or ice. */
  share: Float;
  /** How much of that is an ice sheet or a glacier. */
  ice: Float;
  /** How much of it is bare ice, and how much is hidden by the rubble that it carries. */
  bareIce: Float;
  moraine: Float;
}

/** In degrees above freezing: the yearly means over which the preset's polar cap melts, and the warmest months over which any snow does. */
const CAP_MELTS = [-7, -1] as const;
const SNOW_MELTS = [16, 24] as const;
/** By the supply of snow: where a glacier ends, where it fills its valley's floor, and where snow covers it. */
const [SNOUT, FULL, FIRN] = [-0.3, -0.05, 0.32];

/** A side valley gathers this much less. */
const SMALL_LACK = 0.33;
/** About how many of a glacier's stripes would span a cell of the world's grid. */
const STRIPES_IN_CELL = 90;

/** The share of the preset's cover that the heat leaves. Only a simulated climate overrules it. */
export function sparedByHeat(
  { climate, texture }: Surroundings,
  [from, to]: readonly number[],
  heat?: Float,
): FloatLike {
  return climate.thaw && heat ? smoothstep(to, from, heat.add(texture.mottle.mul(3))) : 1;
}

/** 1 poleward of `polarLatitude`. Its ragged edge lies wholly on the side of the equator. */
function polarCap(body: Body, { texture }: Surroundings, settings: ClimateSettings): Float {
  const { polarLatitude, polarBlend } = settings;
  if (polarLatitude === 90 || settings.model === 'off') return float(0);
  const reach = narrow(zoneOf(body)).add(texture.mottle.add(0.5).max(0).mul(polarBlend));
  return smoothstep(polarLatitude - polarBlend - 0.01, polarLatitude, reach);
}

/** Ice lies on a glacial valley's floor, and narrows to a snout. The floor's contours are its lines of flow. */
function glacierOf(body: Body, { terrain, texture, site }: Surroundings, supply: Float, fed: Float): Omit<Snow, 'ice'> {
  const { floor = float(0), farFloor = float(0) } = terrain.dissection ?? {};
  const [great, small] = [supply, supply.sub(SMALL_LACK)].map((each) => ramp(SNOUT, FULL, each).mul(fed));
  const inside = farFloor
    .sub(mix(1.1, 0.2, great))
    .max(floor.sub(mix(1.1, 0.2, small)))
    .add(texture.fine.mul(0.16));
  // Where the floors are too narrow for the sample, the valleys show where they lie.
  const unseen = resolved(body.at, 8 / terrain.cell)
    .oneMinus()
    .mul(ramp(0, -1, site.farSpur))
    .mul(great.mul(0.4));
  const share = smoothstep(0, 0.1, inside).max(unseen);
  const edge = ramp(0.35, 0, inside);
  const melted = ramp(FIRN, FIRN - 0.25, supply.add(texture.fine.mul(0.2)))
    .max(edge.mul(0.6))
    .mul(share);
  const lines = farFloor.oneMinus().max(0).sqrt();
  const stripes = cosTurns(lines.mul(5.3))
    .mul(ramp(0, 0.2, farFloor))
    .mul(resolved(body.at, STRIPES_IN_CELL / terrain.cell));
  const rubble = edge
    .mul(0.7)
    .add(ramp(FULL + 0.15, SNOUT, supply))
    .add(stripes.mul(0.4));
  const isIce = great.gt(0);
  return {
    share: when(isIce, share),
    bareIce: when(isIce, melted),
    moraine: when(isIce, smoothstep(0, 1, rubble.add(texture.fine.mul(0.3))).mul(melted)),
  };
}

/** `snowLine` is the climate's own, before frost lowers it. */
export function snowOf(
  body: Body,
  around: Surroundings,
  settings: ClimateSettings,
  { snowLine, cliff, alpine }: Record<'snowLine' | 'cliff' | 'alpine', Float>,
): Snow {
  const { terrain, climate, texture, site } = around;
  const { altitude, prominence, ruggedness } = terrain;
  const { mottle, grain, fine } = texture;
  const spared = sparedByHeat(around, SNOW_MELTS, climate.thaw?.warmest);
  const capSpared = float(sparedByHeat(around, CAP_MELTS, climate.thaw?.mean)).min(spared);
  const cap = body.cause('polarCap', polarCap(body, around, settings).mul(capSpared));

  // Ice sheets bury everything. Mountain snow never does: however high the range, it keeps to the crests.
  const crests = site.crest
    .mul(0.45)
    .add(site.farSpur.mul(0.3))
    .add(grain.mul(0.4))
    .mul(ramp(0.03, 0.35, ruggedness));
  const sheetFrost = climate.sheetFrost.add(mottle.add(prominence.clamp(-0.5, 0.5)).mul(0.2)).add(crests.mul(0.25));
  const sheet = smoothstep(-0.05, 0.3, sheetFrost).max(cap);
  const lowered = snowLine.mul(ramp(4.2, -1.6, climate.frost.max(sheetFrost.mul(2).add(3))));
  const surplus = altitude.sub(lowered).mul(2.2);
  const gathered = surplus.min(surplus.mul(0.2).add(0.22)).add(mottle.mul(0.2));
  const fields = smoothstep(0, 0.95, gathered.add(crests))
    .mul(smoothstep(-0.45, -0.15, surplus))
    .mul(spared);
  const lying = fields.max(sheet).mul(cliff.mul(-0.7).add(1)).max(cap);

  // Within a range it outlasts the summer in gullies and in the shade, and slides off the steepest ground.
  const favour = site.shaded.mul(0.35).sub(site.closeSpur.mul(0.8)).sub(site.steep.mul(0.25)).add(fine.mul(0.6));
  const snow = inPatches(body, lying, favour, 0.16);
  // Only snowy ranges and ice sheets have ice to spare, and it melts before it is far into the woods.
  const supply = gathered.add(site.crest.mul(0.25)).add(grain.mul(0.2)).sub(0.15).max(sheetFrost.mul(1.5));
  const treeless = alpine.max(ramp(0.62, 0.56, climate.summer));
  const glacier = glacierOf(body, around, supply, ramp(0.2, 0.7, site.glacial).mul(spared).mul(treeless));
  const open = sheet.oneMinus();
  return {
    share: snow.max(glacier.share),
    ice: sheet.max(glacier.share),
    bareIce: glacier.bareIce.mul(open),
    moraine: glacier.moraine.mul(open),
  };
}
