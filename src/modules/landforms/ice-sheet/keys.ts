import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number } from '../../../recipe/values.js';

export const ICE_SHEET = defineLayer({
  name: 'iceSheet',
  description: 'A basin filled with soft ice, which overturns in cells and so keeps no craters.',
  keys: {
    radius: number(0.36, 0.05, 0.9, 'Radius of its main lobe, in radians.'),
    latitudeDeg: number(22, -80, 80, 'Latitude of that lobe. A tail runs from it toward the equator.'),
    depth: number(0.3, 0, 0.8, 'How far its surface lies below the datum, in elevation.'),
    cellWidth: number(0.028, 0.003, 0.2, 'Width of a usual convection cell, as a share of the radius.'),
    pits: fraction(0.5, 'Roughly the share of it that is pitted, from the shore inward.'),
    frost: fraction(0.7, 'How thickly it has frosted the uplands on one side.'),
    color: color('#f0e2cc', 'Colour of the ice.'),
    troughColor: color('#a88a72', 'Colour of the dust that gathers in its troughs and pits.'),
  },
});

export type IceSheetSettings = SettingsOf<typeof ICE_SHEET.keys>;
