/** Wind-driven gyres (Stommel's model), and the warmth that they and upwelling give to one coast and take from another. */
import { LOCKED, OCEAN } from './constants.js';
import { clamp, type Flow } from './globe.js';
import type { Setting } from './setting.js';

/** Loss rates of the stream function: land stops the flow, and drag bounds it in a sea with no shore. */
const [SHORE_DRAG, OPEN_DRAG] = [400, 0.3];
const WARMEST_CURRENT = 8;

export interface Ocean {
  currents: Flow;
  /** °C above what sunlight alone would give, by cell. */
  warmth: Float32Array;
}

function driveGyres({ globe, transport, land }: Setting, winds: Flow): Flow {
  const shear = globe.gradient(globe.blur(winds.east, 0.08)).north;
  // The planet's spin carries the stream function west, where it piles up against the shore.
  const drift = { east: globe.field().fill(-1), north: globe.field() };
  transport.setFlow(drift, globe.field().fill(OCEAN.boundaryWidth / 4));
  const loss = land.map((share) => OPEN_DRAG + SHORE_DRAG * share * share);
  const supply = shear.map((value, cell) => OCEAN.windDrag * value * (1 - land[cell]));
  const slope = globe.gradient(globe.blur(transport.solve(loss, supply, globe.field()), OCEAN.boundaryWidth));
  return {
    east: slope.north.map((value, cell) => -value * (1 - land[cell])),
    north: slope.east.map((value, cell) => value * (1 - land[cell])),
  };
}

/** 1 on a shore that faces west, fading over `reach` out to sea. */
function nearEasternShore({ globe, land }: Setting, reach: number): Float32Array {
  const { rows, columns, widths } = globe;
  const nearness = globe.field();
  for (let row = 0; row < rows; row++) {
    const keep = Math.exp(-widths[row] / reach);
    const gain = 1 - Math.exp(-widths[row] / 0.08);
    for (let at = 2 * columns - 1, carried = 0; at >= 0; at--) {
      const cell = row * columns + (at % columns);
      carried += land[cell] * gain * (1 - carried) - (1 - land[cell]) * (1 - keep) * carried;
      nearness[cell] = carried;
    }
  }
  return nearness;
}

/** The heat that currents bring across the latitudes, and that the belts of wind add along shores. */
function heatAcrossBelts(setting: Setting, currents: Flow): Float32Array {
  const { globe, sunlight, circulation, land } = setting;
  const { rows, columns, step, latitudes } = globe;
  const temperatureOf = (row: number): number => sunlight.temperatures[clamp(row, 0, rows - 1) * columns];
  const upwelling = nearEasternShore(setting, OCEAN.upwellingReach);
  const drift = nearEasternShore(setting, OCEAN.driftReach);
  const supply = globe.field();
  for (let row = 0, cell = 0; row < rows; row++) {
    const warming = (temperatureOf(row + 1) - temperatureOf(row - 1)) / (2 * step);
    // Cold water rises under the equatorward side of the subtropical high; drift arrives poleward of the westerlies.
    const away = Math.abs(latitudes[row]) / circulation.beltWidth;
    const cooled = OCEAN.upwelling * Math.max(0, Math.sin(Math.min(Math.PI, 4.2 * away + 0.15)));
    const warmed = OCEAN.driftWarmth * clamp((away - 0.65) / 0.4, 0, 1);
    for (let column = 0; column < columns; column++, cell++) {
      const shore = (warmed * drift[cell] - cooled * upwelling[cell]) * (1 - land[cell]) * circulation.zonalWind;
      supply[cell] = OCEAN.relaxation * shore - currents.north[cell] * warming;
    }
  }
  return supply;
}

/** The heat that currents bring from noon, and the cold that they bring to it. */
function heatFromNoon({ globe, sunlight }: Setting, { east, north }: Flow): Float32Array {
  const warming = globe.gradient(Float32Array.from(sunlight.temperatures));
  return east.map((speed, cell) => -speed * warming.east[cell] - north[cell] * warming.north[cell]);
}

export function stirOcean(setting: Setting, winds: Flow): Ocean {
  const { globe, transport, sunlight, land } = setting;
  const currents = driveGyres(setting, winds);
  const supply = (sunlight.isLocked ? heatFromNoon : heatAcrossBelts)(setting, currents);
  const most = sunlight.isLocked ? LOCKED.warmestCurrent : WARMEST_CURRENT;
  transport.setFlow(currents, globe.field().fill(OCEAN.eddyMixing));
  const loss = land.map((share) => OCEAN.relaxation * (1 - 0.7 * share));
  const warmth = transport.solve(loss, supply, globe.field());
  return { currents, warmth: warmth.map((value) => clamp(value, -most, most)) };
}
