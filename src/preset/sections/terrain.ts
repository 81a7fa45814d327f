import { fraction, layer, number } from '../values.js';

export const continents = layer('Large connected regions of high ground, with shelves and a deep floor between.', {
  frequency: number(1.5, 0.3, 40, 'Cells per radius of the broadest shapes. Higher gives more, smaller continents.'),
  warp: number(0.12, 0, 0.6, 'How far outlines are bent, in radii.'),
  coastRoughness: fraction(0.5, 'How ragged the coasts are.'),
  shelfWidth: fraction(0.5, 'How far shallow sea reaches from the coast.'),
  plainHeight: fraction(0.07, 'Elevation of the interior plains.'),
  floorDepth: fraction(0.45, 'Depth of the deep floor, in elevation.'),
});

export const mountains = layer('Ridged chains with foothills.', {
  height: fraction(0.7, 'Elevation of the highest chains.'),
  frequency: number(2.1, 0.3, 40, 'Cells per radius of the pattern that chains follow.'),
  coverage: fraction(0.5, 'How much of that pattern is raised.'),
});

export const gullies = layer('Branching valleys that run down every slope, to the finest scale.', {
  depth: number(1, 0, 3, 'How deep they cut.'),
});
