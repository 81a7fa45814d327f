/** A climate, and the soil, plants, sand and snow that follow from it. */

import { ramp, smoothstep } from '../../../graph/functions.js';
import { float, when } from '../../../graph/scalar.js';
import { ELEVATION, elevationPerRadius } from '../../../recipe/body.js';
import { SURFACE } from '../../../recipe/material.js';
import { defineModule } from '../../../recipe/module.js';
import { dunes, duneWaves } from '../../landforms/dunes.js';
import { CLOSE_FREQUENCY, whenClose } from '../../patterns/close.js';
import { windOf } from '../../patterns/wind.js';
import { TERRAIN } from '../../terrain/terrain.js';
import { FLOODED } from '../../water/ocean.js';
import { WATERS } from '../../water/rivers.js';
import { BARE } from '../deposits.js';
import { TEXTURE } from '../texture.js';
import { closeCover } from './close-cover.js';
import { landCover } from './cover.js';
import { CLIMATE_LAYER } from './keys.js';
import { landMaterial, ON_LAND } from './land.js';
import { CLIMATE } from './models.js';

export const climate = defineModule({
  ...CLIMATE_LAYER,
  phase: 'cover',
  build(body, settings) {
    const [terrain, texture, local] = [body.read(TERRAIN), body.read(TEXTURE), body.read(CLIMATE)];
    body.cause('temperature', local.temperature, { unit: 'index' });
    body.cause('temperatureC', local.meanC, { min: -100, max: 100, unit: '°C' });
    body.cause('humidity', local.humidity, { unit: 'index' });
    const cover = closeCover(body, terrain, landCover(body, terrain, local, texture, settings));
    body.write(SURFACE, landMaterial(body, terrain, cover, texture));
    body.write(BARE, cover.vegetation.oneMinus().mul(cover.snow.oneMinus()));
  },
});

/** Dunes in the deserts' seas of sand, which show only from close by. A preset's own `dunes` replace them. */
export const desertDunes = defineModule({
  ...climate,
  build(body) {
    const { elevation, waters, dissection } = body.read(TERRAIN);
    const { desertSand } = body.read(ON_LAND);
    if (!dissection || !desertSand || body.settings(dunes)) return;
    const sand = smoothstep(0.25, 0.8, desertSand).mul(waters.floor.oneMinus());
    const { height } = duneWaves(body, windOf(body).normalize(), 3.5 * CLOSE_FREQUENCY);
    const raised = height.mul(sand).mul(elevationPerRadius(body, 0.002)).max(elevation.mul(-0.5));
    body.write(ELEVATION, elevation.add(whenClose(body, when(elevation.gt(0), when(sand.gt(0), raised)))));
  },
});

/** Publishes what lies on the land, as 0 under open lakes and the sea. A river keeps the values of its banks. */
export const landCauses = defineModule({
  ...climate,
  build(body) {
    const ashore = ramp(0, 0.5, body.read(FLOODED).oneMinus());
    const {
      biomes: { water },
      wetness = float(0),
    } = body.read(SURFACE);
    // The channel's own value, since the two share a map.
    body.cause('wetness', wetness);
    const dry = water ? ashore.min(water.min(body.read(WATERS).lake).oneMinus()) : 1;
    for (const [name, share] of Object.entries(body.read(ON_LAND))) body.cause(name, share.mul(dry));
  },
});
