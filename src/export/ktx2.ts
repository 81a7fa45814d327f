/** One KTX2 cube texture for each map, with every mip level. */
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readRows, type Spool } from '../bake/charts/band-buffer.js';
import { FACE_NAMES } from '../sphere/cube.js';
import { type Picture, picturesOf } from './catalogue.js';
import { cubeSheet } from './images.js';
import type { Exporter, ExportJob } from './job.js';
import type { ExportPlan } from './options.js';

async function encodeCube(job: ExportJob, { name, meaning }: Picture, spool: Spool): Promise<Uint8Array> {
  const size = spool.width;
  const faces = FACE_NAMES.map(async (faceName, face) => {
    const path = `${name}-${faceName}.ktx2`;
    await job.run('encodeFace', {
      texels: readRows(spool, face * size, size),
      size,
      storage: spool.channels === 1 ? 'grey8' : 'rgb8',
      isSrgb: meaning.colorSpace === 'srgb',
      folder: job.scratch,
      path,
    });
    job.noteEncoded();
    return readFile(join(job.scratch, path));
  });
  const files = await Promise.all(faces);
  await rm(spool.file);
  return (await import('../bake/maps/ktx2.js')).joinKtx2Cube(files);
}

export function ktx2Exporter({ source, maps, normals, size }: ExportPlan): Exporter {
  const pictures = picturesOf(source, maps, normals);
  const files = pictures.map(({ name }) => `${name}.ktx2`);
  const layers = pictures.map(({ layer }) => layer);
  return {
    files,
    texels: FACE_NAMES.length * size * size,
    images: FACE_NAMES.length * pictures.length,
    async write(job) {
      const spools = await job.draw(cubeSheet('stack', size), layers);
      // One map at a time, since each is in memory whole.
      for (const [index, picture] of pictures.entries()) {
        await writeFile(join(job.folder, files[index]), await encodeCube(job, picture, spools[index]));
      }
      const entries = pictures.map(({ name, meaning }, index) => [name, { file: files[index], ...meaning }]);
      return { image: { width: size, height: size }, maps: Object.fromEntries(entries) };
    },
  };
}
