/** Everything that a body can be made of. Within a phase, this is the order of work. */

import type { Ingredient } from '../recipe/module.js';
import type { Plugin } from '../recipe/plugin.js';
import { buildings, cities } from './covers/cities/cities.js';
import { climate, desertDunes, landCauses } from './covers/climate/climate.js';
import { colors } from './covers/colors.js';
import { deposits } from './covers/deposits.js';
import { foliage, stones } from './covers/foliage.js';
import { regolith } from './covers/regolith.js';
import { features, featuresOverRegion } from './features/features.js';
import { land, range, sea } from './features/kinds/broad.js';
import { canyon, crater, flat, rain, volcano } from './features/kinds/young.js';
import { basins } from './landforms/basins.js';
import { blockMountains } from './landforms/block-mountains/block-mountains.js';
import { boulderFields } from './landforms/boulder-fields.js';
import { canyons } from './landforms/canyons/canyons.js';
import { craterMarks, oldCraters, youngCraters } from './landforms/craters/craters.js';
import { beltCrust, darkBelt } from './landforms/dark-belt.js';
import { detail } from './landforms/detail.js';
import { dichotomy } from './landforms/dichotomy.js';
import { dunes } from './landforms/dunes.js';
import { grabens } from './landforms/grabens.js';
import { grooves } from './landforms/grooves.js';
import { hollows } from './landforms/hollows.js';
import { chaos } from './landforms/ice/chaos.js';
import { lineae } from './landforms/ice/lineae.js';
import { trailingStain } from './landforms/ice/trailing-stain.js';
import { iceBasin, iceSheet } from './landforms/ice-sheet/ice-sheet.js';
import { flowFields, youngPlains } from './landforms/lava-plains/flow-fields.js';
import { lavaChannels } from './landforms/lava-plains/lava-channels.js';
import { pancakeDomes } from './landforms/lava-plains/pancake-domes.js';
import { slabs } from './landforms/lava-plains/slabs.js';
import { layeredPlains } from './landforms/layered-plains.js';
import { basalt } from './landforms/mantle/basalt.js';
import { dust } from './landforms/mantle/dust.js';
import { ledges } from './landforms/mantle/ledges.js';
import { outcrops } from './landforms/mantle/outcrops.js';
import { mesas } from './landforms/mesas.js';
import { paterae } from './landforms/paterae/paterae.js';
import { plains } from './landforms/plains.js';
import { plumes } from './landforms/plumes.js';
import { polarBasins } from './landforms/polar-basins.js';
import { frost, polarCaps } from './landforms/polar-caps.js';
import { ponds } from './landforms/ponds.js';
import { relief } from './landforms/relief.js';
import { coronae } from './landforms/rifts/coronae.js';
import { riftBelts } from './landforms/rifts/rift-belts.js';
import { scarps } from './landforms/scarps.js';
import { crustPlates, seamMelt, seams } from './landforms/seams/seams.js';
import { airfall, airfallPlains } from './landforms/sediment/airfall.js';
import { beltDunes, duneBelt } from './landforms/sediment/dune-belt.js';
import { slides } from './landforms/slides.js';
import { slopeStreaks } from './landforms/slope-streaks.js';
import { tesserae } from './landforms/tesserae.js';
import { underfoot } from './landforms/underfoot/underfoot.js';
import { valleys } from './landforms/valleys.js';
import { veneer } from './landforms/veneer.js';
import { volcanoes } from './landforms/volcanoes.js';
import { wrinkleRidges } from './landforms/wrinkle-ridges.js';
import { continents, erodedLandforms, erosion, mountains, plates } from './shapes/continents.js';
import { figure, wrapFigure } from './shapes/figure/figure.js';
import { giant } from './shapes/giant/giant.js';
import { importedHeights } from './shapes/imported-heights.js';
import { islands } from './shapes/islands/islands.js';
import { star } from './shapes/star/star.js';
import { atmosphere } from './skies/atmosphere.js';
import { cloudDeck } from './skies/cloud-deck.js';
import { clouds } from './skies/clouds/clouds.js';
import { corona } from './skies/corona.js';
import { rings } from './skies/rings.js';
import { importedRegion } from './terrain/inset.js';
import { settleGround, terrainCauses } from './terrain/terrain.js';
import { cutGround, gullies } from './water/gullies.js';
import { inlandWater } from './water/inland-water.js';
import { ocean } from './water/ocean.js';
import { packIce } from './water/pack-ice/pack-ice.js';
import { rivers } from './water/rivers.js';
import { surveyedGround } from './water/sea-level.js';

// biome-ignore format: one to a line
export const BUILT_IN = [
  // shape
  figure,
  importedHeights,
  continents,
  plates,
  mountains,
  islands,
  // crust
  polarBasins,
  relief,
  basins,
  dichotomy,
  crustPlates,
  beltCrust,
  iceBasin,
  // landforms
  chaos,
  lineae,
  duneBelt,
  airfall,
  veneer,
  tesserae,
  youngPlains,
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
  grooves,
  blockMountains,
  paterae,
  layeredPlains,
  flowFields,
  pancakeDomes,
  coronae,
  riftBelts,
  lavaChannels,
  // water
  erosion,
  erodedLandforms,
  surveyedGround,
  cutGround,
  gullies,
  rivers,
  // later landforms
  features,
  airfallPlains,
  beltDunes,
  trailingStain,
  seams,
  darkBelt,
  plumes,
  basalt,
  dust,
  craterMarks,
  dunes,
  outcrops,
  slopeStreaks,
  frost,
  underfoot,
  ponds,
  slides,
  boulderFields,
  iceSheet,
  slabs,
  // cover
  wrapFigure,
  settleGround,
  importedRegion,
  featuresOverRegion,
  terrainCauses,
  colors,
  regolith,
  climate,
  deposits,
  cities,
  seamMelt,
  inlandWater,
  ocean,
  packIce,
  desertDunes,
  landCauses,
  buildings,
  foliage,
  stones,
  giant,
  star,
  // weather
  atmosphere,
  clouds,
  cloudDeck,
  rings,
  corona,
  // the kinds of feature
  land,
  sea,
  range,
  volcano,
  crater,
  canyon,
  flat,
  rain,
] as const;

/** Plug-ins' landforms come last in their phases, in the order that the plug-ins were given. */
export const recipeWith = (plugins: readonly Plugin[] = []): readonly Ingredient[] => [
  ...BUILT_IN,
  ...plugins.flatMap(({ landforms, kinds }) => [...landforms, ...kinds]),
];
