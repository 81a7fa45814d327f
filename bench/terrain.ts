import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { loadSampler } from '../src/files/load-sampler.js';
import type { FieldEntry } from '../src/format/manifest.js';
import { Kernel } from '../src/graph/kernel.js';
import { finestLevelOf, texelsAt } from '../src/sampling/chunks/address.js';
import { buildChunk } from '../src/sampling/chunks/build-chunk.js';
import type { Sampler } from '../src/sampling/sampler.js';
import { facePoint } from '../src/sphere/cube.js';
import { evenDirections } from '../src/sphere/directions.js';
import type { Fly } from './flight-page.js';
import { inChromium } from './runtime.js';
import type { Row, Section } from './section.js';

declare const fly: Fly;

const PLACES = 12;
/** The first few also pay for the engine's optimising of the field, on another thread. */
const ROUNDS = 6;
/** In radii: down from orbit, along the ground, and up again. */
const ALTITUDES = [0.3, 0.03, 3e-3, 3e-4, 3e-5, 1.5e-7, 1e-3, 0.01];

/** Dry land from its highest to its lowest, since the sea costs less. */
function placesOnLand(sampler: Sampler) {
  const spread = evenDirections(2000);
  const land = Array.from({ length: 2000 }, (_, index) =>
    sampler.sample([spread[3 * index], spread[3 * index + 1], spread[3 * index + 2]]),
  )
    .filter(({ heightKm, surfaceKm }) => heightKm === surfaceKm)
    .sort((a, b) => b.heightKm - a.heightKm);
  return land.filter((_, index) => index % Math.ceil(land.length / PLACES) === 0);
}

/** CPU seconds for each sample of a chunk, by level, in the best of the rounds. */
async function secondsPerSample(folder: string, sampler: Sampler, levels: number[]): Promise<number[]> {
  const entry = sampler.manifest.field as FieldEntry;
  const [wasm, data] = await Promise.all([entry.wasm, entry.data].map((file) => readFile(join(folder, file))));
  const field = await Kernel.create(entry, wasm, new Uint8Array(gunzipSync(data)).buffer);
  const points = placesOnLand(sampler).map(({ direction }) => facePoint(...direction));
  const time = (level: number): number => {
    const indexOf = (coordinate: number): number => Math.floor(((coordinate + 1) / 2) * (1 << level));
    const before = process.cpuUsage();
    for (const [face, s, t] of points)
      buildChunk(field, sampler.manifest, { face, level, column: indexOf(s), row: indexOf(t) });
    const { user, system } = process.cpuUsage(before);
    // The border ring and the parent's heights are paid for, but not counted as samples.
    return (user + system) / 1e6 / points.length / (texelsAt(level, finestLevelOf(sampler.manifest)) + 1) ** 2;
  };
  const rounds = Array.from({ length: ROUNDS }, () => levels.map(time));
  return levels.map((_, index) => Math.min(...rounds.map((round) => round[index])));
}

export const terrain: Section = {
  name: 'terrain',
  title: 'Streamed terrain',
  measure: ({ options: { preset, seed }, noiseCallSeconds }) =>
    inChromium({ preset, seed, size: 256 }, 'flight-page.ts', async (page, url, folder): Promise<Row[]> => {
      const sampler = await loadSampler(folder);
      if (!sampler.manifest.field?.outputs.includes('surface')) return [];
      const levels = [3, 7, 10, finestLevelOf(sampler.manifest)];
      const costs = await secondsPerSample(folder, sampler, levels);
      const places = placesOnLand(sampler);
      const stops = ALTITUDES.map((altitude, stop) => {
        const { latitudeDeg, longitudeDeg } = places[stop % places.length];
        return { lat: latitudeDeg, lon: longitudeDeg, altitude, heading: 70 * stop };
      });
      const seen = await page.evaluate((given) => fly(given.url, given.stops), { url, stops });
      const unit = 'noise calls a sample';
      return [
        ...levels.map((level, index) => ({
          label: `A chunk of land, level ${level}`,
          value: costs[index] / noiseCallSeconds,
          unit,
          atMost: 40,
        })),
        { label: 'Built in the flight', value: seen.chunks, unit: 'chunks', atLeast: 1 },
        { label: 'The field, on the main thread', value: seen.fieldCalls, unit: 'calls', atMost: 0 },
        { label: 'Receiving a chunk', value: seen.receivingMs / seen.chunks, unit: 'ms of the main thread' },
        { label: 'Most held', value: seen.bytes / 1e6, unit: 'MB', atMost: 256 },
        { label: 'Most drawn at 1080 lines', value: seen.triangles / 1e6, unit: 'million triangles', atMost: 1.5 },
      ];
    }),
};
