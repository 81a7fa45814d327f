/** Everything that a body can be made of. Within a phase, this is the order of work. */

import type { Ingredient } from '../recipe/module.js';
import type { Plugin } from '../recipe/plugin.js';
import { climate, desertDunes, landCauses } from './covers/climate/climate.js';
import { colors } from './covers/colors.js';
import { deposits } from './covers/deposits.js';
import { foliage, stones } from './covers/foliage.js';
import { regolith } from './covers/regolith.js';
import * as asteroidDraft from './drafts/asteroid.js';
import * as citiesDraft from './drafts/cities.js';
import * as climateDraft from './drafts/climate.js';
import * as europaDraft from './drafts/europa.js';
import * as lavaDraft from './drafts/lava.js';
import * as moonsDraft from './drafts/moons.js';
import * as skyDraft from './drafts/sky.js';
import * as venusDraft from './drafts/venus.js';
import { basins } from './landforms/basins.js';
import { canyons } from './landforms/canyons/canyons.js';
import { craterMarks, oldCraters, youngCraters } from './landforms/craters/craters.js';
import { detail } from './landforms/detail.js';
import { dichotomy } from './landforms/dichotomy.js';
import { dunes } from './landforms/dunes.js';
import { grabens } from './landforms/grabens.js';
import { hollows } from './landforms/hollows.js';
import { basalt } from './landforms/mantle/basalt.js';
import { dust } from './landforms/mantle/dust.js';
import { ledges } from './landforms/mantle/ledges.js';
import { outcrops } from './landforms/mantle/outcrops.js';
import { mesas } from './landforms/mesas.js';
import { plains } from './landforms/plains.js';
import { frost, polarCaps } from './landforms/polar-caps.js';
import { relief } from './landforms/relief.js';
import { scarps } from './landforms/scarps.js';
import { slopeStreaks } from './landforms/slope-streaks.js';
import { underfoot } from './landforms/underfoot/underfoot.js';
import { valleys } from './landforms/valleys.js';
import { volcanoes } from './landforms/volcanoes.js';
import { wrinkleRidges } from './landforms/wrinkle-ridges.js';
import { continents, erodedLandforms, erosion, mountains, plates } from './shapes/continents.js';
import { giant } from './shapes/giant/giant.js';
import { importedHeights } from './shapes/imported-heights.js';
import { islands } from './shapes/islands/islands.js';
import { atmosphere } from './skies/atmosphere.js';
import { clouds } from './skies/clouds/clouds.js';
import { rings } from './skies/rings.js';
import { importedRegion } from './terrain/inset.js';
import { settleGround, terrainCauses } from './terrain/terrain.js';
import { cutGround, gullies } from './water/gullies.js';
import { inlandWater } from './water/inland-water.js';
import { ocean } from './water/ocean.js';
import { rivers } from './water/rivers.js';
import { surveyedGround } from './water/sea-level.js';

// biome-ignore format: one to a line
export const BUILT_IN = [
  ...asteroidDraft.first,
  ...citiesDraft.first,
  ...climateDraft.first,
  ...europaDraft.first,
  ...lavaDraft.first,
  ...moonsDraft.first,
  ...skyDraft.first,
  ...venusDraft.first,
  // shape
  importedHeights,
  continents,
  plates,
  mountains,
  islands,
  // crust
  relief,
  basins,
  dichotomy,
  // landforms
  volcanoes,
  canyons,
  polarCaps,
  wrinkleRidges,
  detail,
  oldCraters,
  mesas,
  valleys,
  grabens,
  ledges,
  plains,
  youngCraters,
  scarps,
  hollows,
  // water
  erosion,
  erodedLandforms,
  surveyedGround,
  cutGround,
  gullies,
  rivers,
  // later landforms
  basalt,
  dust,
  craterMarks,
  dunes,
  outcrops,
  slopeStreaks,
  frost,
  underfoot,
  // cover
  settleGround,
  importedRegion,
  terrainCauses,
  colors,
  regolith,
  climate,
  deposits,
  ...asteroidDraft.middle,
  ...citiesDraft.middle,
  ...climateDraft.middle,
  ...europaDraft.middle,
  ...lavaDraft.middle,
  ...moonsDraft.middle,
  ...skyDraft.middle,
  ...venusDraft.middle,
  inlandWater,
  ocean,
  desertDunes,
  landCauses,
  foliage,
  stones,
  giant,
  // weather
  atmosphere,
  clouds,
  rings,
  ...asteroidDraft.last,
  ...citiesDraft.last,
  ...climateDraft.last,
  ...europaDraft.last,
  ...lavaDraft.last,
  ...moonsDraft.last,
  ...skyDraft.last,
  ...venusDraft.last,
] as const;

/** Plug-ins' landforms come last in their phases, in the order that the plug-ins were given. */
export const recipeWith = (plugins: readonly Plugin[] = []): readonly Ingredient[] => [
  ...BUILT_IN,
  ...plugins.flatMap(({ landforms }) => landforms),
];
