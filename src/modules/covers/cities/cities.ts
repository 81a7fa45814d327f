/** Lays fields, towns and roads over the land, and lights them. */

import { mix, narrow, ramp, smoothstep } from '../../../graph/functions.js';
import { sampleLinear } from '../../../graph/grid.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import { type Body, ELEVATION, elevationPerRadius, signal } from '../../../recipe/body.js';
import { rgb, toLinearLight } from '../../../recipe/color.js';
import { type Material, overlay, SURFACE } from '../../../recipe/material.js';
import { defineModule } from '../../../recipe/module.js';
import type { Settlement } from '../../../simulation/settlement/settle.js';
import { metreOf } from '../../patterns/close.js';
import { hasSea } from '../../terrain/landscape.js';
import { TERRAIN } from '../../terrain/terrain.js';
import { SURROUNDINGS } from '../climate/site.js';
import { colorsOf } from '../colors.js';
import { SETTLEMENT, surveyCities } from './appeal.js';
import { blurOf, DISTRICT_M, districtAt, holds, strip, VILLAGE_SHARE, villageOf } from './district.js';
import { type Fields, fieldsOf, meanFields } from './fields.js';
import { BRIGHTEST_LAMP, CITIES, type CitySettings } from './keys.js';
import { findNearby } from './nearby.js';
import { ASPHALT, inBlocks, lamps, meanStreets, type Streets, streetsOf } from './streets.js';

/** The mean light of built-up ground, what a great city's centre adds, and the most that any lamp gives. */
const [SUBURB_LIGHT, CORE_LIGHT, BRIGHTEST] = [1.15, 2.2, 14];
/** The light on a highway. */
const HIGHWAY_LIGHT = 2;
/** Half the width of a highway, of another road between towns and of a country lane, in metres. */
const [HIGHWAY, ROAD, LANE] = [13, 6, 3];
/** Half the width of the bright strip along a highway in a town. */
const FRONTAGE = 45;
/** The width of the largest patches of sprawl, in metres. */
const SPRAWL_M = 16_000;
/** Rise over run from which ground is too steep for houses or fields, and at which it has none. */
const STEEP = [0.22, 0.5] as const;

/** What people have made of a sample. Shares are of the whole of it. */
interface Works {
  built: Float;
  /** From 0 in suburbs to 1 where buildings fill their lots. */
  downtown: Float;
  core: Float;
  /** About ±0.5: high in the busier parts of a town. */
  bustle: Float;
  streets: Streets;
  fields: Fields;
  /** Outside towns. */
  roads: Float;
  /** The part of those that crosses any river there. */
  bridges: Float;
  roadLight: Float;
}

/** `near` where the sample can hold it, and otherwise `far` at no cost. */
function blend<T extends object>(far: T, near: T, shown: Float): T {
  const one = (a: Float, b: Float): Float => when(shown.gt(0), mix(a, b, shown), a);
  const entries = Object.entries(far).map(([name, value]: [string, Float | Vec3]) => {
    const other = near[name as keyof T];
    return [name, 'parts' in value ? value.zip(other as Vec3, one) : one(value, other as Float)];
  });
  return Object.fromEntries(entries) as T;
}

/** Gathers a share into patches, where `favour` is highest. That has a mean of 0, so the share keeps its own. */
function gather(share: Float, favour: Float): Float {
  const room = share.min(share.oneMinus());
  const lean = favour.mul(2.4).clamp(-1, 1).mul(room);
  return share.add(lean);
}

