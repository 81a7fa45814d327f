/** A climate, and the soil, plants, sand and snow that follow from it. */

import { narrow, ramp, smoothstep } from '../../../graph/functions.js';
import { float, when } from '../../../graph/scalar.js';
import { resolved } from '../../../noise/fractal.js';
import { ELEVATION, elevationPerRadius } from '../../../recipe/body.js';
import { SURFACE } from '../../../recipe/material.js';
import { defineModule } from '../../../recipe/module.js';
import { dunes, duneWaves } from '../../landforms/dunes.js';
import { CLOSE_FREQUENCY, metreOf } from '../../patterns/close.js';
import { windOf } from '../../patterns/wind.js';
import { FLOW } from '../../water/inland-water.js';
import { FLOODED } from '../../water/ocean.js';
import { WATERS } from '../../water/rivers.js';
import { BARE } from '../deposits.js';
import { aridityOf, landCover } from './cover.js';
import { CLIMATE_LAYER } from './keys.js';
import { landMaterial, ON_LAND } from './land.js';
import { basinOf, DRY_BROOKS, flowOf, sandSeaOf } from './sand.js';
import { USUAL_RANGE_C } from './simulated-climate.js';
import { SURROUNDINGS } from './site.js';

export const climate = defineModule({
  ...CLIMATE_LAYER,
  phase: 'cover',
  build(body, settings) {
    const around = body.read(SURROUNDINGS);
    const { temperature, meanC, rangeC = USUAL_RANGE_C, humidity } = around.climate;
    body.cause('temperature', temperature, { unit: 'index' });
    body.cause('temperatureC', meanC, { ...rangeC, unit: '°C' });
    body.cause('humidity', humidity, { unit: 'index' });
    const cover = landCover(body, around, settings);
    body.write(SURFACE, landMaterial(body, around, cover));
    body.write(BARE, cover.vegetation.oneMinus().mul(cover.snow.share.oneMinus()));
    body.write(FLOW, flowOf(around));
  },
});

/** From one crest to the next, and the share of a full dune's height that these have. */
const [DUNE_SPACING_M, DUNE_HEIGHT] = [600, 0.8];

/**
 * Dunes in the deserts' seas of sand, which show only from close by. They keep clear of lakes, the sea and every stream
 * that has water in it. A preset's own `dunes` replace them.
 */
export const desertDunes = defineModule({
  ...climate,
  build(body, settings) {
    const around = body.read(SURROUNDINGS);
    const { elevation, waters, dissection } = around.terrain;
    if (!dissection || body.settings(dunes)) return;
    const frequency = Math.max(3.5 * CLOSE_FREQUENCY, 1 / (DUNE_SPACING_M * metreOf(body)));
    const scale = DUNE_HEIGHT * elevationPerRadius(body, 0.002);
    const dry = smoothstep(DRY_BROOKS, 0.75 * DRY_BROOKS, around.climate.humidity);
    const clear = smoothstep(0.5, 0, waters.trunk.max(waters.still)).mul(
      smoothstep(0, (0.3 * scale) / frequency, elevation),
    );
    const sand = narrow(
      smoothstep(0.35, 0.7, aridityOf(around, settings).mul(sandSeaOf(around)))
        .mul(dry)
        .mul(clear),
    );
    const { height } = duneWaves(body, windOf(body).normalize(), frequency, 'dunes', 2);
    // The cheapest test comes first.
    const tests = [resolved(body.at, frequency), elevation, basinOf(around), dry, sand];
    const raised = tests.reduceRight((value, test) => when(test.gt(0), value), height.mul(sand).mul(scale));
    body.write(ELEVATION, elevation.add(raised));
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
