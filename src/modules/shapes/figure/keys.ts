import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { fraction, number, whole } from '../../../recipe/values.js';

export const FIGURE_LAYER = defineLayer({
  name: 'figure',
  description:
    'The shape of a body too small to be round. Its farthest point is near elevation 0.85, so it needs a `terrainAmplitude` of about 0.6.',
  keys: {
    elongation: number(1.9, 1, 3, 'Roughly its length over its width.'),
    flattening: number(0.15, 0, 0.5, 'How much thinner it is from pole to pole than it is wide.'),
    waist: fraction(0.4, 'From one lump at 0 to two lobes with a neck at 1.'),
    bendDeg: number(20, 0, 70, 'The angle between the axes of its two halves.'),
    lumps: fraction(0.5, 'How uneven it is.'),
    facets: whole(14, 0, 32, 'How many flat faces have been broken off it.'),
    hollows: whole(36, 0, 64, 'How many great impact hollows it has. Smaller ones are `craters`.'),
    hollowSize: number(0.5, 0.05, 0.7, "The widest hollow's diameter over the body's mean diameter."),
  },
});

export type FigureSettings = SettingsOf<typeof FIGURE_LAYER.keys>;
