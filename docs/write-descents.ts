/** `npm run docs:descents [PRESET…]`: pictures a flight from orbit to the ground of some presets, for the manual. */
import type { Sample, Sampler } from '../src/index.js';
import { evenDirections, RADIANS_PER_DEGREE } from '../src/sphere/directions.js';
import { openView } from './open-view.js';
import { picturePreset, type Shot } from './picture-preset.js';

const CANDIDATES = 40_000;
/** The view is tried from this many of the best. */
const SHORTLIST = 200;
/** In radii. */
const ALTITUDES = [2.7, 0.2, 0.03, 5e-3, 1e-3, 2e-4];

interface Descent {
  /** How good a place is to land on. */
  score(place: Sample, sampler: Sampler): number;
  /** Moves from the chosen place to something too small for the search to have hit. */
  walk?(place: Sample, sampler: Sampler): Sample;
  /** The last altitude in km, where plants make another one better. */
  lowestKm?: number;
  /** The height of the plants that may hide the view. */
  treesKm?: number;
}

const clearSky = ({ causes, latitudeDeg }: Sample): number =>
  (1 - Number(causes.clouds ?? 0)) ** 4 * (Math.abs(latitudeDeg) < 50 ? 1 : 0);

const around = ({ latitudeDeg, longitudeDeg }: Sample, reachDeg: number) =>
  [0, 1, 2, 3, 4, 5].map((side) => ({
    latitudeDeg: Math.max(-90, Math.min(90, latitudeDeg + reachDeg * Math.cos((side * Math.PI) / 3))),
    longitudeDeg: longitudeDeg + reachDeg * Math.sin((side * Math.PI) / 3),
  }));

/** How far the ground rises on every side, in km. */
function enclosure(place: Sample, sampler: Sampler, reachDeg: number): number {
  const heights = around(place, reachDeg).map((beside) => sampler.heightKm(beside));
  return heights.sort((a, b) => a - b)[1] - place.heightKm;
}

const hollow = (reachDeg: number): Descent => ({
  score: (place, sampler) =>
    place.heightKm === place.surfaceKm ? clearSky(place) * enclosure(place, sampler, reachDeg) : 0,
});

/** The nearest edge of a stream in a wood, to the east or west. */
function toStream(start: Sample, sampler: Sampler): Sample {
  const stepDeg = 0.004 / (sampler.manifest.radiusKm * RADIANS_PER_DEGREE);
  const at = (steps: number): Sample =>
    sampler.sample({ latitudeDeg: start.latitudeDeg, longitudeDeg: start.longitudeDeg + steps * stepDeg });
  const isWet = (steps: number): boolean => Number(at(steps).causes.rivers) > 0.9;
  for (let steps = 0; steps < CANDIDATES; steps++) {
    const way = [-1, 1].find((way) => isWet(way * steps) && (at(way * (steps - 8)).cover?.trees ?? 0) > 0.8);
    if (way) return at(way * steps);
  }
  throw new Error('there is no stream in a wood near the place to land on');
}

/** Where a cause is about half present, which is on the edge of its landform. */
const edgeOf = (cause: string, lowestKm = 0.003): Descent => ({
  score: ({ causes, latitudeDeg, liquid = 0 }) =>
    Math.abs(latitudeDeg) < 50 ? Number(causes[cause]) * (1 - Number(causes[cause])) * (1 - liquid) : 0,
  lowestKm,
});

/** Dry ground with liquid on about half of its sides. */
const shore = (reachDeg: number, lowestKm: number): Descent => ({
  score(place, sampler) {
    if (place.elevation <= 0 || Math.abs(place.latitudeDeg) > 75) return 0;
    const wet = around(place, reachDeg).filter((beside) => sampler.heightKm(beside) < 0).length;
    return wet * (6 - wet) * (1 - Number(place.causes.clouds ?? 0));
  },
  lowestKm,
});

