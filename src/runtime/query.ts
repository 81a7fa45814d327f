/** `planetgen/query` in a browser or a worker: queries of a served world, with no three and nothing drawn. */

import { Kernel } from '../graph/kernel.js';
import { Sampler } from '../sampling/sampler.js';
import { noField } from './download.js';
import { readFieldData, readFieldModule } from './field-files.js';
import { WorldSource } from './world-source.js';

export * from '../sampling/queries.js';
export type * from '../sampling/types.js';
export { PlanetLoadError } from './download.js';

/**
 * Fetches the field of the world at an address, and none of its maps. Rejects with a `PlanetLoadError`.
 *
 * @example
 * const sampler = await loadSampler('/worlds/pelagia-42');
 * console.log(sampler.heightKm([0, 1, 0])); // at the north pole
 */
export async function loadSampler(url: string | URL): Promise<Sampler> {
  const source = await WorldSource.open(url, new AbortController());
  const { field } = source.manifest;
  if (!field) throw noField(source.url);
  const [module, data] = await Promise.all([readFieldModule(source, field), readFieldData(source, field)]);
  return new Sampler(source.manifest, await Kernel.create(field, module, data), source);
}
