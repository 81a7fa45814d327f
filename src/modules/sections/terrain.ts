import { color, fraction, layer, number, whole } from '../../recipe/values.js';

export const continents = layer('Large connected regions of high ground, with shelves and a deep floor between.', {
  frequency: number(1.3, 0.3, 40, 'Cells per radius of the broadest shapes. Higher gives more, smaller continents.'),
  warp: number(0.12, 0, 0.6, 'How far outlines are bent, in radii.'),
  coastRoughness: fraction(0.68, 'How ragged the coasts are.'),
  shelfWidth: fraction(0.5, 'How far shallow sea reaches from the coast.'),
  plainHeight: fraction(0.085, 'Elevation of the interior plains.'),
  floorDepth: fraction(0.45, 'Depth of the deep floor, in elevation.'),
});

export const mountains = layer(
  'Ridged chains with foothills that owe nothing to plates: low ones read as old, worn ranges.',
  {
    height: fraction(0.7, 'Elevation of the highest chains.'),
    frequency: number(2.1, 0.3, 40, 'Cells per radius of the pattern that chains follow.'),
    coverage: fraction(0.5, 'How much of that pattern is raised.'),
  },
);

export const gullies = layer('Branching valleys that run down every slope, to the finest scale.', {
  depth: number(1, 0, 3, 'How deep they cut.'),
});

export const plates = layer('Plates, and the chains, plateaus, trenches, arcs, ridges and rifts along their edges.', {
  count: whole(18, 4, 60, 'How many plates.'),
  height: number(0.9, 0, 2, 'Uplift of the highest chains, in elevation, before erosion.'),
  hotspots: whole(7, 0, 100, 'How many chains of volcanoes.'),
});

export const erosion = layer('Valleys cut by rain, and the sediment that it moves.', {
  strength: number(1, 0, 10, 'How far rivers wear the land down.'),
  creep: fraction(0.3, 'How much hillslopes are rounded.'),
  droplets: number(0.15, 0, 10, 'Droplets that carry and drop sediment, for each node of land.'),
});

export const rivers = layer('Rivers, and lakes in closed basins.', {
  density: number(1, 0.05, 4, 'Higher shows smaller streams.'),
  width: number(1, 0, 5, 'How wide they are drawn.'),
  lakes: number(1, 0, 5, 'How deep the basins that hold lakes sink.'),
  color: color('#0e2a38', 'Colour of inland water.'),
});