const DESCENTS: Record<string, Descent> = {
  'lava-world': edgeOf('seams'),
  'sulfur-moon': edgeOf('hotSpots'),
  'ice-moon': edgeOf('chaos'),
  'greenhouse-world': { ...hollow(0.3), lowestKm: 0.004 },
  'haze-moon': shore(0.05, 0.003),
  'dwarf-planet': edgeOf('blockMountains', 0.02),
  asteroid: edgeOf('ponds'),
  'eyeball-world': edgeOf('seaIce'),
  'inhabited-world': {
    score: (place, sampler) =>
      Number(place.causes.cities) > 0.5
        ? clearSky(place) *
          around(place, 0.04).reduce((sum, beside) => sum + Number(sampler.sample(beside).causes.cities), 0)
        : 0,
    lowestKm: 0.3,
  },
  'alien-world': {
    score: (place) => clearSky(place) * (place.cover?.trees ?? 0) * (place.cover?.grass ?? 0),
    lowestKm: 0.004,
    treesKm: 0.02,
  },
  pelagia: {
    score: (place, sampler) => (place.biomes.temperate + place.biomes.boreal) * hollow(0.6).score(place, sampler),
    walk: toStream,
    lowestKm: 0.002,
  },
  astra: hollow(1.2),
  verdance: hollow(2),
  // In the shallows, just off a beach.
  island: {
    score: (place, sampler) =>
      place.elevation < 0 && place.elevation > -0.03
        ? Math.max(...around(place, 0.25).map((beside) => sampler.sample(beside).biomes.beach))
        : 0,
    lowestKm: 0.005,
    treesKm: 0.01,
  },
  garden: {
    score: (place) => clearSky(place) * place.biomes.boreal * place.biomes.temperate,
    lowestKm: 0.05,
    treesKm: 0.025,
  },
};

function landing(sampler: Sampler, { score, walk, treesKm = 0 }: Descent, altitudeKm: number) {
  const spread = evenDirections(CANDIDATES);
  const viewFrom = (place: Sample) => openView(sampler, place, { altitudeKm, treesKm, sunHeading: 270 });
  const best = Array.from({ length: CANDIDATES }, (_, index) => {
    const place = sampler.sample([spread[3 * index], spread[3 * index + 1], spread[3 * index + 2]]);
    return { place, value: score(place, sampler) };
  })
    .sort((a, b) => b.value - a.value)
    .slice(0, SHORTLIST)
    .map(({ place, value }) => ({ place, value: value * viewFrom(place).worth }))
    .reduce((most, each) => (each.value > most.value ? each : most));
  const place = walk?.(best.place, sampler) ?? best.place;
  return { lat: place.latitudeDeg, lon: place.longitudeDeg, heading: viewFrom(place).heading };
}

function shotsOf(sampler: Sampler, descent: Descent): Shot[] {
  const { radiusKm } = sampler.manifest;
  const { lowestKm = radiusKm * ALTITUDES[5] } = descent;
  const { lat, lon, heading } = landing(sampler, descent, lowestKm);
  const stretch = Math.log(lowestKm / radiusKm / ALTITUDES[0]) / Math.log(ALTITUDES[5] / ALTITUDES[0]);
  return ALTITUDES.map((altitude, index) => ({
    lat,
    lon,
    altitudeKm: radiusKm * ALTITUDES[0] * (altitude / ALTITUDES[0]) ** stretch,
    heading: index === 0 ? 0 : heading,
    sunLat: lat / 2,
    sunLon: lon - 62,
  }));
}

const wanted = process.argv.slice(2);
for (const [preset, descent] of Object.entries(DESCENTS)) {
  if (wanted.length > 0 && !wanted.includes(preset)) continue;
  await picturePreset({
    preset,
    file: `${preset}-descent.jpg`,
    columns: 3,
    viewport: { width: 560, height: 380 },
    shotsOf: (sampler) => shotsOf(sampler, descent),
  });
}
