/** Lays fields, towns and roads over the land, and lights them. */

import { mix, ramp } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { type Body, ELEVATION, elevationPerRadius, signal } from '../../../recipe/body.js';
import { rgb, toLinearLight } from '../../../recipe/color.js';
import { type Material, overlay, SURFACE } from '../../../recipe/material.js';
import { defineModule } from '../../../recipe/module.js';
import { metreOf } from '../../patterns/close.js';
import { hasSea } from '../../terrain/landscape.js';
import { TERRAIN } from '../../terrain/terrain.js';
import { CLIMATE_LAYER } from '../climate/keys.js';
import { colorsOf } from '../colors.js';
import { SETTLEMENT, surveyCities } from './appeal.js';
import { BRIGHTEST_LAMP, CITIES, type CitySettings } from './keys.js';
import { type Works, worksOf } from './works.js';

/** The mean light of built-up ground, what a great city's centre adds, and the most that any lamp gives. */
const [SUBURB_LIGHT, CORE_LIGHT, BRIGHTEST] = [1.15, 2.2, 14];
/** How far the busier parts of a town are brighter by night, and paler by day. */
const BUSTLE = { light: 0.7, roofs: 0.22 };
/** The share of the ground between buildings that is paved, in suburbs and downtown. */
const PAVED_YARDS = [0.4, 0.92] as const;
const ASPHALT = '#4d4c4b';
/** No sample of this many metres holds a building. */
const RAISED_UNDER_M = 20;
/** What the cause `cleared` is on a field. It is 1 on streets and roofs. */
const FIELD_CLEARED = 0.5;

function withFields(body: Body, under: Material, { fields }: Works): Material {
  const crops: Material = { ...under, albedo: fields.color, roughness: float(0.85), cover: { grass: fields.growing } };
  const hedge: Material = { ...under, albedo: rgb(colorsOf(body).forest), cover: { trees: float(1) } };
  return overlay(under, overlay(crops, hedge, fields.hedges), fields.share);
}

function withTowns(under: Material, { built, downtown, bustle, streets, roads }: Works, concrete: Vec3): Material {
  const { biomes, liquids, emission } = under;
  const layers: [Vec3, Float][] = [
    [concrete.scale(0.8), built.mul(mix(...PAVED_YARDS, downtown))],
    [streets.roofColor.scale(bustle.mul(BUSTLE.roofs).add(1)), built.mul(streets.roofed)],
    [rgb(ASPHALT), built.mul(streets.paved)],
    // A country road is dusty.
    [rgb(ASPHALT).mix(concrete, mix(0.65, 0.1, built)), roads],
  ];
  return layers.reduce(
    (below, [albedo, share]) => overlay(below, { albedo, roughness: float(0.75), biomes, liquids, emission }, share),
    under,
  );
}

function lightOf({ built, core, bustle, streets, roadLight }: Works, settings: CitySettings): Vec3 {
  const [warm, white] = [settings.lightColor, settings.coreColor].map((hex) => toLinearLight(rgb(hex)));
  const lit = streets.light.mul(bustle.mul(BUSTLE.light).add(1));
  return warm
    .scale(lit.mul(built).add(roadLight).mul(SUBURB_LIGHT))
    .add(white.scale(lit.mul(core).mul(CORE_LIGHT)))
    .map((part) => part.min(BRIGHTEST).mul(settings.brightness));
}

/** The height of buildings, in metres. */
const ROOFS = signal<Float | null>(() => null);

/** Builds on the land, and returns its lamplight. */
function develop(body: Body, works: Works, settings: CitySettings): Vec3 {
  const { built, streets, fields, roads, bridges } = works;
  const terrain = body.read(TERRAIN);
  const water = terrain.waters.water.mul(bridges.oneMinus());
  body.write(TERRAIN, { ...terrain, waters: { ...terrain.waters, water } });
  const dry = (hasSea(body) ? ramp(0, 1e-9, terrain.elevation) : float(1)).mul(water.oneMinus());
  const ifDry = (share: Float): Float => when(dry.gt(0), share.mul(dry));

  const hard = built.mul(mix(streets.paved, 1, streets.roofed)).max(roads);
  body.cause('cities', ifDry(built));
  body.cause('farmland', ifDry(fields.share));
  body.cause('cleared', ifDry(hard.max(fields.share.mul(fields.hedges.oneMinus()).mul(FIELD_CLEARED))));
  const standing = ramp(0.9, 1, ifDry(built)).mul(ramp(0.2, 0, roads));
  body.write(ROOFS, when(body.at.footprint.lt(RAISED_UNDER_M * metreOf(body)), streets.height.mul(standing)));

  const land = body.read(SURFACE);
  const farmed = settings.farmland > 0 ? withFields(body, land, works) : land;
  body.write(SURFACE, withTowns(farmed, works, rgb(settings.concreteColor)));
  return lightOf(works, settings);
}

export const cities = {
  ...defineModule({
    ...CITIES,
    phase: 'cover',
    build(body, given) {
      // Nothing grows without a climate.
      const settings = body.settings(CLIMATE_LAYER) ? given : { ...given, farmland: 0 };
      const settlement = body.read(SETTLEMENT);
      for (const name of ['cities', 'farmland', 'cleared']) body.cause(name, float(0));
      const light = settlement ? develop(body, worksOf(body, settlement, settings), settings) : vec3(0, 0, 0);
      if (settings.brightness === 0) return;
      const surface = body.read(SURFACE);
      body.write(SURFACE, { ...surface, emission: light.add(surface.emission ?? [0, 0, 0]) });
      body.write(BRIGHTEST_LAMP, BRIGHTEST * settings.brightness);
    },
  }),
  survey: surveyCities,
};

/** Raises the buildings. It comes after every cover that reads the slope of the ground. */
export const buildings = defineModule({
  ...CITIES,
  phase: 'cover',
  build(body) {
    const roofs = body.read(ROOFS);
    if (!roofs) return;
    body.write(ELEVATION, body.elevation.add(roofs.mul(metreOf(body) * elevationPerRadius(body, 0.002))).min(1));
  },
});
