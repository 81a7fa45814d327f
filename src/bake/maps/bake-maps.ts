/**
 * The cube maps. A face is evaluated in tiles into shared memory and then encoded, one task for each map.
 * A few faces are in flight at once, so that some threads evaluate while others encode, and their
 * memory is used again for the next: the peak depends on the size and hardly on the threads.
 */
import PQueue from 'p-queue';
import type { Field } from '../../field/field.js';
import { compileKernel } from '../../graph/compile.js';
import type { Float, Int } from '../../graph/scalar.js';
import type { MapEntry } from '../../manifest/manifest.js';
import { FACE_NAMES, footprintOf } from '../../sphere/cube.js';
import type { Job } from '../job.js';
import { type KeyedKernel, keyed } from '../kernel-cache.js';
import { type MapPlan, planMaps } from './catalogue.js';
import { compileNormalKernel, normalSources } from './normals.js';
import { BYTES_PER_TEXEL } from './storage.js';
import { tilesOf } from './tile.js';

/** Faces in flight stay within this, unless two alone pass it. */
const USUAL_BYTES = 400e6;
/** Past this, faces go one at a time. */
const MOST_BYTES = 3e9;
/** Roughly the part of a face's time that is evaluation, for progress. */
const EVALUATION_SHARE = 0.7;

/**
 * sharp works on libuv's threads, of which a process has four unless it started with more.
 * A worker that waited for one would idle its core, so further encodes wait here while tiles run.
 */
const encoders = new PQueue({ concurrency: Number(process.env.UV_THREADPOOL_SIZE) || 4 });

export function facesInFlight(faceBytes: number, threads: number): number {
  if (threads === 1 || 2 * faceBytes > MOST_BYTES) return 1;
  const useful = Math.min(FACE_NAMES.length, 1 + Math.ceil(threads / 4));
  return Math.max(2, Math.min(useful, Math.floor(USUAL_BYTES / faceBytes)));
}

/** Returns the seconds that tasks spent on evaluation and on encoding each map. */
export async function bakeMaps(
  job: Job,
  field: Field,
  advance: (share: number) => void,
): Promise<Record<string, number>> {
  const { size } = job.plan;
  const maps = planMaps(field, job.plan);
  if (maps.length === 0) return {};
  const kernels = compileMaps(job, field, maps);
  const parts: Record<string, number> = { evaluate: 0 };
  for (const map of maps) {
    job.maps[map.name] = mapEntry(map, size);
    parts[`encode ${map.name}`] = 0;
  }

  async function evaluate(face: number, buffers: SharedArrayBuffer[]): Promise<void> {
    const targets = maps.map(({ name, storage, word }, index) => ({ name, storage, word, texels: buffers[index] }));
    const normal = targets.find(({ word }) => !word);
    const task = {
      field: kernels.field,
      maps: targets.filter(({ word }) => word).map(({ name, storage, texels }) => ({ name, storage, texels })),
      normal: normal && kernels.normal ? { kernel: kernels.normal, texels: normal.texels } : null,
    };
    const tiles = tilesOf(face, size);
    await Promise.all(
      tiles.map(async (tile) => {
        const { seconds } = await job.run('evaluateTile', { ...task, tile });
        parts.evaluate += seconds;
        advance(EVALUATION_SHARE / tiles.length / FACE_NAMES.length);
      }),
    );
  }

  async function encode(face: number, map: MapPlan, texels: SharedArrayBuffer): Promise<void> {
    const { storage, compression, webp } = map;
    const isSrgb = map.meaning.colorSpace === 'srgb';
    for (const storedSize of [size, ...(map.tiers ?? [])]) {
      const path = facePaths(map, size, storedSize)[face];
      const task = { texels, size, storedSize, storage, isSrgb, compression, webp, folder: job.folder, path };
      // Ahead of tiles, because it frees a face's memory for more of them.
      const { file, seconds } = await encoders.add(() => job.run('encodeFace', task, 1));
      job.files[path] = file;
      parts[`encode ${map.name}`] += seconds;
    }
    advance((1 - EVALUATION_SHARE) / maps.length / FACE_NAMES.length);
  }

  const bytes = maps.map(({ storage }) => BYTES_PER_TEXEL[storage] * size * size);
  const faceBytes = bytes.reduce((sum, length) => sum + length);
  const faces = FACE_NAMES.keys();
  async function takeFaces(): Promise<void> {
    const buffers = bytes.map((length) => new SharedArrayBuffer(length));
    for (const face of faces) {
      await evaluate(face, buffers);
      await Promise.all(maps.map((map, index) => encode(face, map, buffers[index])));
    }
  }
  await Promise.all(Array.from({ length: facesInFlight(faceBytes, job.threads) }, takeFaces));
  return parts;
}

function compileMaps({ plan }: Job, { ground }: Field, maps: MapPlan[]): { field: KeyedKernel; normal?: KeyedKernel } {
  const outputs: Record<string, Float | Int> = {};
  for (const { name, word } of maps) if (word) outputs[name] = word;
  const fixed = { footprint: footprintOf(plan.size) };
  if (!ground || maps.every(({ word }) => word)) return { field: keyed(compileKernel(outputs, fixed)) };
  return {
    field: keyed(compileKernel({ ...outputs, ...normalSources(ground) }, fixed)),
    normal: keyed(compileNormalKernel(plan.preset.terrainAmplitude, plan.size)),
  };
}

function facePaths({ name, webp, ktx2 }: MapPlan, size: number, storedSize: number): string[] {
  const folder = storedSize === size ? `maps/${name}` : `maps/${name}/${storedSize}`;
  const extension = ktx2 && storedSize === size ? 'ktx2' : webp ? 'webp' : 'png';
  return FACE_NAMES.map((face) => `${folder}/${face}.${extension}`);
}

function mapEntry(map: MapPlan, size: number): MapEntry {
  const tiers = map.tiers?.map((tierSize) => ({ size: tierSize, faces: facePaths(map, size, tierSize) }));
  return { size, ...map.meaning, faces: facePaths(map, size, size), tiers };
}
