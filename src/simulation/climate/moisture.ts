/** A season's water: it evaporates from the sea, rides the wind, and falls where air is cooled or lifted. */
import { MOISTURE, WIND } from './constants.js';
import { bump, clamp, type Globe } from './globe.js';
import { iceCover } from './heat.js';
import type { Setting } from './setting.js';
import type { Upwind } from './upwind.js';
import { fromRepeat, type Winds } from './winds.js';

/** Rain grows as the cube of relative humidity, so the balance is found by Newton's method. */
const NEWTON_STEPS = 3;
/** The relative humidity that it starts from. */
const FIRST_GUESS = 0.65;
/** The most that highs, lows and slopes together multiply rain by, as a logarithm. */
const STRONGEST_LIFT = 2;
/** m/s at which a wind casts a full rain shadow. */
const STEADY_WIND = 3;
const FOREST_DEG = 15;
/** The trades die away over this much of their poleward edge. */
const TRADES_FADE_DEG = 6;
/** Over ground hundreds of km high the air's capacity would round to 0, and humidity is a share of it. */
const LEAST_CAPACITY = 1e-20;

export interface MoistAir {
  /** 1 in the northern summer and -1 in the southern. */
  swing: number;
  winds: Winds;
  /** °C at sea level, by cell. */
  temperatures: Float32Array;
  seaWarmth: Float32Array;
  upwind: Upwind;
}

export interface Water {
  /** Metres a year. */
  rain: Float32Array;
  /** Relative, 0 to 1. */
  humidity: Float32Array;
}

/** 1 in the middle of a belt, and `further` in the middle of each that repeats it. */
const inBelt = (belt: number, middle: number, width: number, further: number): number =>
  bump((belt - middle) / width) + (further && further * bump(fromRepeat(belt, middle) / width));

/** By cell: how readily the air rains, how fast sinking dries it and how hard storms stir it. */
function verticalMotion(setting: Setting, { swing, winds, seaWarmth, upwind }: MoistAir) {
  const { globe, sunlight, circulation, heightsKm } = setting;
  const belted = sunlight.isLocked ? 0 : 1;
  const further = belted * circulation.furtherBelts;
  const { rows, columns, latitudes } = globe;
  const { westShelter, eastShelter, overland, continent, slope } = upwind;
  const lift = globe.field();
  const upslope = globe.field();
  const drying = globe.field();
  const mixing = globe.field();
  for (let row = 0, cell = 0; row < rows; row++) {
    const poleward = clamp(latitudes[row] / 0.25, -1, 1);
    const stormLift = MOISTURE.stormLift - (MOISTURE.winterStormLift * swing * sunlight.swings[row]) / 100;
    const away = Math.abs(latitudes[row]) / circulation.beltWidth;
    const equatorial = belted * bump(away / 0.22);
    const subtropical = belted * bump((away - 0.5) / 0.3);
    for (let column = 0; column < columns; column++, cell++) {
      const tropical = sunlight.tropics[cell];
      const belt = Math.abs(winds.beltLatitudes[cell]);
      const sinking =
        (1 + MOISTURE.landSubsidence * continent[cell]) *
        inBelt(belt, MOISTURE.subsidenceDeg, MOISTURE.subsidenceWidthDeg, further);
      const storms = inBelt(belt, WIND.stormTrackDeg, MOISTURE.stormWidthDeg, further);
      const westerly = clamp(winds.east[cell] / STEADY_WIND, -1, 1);
      const inTrades = clamp((WIND.subtropicsDeg - belt) / TRADES_FADE_DEG, 0, 1);
      const sheltered = westerly > 0 ? westerly * westShelter[cell] : -westerly * eastShelter[cell];
      const rising =
        MOISTURE.rainBeltLift * bump(belt / MOISTURE.rainBeltWidthDeg) -
        MOISTURE.shadowDrying * sheltered * (1 - 0.7 * tropical) -
        MOISTURE.subsidence * sinking +
        stormLift * storms -
        (1 - tropical) * MOISTURE.highlandDrying * heightsKm[cell] +
        subtropical * MOISTURE.polewardLift * poleward * winds.monsoonNorth[cell] +
        subtropical * MOISTURE.barrierLift * westShelter[cell] * inTrades +
        equatorial * MOISTURE.inlandLift * overland[cell] +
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

/** By cell: the water that the air can hold, and the rates at which it gains and loses it. */
function waterBudget(setting: Setting, air: MoistAir) {
  const { globe, land, heightsKm } = setting;
  const { temperatures, winds } = air;
  const motion = verticalMotion(setting, air);
  const capacity = globe.field();
  const evaporation = globe.field();
  const rainOut = globe.field();
  const guess = globe.field();
  for (let cell = 0; cell < land.length; cell++) {
    const warmth = MOISTURE.saturationGrowth * (Math.min(40, temperatures[cell]) - 25);
    const returned = MOISTURE.recycling * land[cell] * clamp(temperatures[cell] / 20, 0, 1);
    const forest = land[cell] && MOISTURE.forestRecycling * land[cell] * bump(winds.beltLatitudes[cell] / FOREST_DEG);
    capacity[cell] = Math.max(LEAST_CAPACITY, Math.exp(warmth - heightsKm[cell] / MOISTURE.scaleHeightKm));
    evaporation[cell] = MOISTURE.evaporation * (1 - land[cell]) * (1 - 0.8 * iceCover(temperatures[cell]));
    rainOut[cell] = MOISTURE.rainOut * motion.upslope[cell] * (1 - returned) * (1 - forest);
    guess[cell] = FIRST_GUESS * capacity[cell];
  }
  return { motion, capacity, evaporation, rainOut, guess };
}

type Budget = ReturnType<typeof waterBudget>;

/** Writes the loss and supply that stand for the budget while the air holds about this much `water`. */
function linearise(budget: Budget, water: Float32Array, loss: Float32Array, supply: Float32Array): void {
  const { motion, capacity, evaporation, rainOut } = budget;
  for (let cell = 0; cell < water.length; cell++) {
    const humidity = clamp(water[cell] / capacity[cell], 0, 2);
    const rate = rainOut[cell] * humidity * humidity;
    loss[cell] = evaporation[cell] + motion.drying[cell] + 3 * rate;
    supply[cell] = (evaporation[cell] + 2 * rate * humidity) * capacity[cell];
  }
}

function rainFrom(globe: Globe, { motion, capacity }: Budget, water: Float32Array): Water {
  const rain = globe.field();
  const humidity = globe.field();
  for (let cell = 0; cell < water.length; cell++) {
    const full = clamp(water[cell] / capacity[cell], 0, 1);
    humidity[cell] = full;
    rain[cell] = MOISTURE.rainScale * motion.lift[cell] * motion.upslope[cell] * capacity[cell] * full * full * full;
  }
  return { rain, humidity };
}

export function carryMoisture(setting: Setting, air: MoistAir): Water {
  const { globe, transport } = setting;
  const budget = waterBudget(setting, air);
  transport.setFlow(air.winds, budget.motion.mixing);
  const loss = globe.field();
  const supply = globe.field();
  let water: Float32Array = budget.guess;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    linearise(budget, water, loss, supply);
    water = transport.solve(loss, supply, water, 1);
  }
  return rainFrom(globe, budget, water);
}
