/**
 * Every number in the climate model. None names a place or a hemisphere. Lengths are radians, speeds m/s, and rates
 * m/s per radian (1 is once in 74 days on Earth), so the radius plays no part. docs/climate.md says how they were fitted.
 */

export const HEAT = {
  /** °C of yearly mean for each W/m² of yearly sunlight. */
  sunlightGain: 0.146,
  /** How far the air evens out sunlight between latitudes. */
  spread: 0.17,
  /** °C lost where snow and ice reflect the sun all year. */
  iceCooling: 2.6,
  /** °C for each W/m² by which a season departs from the year: land holds little heat and the sea much. */
  landResponse: 0.079,
  landWinterResponse: 0.067,
  seaResponse: 0.018,
  /** How much of its summer warming land loses under lasting snow. */
  snowReflection: 0.92,
  /** How much of the land's winter cold a frozen sea shares. */
  iceInsulation: 0.64,
  /** Rates at which air takes the temperature of what lies under it. */
  landCoupling: 130,
  seaCoupling: 140,
  eddyMixing: 0.17,
  /** °C by which land is warmer than sea in the dry subtropics, and colder near the poles. */
  subtropicalLandWarmth: 6.9,
  polarLandChill: 1.2,
  /** °C per km. */
  lapseRate: 4.9,
};

export const OCEAN = {
  /** The width of the fast current along an ocean's western shore. */
  boundaryWidth: 0.041,
  /** Current for each unit of the wind's curl. */
  windDrag: 0.0029,
  /** The rate at which moved water returns to the temperature of its latitude. */
  relaxation: 1.4,
  eddyMixing: 0.0085,
  /** °C lost where trade winds pull water away from a shore, and how far out to sea that reaches. */
  upwelling: 3.5,
  upwellingReach: 0.12,
  /** °C gained where westerlies pile warm water against a shore. */
  driftWarmth: 10,
  driftReach: 0.57,
};

export const WIND = {
  /** Degrees from the thermal equator to the subtropical highs, and to the storm track. */
  subtropicsDeg: 34.4,
  stormTrackDeg: 52.2,
  trades: 4.3,
  westerlies: 5,
  /** The speed of surface air toward the thermal equator. */
  inflow: 4.5,
  /** The thermal equator lies at the mean of the latitudes within about this many °C of the warmest. */
  equatorContrast: 10,
  /** How much of its excursion the rain belt follows, and the belts poleward of it. */
  equatorFollowing: 0.69,
  beltFollowing: 0.34,
  /** Pressure lost over air 1 °C warmer than its latitude, and the size of the lows this makes. */
  thermalLow: 0.13,
  lowSize: 0.18,
  /** °C by which summer air over a plateau is warmer for each km of it, which deepens the monsoon. */
  plateauHeating: 8.1,
  /** Surface drag, against a Coriolis force of 1 at the poles. */
  friction: 0.98,
};

export const MOISTURE = {
  /** The share by which saturated air holds more for each °C. */
  saturationGrowth: 0.042,
  /** The height over which the air's water falls by a factor of e. */
  scaleHeightKm: 10,
  evaporation: 18,
  eddyMixing: 0.28,
  /** Mixing added under the storm track. */
  stormMixing: 0.35,
  /** The rate at which saturated air rains out, and how much of that warm land gives back. */
  rainOut: 5.4,
  recycling: 0.43,
  /** The rate at which sinking air dries the subtropics. */
  subsidenceDrying: 1.9,
  /** Degrees from the thermal equator to where air sinks most. */
  subsidenceDeg: 26,
  /** Metres a year from saturated air at 25 °C with nothing to lift it. */
  rainScale: 2.3,
  /** The rest are natural logarithms of what each cause multiplies rain by. */
  rainBeltLift: 1.7,
  rainBeltWidthDeg: 11,
  subsidence: 0.52,
  subsidenceWidthDeg: 12,
  stormLift: 0.21,
  stormWidthDeg: 15,
  /** For each m/s toward the pole: such air must rise, and air bound for the equator sinks. */
  polewardLift: 0.3,
  /** The subtropical high leans on western coasts, and leaves eastern ones open to moist air. */
  easternCoastLift: 0.2,
  coastReach: 0.22,
  /** In the tropics, for each °C by which the air is warmer than its latitude: the monsoon. */
  monsoonLift: 0.059,
  /** Over land, which the day's sun heats into showers. */
  landLift: 0.11,
  /** For each °C by which it is colder than its latitude: the winter high. */
  coldHighSinking: 0.024,
  /** For each °C by which the sea nearby is warmer than its latitude. */
  warmSeaLift: 0.52,
  /** For each °C by which the season's air is warmer than the year's. */
  convection: 0.0089,
  /** For each km by which a range upwind stands higher, and how far downwind that is felt. */
  shadowDrying: 0.89,
  shadowLength: 0.29,
  /** Rain added for each km that the wind climbs in a unit of time, as a share. */
  slopeLift: 0.011,
};
