/**
 * The climate model's fitted numbers. None names a place or a hemisphere. Lengths are radians, speeds m/s, and rates
 * m/s per radian (1 is once in 74 days on Earth), so the radius plays no part. docs/climate.md says how they were fitted.
 */

export const HEAT = {
  /** °C of yearly mean for each W/m² of yearly sunlight. */
  sunlightGain: 0.162,
  /** How far the air evens out sunlight between latitudes. */
  spread: 0.25,
  /** °C lost where snow and ice reflect the sun all year. */
  iceCooling: 3,
  /** °C for each W/m² by which a season departs from the year: land holds little heat and the sea much. */
  landResponse: 0.067,
  landWinterResponse: 0.089,
  seaResponse: 0.024,
  /** How much of its summer warming land loses under lasting snow. */
  snowReflection: 0.94,
  /** °C lost by land under a deep winter's snow. */
  snowChill: 11,
  /** How much of the land's winter cold a frozen sea shares. */
  iceInsulation: 0.8,
  /** Rates at which air takes the temperature of what lies under it. Still air over winter land is slow to. */
  landCoupling: 48,
  landWinterCoupling: 19,
  seaCoupling: 80,
  eddyMixing: 0.11,
  /** °C by which land is warmer than sea in the dry subtropics. */
  subtropicalLandWarmth: 4.7,
  /** °C gained by warm land that has no rain to evaporate. */
  droughtWarmth: 4.4,
  /** °C per km. */
  lapseRate: 5.1,
};

export const OCEAN = {
  /** The width of the fast current along an ocean's western shore. */
  boundaryWidth: 0.052,
  /** Current for each unit of the wind's curl. */
  windDrag: 0.0034,
  /** The rate at which moved water returns to the temperature of its latitude. */
  relaxation: 0.72,
  eddyMixing: 0.0053,
  /** °C lost where trade winds pull water away from a shore, and how far out to sea that reaches. */
  upwelling: 8.4,
  upwellingReach: 0.046,
  /** °C gained where westerlies pile warm water against a shore. */
  driftWarmth: 6.5,
  driftReach: 0.36,
};

export const WIND = {
  /** Degrees from the thermal equator to the subtropical highs, and to the storm track. */
  subtropicsDeg: 36,
  stormTrackDeg: 47,
  trades: 6.1,
  westerlies: 6.7,
  /** The trades are half a sine wave, of which this share is cut off at the thermal equator. At 0 they die there. */
  doldrums: 0.056,
  /** The speed of surface air toward the thermal equator. */
  inflow: 1.2,
  /** The thermal equator lies at the mean of the latitudes within about this many °C of the warmest. */
  equatorContrast: 19,
  /** How much of its excursion the rain belt follows, and the belts poleward of it. */
  equatorFollowing: 0.54,
  beltFollowing: 0.19,
  /** How much of the sun's own excursion all the belts follow. */
  sunFollowing: 0.21,
  /** Pressure lost over air 1 °C warmer than its latitude, and the size of the lows this makes. */
  thermalLow: 0.097,
  lowSize: 0.15,
  /** °C by which summer air over a plateau is warmer for each km of it, which deepens the monsoon. */
  plateauHeating: 12,
  /** Surface drag, against a Coriolis force of 1 at the poles. */
  friction: 1.4,
};

export const MOISTURE = {
  /** The share by which saturated air holds more for each °C. */
  saturationGrowth: 0.04,
  /** The height over which the air's water falls by a factor of e. */
  scaleHeightKm: 12,
  evaporation: 42,
  eddyMixing: 0.28,
  /** Mixing added under the storm track. */
  stormMixing: 0.37,
  /** The rate at which saturated air rains out, and how much of that warm land gives back. */
  rainOut: 3.9,
  recycling: 0.4,
  /** The share of the rest that the forests under the rain belt give back. */
  forestRecycling: 0.69,
  /** The rate at which sinking air dries the subtropics. */
  subsidenceDrying: 8.5,
  /** Degrees from the thermal equator to where air sinks most. */
  subsidenceDeg: 24,
  /** Metres a year from saturated air at 25 °C with nothing to lift it. */
  rainScale: 2.1,
  /** The share by which it sinks harder over a continent. */
  landSubsidence: 0.29,
  /** How far from the equator rain is of the tropical kind. */
  tropicsWidth: 0.73,
  /** The rest are natural logarithms of what each cause multiplies rain by. */
  rainBeltLift: 1,
  rainBeltWidthDeg: 13,
  subsidence: 1.1,
  subsidenceWidthDeg: 8,
  stormLift: 0.22,
  stormWidthDeg: 16,
  /** Storms are fiercer in winter: for each 100 W/m² by which the sun is weaker than in the year. */
  winterStormLift: 0.15,
  /** For each km of height outside the tropics, where rain comes from fronts that high ground stands above. */
  highlandDrying: 1.1,
  /** For each m/s toward the pole: such air must rise, and air bound for the equator sinks. */
  polewardLift: 0.35,
  /** In the tropics, for each °C by which the air is warmer than its latitude: the monsoon. */
  monsoonLift: 0.078,
  /** For each °C by which the sea nearby is warmer than its latitude. */
  warmSeaLift: 1.5,
  /** Near the equator, where the trades have come over land: storms build as they travel inland. */
  inlandLift: 0.78,
  /** In the subtropics, for each km of a range to the west, which turns the trades poleward as a moist jet. */
  barrierLift: 0.67,
  /** For each km by which a range upwind stands higher, and how far downwind that is felt. */
  shadowDrying: 0.46,
  shadowLength: 0.32,
  /** Rain added for each km that the wind climbs in a unit of time, as a share. */
  slopeLift: 0.0077,
};

/** These are not fitted. They give the eye of sea, drawn out along the equator, that models of locked oceans show. */
export const LOCKED = {
  /** °C by which noon would be warmer than night, before the air spreads it. */
  noonWarmth: 72,
  /** °C by which the zone about noon ends up warmer than the mean, and that zone's reach. */
  noonExcess: 48,
  noonZone: 0.2,
  spread: 0.12,
  /** How much further a full jet spreads it from west to east. */
  jetSpread: 0.42,
  /** The speed of surface air toward noon, at the terminator, and how far spin turns it aside. */
  inflow: 5,
  turning: 0.5,
  /** The eastward jet on the equator, and the share of it that is felt at the ground. */
  jet: 26,
  jetWidth: 0.38,
  jetAtGround: 0.12,
  /** Multiplies the widths of the rainy and dry zones, which are rings about noon. */
  beltWidth: 2,
  /** °C that currents may add or take away. They cross far steeper contrasts than Earth's do. */
  warmestCurrent: 22,
};
