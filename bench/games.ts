/** What a game or a map asks of a stored world, against the default bake that made it. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ATLAS_PROJECTIONS } from '../src/export/defaults.js';
import { findSites, loadSampler, type SiteLimits } from '../src/index.js';
import { CHECKOUT, runBakeInto, runExport } from './bake-run.js';
import type { Row, Section } from './section.js';

const THREADS = 2;
const SITES = 100;
const REQUESTS: Record<string, SiteLimits> = {
  'on level land': { maxSlopeDeg: 5 },
  'by the sea': { maxSlopeDeg: 10, maxCoastKm: 1 },
  'for a base by a river': { maxSlopeDeg: 5, biomes: ['temperate'], maxRiverKm: 0.3, radiusKm: 0.04 },
  'that cannot be': { maxSlopeDeg: 0 },
};
const BROWSER_ENTRIES = ['runtime/index.js', 'runtime/terrain/index.js', 'runtime/webgpu/index.js'];
const FOR_GAMES = /sampling[/\\](geography|sites|edits|plants|ground-mesh|queries)|format[/\\]rivers/;

/** The files of the build that a browser fetches before it runs some entry points. */
function importedBy(entries: string[]): string[] {
  const files = new Set(entries.map((entry) => join(CHECKOUT, 'dist', entry)));
  for (const file of files) {
    const imports = readFileSync(file, 'utf8').matchAll(/^(?:import|export) [^;]*?'(\.[^']+)';$/gm);
    for (const [, path] of imports) files.add(join(dirname(file), path));
  }
  return [...files];
}

/** Each on a sampler of its own, so that it pays for the engine's compiling of the field. */
async function secondsToFind(world: string, limits: SiteLimits): Promise<[seconds: number, found: number]> {
  const sampler = await loadSampler(world);
  const before = process.cpuUsage();
  const { length } = await findSites(sampler, { ...limits, count: SITES });
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1e6, length];
}

export const games: Section = {
  name: 'games',
  title: 'Geography, atlases and sites, in CPU time over that of a default bake',
  async measure({ options: { preset, seed } }) {
    const folder = mkdtempSync(join(tmpdir(), 'planetgen-bench-'));
    try {
      const bake = runBakeInto(folder, { preset, seed, threads: THREADS });
      const world = bake.report.folder;
      const rowOf = (label: string, seconds: number, atMost: number): Row => ({
        label,
        value: seconds / bake.cpuSeconds,
        unit: 'default bakes',
        atMost,
      });
      const exported = (flags: Record<string, string>): number =>
        runExport(world, { ...flags, threads: THREADS }).cpuSeconds;
      const rows = [
        { label: 'The default bake', value: bake.cpuSeconds, unit: 's of CPU time' },
        rowOf('GeoJSON', exported({ format: 'geojson' }), 1),
        ...ATLAS_PROJECTIONS.map((projection) => rowOf(`An atlas, ${projection}`, exported({ projection }), 1)),
        ...['relief', 'climate', 'plates'].map((theme) => rowOf(`An atlas of ${theme}`, exported({ theme }), 1)),
      ];
      for (const [label, limits] of Object.entries(REQUESTS)) {
        const [seconds, found] = await secondsToFind(world, limits);
        rows.push(rowOf(`${found} sites ${label}`, seconds, 0.1));
      }
      const inOrbit = importedBy(BROWSER_ENTRIES).filter((file) => FOR_GAMES.test(file));
      return [...rows, { label: 'Their code that orbit downloads', value: inOrbit.length, unit: 'files', atMost: 0 }];
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  },
};
