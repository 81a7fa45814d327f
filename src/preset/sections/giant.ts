import { color, fraction, layer, number, whole } from '../values.js';

export const giant = layer('Banded cloud tops in place of ground. It goes with `atmosphere` and `rings` alone.', {
  bands: whole(20, 4, 40, 'Light zones and dark belts from pole to pole, of uneven width. Each is a jet.'),
  contrast: fraction(0.9, 'How far belts differ from zones.'),
  softness: fraction(0.15, 'How gradually one band turns into the next.'),
  windSpeed: number(140, 0, 2000, 'Roughly the fastest jet, in metres a second.'),
  equatorialJet: number(0.6, -1, 1, "The equator's wind as a share of `windSpeed`. Above 0 it blows east."),
  turbulence: fraction(0.7, 'How far eddies fold the bands.'),
  filaments: fraction(0.7, 'Contrast of the streaks that the eddies draw out.'),
  festoons: fraction(0.7, 'Dark plumes that trail into the equatorial zone.'),
  cirrus: fraction(0, 'Bright, high streaks, and clouds beside the great storm.'),
  storms: whole(60, 0, 200, 'Roughly the number of lesser ovals.'),
  greatStormDeg: number(18, 0, 40, 'Length of the great storm, in degrees of arc. 0 leaves it out.'),
  polarSides: whole(0, 0, 9, 'From 3 up, bends the jet round the north pole into a polygon.'),
  variety: fraction(0.5, 'How far a seed may shift the colours.'),
  zoneColor: color('#ece6da', 'Colour of the light bands.'),
  beltColor: color('#b4825a', 'Colour of the dark bands.'),
  accentColor: color('#d2ae84', 'A tint that some bands take.'),
  polarColor: color('#858a88', 'Colour toward the poles.'),
  deepColor: color('#66727f', 'Colour of gaps in the cloud: festoons and the collars of ovals.'),
  stormColor: color('#c98558', 'Colour of the great storm.'),
  highColor: color('#f7f4ee', 'Colour of the highest cloud: white ovals, wakes and cirrus.'),
});
