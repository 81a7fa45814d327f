import { color, fraction, layer, number } from '../../recipe/values.js';

const variety = fraction(0.6, 'How far the seed shifts its hue and lightness.');

export const basalt = layer('Dark provinces that the wind has swept bare.', {
  share: fraction(0.32, 'Roughly the share of the surface.'),
  color: color('#514f50', 'Colour of the barest ground.'),
  variety,
});

export const dust = layer('A bright mantle where the wind drops its load.', {
  share: fraction(0.48, 'Roughly the share of the surface.'),
  color: color('#c49876', 'Colour where it is thin.'),
  thickColor: color('#e2bd9e', 'Colour where it is thick.'),
  variety,
});

export const dunes = layer('Seas of dunes whose crests lie across one wind.', {
  coverage: fraction(0.16, 'From a few patches to nearly all level ground.'),
  frequency: number(440, 20, 20000, 'The largest dunes to a radian. Smaller ones ride on them.'),
  color: color('#494240', 'Colour of sand.'),
});

export const slopeStreaks = layer('Dark tracks down steep slopes.', {
  slope: number(0.12, 0.01, 1, 'The rise over run at which they start.'),
  frequency: number(1300, 50, 20000, 'The widest streaks to a radian.'),
  darkness: fraction(0.26, 'The share of the brightness that a streak takes away.'),
});
