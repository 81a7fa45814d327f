/**
 * Every number in the climate model. None names a place or a hemisphere. Lengths are radians, speeds m/s, and rates
 * m/s per radian (1 is once in 74 days on Earth), so the radius plays no part. docs/climate.md says how they were fitted.
 */

export const HEAT = {
  /** °C of yearly mean for each W/m² of yearly sunlight. */
  sunlightGain: 0.167,
  /** How far the air evens out sunlight between latitudes. */
  spread: 0.2,
  /** °C lost where snow and ice reflect the sun all year. */
  iceCooling: 1.1,
  /** °C for each W/m² by which a season departs from the year: land holds little heat and the sea much. */
  landResponse: 0.085,
  landWinterResponse: 0.07,
  seaResponse: 0.023,
  /** How much of its summer warming land loses under lasting snow. */
  snowReflection: 0.87,
  /** How much of the land's winter cold a frozen sea shares. */
  iceInsulation: 0.68,
  /** Rates at which air takes the temperature of what lies under it. */
  landCoupling: 87,
  seaCoupling: 180,
  eddyMixing: 0.18,
  /** °C by which land is warmer than sea in the dry subtropics, and colder near the poles. */
  subtropicalLandWarmth: 6.9,
  polarLandChill: 1.1,
  /** °C per km. */
  lapseRate: 5.1,
};

export const OCEAN = {
  /** The width of the fast current along an ocean's western shore. */
  boundaryWidth: 0.039,
  /** Current for each unit of the wind's curl. */
  windDrag: 0.0024,
  /** The rate at which moved water returns to the temperature of its latitude. */
  relaxation: 0.61,
  eddyMixing: 0.0045,
  /** °C lost where trade winds pull water away from a shore, and how far out to sea that reaches. */
  upwelling: 2.8,
  upwellingReach: 0.21,
  /** °C gained where westerlies pile warm water against a shore. */
  driftWarmth: 18,
  driftReach: 0.32,
};

export const WIND = {
  /** Degrees from the thermal equator to the subtropical highs, and to the storm track. */
  subtropicsDeg: 33.3,
  stormTrackDeg: 52.5,
  trades: 1.9,
  westerlies: 1.5,
  /** The speed of surface air toward the thermal equator. */
  inflow: 3.4,
  /** The thermal equator lies at the mean of the latitudes within about this many °C of the warmest. */
  equatorContrast: 11,
  /** How much of its excursion the rain belt follows, and the belts poleward of it. */
  equatorFollowing: 0.71,
  beltFollowing: 0.37,
  /** Pressure lost over air 1 °C warmer than its latitude, and the size of the lows this makes. */
  thermalLow: 0.12,
  lowSize: 0.19,
  /** °C by which summer air over a plateau is warmer for each km of it, which deepens the monsoon. */
  plateauHeating: 8,
  /** Surface drag, against a Coriolis force of 1 at the poles. */
  friction: 0.74,
};

export const MOISTURE = {
  /** The share by which saturated air holds more for each °C. */
  saturationGrowth: 0.043,
  /** The height over which the air's water falls by a factor of e. */
  scaleHeightKm: 13,
  evaporation: 24,
  eddyMixing: 0.22,
  /** Mixing added under the storm track. */
  stormMixing: 0.48,
  /** The rate at which saturated air rains out, and how much of that warm land gives back. */
  rainOut: 2,
  recycling: 0.6,
  /** The rate at which sinking air dries the subtropics. */
  subsidenceDrying: 3.3,
  /** Degrees from the thermal equator to where air sinks most. */
  subsidenceDeg: 28,
  /** Metres a year from saturated air at 25 °C with nothing to lift it. */
  rainScale: 1.6,
  /** The rest are natural logarithms of what each cause multiplies rain by. */
  rainBeltLift: 1.7,
  rainBeltWidthDeg: 9,
  subsidence: 0.37,
  subsidenceWidthDeg: 15,
  stormLift: 0.22,
  stormWidthDeg: 14,
  /** For each m/s toward the pole: such air must rise, and air bound for the equator sinks. */
  polewardLift: 0.34,
  /** The subtropical high leans on western coasts, and leaves eastern ones open to moist air. */
  easternCoastLift: 0.22,
  coastReach: 0.19,
  /** In the tropics, for each °C by which the air is warmer than its latitude: the monsoon. */
  monsoonLift: 0.071,
  /** Over land, which the day's sun heats into showers. */
  landLift: 0.1,
  /** For each °C by which it is colder than its latitude: the winter high. */
  coldHighSinking: 0.028,
  /** For each °C by which the sea nearby is warmer than its latitude. */
  warmSeaLift: 0.34,
  /** For each °C by which the season's air is warmer than the year's. */
  convection: 0.015,
  /** For each km by which a range upwind stands higher, and how far downwind that is felt. */
  shadowDrying: 0.8,
  shadowLength: 0.2,
  /** Rain added for each km that the wind climbs in a unit of time, as a share. */
  slopeLift: 0.0032,
};
