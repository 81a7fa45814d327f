/** The land's material: plants over soil, both continuous in temperature and humidity, then rock, sand and snow. */
import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float } from '../../graph/scalar.js';
import type { Vec3 } from '../../graph/vector.js';
import type { Body } from '../body.js';
import { rgb } from '../color.js';
import type { Terrain } from '../terrain/terrain.js';
import type { Cover } from './cover.js';
import { type Material, overlay } from './material.js';
import type { Texture } from './texture.js';

const ALL = float(1);
const shade = (color: Vec3, change: Float): Vec3 => color.scale(change.add(1));

function soilColor({ preset: { colors } }: Body, { temperature }: Cover, { province, mottle }: Texture): Vec3 {
  const rust = smoothstep(-0.1, 0.5, province.add(mottle.mul(0.3))).mul(ramp(0.6, 0.85, temperature));
  const warm = rgb(colors.soil).mix(rgb(colors.redSoil), rust);
  return shade(rgb(colors.coldSoil).mix(warm, ramp(0.3, 0.55, temperature)), mottle.mul(-0.2).add(0.06));
}

function plantColor({ preset: { colors } }: Body, { temperature, humidity }: Cover, { grain }: Texture): Vec3 {
  const forest = rgb(colors.conifer).mix(rgb(colors.forest), ramp(0.45, 0.65, temperature));
  const open = rgb(colors.dryGrass).mix(rgb(colors.grass), ramp(0.38, 0.62, humidity));
  const green = open.mix(forest, smoothstep(0.5, 0.85, humidity.add(grain.mul(0.04))));
  return shade(rgb(colors.moss).mix(green, smoothstep(0.24, 0.38, temperature)), grain.mul(-0.1));
}

function climateBiomes({ temperature, hot, wet }: Cover): Material['biomes'] {
  const tropical = smoothstep(0.74, 0.84, temperature);
  const [warmWet, cold] = [hot.mul(wet), hot.oneMinus()];
  const treeless = smoothstep(0.34, 0.24, temperature);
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
  const { colors } = body.preset;
  const { province, mottle, grain } = texture;
  const soil = soilColor(body, cover, texture);
  const bare = cover.snow.oneMinus();
  const wetness = body.cause('wetness', ramp(0.55, 1, cover.humidity).mul(terrain.slope.mul(2).oneMinus().max(0)));
  const ground: Material = {
    albedo: soil.mix(plantColor(body, cover, texture), cover.vegetation),
    roughness: mix(0.92, 0.66, wetness),
    biomes: climateBiomes(cover),
  };
  const rock = shade(rgb(colors.rock).mix(soil, 0.2), grain.mul(0.25).sub(terrain.exposure.mul(0.16)));
  const sand = shade(rgb(colors.sand).mix(soil, ramp(-0.2, 0.7, province).mul(0.55)), grain.mul(0.05));
  const snow = shade(rgb(colors.snow), mottle.mul(0.025).sub(0.01));
  const layers: [Material, Float][] = [
    [{ albedo: rock, roughness: float(0.85), biomes: { rock: ALL } }, cover.rock],
    [{ albedo: rgb(colors.beach), roughness: float(0.7), biomes: { beach: ALL } }, cover.beach],
    [{ albedo: sand, roughness: float(0.95), biomes: { desert: ALL } }, cover.desertSand],
    [
      {
        albedo: snow,
        roughness: mix(0.7, 0.5, cover.iceSheet),
        biomes: { ice: cover.iceSheet, snow: cover.iceSheet.oneMinus() },
      },
      cover.snow,
    ],
  ];
  body.cause('vegetation', cover.vegetation.mul(cover.rock.oneMinus()).mul(bare));
  body.cause('rock', cover.rock.mul(bare));
  body.cause('desertSand', cover.desertSand.mul(bare));
  body.cause('beachSand', cover.beach.mul(bare));
  body.cause('snow', cover.snow);
  return layers.reduce((under, [top, share]) => overlay(under, top, share), ground);
}
