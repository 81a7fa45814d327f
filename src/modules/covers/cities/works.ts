/** What people have made of a sample: how much of it is town, field and road, and what each looks like there. */

import { mix, narrow, ramp, smoothstep } from '../../../graph/functions.js';
import { sampleLinear } from '../../../graph/grid.js';
import { type Float, when } from '../../../graph/scalar.js';
import { Vec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import type { Body } from '../../../recipe/body.js';
import type { Settlement } from '../../../simulation/settlement/settle.js';
import { metreOf } from '../../patterns/close.js';
import { SURROUNDINGS } from '../climate/site.js';
import { moistureOf } from './appeal.js';
import { type District, districtAt, holds, strip, VILLAGE_SHARE, villageOf } from './district.js';
import { type Fields, fieldsOf, meanFields } from './fields.js';
import type { CitySettings } from './keys.js';
import { findNearby, type Nearby } from './nearby.js';
import { inBlocks, lamps, meanStreets, type Streets, streetsOf } from './streets.js';

/** Half the width of a highway, of another road between towns and of a country lane, in metres. */
const [HIGHWAY, ROAD, LANE] = [13, 6, 3];
/** Half the width of the bright strip of works and shops along a highway in a town, and its light beside the road's. */
const [FRONTAGE, FRONTAGE_LIGHT] = [45, 0.6];
/** The light on a highway, in the country and in a town, where a suburb's mean is 1. */
const HIGHWAY_LIGHT = [0.9, 6] as const;
/** The width of the largest patches of sprawl, in metres. */
const SPRAWL_M = 16_000;
/** How sharply towns and farmland gather into patches. */
const GATHERING = 2.4;
/** Rise over run from which ground is too steep for houses or fields, and at which it has none. */
const STEEP = [0.22, 0.5] as const;
/** The share of the best land's districts that have a village, at a population of 1. */
const VILLAGES = 0.5;
/** The share of a desert river's banks that is built up. */
const OASIS_HOUSES = 0.3;

/** Shares are of the whole sample. */
export interface Works extends Roads {
  built: Float;
  /** From 0 in suburbs to 1 where buildings fill their lots. */
  downtown: Float;
  core: Float;
  /** About ±0.5: high in the busier parts of a town. */
  bustle: Float;
  streets: Streets;
  fields: Fields;
}

interface Roads {
  /** All but a town's own streets. */
  roads: Float;
  /** Those that cross any river there. */
  bridges: Float;
  roadLight: Float;
}

/** `near` where the sample can hold it, and otherwise `far` at no cost. */
function blend<T extends object>(far: T, near: T, shown: Float): T {
  const one = (a: Float, b: Float): Float => when(shown.gt(0), mix(a, b, shown), a);
  const entries = Object.entries(far).map(([name, value]: [string, Float | Vec3]) => {
    const other = near[name as keyof T];
    return [name, value instanceof Vec3 ? value.zip(other as Vec3, one) : one(value, other as Float)];
  });
  return Object.fromEntries(entries) as T;
}

/** Gathers a share into patches, where `favour` is highest. That has a mean of 0, so the share keeps its own. */
const gather = (share: Float, favour: Float): Float =>
  share.add(favour.mul(GATHERING).clamp(-1, 1).mul(share.min(share.oneMinus())));

/** `farmed` is 1 in country that has lanes, and `unroofed` the share of the sample that lamps can shine on. */
function roadsOf(
  body: Body,
  { road }: Nearby,
  { inside, north, blur, shown }: District,
  { town, farmed, unroofed }: Record<'town' | 'farmed' | 'unroofed', Float>,
): Roads {
  const { waters } = body.read(SURROUNDINGS).terrain;
  const [distance, along] = [road.distance, road.along].map((radians) => radians.div(metreOf(body)));
  const halfWidth = mix(ROAD, HIGHWAY, road.isHighway);
  const paved = strip(distance, halfWidth, blur);
  const lanes = strip(inside.min(north.abs()), LANE, blur).mul(farmed);
  const urban = ramp(0.25, 0.7, town);
  const frontage = strip(distance, FRONTAGE, blur.max(FRONTAGE)).mul(urban).mul(unroofed);
  const light = strip(distance, halfWidth, blur.max(0.7 * HIGHWAY))
    .mul(lamps(along, blur))
    .mul(road.isHighway.max(urban))
    .add(frontage.mul(FRONTAGE_LIGHT));
  const ifShown = (value: Float): Float => when(shown.gt(0), value.mul(shown));
  return {
    roads: ifShown(paved.max(lanes)),
    bridges: ifShown(paved.max(lanes.mul(ramp(0.5, 0, waters.trunk))).mul(waters.still.oneMinus())),
    roadLight: ifShown(light.mul(mix(...HIGHWAY_LIGHT, urban))),
  };
}

function farmlandOf(body: Body, district: District, arable: Float, sprawl: Float): Fields {
  const { climate, texture, site } = body.read(SURROUNDINGS);
  const share = gather(arable, texture.mottle.mul(0.9).sub(sprawl.mul(0.55)).sub(site.crest.mul(0.3)));
  // Dry country grows grain, and wet country grass and greens.
  const ripeness = mix(0.15, 0.65, ramp(0.95, 0.3, climate.humidity))
    .add(texture.bedrock.mul(0.4))
    .add(texture.grain.mul(0.3));
  return blend(meanFields(body, share, ripeness), fieldsOf(body, district, share, ripeness), district.shown);
}

export function worksOf(body: Body, settlement: Settlement, settings: CitySettings): Works {
  const { terrain, climate, texture, site } = body.read(SURROUNDINGS);
  const nearby = findNearby(body, settlement);
  const district = districtAt(body, nearby.winding);
  const { blur, shown } = district;
  const sprawl = fractal(body.at, body.random.fork('cities').fork('sprawl'), {
    frequency: 1 / (SPRAWL_M * metreOf(body)),
    octaves: 5,
    gain: 0.85,
    lacunarity: 2.5,
  });
  const gentle = smoothstep(...STEEP, site.fullSlope).oneMinus();
  const usable = gentle.mul(ramp(0.1, -0.2, climate.frost)).mul(ramp(0.42, 0.2, terrain.waters.channel));
  // From close by, a slope that is half used is a wood with an edge.
  const open = mix(usable, smoothstep(0.42, 0.58, usable), holds(blur, 60));
  const fertility = narrow(sampleLinear(settlement.fertility, body.at.direction)).mul(
    Math.min(1, 4 * settings.population),
  );

  // In a desert, people live on the banks of its rivers and nowhere between them.
  const moist = moistureOf(climate.humidity);
  const oasis = terrain.waters.trunk.mul(moist.oneMinus()).mul(smoothstep(0.02, 0.2, fertility));
  const rainFed = fertility.mul(ramp(0, 0.5, moist));
  const villages = rainFed.mul(Math.min(1, VILLAGES * settings.population));
  const rural = villages.mul(VILLAGE_SHARE);
  const village = when(shown.gt(0), mix(rural, villageOf(district, villages), shown), rural);
  const town = gather(nearby.built.add(oasis.mul(OASIS_HOUSES)).min(1), sprawl.add(texture.grain.mul(0.5)));
  const houses = town.add(village).min(1).mul(open);
  const built = when(shown.gt(0), inBlocks(district, houses), houses);
  const downtown = ramp(0, 1.1, nearby.core.add(town.mul(0.3)).mul(sprawl.mul(1.3).add(1)));
  const streets = blend(meanStreets(downtown, settings), streetsOf(district, downtown, settings), shown);
  const arable = smoothstep(0.02, 0.55, rainFed).max(oasis);
  const fields = farmlandOf(body, district, arable.mul(settings.farmland), sprawl);
  return {
    built,
    downtown,
    core: nearby.core.mul(open),
    bustle: sprawl.clamp(-0.9, 0.9),
    streets,
    fields: { ...fields, share: fields.share.mul(open).mul(built.oneMinus()) },
    ...roadsOf(body, nearby, district, {
      town: town.mul(open),
      farmed: smoothstep(0.1, 0.3, arable).mul(gentle),
      unroofed: streets.roofed.oneMinus().mul(built),
    }),
  };
}
