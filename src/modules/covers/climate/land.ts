/** The land's material: plants over soil, both continuous in temperature and humidity, then rock, sand and snow. */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../../graph/vector.js';
import { type Body, signal } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { type Material, overlay } from '../../../recipe/material.js';
import { inPatches } from '../../patterns/patchwork.js';
import { colorsOf } from '../colors.js';
import { foliage, PLANT_CLIMATES } from '../foliage.js';
import type { Cover } from './cover.js';
import { CLIMATE_LAYER } from './keys.js';
import type { Surroundings } from './site.js';

/** A warmest month of 10 °C, on the scale of temperature. */
const TREE_LINE = 0.615;
const ALL = float(1);

/** What lies on dry land. It is worked out everywhere, as if there were no water. */
export const ON_LAND = signal<Partial<Record<'vegetation' | 'rock' | 'desertSand' | 'beachSand' | 'snow', Float>>>(
  () => ({}),
);

const shade = (color: Vec3, change: Float): Vec3 => color.scale(change.add(1));

function soilColor(body: Body, { terrain, texture, site }: Surroundings, cover: Cover, streaks: Float): Vec3 {
  const colors = colorsOf(body);
  const { province, bedrock, mottle, strata, grain, broad, fine } = texture;
  const { alpine, humidity, temperature } = cover;
  const arid = ramp(0.45, 0.15, humidity);
  const old = smoothstep(0.05, 0.45, province.add(mottle.mul(0.35)).add(strata.mul(0.15)));
  const rusted = old.mul(ramp(0.65, 0.88, temperature).max(alpine.mul(0.5)));
  const red = rgb(colors.soil).mix(rgb(colors.redSoil), rusted.mul(0.65));
  // Limestone and gravel plains are pale and grey, and old lava and varnished stone dark.
  const pale = smoothstep(-0.12, -0.3, bedrock.add(strata.mul(0.12))).mul(arid.max(alpine));
  const dark = smoothstep(0.2, 0.7, bedrock.add(broad.mul(0.2)).add(site.crest.mul(alpine).mul(0.45)));
  const warm = red
    .mix(rgb(colors.salt).scale(0.88), pale.mul(0.4))
    .mix(rgb(colors.rock), dark.mul(alpine.mul(0.3).add(0.3)));
  // Water leaves pale silt in the hollows, and damp ground is darker than dry.
  const silt = site.crest
    .add(site.spur.mul(0.6))
    .mul(mix(-0.11, 0.1, alpine.mul(ramp(0.1, 0.4, terrain.ruggedness))))
    .sub(terrain.prominence.clamp(-0.6, 0.6).mul(0.1))
    .add(terrain.waters.floor.mul(arid).mul(0.1));
  const tone = silt
    .add(strata.add(streaks).mul(0.05))
    .add(grain.add(fine).mul(0.13))
    .sub(ramp(0.12, 0.45, humidity).mul(mix(0.2, 0.1, alpine)));
  // Dry plateaus are as warm in colour as deserts, but ranges that ice has ground are not.
  const warmth = ramp(0.25, 0.5, temperature)
    .max(alpine.mul(0.8))
    .mul(site.glacial.mul(mix(-0.85, -0.35, cover.hot)).add(1));
  return shade(rgb(colors.coldSoil).mix(warm, warmth), tone);
}

/** The share of the plants that are trees, where it is warm enough for any. */
function woodland(body: Body, { terrain, texture, site }: Surroundings, cover: Cover): Float {
  const { humidity, temperature, watered } = cover;
  const { grain, mottle, bedrock, broad } = texture;
  const { floor, trunk } = terrain.waters;
  // Conifers get by on less, since frozen ground keeps the melt near their roots.
  const taiga = ramp(0.56, 0.42, temperature).mul(0.13);
  // However much it rains, poor soil and fire keep some country open.
  const clearings = smoothstep(0.1, 0.75, mottle.add(site.crest.mul(0.5)).sub(bedrock.mul(0.6))).mul(0.26);
  const woods = humidity
    .min(humidity.mul(0.3).add(0.56))
    .add(taiga)
    .add(terrain.ruggedness.sqrt().mul(0.16))
    .add(grain.mul(0.05))
    .sub(clearings);
  const canopy = smoothstep(0.6, 0.72, woods)
    .mul(0.33)
    .add(smoothstep(0.4, 0.95, woods).mul(0.62));
  // Some flood plains are meadow. Even there, and in dry country, trees line the streams.
  const meadow = floor.mul(smoothstep(-0.15, 0.15, grain.add(bedrock))).mul(0.85);
  const gallery = watered.mul(mix(0.97, 0.75, trunk)).mul(meadow.mul(trunk).mul(-0.6).add(1));
  const share = mix(canopy.mul(meadow.oneMinus()), 1, gallery.mul(ramp(0.45, 0.65, humidity)));
  // Woods keep to the gullies and the shade where it is dry, and leave the gentlest ground first where it is wet.
  const dry = site.shaded.mul(0.25).sub(site.spur.mul(0.75));
  const moist = site.steep.mul(0.55).sub(site.spur.mul(0.4));
  return inPatches(body, share, mix(dry, moist, canopy).add(broad.mul(0.6)).add(texture.fine.mul(0.35)), 0.025);
}

