/**
 * Refuses a bake that plainly cannot fit. The estimates are low on purpose, under what the lightest built-in presets
 * use, so that a bake that would have fitted is not refused.
 */
import { existsSync, statfsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { hasGround } from '../modules/preset.js';
import { InputError } from '../recipe/input-error.js';
import { usableMemory } from './machine.js';
import type { BakePlan } from './options.js';

type Load = Pick<BakePlan, 'preset' | 'size' | 'threads' | 'textures' | 'without'>;

const PROCESS_BYTES = 100e6;
const THREAD_BYTES = 20e6;
/** For each cell of the world's grids. Threads share them. */
const SIMULATION_BYTES = 170;
/** For each texel of one face: a face that is encoded whole, with its encoder's copies. */
const WHOLE_FACE_BYTES = 10;
/** On disk, for each texel. Open sea and smooth cloud decks compress the most. */
const STORED_BYTES = { albedo: 0.15, normal: 0.15, height: 0.3 };
const OTHER_FILES_BYTES = 1e6;

export const gigabytes = (bytes: number): string => `${Number((bytes / 1e9).toPrecision(2))} GB`;

export function diskBytes({ preset, size, without }: Load): number {
  const maps = Object.entries(STORED_BYTES).filter(
    ([name]) => !without.has(name) && (name === 'albedo' || hasGround(preset)),
  );
  return maps.reduce((sum, [, bytes]) => sum + 6 * size * size * bytes, OTHER_FILES_BYTES);
}

/** The peak of a process that runs this bake alone. */
export function bakeBytes(load: Load): number {
  const { preset, size, threads, textures, without } = load;
  const cells = preset.continents ? 6 * preset.worldCells * preset.worldCells : 0;
  const wholeFaces = textures === 'png' || without.has('albedo') ? 0 : WHOLE_FACE_BYTES * size * size;
  return PROCESS_BYTES + SIMULATION_BYTES * cells + threads * THREAD_BYTES + wholeFaces;
}

export function freeDiskBytes(folder: string): number {
  if (!existsSync(folder)) return freeDiskBytes(dirname(folder));
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some network and virtual file systems report no size at all.
  return blocks === 0 ? Infinity : bavail * bsize;
}

export function checkCapacity(
  plan: Load & Pick<BakePlan, 'folder'>,
  room = { memory: usableMemory(), disk: freeDiskBytes(resolve(plan.folder)) },
): void {
  if (bakeBytes(plan) > room.memory) {
    const fewer = bakeBytes({ ...plan, threads: 1 }) <= room.memory ? 'fewer --threads, ' : '';
    throw new InputError(
      `this bake needs over ${gigabytes(bakeBytes(plan))} of memory and may use ${gigabytes(room.memory)}; ` +
        `use ${fewer}a smaller --size or worldCells, or more memory`,
    );
  }
  if (diskBytes(plan) > room.disk) {
    throw new InputError(
      `${plan.folder} needs over ${gigabytes(diskBytes(plan))} and its disk has ${gigabytes(room.disk)} free; ` +
        'free some space, or use another --out or a smaller --size',
    );
  }
}
