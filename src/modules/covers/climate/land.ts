/** The land's material: plants over soil, both continuous in temperature and humidity, then rock, sand and snow. */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../../graph/vector.js';
import { type Body, signal } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { type Material, overlay } from '../../../recipe/material.js';
import { whenClose } from '../../patterns/close.js';
import type { Terrain } from '../../terrain/terrain.js';
import { colorsOf } from '../colors.js';
import { foliage, PLANT_CLIMATES } from '../foliage.js';
import type { Texture } from '../texture.js';
import { closeTone, woodland } from './close-cover.js';
import type { Cover } from './cover.js';
import { CLIMATE_LAYER } from './keys.js';

/** A warmest month of 10 °C, on the scale of temperature. */
const TREE_LINE = 0.615;
const ALL = float(1);

/** What lies on dry land. It is worked out everywhere, as if there were no water. */
export const ON_LAND = signal<Partial<Record<'vegetation' | 'rock' | 'desertSand' | 'beachSand' | 'snow', Float>>>(
  () => ({}),
);

const shade = (color: Vec3, change: Float): Vec3 => color.scale(change.add(1));

function soilColor(body: Body, terrain: Terrain, cover: Cover, texture: Texture): Vec3 {
  const colors = colorsOf(body);
  const { province, bedrock, mottle, strata, grain, fabric, streaks } = texture;
  const arid = ramp(0.45, 0.15, cover.humidity);
  const old = smoothstep(0.05, 0.45, province.add(mottle.mul(0.35)).add(strata.mul(0.15)).add(fabric.mul(0.12)));
  const rusted = old.mul(ramp(0.65, 0.88, cover.temperature).max(cover.alpine.mul(0.65)));
  const red = rgb(colors.soil).mix(rgb(colors.redSoil), rusted.mul(0.65));
  // Limestone and gravel plains are pale and grey, and old lava and varnished stone dark.
  const pale = smoothstep(-0.12, -0.3, bedrock.add(strata.mul(0.12))).mul(arid.max(cover.alpine));
  const dark = smoothstep(0.2, 0.7, bedrock.add(fabric.mul(0.15)).add(terrain.exposure.mul(cover.alpine).mul(0.45)));
  const warm = red
    .mix(rgb(colors.salt).scale(0.88), pale.mul(0.4))
    .mix(rgb(colors.rock), dark.mul(cover.alpine.mul(0.3).add(0.3)));
  // Water leaves pale silt in the hollows, and damp ground is darker than dry.
  const silt = terrain.exposure
    .mul(mix(-0.13, 0.14, cover.alpine.mul(ramp(0.1, 0.4, terrain.ruggedness))))
    .sub(terrain.prominence.clamp(-0.6, 0.6).mul(0.1));
  const tone = silt
    .add(strata.mul(0.05))
    .add(grain.mul(0.13))
    .sub(fabric.mul(terrain.ruggedness.sqrt().mul(0.16).add(0.02)))
    .add(streaks.mul(arid).mul(0.05))
    .sub(closeTone(body, terrain).mul(0.16))
    .sub(ramp(0.12, 0.45, cover.humidity).mul(mix(0.2, 0.06, cover.alpine)));
  return shade(rgb(colors.coldSoil).mix(warm, ramp(0.25, 0.5, cover.temperature).max(cover.alpine.mul(0.8))), tone);
}

/** The colour of the plants, and the share of them that are trees. */
function plantsOf(body: Body, terrain: Terrain, cover: Cover, texture: Texture): { color: Vec3; trees: Float } {
  const colors = colorsOf(body);
  const { temperature, humidity } = cover;
  const { grain, mottle, province, bedrock, fabric } = texture;
  const forest = rgb(colors.conifer).mix(rgb(colors.forest), ramp(0.45, 0.65, temperature));
  const lush = ramp(0.42, 0.78, humidity.min(0.74).add(province.mul(0.14)).add(grain.mul(0.07)));
  // Dry woodland is browner than grass, on the poorer soils.
  const dry = rgb(colors.dryGrass).mix(rgb(colors.rock), ramp(-0.1, 0.5, bedrock).mul(0.5));
  const open = dry.mix(rgb(colors.grass), lush);
  // Woods take the slopes first and leave the flood plains last, so their edge follows the terrain.
  const flooded = terrain.waters.bank.mul(0.2).add(ramp(0, -1, terrain.exposure).mul(0.1));
  // Conifers get by on less, since frozen ground keeps the melt near their roots.
  const taiga = ramp(0.56, 0.42, temperature).mul(0.13);
  // However much it rains, poor soil and fire keep some country open.
  const clearings = smoothstep(0.1, 0.75, mottle.add(terrain.exposure.mul(0.6)).sub(bedrock.mul(0.6))).mul(0.26);
  const woods = humidity
    .min(humidity.mul(0.3).add(0.56))
    .add(taiga)
    .add(terrain.ruggedness.sqrt().mul(0.16))
    .add(grain.mul(0.035))
    .add(fabric.mul(0.025))
    .sub(flooded)
    .sub(clearings);
  const canopy = smoothstep(0.6, 0.72, woods)
    .mul(0.35)
    .add(smoothstep(0.45, 0.95, woods).mul(0.65));
  const heath = smoothstep(TREE_LINE + 0.07, TREE_LINE - 0.05, cover.summer.add(grain.mul(0.06))).max(cover.alpine);
  const tone = mottle
    .mul(-0.14)
    .sub(grain.mul(0.14))
    .sub(province.mul(0.12))
    .sub(fabric.mul(terrain.ruggedness.sqrt()).mul(0.18))
    .add(closeTone(body, terrain).mul(0.2));
  const wooded = woodland(body, terrain, canopy);
  return {
    color: shade(open.mix(forest, wooded).mix(rgb(colors.moss), heath), tone),
    trees: wooded.mul(heath.oneMinus()),
  };
}

