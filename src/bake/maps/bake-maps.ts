/**
 * The cube maps. A face is baked in bands of rows, which come back compressed, so a PNG's face is never in memory whole.
 * Smaller copies and other formats are gathered in shared memory, and encoded once the face is complete.
 */

import type { Storage } from '../../format/channels.js';
import type { MapEntry } from '../../format/manifest.js';
import type { Float, Int } from '../../graph/scalar.js';
import type { Field } from '../../recipe/field.js';
import { FACE_NAMES } from '../../sphere/cube.js';
import type { Job } from '../job.js';
import { keyed } from '../kernel-cache.js';
import { GrowingFile } from '../store.js';
import type { BandMap, BandTask } from './band.js';
import { type MapPlan, planMaps } from './catalogue.js';
import { compileForMap } from './map-kernel.js';
import { compileNormalKernel, normalSources } from './normals.js';
import { type BandSum, type PngBand, pngEnd, pngStart } from './png-bands.js';
import { BYTES_PER_TEXEL } from './storage.js';
import { bandsOf } from './tile.js';

/** Faces in flight gather no more than this, unless one alone does. */
const GATHERED_BYTES = 400e6;

/** Enough that every thread has a band while a face is being finished. */
export function facesInFlight(gatheredBytes: number, bands: number, threads: number): number {
  const useful = threads === 1 ? 1 : Math.min(FACE_NAMES.length, 1 + Math.ceil(threads / bands));
  return Math.max(1, Math.min(useful, Math.floor(GATHERED_BYTES / gatheredBytes)));
}

/** Only a PNG of the bake's own size is written band by band. */
const isStreamed = (map: MapPlan, size: number): boolean => !map.webp && map.size === size;

/** The sizes at which a map is gathered whole. */
const gatheredSizes = (map: MapPlan, size: number): number[] => [
  ...(isStreamed(map, size) ? [] : [map.size]),
  ...(map.tiers ?? []),
];

const faceBytes = ({ storage }: MapPlan, size: number): number => BYTES_PER_TEXEL[storage] * size * size;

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
    job.maps[map.name] = mapEntry(map);
    parts[`encode ${map.name}`] = 0;
  }

  async function bakeBands(face: number, targets: BandMap[]): Promise<void> {
    const bands = bandsOf(face, size);
    const files = maps.map((map) => isStreamed(map, size) && pngFile(job, facePaths(map, size)[face], map.storage));
    // Each band is written once those above it are. A whole face at a time would keep this thread from feeding the pool.
    let written = Promise.resolve();
    for (const band of bands) {
      const baked = job.run('bakeBand', { band, kernels, maps: targets });
      written = Promise.all([baked, written]).then(([{ pngs, evaluateSeconds, encodeSeconds }]) => {
        job.signal.throwIfAborted();
        parts.evaluate += evaluateSeconds;
        for (const [index, { name }] of maps.entries()) {
          parts[`encode ${name}`] += encodeSeconds[index];
          if (files[index] && pngs[index]) files[index].add(pngs[index]);
        }
        advance(1 / bands.length / FACE_NAMES.length);
      });
    }
    await written;
    job.signal.throwIfAborted();
    for (const file of files) if (file) file.finish();
  }

  async function encodeCopies(face: number, map: MapPlan, { copies, storage, isSrgb }: BandMap): Promise<void> {
    for (const copy of copies) {
      const path = facePaths(map, copy.size)[face];
      const task = { ...copy, storage, isSrgb, webp: map.webp, folder: job.folder, path };
      // Ahead of bands, because it frees a face's memory for more of them.
      const { file, seconds } = await job.run('encodeFace', task, 1);
      job.files[path] = file;
      parts[`encode ${map.name}`] += seconds;
    }
  }

  const faces = FACE_NAMES.keys();
  async function takeFaces(): Promise<void> {
    const targets = maps.map((map) => bandMap(map, size));
    for (const face of faces) {
      await bakeBands(face, targets);
      await Promise.all(maps.map((map, index) => encodeCopies(face, map, targets[index])));
    }
  }
  const gatheredBytes = maps
    .flatMap((map) => gatheredSizes(map, size).map((side) => faceBytes(map, side)))
    .reduce((sum, bytes) => sum + bytes, 0);
  const length = facesInFlight(gatheredBytes, bandsOf(0, size).length, job.threads);
  await Promise.all(Array.from({ length }, takeFaces));
  return parts;
}

function bandMap(map: MapPlan, size: number): BandMap {
  const { name, storage, meaning } = map;
  const copies = gatheredSizes(map, size).map((side) => ({
    size: side,
    texels: new SharedArrayBuffer(faceBytes(map, side)),
  }));
  return { name, storage, isSrgb: meaning.colorSpace === 'srgb', isPng: isStreamed(map, size), copies };
}

function compileMaps({ plan }: Job, { ground }: Field, maps: MapPlan[]): BandTask['kernels'] {
  const outputs: Record<string, Float | Int> = {};
  for (const { name, word } of maps) if (word) outputs[name] = word;
  const hasNormals = ground && maps.some(({ word }) => !word);
  const field = compileForMap({ ...outputs, ...(hasNormals && normalSources(ground)) }, plan.size);
  return {
    field: keyed(field),
    normal: hasNormals ? keyed(compileNormalKernel(plan.preset.terrainAmplitude, plan.size)) : undefined,
  };
}

function facePaths({ name, size, webp, ktx2 }: MapPlan, storedSize: number): string[] {
  const folder = storedSize === size ? `maps/${name}` : `maps/${name}/${storedSize}`;
  const extension = ktx2 && storedSize === size ? 'ktx2' : webp ? 'webp' : 'png';
  return FACE_NAMES.map((face) => `${folder}/${face}.${extension}`);
}

function mapEntry(map: MapPlan): MapEntry {
  const { size } = map;
  const tiers = map.tiers?.map((tierSize) => ({ size: tierSize, faces: facePaths(map, tierSize) }));
  return { size, ...map.meaning, faces: facePaths(map, size), tiers };
}

interface PngFile {
  /** Top first. */
  add(band: PngBand): void;
  /** Lists the file in the job. */
  finish(): void;
}

/** A full-size face of a map, written to the disk band by band. */
function pngFile(job: Job, path: string, storage: Storage): PngFile {
  const file = new GrowingFile(job.folder, path);
  const sums: BandSum[] = [];
  return {
    add({ chunk, ...sum }) {
      if (sums.length === 0) file.append(pngStart(job.plan.size, job.plan.size, storage));
      file.append(chunk);
      sums.push(sum);
    },
    finish() {
      job.files[path] = file.append(pngEnd(sums)).finish();
    },
  };
}
