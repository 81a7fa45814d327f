/** A tile's plants, stones and boulders: a model to drop beside its terrain, and a longer list for an engine's own instancing. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { builtModel } from '../../bake/foliage/bake-foliage.js';
import { kindsOf } from '../../sampling/plants/kinds.js';
import { BOULDERS } from '../../sampling/plants/standing.js';
import type { ExportJob } from '../job.js';
import type { ExportedPlants } from '../record.js';
import type { Source } from '../source.js';
import { encodeInstances, type Planting } from './instance-model.js';
import { heightOn, type PatchMesh } from './patch-mesh.js';
import type { Tile } from './tiles.js';

const BOULDER = 'boulder';

export const standingKinds = ({ world, field }: Source): string[] => [
  ...kindsOf(world.manifest).map(({ name }) => name),
  ...(field.outputs.includes(BOULDERS) ? [BOULDER] : []),
];

const toMillimetres = (value: number): number => Math.round(1000 * value) / 1000;

export async function writePlants(
  job: ExportJob,
  source: Source,
  tile: Tile,
  mesh: PatchMesh,
  { name, model, list }: Record<'name' | 'model' | 'list', string>,
): Promise<ExportedPlants> {
  const { world } = source;
  const { manifest } = world;
  const { widthM } = mesh;
  const found = await Promise.all(
    standingKinds(source).map((kind) => job.run('findInstances', { field: job.field, manifest, tile, kind })),
  );
  const plantings: Planting[] = [];
  for (const { kind, instances, ground } of found.filter(({ instances }) => instances.length > 0)) {
    const { file, groundTint = 1 } = kindsOf(manifest).find((other) => other.name === kind) ?? {};
    const placed = instances.map(({ across, down, altitudeM, heightM, turnDeg, widthM: girthM }) => {
      // The mesh already has a boulder's lump, which its model covers.
      const footM = Math.min(heightOn(mesh, across, down), girthM ? altitudeM : Infinity);
      return [(across - 0.5) * widthM, footM, (down - 0.5) * widthM, heightM, turnDeg, ...(girthM ? [girthM] : [])].map(
        toMillimetres,
      );
    });
    plantings.push({
      kind,
      glb: await (file ? world.read(file) : builtModel('stone')),
      instances: placed,
      ground,
      groundTint,
    });
  }
  const { glb, counts } = await encodeInstances(name, [tile.offset[0] * widthM, 0, tile.offset[1] * widthM], plantings);
  await writeFile(join(job.folder, model), glb);
  const lists = Object.fromEntries(plantings.map(({ kind, instances }) => [kind, instances]));
  await writeFile(join(job.folder, list), `${JSON.stringify(lists)}\n`);
  const kinds = found.map(({ kind, share, instances }) => {
    const [, modelled = 0] = [...counts].find(([planting]) => planting.kind === kind) ?? [];
    return [kind, { share: Number(share.toPrecision(3)), listed: instances.length, modelled }];
  });
  return { model, list, kinds: Object.fromEntries(kinds) };
}
