import { color, fraction, layer, number, whole } from '../../recipe/values.js';

export const dichotomy = layer('A low, smooth hemisphere beside a high, old one.', {
  share: number(0.4, 0.05, 0.95, 'Roughly the share of the surface that is lowland.'),
  depth: fraction(0.32, 'How far the lowlands lie under the highlands, in elevation.'),
  warp: fraction(0.55, 'How far the boundary wanders from a circle.'),
  color: color('#b2886b', 'Colour of the lowland plains.'),
});

export const volcanoes = layer('A volcanic rise with shield volcanoes on it.', {
  radius: number(0.8, 0.1, 1.5, 'Radius of the rise, in radians.'),
  height: fraction(0.18, 'Elevation that the rise adds.'),
  shields: whole(6, 0, 16, 'How many shields to place, if there is room.'),
  shieldRadius: number(0.115, 0.01, 0.3, 'Radius of the largest shield, in radians.'),
  shieldHeight: fraction(0.5, 'Elevation that the largest shield adds.'),
  color: color('#876650', 'Colour of lava.'),
});

export const canyons = layer('Branching rift canyons.', {
  systems: whole(1, 1, 8, 'How many. The first lies near the equator.'),
  length: number(1.15, 0.1, 2, 'Length of a trunk, in radians.'),
  width: number(0.04, 0.002, 0.08, 'From the middle of a trunk to its rim where it is widest, in radians.'),
  depth: fraction(0.34, 'Depth of a trunk, in elevation.'),
  branches: whole(6, 0, 16, 'Tributaries to a trunk.'),
  color: color('#80624e', 'Colour of walls and floors.'),
});

export const polarCaps = layer('Caps of frost on domes of layered ground, whatever the climate.', {
  latitudeDeg: number(77, 45, 88, 'Roughly where the frost ends, in degrees.'),
  height: fraction(0.15, 'Elevation that a dome adds.'),
  color: color('#f1ece4', 'Colour of frost.'),
  layerColor: color('#b99a7e', 'Colour of the layered ground.'),
});