/** The colour of the plants, and the share of them that are trees. */
function plantsOf(body: Body, around: Surroundings, cover: Cover): { color: Vec3; trees: Float } {
  const colors = colorsOf(body);
  const { temperature, humidity } = cover;
  const { grain, mottle, province, bedrock, broad, fine } = around.texture;
  const { spur } = around.site;
  const forest = rgb(colors.conifer).mix(rgb(colors.forest), ramp(0.45, 0.65, temperature.add(broad.mul(0.1))));
  const lush = ramp(0.42, 0.78, humidity.min(0.74).add(province.mul(0.14)).add(grain.sub(fine).mul(0.07)));
  // Dry woodland is browner than grass, on the poorer soils.
  const dry = rgb(colors.dryGrass).mix(rgb(colors.rock), ramp(-0.1, 0.5, bedrock).mul(0.5));
  const open = dry.mix(rgb(colors.grass), lush);
  const chill = cover.summer.add(grain.add(broad).mul(0.06));
  const heath = smoothstep(TREE_LINE + 0.07, TREE_LINE - 0.05, chill).max(cover.alpine);
  const tone = mottle.add(grain).mul(-0.14).sub(province.mul(0.12)).add(spur.mul(0.07)).add(fine.mul(0.2));
  const wooded = woodland(body, around, cover);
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

/** Tints of snow: bare glacier ice. */
const GLACIER_ICE: [number, number, number] = [0.66, 0.71, 0.74];

export function landMaterial(body: Body, around: Surroundings, cover: Cover): Material {
  const colors = colorsOf(body);
  const { terrain, texture, site } = around;
  const { province, mottle, grain, fine } = texture;
  const { bars, scree, snow } = cover;
  const arid = ramp(0.38, 0.15, cover.humidity);
  const streaks = when(arid.gt(0), texture.streaks.mul(arid));
  const soil = soilColor(body, around, cover, streaks);
  const wetness = ramp(0.55, 1, cover.humidity).mul(site.fullSlope.mul(1.5).oneMinus().max(0));
  const plants = plantsOf(body, around, cover);
  // Weathered faces are greyer than the soil that they make, and fresh rubble is paler than either.
  const stone = rgb(colors.rock).mix(soil, 0.25);
  const grey = stone.dot([0.35, 0.4, 0.25]);
  const weathered = stone
    .mix(vec3(grey, grey, grey.mul(0.93)), mix(0.6, 0.15, arid))
    .scale(ramp(0.5, 0.8, cover.humidity).mul(-0.12).add(1));
  const gravel = shade(rgb(colors.beach), fine.mul(0.15).sub(mix(0.22, 0.1, arid))).mix(
    weathered.scale(1.3),
    ramp(0.1, 0.5, terrain.ruggedness),
  );
  const growing = cover.vegetation.mul(bars.oneMinus());
  const ground: Material = {
    albedo: soil.mix(plants.color, cover.vegetation).mix(gravel, bars),
    wetness,
    cover: { grass: growing.mul(plants.trees.oneMinus()), trees: growing.mul(plants.trees), sand: bars },
    roughness: mix(0.92, 0.66, wetness),
    biomes: climateBiomes(cover),
  };
  const stony = mix(scree, 1, cover.rock);
  const rockTone = mix(
    0.3,
    grain.mul(0.2).sub(fine.mul(0.35)).sub(site.crest.mul(0.1)),
    cover.rock.div(stony.max(1e-4)),
  );
  const stained = ramp(-0.35, 0.8, province.add(streaks.mul(0.45))).mul(0.36);
  const dunes = shade(rgb(colors.sand).mix(rgb(colors.redSoil).scale(1.18), stained), grain.sub(streaks).mul(0.045));
  const white = shade(rgb(colors.snow), mottle.mul(0.025).sub(0.01));
  const frozen = white.mix(white.mul(GLACIER_ICE), snow.bareIce).mix(weathered, snow.moraine.mul(0.9));
  const layers: [Material, Float][] = [
    [{ albedo: shade(weathered, rockTone), roughness: float(0.85), biomes: { rock: ALL } }, stony],
    [{ albedo: rgb(colors.beach), roughness: float(0.7), cover: { sand: ALL }, biomes: { beach: ALL } }, cover.beach],
    [
      {
        albedo: whenVec3(cover.desertSand.gt(0), dunes.mix(rgb(colors.salt), cover.playa)),
        roughness: float(0.95),
        cover: { sand: ALL },
        biomes: { desert: ALL },
      },
      cover.desertSand,
    ],
    [
      {
        albedo: whenVec3(snow.share.gt(0), frozen),
        roughness: mix(0.7, 0.5, snow.ice),
        cover: { snow: snow.moraine.oneMinus() },
        biomes: { ice: snow.ice, snow: snow.ice.oneMinus() },
      },
      snow.share,
    ],
  ];
  const bare = snow.share.oneMinus();
  body.write(ON_LAND, {
    vegetation: growing.mul(stony.oneMinus()).mul(bare),
    rock: stony.mul(bare),
    desertSand: cover.desertSand.mul(bare),
    beachSand: cover.beach.mul(bare),
    snow: snow.share,
  });
  // Plants need the climate under a beach or a crag too, where the biome weights no longer show it.
  if (body.settings(foliage) && body.settings(CLIMATE_LAYER)?.model !== 'off') {
    for (const name of PLANT_CLIMATES) body.cause(`${name}Climate`, ground.biomes[name]);
  }
  return layers.reduce((under, [top, share]) => overlay(under, top, share), ground);
}
