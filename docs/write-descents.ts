/** `npm run docs:descents [PRESET…]`: pictures a flight from orbit to the ground of five presets, for terrain.md. */
import type { Sample, Sampler } from '../src/index.js';
import { evenDirections } from '../src/sphere/directions.js';
import { picturePreset, type Shot } from './picture-preset.js';

const CANDIDATES = 40_000;
/** In radii. */
const ALTITUDES = [2.7, 0.2, 0.03, 5e-3, 1e-3, 2e-4];

interface Descent {
  /** How good a place is to land on. */
  score(place: Sample, sampler: Sampler): number;
  /** The last altitude in km, where plants make another one better. */
  lowestKm?: number;
}

const clearSky = ({ causes, latitudeDeg }: Sample): number =>
  (1 - Number(causes.clouds ?? 0)) ** 4 * (Math.abs(latitudeDeg) < 50 ? 1 : 0);

/** How far the ground rises on every side, in km. */
function enclosure({ latitudeDeg, longitudeDeg, heightKm }: Sample, sampler: Sampler, reachDeg: number): number {
  const around = [0, 1, 2, 3, 4, 5].map((side) =>
    sampler.heightKm({
      latitudeDeg: Math.max(-90, Math.min(90, latitudeDeg + reachDeg * Math.cos((side * Math.PI) / 3))),
      longitudeDeg: longitudeDeg + reachDeg * Math.sin((side * Math.PI) / 3),
    }),
  );
  return around.sort((a, b) => a - b)[1] - heightKm;
}

const hollow = (reachDeg: number): Descent => ({
  score: (place, sampler) =>
    place.heightKm === place.surfaceKm ? clearSky(place) * enclosure(place, sampler, reachDeg) : 0,
});

const DESCENTS: Record<string, Descent> = {
  pelagia: {
    score: (place, sampler) => (place.biomes.temperate + place.biomes.boreal) * hollow(0.6).score(place, sampler),
  },
  astra: hollow(1.2),
  verdance: hollow(2),
  // The camera faces north, so it lands in the shallows with the mountain ahead.
  island: {
    score: ({ latitudeDeg, longitudeDeg, biomes }, sampler) => {
      const north = (degrees: number) => ({ latitudeDeg: Math.min(90, latitudeDeg + degrees), longitudeDeg });
      return biomes.water * sampler.sample(north(0.25)).biomes.beach * sampler.heightKm(north(4));
    },
    lowestKm: 0.005,
  },
  garden: { score: (place) => clearSky(place) * place.biomes.boreal * place.biomes.temperate, lowestKm: 0.02 },
};

function shotsOf(sampler: Sampler, { score, lowestKm }: Descent): Shot[] {
  const spread = evenDirections(CANDIDATES);
  let best = { value: Number.NEGATIVE_INFINITY, lat: 0, lon: 0 };
  for (let index = 0; index < spread.length; index += 3) {
    const place = sampler.sample([spread[index], spread[index + 1], spread[index + 2]]);
    const value = score(place, sampler);
    if (value > best.value) best = { value, lat: place.latitudeDeg, lon: place.longitudeDeg };
  }
  const { lat, lon } = best;
  const { radiusKm } = sampler.manifest;
  const stretch = lowestKm ? Math.log(lowestKm / radiusKm / ALTITUDES[0]) / Math.log(ALTITUDES[5] / ALTITUDES[0]) : 1;
  return ALTITUDES.map((altitude) => ({
    lat,
    lon,
    altitudeKm: radiusKm * ALTITUDES[0] * (altitude / ALTITUDES[0]) ** stretch,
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
