import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number } from '../../../recipe/values.js';

export const PACK_ICE = defineLayer({
  name: 'packIce',
  description: "Floes, leads and pressure ridges, in place of the sea's plain ice.",
  keys: {
    frequency: number(13, 2, 400, 'Roughly how many of the largest floes lie across a radian.'),
    marginC: number(16, 1, 60, 'The °C of cooling over which scattered floes close into a pack.'),
    leads: fraction(
      0.5,
      'How much the closed pack is cracked. Cracks lie open near its edge, and refreeze further in.',
    ),
    ridgeM: number(4, 0, 30, 'Height of the ridges where floes have collided, in metres.'),
    youngColor: color('#7fa6bd', 'Colour of thin ice with no snow on it. Old ice has `ocean.iceColor`.'),
  },
});

export type PackIceSettings = SettingsOf<typeof PACK_ICE.keys>;
