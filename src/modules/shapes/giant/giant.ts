/** A giant's cloud tops: bands of colour, read where storms, jets and eddies have brought the cloud from. */

import { bell, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { broadNoise } from '../../../noise/fractal.js';
import { type Body, CAUSES } from '../../../recipe/body.js';
import { SURFACE } from '../../../recipe/material.js';
import { defineModule } from '../../../recipe/module.js';
import { ease } from '../../../sphere/easing.js';
import { acrossBands, type Band, latitudeCurves, latitudeNoise, layBands, offAxis } from './bands.js';
import { paintClouds } from './clouds.js';
import { traceEddies } from './eddies.js';
import { carried, findJets, type Jets, Turn } from './jets.js';
import { GIANT, type Giant } from './keys.js';
import { mixPalette, POLYGON_LATITUDE, polarShare } from './palette.js';
import { findStorm, RIM_WIND, type Storm } from './storms.js';

/** How far the jets have slid the eddies past each other, in turns across a band of the usual width. */
const SHEAR = 0.8;
/** Turns by which narrow jets bend the cloud into chevrons. */
const CHEVRON = 0.005;

/** By latitude: the turns by which jets have sheared the eddies, how restless the cloud is, and where cirrus forms. */
function jetCurves(
  { random }: Body,
  giant: Giant,
  bands: Band[],
): (point: Vec3) => Record<'shear' | 'unrest' | 'wispy', Float> {
  const stream = random.fork('unrest');
  const unrest = bands.map(({ isZone }) => (isZone ? stream.between(0.1, 0.5) : stream.between(0.8, 1)));
  const [narrowJets, narrowLanes] = [latitudeNoise(stream, 0.035), latitudeNoise(stream, 0.04)];
  const slides = bands.map(({ wind, middle }) => (wind * SHEAR) / bands.length / Math.sqrt(Math.cos(middle)));
  const width = Math.PI / bands.length;
  const lanes = [-1, 1].flatMap((side) => [side * stream.between(0.35, 0.6), side * stream.between(0.7, 1.25)]);
  return latitudeCurves((latitude) => {
    const index = Math.max(
      0,
      bands.findLastIndex(({ south }) => south <= latitude),
    );
    const { south, north } = bands[index];
    // A jet is a barrier that eddies hardly cross, so they keep to lanes inside the bands.
    const inside = ease(0, 0.4, Math.min(latitude - south, north - latitude) / (north - south));
    const banded = 0.1 + 0.9 * unrest[index] * inside * (0.8 + 0.25 * narrowLanes(latitude));
    const eye = Math.max(0, 1 - (Math.PI / 2 - Math.abs(latitude)) / 0.09);
    const polygon = giant.polarSides < 3 ? 0 : ease(0.14, 0.04, Math.abs(latitude - POLYGON_LATITUDE));
    return {
      shear: acrossBands(bands, slides, latitude, 0.75 * width) + CHEVRON * narrowJets(latitude) + 0.6 * eye * eye,
      unrest: (banded + (0.8 - banded) * polarShare(latitude)) * (1 - 0.75 * polygon),
      wispy: Math.max(...lanes.map((lane) => ease(0.11, 0, Math.abs(latitude - lane)))),
    };
  });
}

/** Moves points toward and from the north pole so that the circles of latitude round it become a polygon. */
function polarPolygon(point: Vec3, sides: number): Vec3 {
  if (sides < 3) return point;
  const distance = offAxis(point);
  const cosine = point.z.div(distance.max(1e-6));
  // Chebyshev's recurrence gives the cosine of a multiple of the longitude.
  let [before, wave] = [float(1), cosine];
  for (let order = 1; order < sides; order++) [before, wave] = [wave, wave.mul(cosine).mul(2).sub(before)];
  const scale = wave
    .mul(bell(distance.sub(Math.cos(POLYGON_LATITUDE)).div(0.22)))
    .mul(point.y.max(0))
    .mul(1.8 / (sides * sides))
    .add(1);
  return point.mul([scale, 1, scale]);
}

/** Names the `jets` and `flow` causes, in metres a second. */
function nameWinds(body: Body, giant: Giant, bands: Band[], jets: Jets, storm: Storm): void {
  const { direction } = body.at;
  const girth = 2000 * Math.PI * body.radiusKm;
  const fastest = Math.max(
    ...bands.map(
      ({ turnsPerSecond, south, north }) =>
        Math.abs(turnsPerSecond) * girth * Math.max(Math.cos(south), Math.cos(north)),
    ),
  );
  const max = Math.max(1, Math.ceil(1.05 * fastest + RIM_WIND * giant.windSpeedMps));
  // Still air falls on a whole step, 128.
  const range = { min: (-max * 128) / 127, max, unit: 'm/s' };
  body.cause('jets', jets.turnsPerSecond.mul(girth).mul(offAxis(direction)), range);

  const eastward = vec3(direction.z, 0, direction.x.neg()).scale(girth);
  const withStorm = eastward.scale(storm.turnsPerSecond).add(storm.swirl.tangentTo(direction));
  const value = eastward.scale(jets.turnsPerSecond).mix(withStorm, smoothstep(1.4, 0.85, storm.radius));
  body.read(CAUSES).flow = { kind: 'vector', value, ...range, isMapped: true };
}

function paintGiant(body: Body, giant: Giant): Vec3 {
  const { at, random, radiusKm } = body;
  const bands = layBands(giant, radiusKm, random.fork('bands'));
  const jets = findJets(at, bands);
  const storm = findStorm(at, giant, radiusKm, bands, jets, random.fork('storms'));
  nameWinds(body, giant, bands, jets, storm);

  const stirred = polarPolygon(at.direction.add(storm.shift), giant.polarSides);
  const { shear, unrest, wispy } = jetCurves(body, giant, bands)(stirred);
  const slide = new Turn(shear);
  const sheared = slide.west(stirred);
  const patchy = (label: string, stretch: number, frequency: number): Float =>
    carried(jets, stirred, (point) => broadNoise(point.mul([1, stretch, 1]), random.fork(label), frequency));
  const swell = patchy('swell', 4, 2.6);
  const patches = patchy('outbreaks', 3.2, 5).add(swell.mul(0.4)).add(unrest.sub(0.72).mul(0.85));
  const sheltered = smoothstep(0.9, 1.9, storm.radius);
  const outbreak = body.cause(
    'outbreaks',
    smoothstep(0, 0.36, patches.sub(0.85 * giant.softness - 0.13))
      .max(storm.wake)
      .mul(sheltered),
  );
  const lanes = unrest.mul(sheltered.mul(0.55).add(0.1)).add(storm.wake.mul(sheltered).mul(0.3));
  // An outbreak curls even on a calm planet.
  const restless = lanes.mul(giant.turbulence).add(outbreak.mul(0.46 * Math.sqrt(Math.sqrt(giant.turbulence))));
  const turbulence = body.cause('turbulence', restless.min(1));

  const strengths = { turbulence, background: 0.33 * giant.turbulence };
  const origin = traceEddies(sheared, at.footprint, strengths, jets, random.fork('eddies'));
  const palette = mixPalette(giant, bands, random.fork('palette'));
  return paintClouds(body, {
    giant,
    bands,
    jets,
    storm,
    palette,
    sheared,
    origin,
    fresh: slide.west(stirred.sub(storm.shift.scale(0.8))).add(origin.sub(sheared).scale(0.4)),
    swell,
    outbreak,
    wispy,
    turbulence,
  });
}

export const giant = defineModule({
  ...GIANT,
  phase: 'cover',
  build(body, settings) {
    body.write(SURFACE, { albedo: paintGiant(body, settings), roughness: float(1), biomes: {} });
  },
});
