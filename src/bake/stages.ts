/** What a bake makes from the field. The stages do not depend on each other. */

import { PREVIEW_FILE } from '../format/manifest.js';
import { type CompiledKernel, compileKernel } from '../graph/compile.js';
import { SKIP_CAUSES, skippedFrom } from '../graph/kernel.js';
import { input, when } from '../graph/scalar.js';
import { RING_TEXELS, ringStrip } from '../modules/skies/rings.js';
import { componentsOf, type Field, nameOutputs } from '../recipe/field.js';
import { compileScene } from '../sampling/pictures/field-scene.js';
import type { Job } from './job.js';
import { bakeMaps } from './maps/bake-maps.js';
import { encodePng } from './maps/png-bands.js';
import { lodLevels, MESH_FOOTPRINT } from './mesh/levels.js';
import type { BakePlan } from './options.js';
import { writeField } from './stored-field.js';

const THUMBNAIL_SIZE = 512;
const DRAFT_THUMBNAIL_SIZE = 64;

/** Seconds that tasks spent on each part of a stage. */
export type StageParts = Record<string, number>;

export interface Stage {
  /** As reported, and as `--without` names it. */
  name: string;
  /** Absent for a stage that every body has. */
  applies?(plan: BakePlan): boolean;
  /** Rough seconds on one core, to weigh its progress against the others'. */
  cost(plan: BakePlan): number;
  /** It is one long task that is quick to compile, so it starts first and keeps the pool busy meanwhile. */
  startsFirst?: boolean;
  /** `advance` takes the share of the stage that has just been done. */
  run(job: Job, field: Field, advance: (share: number) => void): Promise<StageParts> | Promise<void>;
}

export const STAGES: readonly Stage[] = [
  {
    name: 'maps',
    cost: ({ size, textures }) => 0.2 + (textures === 'ktx2' ? 2e-5 : 5e-6) * size * size,
    run: bakeMaps,
  },
  { name: 'meshes', cost: () => 0.6, run: bakeMeshes },
  { name: 'preview', cost: () => 0.3, run: bakePreview, startsFirst: true },
  { name: 'field', cost: () => 0.2, run: writeField },
  {
    name: 'rings',
    cost: () => 0.01,
    run: bakeRings,
    applies: ({ preset }) => preset.rings !== null,
  },
  {
    name: 'foliage',
    cost: () => 0.01,
    run: async (job) => (await import('./foliage/bake-foliage.js')).bakeFoliage(job),
    applies: ({ preset }) => preset.foliage !== null || preset.stones !== null,
  },
];

export const stagesOf = (plan: BakePlan): Stage[] =>
  STAGES.filter(({ name, applies }) => !plan.without.has(name) && (applies?.(plan) ?? true));

/** What a mesh's vertices need of the field. */
export function compileMeshKernel({ ground, albedo }: Field): CompiledKernel {
  // Most samples are only for their height.
  const isWanted = input(SKIP_CAUSES).lt(skippedFrom('albedo.x'));
  const color = componentsOf(albedo.map((part) => when(isWanted, part)));
  const outputs = { ...(ground && { surface: ground.surface }), ...nameOutputs('albedo', color) };
  return compileKernel(outputs, { footprint: MESH_FOOTPRINT });
}

async function bakeMeshes(job: Job, field: Field): Promise<void> {
  const { preset, imported, meshopt } = job.plan;
  const all = lodLevels(preset);
  const levels = job.isDraft ? [{ ...all[all.length - 1], fromAltitudeKm: 0 }] : all;
  const meshes = await job.run('bakeMeshes', {
    kernel: compileMeshKernel(field),
    levels: levels.map(({ segments }) => segments),
    amplitude: preset.terrainAmplitude,
    isGridded: Boolean(preset.continents || imported),
    meshopt,
  });
  job.lods = meshes.map(({ glb, triangles }, level) => {
    const file = `meshes/lod${level}.glb`;
    job.store(file, glb);
    return { file, fromAltitudeKm: levels[level].fromAltitudeKm, triangles };
  });
}

async function bakePreview(job: Job, field: Field): Promise<void> {
  const { preset, seed, without } = job.plan;
  const rings = without.has('rings') ? null : ringStrip(preset, seed);
  const size = job.isDraft ? DRAFT_THUMBNAIL_SIZE : THUMBNAIL_SIZE;
  const scene = compileScene(field, preset, rings, { leastFootprint: 2 / THUMBNAIL_SIZE });
  const { png, place } = await job.run('renderThumbnail', { ...scene, size });
  job.store(PREVIEW_FILE, png);
  job.previewEntry = { file: PREVIEW_FILE, ...place };
}

/** Colour and opacity are two files because browsers alter colour that is stored under alpha. */
async function bakeRings(job: Job): Promise<void> {
  const { preset, seed } = job.plan;
  const strip = ringStrip(preset, seed);
  if (!strip) return;
  const paths = { color: 'rings/color.png', opacity: 'rings/opacity.png' };
  job.store(paths.color, encodePng(strip.color, RING_TEXELS, 'rgb8'));
  job.store(paths.opacity, encodePng(strip.opacity, RING_TEXELS, 'grey8'));
  job.ringsEntry = {
    innerRadiusKm: strip.inner * preset.radiusKm,
    outerRadiusKm: strip.outer * preset.radiusKm,
    size: RING_TEXELS,
    ...paths,
  };
}
