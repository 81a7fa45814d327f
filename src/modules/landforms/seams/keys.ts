import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number } from '../../../recipe/values.js';

export const SEAMS = defineLayer({
  name: 'seams',
  description: 'A thin crust, broken into plates, with molten rock in the seams and flows that spill from them.',
  keys: {
    frequency: number(4, 1, 40, 'Roughly how many of the largest plates lie across a radian.'),
    height: fraction(0.16, 'How far plates stand above their seams, in elevation.'),
    width: number(1, 0.1, 3, 'How wide the seams are.'),
    activity: fraction(0.5, 'Roughly the share of the seams that are molten.'),
    flows: fraction(0.5, 'How far lava has spread from them.'),
    color: color('#28272a', 'Colour of fresh flows.'),
  },
});

export type SeamSettings = SettingsOf<typeof SEAMS.keys>;
