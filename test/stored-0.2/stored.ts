/** Where the files of release 0.2.0 lie, and the questions whose answers were recorded when they were made. */
import { join } from 'node:path';
import { bouldersNear, editsOf, groundMesh, inspect, loadGeography, loadSampler, plantsNear } from '../../src/index.js';

export const NAMES = ['painted', 'molten', 'star'] as const;

export const [WORLDS, PROJECT, ANSWERS_FILE, EDITS_FILE, PRESETS_FILE] = [
  'worlds',
  'project',
  'answers.json',
  'project/edits.json',
  'presets.json',
].map((path) => join(import.meta.dirname, path));

/** The options that bake the worlds, from any folder. */
export const JOBS = {
  jobs: join(PROJECT, 'jobs.json'),
  plugins: [join(PROJECT, 'plugin.js')],
  threads: 1,
  onWarning() {},
};

export const open = (name: string) => loadSampler(join(WORLDS, name));

/** What a game would ask at some places: as drawn, finer than float32 can tell, and from afar. */
export async function ask(name: string, places) {
  const sampler = await open(name);
  const { channels, landShare, biomeShares, sketch } = await inspect(join(WORLDS, name));
  const samples = places.flatMap((at) =>
    [undefined, 1e-4, 20].map((footprintKm) => sampler.sample(at, { footprintKm })),
  );
  return { channels, landShare, biomeShares, sketch, samples };
}

/** The nearest of each kind that stands about a place, and how many there are. */
export async function askStanding(name: string, place) {
  const sampler = await open(name);
  const found = [...plantsNear(sampler, place, 0.03), ...bouldersNear(sampler, place, 0.05)];
  const kinds = [...new Set(found.map(({ kind }) => kind))].sort();
  return kinds.map((kind) => {
    const all = found.filter((each) => each.kind === kind);
    return { ...all[0], count: all.length };
  });
}

/** The ids that a game may have saved, with what they stand for. */
export async function askGeography() {
  const { landmasses, lakes, peaks, rivers, lacks } = await loadGeography(await open('painted'));
  return {
    lacks,
    landmasses: landmasses.slice(0, 5).map(({ id, areaKm2 }) => ({ id, areaKm2 })),
    lakes: lakes.slice(0, 5).map(({ outlines: _, ...lake }) => lake),
    peaks: peaks.slice(0, 5),
    rivers: rivers.slice(0, 5).map(({ reaches, ...river }) => ({ ...river, source: reaches[0].points[0] })),
  };
}

/** The ground at the middle of each saved edit and on its bank, and what is left standing there. */
export async function askEdited(saved) {
  const sampler = await open('painted');
  editsOf(sampler).replace(saved);
  return saved.map(({ at, radiusKm }) => {
    const northDeg = (1.2 * radiusKm * 180) / (Math.PI * sampler.manifest.radiusKm);
    return {
      heightsKm: [at, { ...at, latitudeDeg: at.latitudeDeg + northDeg }].map((place) => sampler.heightKm(place)),
      plants: plantsNear(sampler, at, 1.5 * radiusKm).length,
      triangles: groundMesh(sampler, at, 0.002).indices.length / 3,
    };
  });
}
