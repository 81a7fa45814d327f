import { fraction, layer, number } from '../../recipe/values.js';

export const relief = layer('Swells and ridges: a base for a body that has no continents.', {
  frequency: number(10, 0.5, 200, 'Cells per radius. The swells are five times as broad.'),
  height: fraction(0.3, 'Roughly the elevation of the highest swells.'),
  ridges: number(0.5, 0, 3, 'How rugged they are.'),
});
