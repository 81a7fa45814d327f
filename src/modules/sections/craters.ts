import { color, fraction, layer, number, whole } from '../../recipe/values.js';

export const craters = layer('Impact craters of every size. Diameters are shares of the radius.', {
  density: fraction(0.5, 'How crowded ancient ground is, where 1 is saturated.'),
  slope: number(2, 1, 3, 'The count above a diameter falls as this power of it.'),
  largest: number(0.15, 0.001, 0.2, 'Diameter of the largest, short of basins.'),
  transition: number(0.01, 0.0005, 0.2, 'Diameter above which bowls give way to flat floors, terraces and peaks.'),
  depth: number(0.18, 0.01, 0.25, "A fresh bowl's depth from its rim, over its diameter."),
  wear: fraction(0.7, 'The share of their depth that the oldest have lost.'),
  brightness: fraction(0.5, 'How much young walls and ejecta stand out in colour.'),
  darkEjecta: fraction(0.1, 'The share of craters that dig up dark rock.'),
  freshColor: color('#dcdad6', 'Colour of freshly broken rock.'),
  rays: whole(0, 0, 64, 'How many young craters have long bright rays.'),
  rayLength: number(0.7, 0.02, 1.5, 'Reach of the longest rays, in radians.'),
});

export const basins = layer('The greatest impacts: wide hollows inside rings of mountains.', {
  count: whole(10, 1, 64, 'How many there are.'),
  largest: number(0.65, 0.05, 1, 'Diameter of the largest, as a share of the radius.'),
  depth: fraction(0.45, 'Its depth from the rim, in elevation.'),
  clustering: fraction(0, 'How strongly they gather on the hemisphere that plains flood most.'),
});

export const plains = layer('Lava that floods basins and low ground, and buries the old craters there.', {
  level: number(-0.2, -1, 1, 'The elevation that it rises to, on average.'),
  lopsidedness: fraction(0.1, 'How much higher it rises on one hemisphere, in elevation.'),
  age: fraction(0.15, 'The share of craters that are younger than it.'),
  color: color('#63615f', 'Colour of some flows.'),
  otherColor: color('#4f5052', 'Colour of the others.'),
});

export const scarps = layer('Long lobed cliffs, where a shrinking crust has ridden over itself and its craters.', {
  frequency: number(3, 0.5, 50, 'Roughly how many lie along one radius.'),
  height: fraction(0.12, 'Elevation of the highest.'),
});

export const hollows = layer('Small bright pits with flat bottoms, on the floors of craters.', {
  coverage: fraction(0.4, 'How much of a floor they may take.'),
  color: color('#cdd2d8', 'Their colour.'),
});

export const detail = layer('Three bands of small relief: hills, hummocks, and rubble down to the footprint.', {
  frequency: number(67, 5, 2000, 'Cells per radius of the hills.'),
  steepness: number(0.08, 0, 0.5, 'Rise over run of each band on ancient ground.'),
});
