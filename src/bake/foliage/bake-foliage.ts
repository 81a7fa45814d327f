import { readFile } from 'node:fs/promises';
import type { Preset } from '../../modules/preset.js';
import { isValues } from '../../recipe/source.js';
import type { Job } from '../job.js';

const modelFile = (kind: string): string => `foliage/${kind}.glb`;

/** write-plants.ts makes these when the package is built. */
export const builtModel = (kind: string): Promise<Uint8Array> =>
  readFile(new URL(`built/${kind}.glb`, import.meta.url));

/** Writes a model for each kind of plant, and one for stones. They are placed at run time. */
export async function bakeFoliage(job: Job): Promise<void> {
  const { preset, plantModels } = job.plan;
  job.foliageEntry = {};
  for (const [kind, plant] of Object.entries({ ...preset.foliage, stone: preset.stones })) {
    // The layer's own seed stands among the kinds.
    if (!isValues(plant)) continue;
    const model = kind === 'stone' && preset.stones?.shape === 'rounded' ? 'cobble' : kind;
    job.store(modelFile(kind), plantModels[kind] ?? (await builtModel(model)));
    job.foliageEntry[kind] = { file: modelFile(kind) };
  }
}

/** The preset as a manifest holds it: it names the world's copy of a model, not the place that it came from. */
export function withCopiedModels(preset: Preset): Preset {
  const foliage = structuredClone(preset.foliage);
  for (const [kind, plant] of Object.entries(foliage ?? {})) if (plant?.model) plant.model = modelFile(kind);
  return { ...preset, foliage };
}
