/** A season's water: it evaporates from the sea, rides the wind, and falls where air is cooled or lifted. */
import { MOISTURE, WIND } from './constants.js';
import { bump, clamp } from './globe.js';
import { iceCover } from './heat.js';
import type { Setting } from './setting.js';
import { fromRepeat, type Winds } from './winds.js';

/** Rain grows as the cube of relative humidity, so the balance is found by Newton's method. */
const NEWTON_STEPS = 4;
/** The most that highs, lows and slopes together multiply rain by, as a logarithm. */
const STRONGEST_LIFT = 2;
/** m/s at which a wind casts a full rain shadow. */
const STEADY_WIND = 3;
const FOREST_DEG = 15;
/** Over ground hundreds of km high the air's capacity would round to 0, and humidity is a share of it. */
const LEAST_CAPACITY = 1e-20;

export interface MoistAir {
  /** 1 in the northern summer and -1 in the southern. */
  swing: number;
  winds: Winds;
  /** °C at sea level, by cell. */
  temperatures: Float32Array;
  seaWarmth: Float32Array;
  /** Km of high ground that shelter each cell from a wind out of the west, and out of the east. */
  shelter: Record<'west' | 'east', Float32Array>;
}

export interface Water {
  /** Metres a year. */
  rain: Float32Array;
  /** Relative, 0 to 1. */
  humidity: Float32Array;
}

/** By cell: how readily the air rains, how fast sinking dries it and how hard storms stir it. */
function verticalMotion(setting: Setting, { swing, winds, seaWarmth, shelter }: MoistAir) {
  const { globe, sunlight, circulation, heightsKm } = setting;
  const further = sunlight.isLocked ? 0 : circulation.furtherBelts;
  const inBelt = (belt: number, middle: number, width: number): number =>
    bump((belt - middle) / width) + (further && further * bump(fromRepeat(belt, middle) / width));
  const { rows, columns, latitudes } = globe;
  const slope = globe.gradient(heightsKm);
  const [lift, upslope, drying, mixing] = [globe.field(), globe.field(), globe.field(), globe.field()];
  for (let row = 0, cell = 0; row < rows; row++) {
    const poleward = clamp(latitudes[row] / 0.25, -1, 1);
    const stormLift = MOISTURE.stormLift - (MOISTURE.winterStormLift * swing * sunlight.swings[row]) / 100;
    const subtropical = bump((Math.abs(latitudes[row]) - 0.5) / 0.3);
    for (let column = 0; column < columns; column++, cell++) {
      const tropical = bump(sunlight.zones[cell] / 0.6);
      const belt = Math.abs(winds.beltLatitudes[cell]);
      const sinking = inBelt(belt, MOISTURE.subsidenceDeg, MOISTURE.subsidenceWidthDeg);
      const storms = inBelt(belt, WIND.stormTrackDeg, MOISTURE.stormWidthDeg);
      const westerly = clamp(winds.east[cell] / STEADY_WIND, -1, 1);
      const sheltered = westerly > 0 ? westerly * shelter.west[cell] : -westerly * shelter.east[cell];
      const rising =
        MOISTURE.rainBeltLift * bump(belt / MOISTURE.rainBeltWidthDeg) -
        MOISTURE.shadowDrying * sheltered * (1 - 0.7 * tropical) -
        MOISTURE.subsidence * sinking +
        stormLift * storms -
        (1 - tropical) * MOISTURE.highlandDrying * heightsKm[cell] +
        subtropical * MOISTURE.polewardLift * poleward * winds.monsoonNorth[cell] +
        tropical * MOISTURE.warmSeaLift * seaWarmth[cell] +
        tropical * MOISTURE.monsoonLift * winds.warmth[cell];
      const climb = MOISTURE.slopeLift * (winds.east[cell] * slope.east[cell] + winds.north[cell] * slope.north[cell]);
      lift[cell] = Math.exp(Math.min(STRONGEST_LIFT, rising));
      upslope[cell] = climb > 0 ? 1 + climb / (1 + climb / 4) : 1 / (1 - climb);
      drying[cell] = 0.01 + (MOISTURE.subsidenceDrying * sinking) / (0.5 + lift[cell]);
      mixing[cell] = MOISTURE.eddyMixing + MOISTURE.stormMixing * storms;
    }
  }
  return { lift, upslope, drying, mixing };
}

export function carryMoisture(setting: Setting, air: MoistAir): Water {
  const { globe, transport, land, heightsKm } = setting;
  const { temperatures } = air;
  const { lift, upslope, drying, mixing } = verticalMotion(setting, air);
  const [capacity, evaporation, rainOut] = [globe.field(), globe.field(), globe.field()];
  let water: Float32Array = globe.field();
  for (let cell = 0; cell < water.length; cell++) {
    const warmth = MOISTURE.saturationGrowth * (Math.min(40, temperatures[cell]) - 25);
    const returned = MOISTURE.recycling * land[cell] * clamp(temperatures[cell] / 20, 0, 1);
    const forest = MOISTURE.forestRecycling * land[cell] * bump(air.winds.beltLatitudes[cell] / FOREST_DEG);
    capacity[cell] = Math.max(LEAST_CAPACITY, Math.exp(warmth - heightsKm[cell] / MOISTURE.scaleHeightKm));
    evaporation[cell] = MOISTURE.evaporation * (1 - land[cell]) * (1 - 0.8 * iceCover(temperatures[cell]));
    rainOut[cell] = MOISTURE.rainOut * upslope[cell] * (1 - returned) * (1 - forest);
    water[cell] = 0.6 * capacity[cell];
  }

  transport.setFlow(air.winds, mixing);
  const [loss, supply] = [globe.field(), globe.field()];
  for (let step = 0; step < NEWTON_STEPS; step++) {
    for (let cell = 0; cell < water.length; cell++) {
      const humidity = clamp(water[cell] / capacity[cell], 0, 2);
      const rate = rainOut[cell] * humidity * humidity;
      loss[cell] = evaporation[cell] + drying[cell] + 3 * rate;
      supply[cell] = (evaporation[cell] + 2 * rate * humidity) * capacity[cell];
    }
    water = transport.solve(loss, supply, water, 1);
  }

  const [rain, humidity] = [globe.field(), globe.field()];
  for (let cell = 0; cell < water.length; cell++) {
    const full = clamp(water[cell] / capacity[cell], 0, 1);
    humidity[cell] = full;
    rain[cell] = MOISTURE.rainScale * lift[cell] * upslope[cell] * capacity[cell] * full * full * full;
  }
  return { rain, humidity };
}

/** For rain shadows: km by which the ranges upwind stand above each cell, fading with distance. `way` is 1 for a wind from the west. */
export function shelterFrom({ globe, land, heightsKm }: Setting, way: 1 | -1): Float32Array {
  const { rows, columns, widths } = globe;
  const shelter = globe.field();
  for (let row = 0; row < rows; row++) {
    const keep = Math.exp(-widths[row] / MOISTURE.shadowLength);
    for (let at = 0, barrier = 0; at < 2 * columns; at++) {
      const cell = row * columns + ((2 * columns + way * at) % columns);
      // Open water moistens the air again sooner than land does.
      barrier *= keep * (keep + land[cell] * (1 - keep));
      shelter[cell] = Math.max(0, barrier - heightsKm[cell]);
      barrier = Math.max(barrier, heightsKm[cell]);
    }
  }
  return globe.blur(shelter, 0.02);
}
