/** Where the files of format 1 lie, and the questions whose answers were recorded when they were made. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inspect, loadSampler } from '../../src/index.js';

export const NAMES = ['tiny', 'ringed'] as const;

const FOLDER = fileURLToPath(new URL('.', import.meta.url));
export const WORLDS = join(FOLDER, 'worlds');
export const ANSWERS_FILE = join(FOLDER, 'answers.json');
export const presetFile = (name: string): string => join(FOLDER, 'presets', `${name}.json`);

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** What a game would ask at some places, and what the maps add up to. */
export async function ask(name: string, directions: [number, number, number][]) {
  const sampler = await loadSampler(join(WORLDS, name));
  const { landShare, biomeShares } = await inspect(join(WORLDS, name));
  return { landShare, biomeShares, samples: directions.map((place) => sampler.sample(place, { footprintKm: 0.01 })) };
}
