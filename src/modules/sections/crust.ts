import { fraction, layer, number } from '../../recipe/values.js';

export const wrinkleRidges = layer('Thin ridges on young plains, and sheets of such plain among old craters.', {
  frequency: number(52, 5, 500, 'Roughly how many lie across a radian.'),
  height: fraction(0.007, 'Elevation that a ridge adds.'),
});

export const grabens = layer('Swarms of straight troughs that run out from the volcanic rise.', {
  frequency: number(75, 10, 500, 'Roughly how many lie across a radian of a swarm.'),
  depth: fraction(0.02, 'Depth of the deepest, in elevation.'),
});

export const mesas = layer('Tablelands on old ground, which break up into mesas and knobs.', {
  coverage: fraction(0.3, 'From a few fields of knobs to nearly all the ground.'),
  height: fraction(0.04, 'Elevation that a mesa adds.'),
});

export const valleys = layer('Dry, branching valleys on old ground.', {
  frequency: number(7, 1, 30, 'Roughly how many trunks lie across a radian.'),
  depth: fraction(0.04, 'Depth of a trunk, in elevation.'),
});
