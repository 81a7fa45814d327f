import { color, fraction, layer, number, whole } from '../../recipe/values.js';

export const rings = layer('Flat rings round the equator.', {
  innerRadius: number(1.24, 1.05, 10, 'Distance from the centre to their inner edge, in radii of the body.'),
  width: number(1.03, 0.01, 10, 'Distance from their inner edge to their outer, in radii of the body.'),
  gaps: whole(4, 0, 16, 'Empty lanes: one broad division, and narrow ones after it.'),
  opacity: fraction(0.95, 'The share of light that the densest part stops, seen face on.'),
  color: color('#dcc7a4', 'Colour of the dense parts.'),
  thinColor: color('#8b8279', 'Colour of the thin parts.'),
});
