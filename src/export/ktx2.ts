/** One KTX2 cube texture for each map, with every mip level. */
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FACE_NAMES } from '../sphere/cube.js';
import { imagesOf, type MapImage } from './catalogue.js';
import { type BandBuffer, readRows } from './charts/band-buffer.js';
import { cubeSheet } from './images.js';
import type { Exporter, ExportJob } from './job.js';
import type { ExportPlan } from './options.js';

async function encodeCube(job: ExportJob, { name, meaning }: MapImage, bandBuffer: BandBuffer): Promise<Uint8Array> {
  const size = bandBuffer.width;
  const faces = FACE_NAMES.map(async (faceName, face) => {
    const path = `${name}-${faceName}.ktx2`;
    await job.run('encodeFace', {
      texels: readRows(bandBuffer, face * size, size),
      size,
      storage: bandBuffer.channels === 1 ? 'grey8' : 'rgb8',
      isSrgb: meaning.colorSpace === 'srgb',
      folder: job.scratch,
      path,
    });
    job.noteEncoded();
    return readFile(join(job.scratch, path));
  });
  const files = await Promise.all(faces);
  await rm(bandBuffer.file);
  return (await import('../bake/maps/ktx2.js')).joinKtx2Cube(files);
}

export function ktx2Exporter({ source, maps, normals, size }: ExportPlan): Exporter {
  const images = imagesOf(source, maps, normals);
  const files = images.map(({ name }) => `${name}.ktx2`);
  const layers = images.map(({ layer }) => layer);
  return {
    files,
    texels: FACE_NAMES.length * size * size,
    images: FACE_NAMES.length * images.length,
    async write(job) {
      const bandBuffers = await job.draw(cubeSheet('stack', size), layers);
      // One map at a time, since each is in memory whole.
      for (const [index, image] of images.entries()) {
        await writeFile(join(job.folder, files[index]), await encodeCube(job, image, bandBuffers[index]));
      }
      const entries = images.map(({ name, meaning }, index) => [name, { file: files[index], ...meaning }]);
      return { image: { width: size, height: size }, maps: Object.fromEntries(entries) };
    },
  };
}
