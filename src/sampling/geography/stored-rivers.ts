/** The courses that a bake has stored. */
import { type RiverCourse, unpackRivers } from '../../format/rivers.js';
import type { Sampler } from '../sampler.js';

export const NO_STORED_RIVERS =
  'it was baked before planetgen stored their courses; bake it again with --force to get them';

export const riverId = ({ node }: RiverCourse): string => `river-${node}`;

/** Nothing, for a world whose field draws rivers but which has no record of them. */
export async function readCourses({ manifest, files }: Sampler): Promise<RiverCourse[] | undefined> {
  const path = manifest.geography?.rivers;
  if (path === undefined || !Object.hasOwn(manifest.files, path)) {
    return manifest.field?.outputs.includes('cause.rivers') ? undefined : [];
  }
  return files?.read(path, async (file) => unpackRivers(await file.arrayBuffer()));
}
