import { checksumOf } from '../files/hash.js';
import { FORMAT, MANIFEST_FILE, type Manifest } from '../format/manifest.js';
import { withCopiedModels } from './foliage/bake-foliage.js';
import type { Job } from './job.js';
import { GENERATOR } from './request.js';
import { storeFile } from './store.js';

/** Writes the manifest and returns the size of the whole world in bytes. */
export function writeManifest(job: Job): number {
  const { plan, folder, maps, lods, fieldEntry, previewEntry, ringsEntry, foliageEntry, files } = job;
  // Files arrive in whatever order the threads finish them.
  const paths = Object.keys(files).sort();
  const manifest: Manifest = {
    format: FORMAT,
    generator: GENERATOR,
    seed: plan.seed,
    preset: withCopiedModels(plan.preset),
    radiusKm: plan.preset.radiusKm,
    plugins: plan.plugins.length > 0 ? plan.plugins.map(({ name, sha256 }) => ({ name, sha256 })) : undefined,
    imported: plan.imported?.entry,
    channels: job.channels,
    maps,
    lods,
    rings: ringsEntry,
    foliage: foliageEntry,
    field: fieldEntry,
    geography: job.geographyEntry,
    preview: previewEntry,
    files: Object.fromEntries(paths.map((path) => [path, files[path]])),
    bakeKey: plan.key,
  };
  manifest.checksum = checksumOf(manifest);
  const { bytes } = storeFile(folder, MANIFEST_FILE, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
  return paths.reduce((sum, path) => sum + files[path].bytes, bytes);
}
