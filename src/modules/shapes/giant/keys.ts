import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number, whole } from '../../../recipe/values.js';

export const GIANT = defineLayer({
  name: 'giant',
  description: 'Banded cloud tops in place of ground. It goes with `atmosphere` and `rings` alone.',
  keys: {
    bands: whole(20, 4, 40, 'Light zones and dark belts from pole to pole, of uneven width. Each is a jet.'),
    contrast: fraction(0.9, 'How far belts differ from zones.'),
    softness: fraction(0.15, 'Haze, which blurs bands and storms and lies in broad swathes of its own.'),
    windSpeedMps: number(140, 0, 2000, 'Roughly the fastest jet, in metres a second.'),
    equatorialJet: number(0.6, -1, 1, "The equator's wind as a share of `windSpeedMps`. Above 0 it blows east."),
    turbulence: fraction(0.7, 'How far eddies fold the bands.'),
    filaments: fraction(0.7, 'Contrast of the streaks that the eddies draw out.'),
    festoons: fraction(0.7, 'Dark plumes that trail into the equatorial zone.'),
    cirrus: fraction(0, 'Bright, high streaks, and clouds beside the great storm.'),
    storms: whole(60, 0, 200, 'Roughly the number of lesser ovals.'),
    spots: fraction(0.7, 'How thickly small light and dark spots lie outside the tropics.'),
    greatStormDeg: number(16, 0, 40, 'Length of the great storm, in degrees of arc. 0 leaves it out.'),
    polarSides: whole(0, 0, 9, 'From 3 up, bends the jet round the north pole into a polygon.'),
    variety: fraction(0.5, 'How far a seed may shift the colours.'),
    zoneColor: color('#e6dfd1', 'Colour of the light bands.'),
    beltColor: color('#b8976f', 'Colour of the dark bands.'),
    accentColor: color('#d6a56a', 'A tint that some bands take.'),
    polarColor: color('#8b9694', 'Colour toward the poles.'),
    deepColor: color('#7f868d', 'Colour of gaps in the cloud: festoons and the collars of ovals.'),
    stormColor: color('#c98a56', 'Colour of the great storm.'),
    highColor: color('#f5f0e6', 'Colour of the highest cloud: white ovals, wakes and cirrus.'),
  },
  ground: 'replaced',
});

export type Giant = SettingsOf<typeof GIANT.keys>;
