import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BAKE_DEFAULTS } from '../src/bake/defaults.js';
import { loadPreset } from '../src/files/presets/load.js';
import { Random } from '../src/noise/random.js';
import { inTemporaryFolder, runBake } from './bake-run.js';
import type { Section } from './section.js';

const KINDS = ['land', 'sea', 'range', 'volcano', 'crater', 'canyon', 'flat', 'rain'];
const ALONG_PATHS = ['range', 'canyon'];
/** The most that a hundred features may cost, over the same bake without them. */
const MOST_OVER_PLAIN = 1.1;
/** A machine's speed drifts, so the two are baked in turns, and the least of each is taken. */
const TURNS = 4;

/** Every kind in turn, anywhere, with radii from 0.4% to 4% of the body's. On Pelagia that is 48 to 480 km. */
function scatter(count: number, radiusKm: number): object[] {
  const random = new Random('features');
  return Array.from({ length: count }, (_, index) => {
    const kind = KINDS[index % KINDS.length];
    const at = [(Math.asin(random.between(-0.98, 0.98)) * 180) / Math.PI, random.between(-180, 180)];
    const path = [at, at.map((degrees) => degrees + random.between(-10, 10))];
    return {
      kind,
      ...(ALONG_PATHS.includes(kind) ? { path } : { at }),
      radiusKm: radiusKm * random.between(0.004, 0.04),
    };
  });
}

export const features: Section = {
  name: 'features',
  title: 'A bake with features, in CPU time over one without',
  async measure({ options: { preset, seed, size: chosen } }) {
    const { radiusKm } = await loadPreset(preset, [], { seed });
    const secondsWith = (count: number, size: number): number =>
      inTemporaryFolder((folder) => {
        const file = join(folder, 'placed.json');
        const base = preset.endsWith('.json') ? resolve(preset) : preset;
        writeFileSync(file, JSON.stringify({ extends: base, features: scatter(count, radiusKm) }));
        return runBake({ preset: file, seed, size }).cpuSeconds;
      });
    return [...new Set([BAKE_DEFAULTS.size, chosen])].flatMap((size) => {
      const turns = Array.from({ length: TURNS }, () => [secondsWith(0, size), secondsWith(100, size)]);
      const [plain, hundred] = [0, 1].map((which) => Math.min(...turns.map((turn) => turn[which])));
      return [
        { label: `a hundred, at size ${size}`, value: hundred / plain, unit: 'times', atMost: MOST_OVER_PLAIN },
        { label: 'a thousand', value: secondsWith(1000, size) / plain, unit: 'times' },
      ];
    });
  },
};