function worksOf(body: Body, settlement: Settlement, settings: CitySettings): Works {
  const { terrain, climate, texture, site } = body.read(SURROUNDINGS);
  const { waters } = terrain;
  const nearby = findNearby(body, settlement);
  const [metre, blur] = [metreOf(body), blurOf(body)];
  const random = body.random.fork('cities');
  const sprawl = fractal(body.at, random.fork('sprawl'), {
    frequency: 1 / (SPRAWL_M * metre),
    octaves: 5,
    gain: 0.85,
    lacunarity: 2.5,
  });
  const gentle = smoothstep(...STEEP, site.fullSlope).oneMinus();
  const usable = gentle.mul(ramp(0.1, -0.2, climate.frost)).mul(ramp(0.3, 0, waters.channel));
  // From close by, a slope that is half used is a wood with an edge.
  const open = mix(usable, smoothstep(0.42, 0.58, usable), holds(blur, 60));
  const fertility = narrow(sampleLinear(settlement.fertility, body.at.direction));
  const villages = fertility.mul(Math.min(1, 0.5 * settings.population));

  const district = districtAt(body, nearby.winding);
  const shown = holds(blur, 0.6 * DISTRICT_M);
  const rural = villages.mul(VILLAGE_SHARE);
  const village = when(shown.gt(0), mix(rural, villageOf(district, villages), shown), rural);
  const town = gather(nearby.built.min(1), sprawl.add(texture.grain.mul(0.5)));
  const houses = town.add(village).min(1).mul(open);
  const downtown = ramp(0, 1.1, nearby.core.add(town.mul(0.3)).mul(sprawl.mul(1.3).add(1)));

  const arable = smoothstep(0.02, 0.55, fertility).mul(settings.farmland * Math.min(1, 4 * settings.population));
  const farmed = gather(arable, texture.mottle.mul(0.9).sub(sprawl.mul(0.55)).sub(site.crest.mul(0.3)));
  const ripeness = ramp(0.95, 0.3, climate.humidity)
    .mul(0.5)
    .add(texture.bedrock.mul(0.4))
    .add(texture.grain.mul(0.3))
    .add(0.15);
  const fields = blend(meanFields(body, farmed, ripeness), fieldsOf(body, district, farmed, ripeness), shown);

  const { distance, along, isHighway } = nearby.road;
  const halfWidth = mix(ROAD, HIGHWAY, isHighway);
  const lanes = strip(district.inside.min(district.north.abs()), LANE, blur).mul(smoothstep(0.1, 0.2, fertility));
  const paved = strip(distance.div(metre), halfWidth, blur);
  // In a town, works and shops crowd along a highway, and widen its line of light.
  const urban = ramp(0.25, 0.7, town.mul(open));
  const glow = strip(distance.div(metre), halfWidth, blur.max(0.7 * HIGHWAY))
    .mul(lamps(along.div(metre), blur))
    .mul(isHighway.max(urban))
    .add(strip(distance.div(metre), FRONTAGE, blur.max(FRONTAGE)).mul(urban).mul(0.35));
  const ifShown = (value: Float): Float => when(shown.gt(0), value.mul(shown));
  return {
    built: when(shown.gt(0), inBlocks(district, houses), houses),
    downtown,
    core: nearby.core.mul(open),
    bustle: sprawl,
    streets: blend(meanStreets(downtown, settings), streetsOf(district, downtown, settings), shown),
    fields: { ...fields, share: fields.share.mul(open) },
    roads: ifShown(paved.max(lanes.mul(gentle))),
    bridges: ifShown(paved.max(lanes.mul(ramp(0.5, 0, waters.trunk))).mul(waters.still.oneMinus())),
    roadLight: ifShown(glow.mul(urban.mul(3).add(0.5))),
  };
}

