import type { Job } from '../job.js';
import { GrowingFile } from '../store.js';
import { type BandSum, type PngBand, pngEnd, pngStart } from './png-bands.js';
import type { Storage } from './storage.js';

export interface PngFile {
  /** Top first. */
  add(band: PngBand): void;
  /** Lists the file in the job. */
  finish(): void;
}

/** A full-size face of a map, written to the disk band by band. */
export function pngFile(job: Job, path: string, storage: Storage): PngFile {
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
