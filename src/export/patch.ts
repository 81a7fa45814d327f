/** A square of terrain with the planet's curve taken out, as an engine's terrain tool wants it, and as a glb. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { patchChart } from '../sampling/charts.js';
import { finestFootprintOf } from '../sampling/chunks/address.js';
import { directionOf } from '../sampling/place.js';
import { imagesOf, partImages } from './catalogue.js';
import { readRows } from './charts/band-buffer.js';
import { ImageSet } from './images.js';
import { type Exporter, sheetOf } from './job.js';
import { encodeModel, encodeSkin, skinImages } from './model.js';
import type { ExportOptions, ExportPlan } from './options.js';
import { patchMesh, patchPart } from './patch-mesh.js';

const MODEL_FILE = 'terrain.glb';
/** Half a million triangles. The normal map holds what is finer. */
const MAX_MESH_SIZE = 513;
/** Samples closer than this share of the field's finest detail show it blurred. */
const BLURRED_SPACING = 0.5;

/** Halved from the height map's size, so that every vertex is one of its samples. */
const meshSizeFor = (size: number): number => (size > MAX_MESH_SIZE ? meshSizeFor((size + 1) / 2) : size);

export function patchExporter(plan: ExportPlan, { onWarning }: Pick<ExportOptions, 'onWarning'>): Exporter {
  const { source, size, maps } = plan;
  const { widthKm, ...place } = plan.patch as NonNullable<ExportPlan['patch']>;
  const { radiusKm, preset, seed } = source.world.manifest;
  const [centre, span, widthM] = [directionOf(place), widthKm / radiusKm, 1000 * widthKm];
  const finestFootprint = finestFootprintOf(source.world.manifest);
  const [spacingM, finestM] = [widthM / (size - 1), 1000 * radiusKm * finestFootprint];
  if (spacingM < BLURRED_SPACING * finestM) {
    const [apart, finest] = [spacingM, finestM].map((metres) => Number(metres.toPrecision(2)));
    onWarning?.(
      `samples are ${apart} m apart and this world's finest detail is ${finest} m, so the patch will look smooth; raise --width-km or lower --size`,
    );
  }

  const others = maps.filter((name) => name !== 'biomes');
  const mapImages = imagesOf(source, others, plan.normals);
  if (maps.includes('biomes')) {
    mapImages.push(...partImages(source, 'biomes', 4, (index) => `splat${index}`));
    mapImages.push(...partImages(source, 'biomes', 1, (_, biome) => `mask-${biome}`));
  }
  const images = new ImageSet(plan, mapImages);
  const skin = skinImages(source);
  const chart = patchChart(centre, span, size, finestFootprint);
  const meshSize = meshSizeFor(size);

  return {
    files: [...images.files, MODEL_FILE],
    texels: size * size + meshSize * meshSize,
    images: images.pngCount + skin.length,
    async write(job) {
      const [surface] = await job.draw(
        sheetOf({ ...patchChart(centre, span, meshSize, 0), footprint: chart.footprint }),
        [{ kind: 'metres', outputs: ['surface'], peakM: source.peakM }],
      );
      const mesh = patchMesh(new Float32Array(readRows(surface)), meshSize, widthM);
      const skinLayers = skin.map(({ layer }) =>
        layer.kind === 'normal' ? { ...layer, mesh: { size: meshSize, slopes: mesh.slopes } } : layer,
      );
      const drawn = await job.draw(sheetOf(chart), [...skinLayers, ...images.layers]);
      const [contents, textures] = await Promise.all([
        images.write(job, drawn.slice(skin.length)),
        encodeSkin(job, skin, drawn),
      ]);
      const part = patchPart(mesh, textures, size);
      const name = `${preset.name}-${seed}-terrain`;
      const model = await encodeModel([{ name, parts: [part] }], `${name} ${JSON.stringify(plan.patch)}`);
      await writeFile(join(job.folder, MODEL_FILE), model);
      const meshes = [{ file: MODEL_FILE, triangles: part.indices.length / 3 }];
      return { ...contents, meshes, patch: { ...place, widthM, spacingM } };
    },
  };
}