function surfaceOf(body: Body, under: Material, works: Works, settings: CitySettings): Material {
  const { built, downtown, bustle, streets, fields, roads } = works;
  const { biomes, liquids } = under;
  const crops: Material = {
    ...under,
    albedo: fields.color,
    roughness: float(0.85),
    cover: { grass: fields.growing },
  };
  const hedge: Material = { ...under, albedo: rgb(colorsOf(body).forest), cover: { trees: float(1) } };
  const farmland = overlay(under, overlay(crops, hedge, fields.hedges), fields.share.mul(built.oneMinus()));
  const hard = (albedo: Vec3): Material => ({
    albedo,
    roughness: float(0.75),
    biomes,
    liquids,
    emission: under.emission,
  });
  const yards = overlay(farmland, hard(rgb(settings.concreteColor).scale(0.8)), built.mul(mix(0.4, 0.92, downtown)));
  const roofs = overlay(
    yards,
    hard(streets.roofColor.scale(bustle.clamp(-1, 1).mul(0.22).add(1))),
    built.mul(streets.roofed),
  );
  const lanes = overlay(roofs, hard(rgb(ASPHALT).mix(rgb(settings.concreteColor), 0.7)), roads);
  return overlay(lanes, hard(rgb(ASPHALT)), built.mul(streets.paved));
}

function lightOf({ built, core, bustle, streets, roadLight }: Works, settings: CitySettings): Vec3 {
  const [warm, white] = [settings.lightColor, settings.coreColor].map((hex) => toLinearLight(rgb(hex)));
  const lit = streets.light.mul(bustle.clamp(-0.9, 0.9).mul(0.7).add(1));
  return warm
    .scale(lit.mul(built).mul(SUBURB_LIGHT).add(roadLight.mul(HIGHWAY_LIGHT)))
    .add(white.scale(lit.mul(core).mul(CORE_LIGHT)))
    .map((part) => part.min(BRIGHTEST).mul(settings.brightness));
}

/** The height of buildings, as a share of the radius. */
const ROOFS = signal<Float | null>(() => null);

export const cities = {
  ...defineModule({
    ...CITIES,
    phase: 'cover',
    build(body, settings) {
      const settlement = body.read(SETTLEMENT);
      const under = body.read(SURFACE);
      const terrain = body.read(TERRAIN);
      const { elevation, waters } = terrain;
      const dry = (hasSea(body) ? ramp(0, 1e-9, elevation) : float(1)).mul(waters.water.oneMinus());
      const works = settlement && worksOf(body, settlement, settings);
      const publish = (name: string, share: (works: Works) => Float): Float =>
        body.cause(name, works ? when(dry.gt(0), share(works).mul(dry)) : float(0));
      publish('cities', ({ built }) => built);
      publish('farmland', ({ built, fields }) => fields.share.mul(built.oneMinus()));
      publish('cleared', ({ built, streets, roads, fields }) =>
        built
          .mul(mix(streets.paved, 1, streets.roofed))
          .max(roads)
          .max(fields.share.mul(built.max(fields.hedges).oneMinus()).mul(0.5)),
      );
      const surface = works ? surfaceOf(body, under, works, settings) : under;
      if (works) {
        const { built, streets, roads, bridges } = works;
        body.write(TERRAIN, { ...terrain, waters: { ...waters, water: waters.water.mul(bridges.oneMinus()) } });
        const standing = ramp(0.9, 1, built.mul(dry)).mul(ramp(0.2, 0, roads));
        body.write(ROOFS, when(holds(blurOf(body), 30).gt(0), streets.height.mul(standing).mul(metreOf(body))));
      }
      if (settings.brightness === 0) {
        body.write(SURFACE, surface);
        return;
      }
      // While the ground is surveyed, only what glows of itself may be seen to.
      const light = works ? lightOf(works, settings) : vec3(0, 0, 0);
      body.write(SURFACE, { ...surface, emission: light.add(under.emission ?? [0, 0, 0]) });
      body.write(BRIGHTEST_LAMP, BRIGHTEST * settings.brightness);
    },
  }),
  survey: surveyCities,
};

/** Raises the buildings, once every cover has read the slope of the ground without them. */
export const buildings = defineModule({
  ...CITIES,
  phase: 'cover',
  build(body) {
    const roofs = body.read(ROOFS);
    if (roofs) body.write(ELEVATION, body.elevation.add(roofs.mul(elevationPerRadius(body, 0.002))).min(1));
  },
});
