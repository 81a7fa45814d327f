import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { StoredWorld } from '../files/stored-world.js';
import { type ChannelEntry, MANIFEST_FILE, reportSketch, type SketchReport } from '../format/manifest.js';
import {
  diskBytes,
  mapFiles,
  mapFormat,
  mapGpuBytes,
  meshGpuBytes,
  type OrbitWeight,
  orbitWeight,
  phoneWarnings,
} from '../format/weight.js';
import { biomeShares, landShare } from './shares.js';

interface Weighed {
  diskBytes: number;
  /** As the runtime holds it, with mips. 0 for what it does not load. */
  gpuBytes: number;
}

export interface InspectedMap extends Weighed {
  name: string;
  size: number;
  format: string;
}

export interface InspectedLod extends Weighed {
  file: string;
  triangles: number;
}

export interface InspectionReport {
  folder: string;
  /** The preset's name. */
  preset: string;
  seed: number | string;
  radiusKm: number;
  /** What the surface has, as in the manifest. Null for an early world, which does not say. */
  channels: Record<string, ChannelEntry> | null;
  maps: InspectedMap[];
  /** Finest first. */
  lods: InspectedLod[];
  /** The manifest and every file that it lists. */
  diskBytes: number;
  /** What the view from orbit takes, with every mesh loaded. */
  orbit: OrbitWeight;
  /** Of the area, from 0 to 1. Null for a body with no ground, and for an ocean world with no height map. */
  landShare: number | null;
  /** Of the area, largest first. Null for a world with no biome maps. */
  biomeShares: Record<string, number> | null;
  /** How its sketch was read, if it has one. */
  sketch?: SketchReport;
  warnings: string[];
}

/**
 * What a world holds and weighs. `location` is its folder or manifest. Rejects with an `InputError` if it cannot be read.
 * @example const { orbit, landShare } = await inspect('out/pelagia-42');
 */
export async function inspect(location: string): Promise<InspectionReport> {
  const world = await StoredWorld.open(location);
  const { folder, manifest } = world;
  return {
    folder,
    preset: manifest.preset.name,
    seed: manifest.seed,
    radiusKm: manifest.radiusKm,
    channels: manifest.channels ?? null,
    maps: Object.entries(manifest.maps).map(([name, map]) => ({
      name,
      size: map.size,
      format: mapFormat(map),
      diskBytes: diskBytes(manifest, mapFiles(map)),
      gpuBytes: mapGpuBytes(name, map),
    })),
    lods: manifest.lods.map((lod) => ({
      file: lod.file,
      triangles: lod.triangles,
      diskBytes: diskBytes(manifest, [lod.file]),
      gpuBytes: meshGpuBytes(lod),
    })),
    diskBytes: (await stat(join(folder, MANIFEST_FILE))).size + diskBytes(manifest, Object.keys(manifest.files)),
    orbit: orbitWeight(manifest),
    landShare: await landShare(world),
    biomeShares: await biomeShares(world),
    ...reportSketch(manifest.imported),
    warnings: phoneWarnings(manifest),
  };
}
