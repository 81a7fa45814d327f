/** How far out surf reaches on a world of radius 1 km, in km. It grows with the cube root of the radius. */
const SURF_KM = 0.012;
/** Elevation per radian of the floor off a typical beach. */
const SHORE_GRADIENT = 0.45;
/** As a share of the sea's clarity. */
const REEF_DEPTH = 0.06;

/** The mean height that breakers run up a beach, in surf depths. None reaches twice that. */
export const RUN_UP = 0.3;

/** In radii. */
export const surfWidthOf = (radiusKm: number): number => (SURF_KM * Math.cbrt(radiusKm)) / radiusKm;

/** The depth, in elevation, at which waves break. Where the floor shows, they also break on the reefs seen in it. */
export const surfDepthOf = (radiusKm: number, clarity = 0): number =>
  Math.max(SHORE_GRADIENT * surfWidthOf(radiusKm), REEF_DEPTH * clarity);
