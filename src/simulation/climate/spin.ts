/** What the length of the day does to the air's belts. Every factor is exactly 1 for a day of 24 hours. */
import { clamp } from './globe.js';

export const SPINS = ['prograde', 'retrograde', 'locked'] as const;

export interface SpinSettings {
  spin: (typeof SPINS)[number];
  dayHours: number;
}

export const EARTH_SPIN: SpinSettings = { spin: 'prograde', dayHours: 24 };

/** Belts widen as this power of the day, until the tropical cell reaches the pole. */
const [WIDENING, NARROWEST, WIDEST] = [0.5, 0.3, 2.4];
/** Belts this much narrower than Earth's leave room for more, at full strength. */
const ROOM_FOR_MORE = 0.25;
/** A locked world whose day is longer than this has a weaker jet along its equator. */
const FULL_JET_HOURS = 240;

export interface Circulation {
  /** Multiplies the widths of the belts. */
  beltWidth: number;
  /** From 0 to 1: the strength of the belts that repeat poleward of Earth's three. */
  furtherBelts: number;
  /** These multiply the east-west winds, the Coriolis force, and the contrast between equator and pole. */
  zonalWind: number;
  coriolis: number;
  contrast: number;
  /** From 0 to 1: the strength of a locked world's eastward jet. */
  jet: number;
}

export function circulationOf({ dayHours }: Pick<SpinSettings, 'dayHours'>): Circulation {
  const days = dayHours / EARTH_SPIN.dayHours;
  const widening = Math.exp(WIDENING * Math.log(days));
  const beltWidth = clamp(widening, NARROWEST, WIDEST);
  return {
    beltWidth,
    furtherBelts: clamp((1 - beltWidth) / ROOM_FOR_MORE, 0, 1),
    zonalWind: Math.min(1, 1 / widening),
    coriolis: Math.min(1 / days, 1 / NARROWEST),
    contrast: 2.5 / (1.5 + beltWidth),
    jet: Math.min(1, Math.sqrt(FULL_JET_HOURS / dayHours)),
  };
}
