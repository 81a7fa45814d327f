/** A sea that fills the low ground: liquid graded by depth, and ice. */

import { exp, mix, narrow, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { type Vec3, vec3, whenVec3 } from '../../graph/vector.js';
import { type Body, signal } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { type Material, onlyWhere, overlay, SURFACE } from '../../recipe/material.js';
import { defineModule } from '../../recipe/module.js';
import { CLIMATE } from '../covers/climate/models.js';
import type { Climate } from '../covers/climate/simulated-climate.js';
import { colorsOf } from '../covers/colors.js';
import { PLAIN_DEPTH, PLAIN_FROST, TEXTURE, type Texture } from '../covers/texture.js';
import { whenClose } from '../patterns/close.js';
import { inPatches } from '../patterns/patchwork.js';
import { TERRAIN, type Terrain } from '../terrain/terrain.js';
import { liquidIn, OCEAN_LAYER, type OceanSettings } from './liquid.js';
import { addMelt, moltenSea, pourMelt } from './melt.js';

/** Elevation per radian at a typical shore and at the flattest, to blend the coast over about one sample. */
const [SHORE_GRADIENT, LEAST_SHORE_GRADIENT] = [0.25, 0.002];
/** The depth at which the last shallows have lost most of their colour: in metres, and at the most in elevation. */
const [INSHORE_M, INSHORE] = [14, 2e-4];
/** The depth, in elevation, over which a river's silt settles. */
const PLUME_DEPTH = 0.003;

/** The silty water off a river's mouth, and its share where the sea is shallowest. */
export const PLUME = signal<{ color: Vec3; share: Float } | null>(() => null);

/** The share of a sample that is under the sea. */
export const FLOODED = signal(() => float(0));

/** Reef and weed, before the water tints them. */
const CORAL = '#5c5c40';
const FOAM = '#e4ecec';

/** The floor as it shows through a clear liquid. Water takes red first, so sand turns turquoise before it turns to `open`. */
function overFloor(body: Body, terrain: Terrain, texture: Texture, open: Vec3, ocean: OceanSettings): Vec3 {
  const liquid = liquidIn(body);
  const depths = terrain.elevation.div(-ocean.clarity).max(0);
  const grain = texture.grain.add(texture.fine.mul(0.8));
  const reef = terrain.coral ?? smoothstep(0.05, 0.35, grain.add(ramp(0.3, 0, depths).mul(-0.5))).mul(0.6);
  const weed = reef.mul(liquid.reefs);
  const sand = rgb(colorsOf(body).beach).scale(0.9);
  const floor = sand.mix(rgb(CORAL).scale(grain.mul(0.5).add(1)), weed.mul(0.85));
  const shallow = liquid.color('shallow', ocean.shallowColor).scale(weed.mul(-0.48).add(1));
  // A bright rim that is narrower than the sample reaches further out, and is fainter by as much.
  const spread = (terrain.shoreSpread ?? float(0)).div(ocean.clarity);
  const widening = (rate: number): Float => spread.mul(0.5 * rate).add(1);
  const [red, green, blue] = liquid.absorption.map((rate) =>
    exp(depths.mul(-rate).div(widening(rate))).div(widening(rate)),
  );
  const tinted = vec3(mix(shallow.x, floor.x, red), mix(shallow.y, floor.y, green), mix(shallow.z, floor.z, blue));
  const shown = exp(depths.mul(-0.75)).mul(ramp(4, 2.5, depths));
  // Surf on a reef, as it averages out from afar. Closer in, the runtime draws it moving.
  const surf = weed
    .mul(ramp(0.075, 0.03, depths.div(widening(20))).div(widening(20)))
    .mul(texture.grain.add(0.75).saturate())
    .mul(ramp(2e-4, 8e-4, body.at.footprint));
  return whenVec3(depths.lt(4), open.mix(tinted, shown).mix(rgb(FOAM), surf), open);
}

function seaMaterial(body: Body, terrain: Terrain, climate: Climate, texture: Texture, ocean: OceanSettings): Material {
  const liquid = liquidIn(body);
  const depth = body.cause('depth', terrain.elevation.neg().max(0));
  const fading = (halfDepth: number): Float => float(halfDepth).div(depth.add(halfDepth));
  // Bright banks of lime sand lie off some warm coasts only.
  const banks = ramp(0.6, 0.95, climate.temperature).mul(smoothstep(0.05, 0.4, texture.province));
  const shallows = fading(0.007)
    .squared()
    .mul(
      when(depth.lt(PLAIN_DEPTH), banks.mul(ramp(PLAIN_DEPTH, 0.5 * PLAIN_DEPTH, depth)))
        .mul(0.75)
        .add(0.06),
    );
  const inshoreDepth = Math.min(INSHORE, INSHORE_M / (1000 * body.radiusKm * body.terrainAmplitude));
  const inshore = fading(inshoreDepth)
    .squared()
    .mul(mix(0.2, 0.65, climate.temperature));
  // A shelf ends at a break, below which the slope is soon as dark as the deep floor.
  const shelf = mix(fading(0.075), smoothstep(0.055, 0.02, depth), 0.4);
  const open = liquid
    .color('deep', ocean.deepColor)
    .scale(depth.mul(-1.25).add(1.5).max(0.6))
    .mix(liquid.color('shelf', ocean.shelfColor), shelf)
    .mix(liquid.color('shallow', ocean.shallowColor), mix(shallows, 1, inshore));
  const clear = ocean.clarity > 0 && liquid.bed ? overFloor(body, terrain, texture, open, ocean) : open;
  const plume = body.read(PLUME);
  const unsettled = fading(0.15 * PLUME_DEPTH).mul(ramp(PLUME_DEPTH, 0, depth));
  const water = liquid.open(
    plume ? whenVec3(depth.lt(PLUME_DEPTH), clear.mix(plume.color, plume.share.mul(unsettled)), clear) : clear,
  );

  // Texture moves the ice's edge by less than this, so warmer seas need none.
  const isCold = climate.seaFrost.gt(PLAIN_FROST);
  const pack = climate.seaFrost.add(texture.mottle.mul(0.09).add(texture.province.mul(0.16)).clamp(-0.35, 0.35));
  const floes = texture.broad.add(texture.fine.mul(0.7));
  const cover = body.cause('seaIce', when(isCold, inPatches(body, smoothstep(-0.06, 0.05, pack), floes, 0.05)));
  const thickness = when(isCold, ramp(-0.25, 0.45, pack.add(texture.grain.add(texture.fine).mul(0.2))));
  const ice: Material = {
    albedo: liquid
      .color('shelf', ocean.shelfColor)
      .mix(liquid.color('ice', ocean.iceColor), thickness.mul(0.3).add(0.7)),
    roughness: float(0.5),
    biomes: { ice: float(1) },
  };
  return overlay(water, ice, cover);
}

export const ocean = defineModule({
  ...OCEAN_LAYER,
  phase: 'cover',
  build(body, settings) {
    const terrain = body.read(TERRAIN);
    const gradient = whenClose(body, narrow(body.gradient.length()).mul(0.5).max(LEAST_SHORE_GRADIENT), SHORE_GRADIENT);
    const halfWidth = body.at.footprint.mul(gradient).clamp(1e-12, 0.001);
    const flooded = body.write(FLOODED, ramp(halfWidth, halfWidth.neg(), terrain.elevation));
    if (liquidIn(body).isMolten) {
      body.cause('depth', terrain.elevation.neg().max(0));
      addMelt(body, moltenSea(body, flooded));
      pourMelt(body);
      return;
    }
    const sea = seaMaterial(body, terrain, body.read(CLIMATE), body.read(TEXTURE), settings);
    body.write(SURFACE, overlay(onlyWhere(flooded.lt(1), body.read(SURFACE)), sea, flooded));
  },
});
