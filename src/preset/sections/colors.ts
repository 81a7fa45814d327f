import { color, group } from '../values.js';

export const colors = group('What the ground and its cover look like, with no lighting.', {
  soil: color('#9a8058', 'Bare ground.'),
  redSoil: color('#a8703f', 'Bare ground where it is hot and old.'),
  coldSoil: color('#7d735a', 'Bare ground where it is cold.'),
  sand: color('#d9b88c', 'Desert sand.'),
  beach: color('#c9bb94', 'Beach sand.'),
  rock: color('#5f5240', 'Bare rock.'),
  snow: color('#f2f4f5', 'Snow and land ice.'),
  dryGrass: color('#7a7038', 'Steppe and savanna.'),
  grass: color('#425a18', 'Meadow and open woodland.'),
  forest: color('#1e3b0b', 'Broadleaf forest.'),
  conifer: color('#243315', 'Boreal forest.'),
  moss: color('#595630', 'Tundra plants.'),
});
