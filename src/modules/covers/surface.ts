/** A solid body's material: land under its climate, and the sea over whatever is low. */
import { ramp } from '../../graph/functions.js';
import { type Float, float } from '../../graph/scalar.js';
import type { Body } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { type Material, onlyWhere, overlay } from '../../recipe/material.js';
import { whenClose } from '../patterns/close.js';
import { earlier } from '../patterns/layout.js';
import type { Terrain } from '../terrain/terrain.js';
import { seaMaterial, WATER_ROUGHNESS } from '../water/ocean.js';
import { climateOf } from './climate/climate.js';
import { closeCover } from './climate/close-cover.js';
import { type Cover, landCover } from './climate/cover.js';
import { landMaterial } from './climate/land.js';
import { layDeposits } from './deposits.js';
import { regolithMaterial } from './regolith.js';
import { surfaceTexture, type Texture } from './texture.js';

/** Elevation per radian at a typical shore, to blend the coast over about one sample. */
const SHORE_GRADIENT = 0.25;

/** Causes that say what lies on dry land. They are worked out everywhere, as if there were no water. */
const LAND_CAUSES = ['vegetation', 'rock', 'desertSand', 'beachSand', 'snow', 'wetness'];

function floodedShare({ at, preset }: Body, { elevation }: Terrain): Float {
  const halfWidth = at.footprint.mul(SHORE_GRADIENT).clamp(1e-7, 0.001);
  return preset.ocean ? ramp(halfWidth, halfWidth.neg(), elevation) : float(0);
}

/** Sets the land's causes to 0 under open lakes and the sea. A river keeps those of its banks. */
export function keepCausesToLand(body: Body, terrain: Terrain, { water }: Material['biomes']): void {
  if (!water) return;
  const ashore = ramp(0, 0.5, floodedShare(body, terrain).oneMinus());
  const dry = ashore.min(water.min(earlier(body, 'lakes')).oneMinus());
  for (const cause of LAND_CAUSES.map((name) => body.causes[name])) {
    if (cause?.kind === 'scalar') cause.value = cause.value.mul(dry);
  }
}

function livingLand(body: Body, terrain: Terrain, cover: Cover, texture: Texture): Material {
  const bare = cover.vegetation.oneMinus().mul(cover.snow.oneMinus());
  return layDeposits(landMaterial(body, terrain, cover, texture), terrain.deposits, bare);
}

export function coverSurface(body: Body, terrain: Terrain): Material {
  const { climate: settings, ocean, rivers, colors } = body.preset;
  const texture = surfaceTexture(body, terrain);
  const climate = climateOf(body, terrain);
  if (settings) {
    body.cause('temperature', climate.temperature, { unit: 'index' });
    body.cause('temperatureC', climate.meanC, { min: -100, max: 100, unit: '°C' });
    body.cause('humidity', climate.humidity, { unit: 'index' });
  }
  const cover = settings && closeCover(body, terrain, landCover(body, terrain, climate, texture, settings));
  let land = cover
    ? livingLand(body, terrain, cover, texture)
    : layDeposits(regolithMaterial(body, texture), terrain.deposits);
  if (rivers) {
    // From afar a river is its sandbanks too, which makes it paler than a forest.
    const muddy = rgb(rivers.color).mix(rgb(colors.soil), whenClose(body, float(0.2), 0.5));
    const water = {
      albedo: muddy.mix(rgb(rivers.color), terrain.waters.still),
      roughness: float(WATER_ROUGHNESS),
      liquids: { water: float(1) },
      biomes: { water: float(1) },
    };
    const frozen = land.biomes.ice?.add(land.biomes.snow ?? 0) ?? float(0);
    // Small streams run only where it is moist, and end where a river's own valley begins.
    const { waters, dissection } = terrain;
    const beds = body.world.rivers && dissection?.bed;
    const stream = beds?.mul(ramp(0.4, 0.55, climate.humidity)).mul(ramp(0.9, 0.6, waters.floor)) ?? 0;
    land = overlay(land, water, waters.water.max(stream).mul(frozen.oneMinus()));
  }
  if (!ocean) return land;

  const flooded = floodedShare(body, terrain);
  return overlay(onlyWhere(flooded.lt(1), land), seaMaterial(body, terrain, climate, texture, ocean), flooded);
}