function climateBiomes({ temperature, summer, hot, wet }: Cover): Material['biomes'] {
  const tropical = smoothstep(0.74, 0.84, temperature);
  const [warmWet, cold] = [hot.mul(wet), hot.oneMinus()];
  const treeless = smoothstep(TREE_LINE + 0.03, TREE_LINE - 0.03, summer);
  const boreal = cold.mul(wet).mul(treeless.oneMinus());
  return {
    tropical: warmWet.mul(tropical),
    temperate: warmWet.mul(tropical.oneMinus()),
    boreal,
    desert: hot.mul(wet.oneMinus()),
    tundra: cold.sub(boreal),
    ice: float(0),
    rock: float(0),
    snow: float(0),
    beach: float(0),
  };
}

export function landMaterial(body: Body, terrain: Terrain, cover: Cover, texture: Texture): Material {
  const colors = colorsOf(body);
  const { province, mottle, grain, streaks } = texture;
  const soil = soilColor(body, terrain, cover, texture);
  const wetness = ramp(0.55, 1, cover.humidity).mul(terrain.slope.mul(2).oneMinus().max(0));
  const plants = plantsOf(body, terrain, cover, texture);
  const ground: Material = {
    albedo: soil.mix(plants.color, cover.vegetation),
    wetness,
    cover: { grass: cover.vegetation.mul(plants.trees.oneMinus()), trees: cover.vegetation.mul(plants.trees) },
    roughness: mix(0.92, 0.66, wetness),
    biomes: climateBiomes(cover),
  };
  // Weathered faces are grey; the brown of a distant range is partly its soil.
  const stone = rgb(colors.rock).mix(soil, 0.25);
  const grey = stone.dot([0.4, 0.4, 0.2]);
  const weathered = whenClose(body, ramp(0.1, 0.6, terrain.slope).mul(0.4));
  const rockTone = grain
    .mul(ramp(1.2, 0.4, terrain.slope).mul(0.3))
    .sub(terrain.exposure.mul(0.14))
    .sub(closeTone(body, terrain).mul(0.4));
  const rock = shade(stone.mix(vec3(grey, grey, grey), weathered), rockTone);
  const stained = ramp(-0.35, 0.8, province.add(streaks.mul(0.45))).mul(0.36);
  const dunes = shade(
    rgb(colors.sand).mix(rgb(colors.redSoil).scale(1.18), stained),
    streaks.mul(-0.05).add(grain.mul(0.04)),
  );
  const sand = dunes.mix(rgb(colors.salt), cover.playa);
  const snow = shade(rgb(colors.snow), mottle.mul(0.025).sub(0.01));
  const layers: [Material, Float][] = [
    [{ albedo: rock, roughness: float(0.85), biomes: { rock: ALL } }, cover.rock],
    [{ albedo: rgb(colors.beach), roughness: float(0.7), cover: { sand: ALL }, biomes: { beach: ALL } }, cover.beach],
    [
      {
        albedo: whenVec3(cover.desertSand.gt(0), sand),
        roughness: float(0.95),
        cover: { sand: ALL },
        biomes: { desert: ALL },
      },
      cover.desertSand,
    ],
    [
      {
        albedo: snow,
        roughness: mix(0.7, 0.5, cover.iceSheet),
        cover: { snow: ALL },
        biomes: { ice: cover.iceSheet, snow: cover.iceSheet.oneMinus() },
      },
      cover.snow,
    ],
  ];
  const bare = cover.snow.oneMinus();
  body.write(ON_LAND, {
    vegetation: cover.vegetation.mul(cover.rock.oneMinus()).mul(bare),
    rock: cover.rock.mul(bare),
    desertSand: cover.desertSand.mul(bare),
    beachSand: cover.beach.mul(bare),
    snow: cover.snow,
  });
  // Plants need the climate under a beach or a crag too, where the biome weights no longer show it.
  if (body.settings(foliage) && body.settings(CLIMATE_LAYER)?.model !== 'off') {
    for (const name of PLANT_CLIMATES) body.cause(`${name}Climate`, ground.biomes[name]);
  }
  return layers.reduce((under, [top, share]) => overlay(under, top, share), ground);
}
