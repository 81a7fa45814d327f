/** Squares of terrain with the planet's curve taken out, as an engine's terrain tool wants them, and as glb files. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { finestFootprintOf } from '../../sampling/chunks/address.js';
import { directionOf, latLonOf } from '../../sampling/place.js';
import { imagesOf, type MapImage, partImages } from '../catalogue.js';
import { type BandBuffer, readRows } from '../charts/band-buffer.js';
import { fittedScale } from '../heights.js';
import { ImageSet } from '../images.js';
import { type Exporter, type ExportJob, sheetOf } from '../job.js';
import { encodeModel, encodeSkin, skinImages } from '../model.js';
import type { ExportOptions, ExportPlan } from '../options.js';
import type { ExportedTile } from '../record.js';
import { patchMesh, patchPart } from './patch-mesh.js';
import { standingKinds, writePlants } from './plants.js';
import { chartOf, middleOf, type Tile, tilesOf } from './tiles.js';

/** Half a million triangles. The normal map holds what is finer. */
const MAX_MESH_SIZE = 513;
/** Samples closer than this share of the field's finest detail show it blurred. */
const BLURRED_SPACING = 0.5;

/** Halved from the height map's size, so that every vertex is one of its samples. */
const meshSizeFor = (size: number): number => (size > MAX_MESH_SIZE ? meshSizeFor((size + 1) / 2) : size);

function patchImages({ source, maps, normals }: ExportPlan): MapImage[] {
  const others = maps.filter((name) => name !== 'biomes');
  const images = imagesOf(source, others, normals);
  if (!maps.includes('biomes')) return images;
  return [
    ...images,
    ...partImages(source, 'biomes', 4, (index) => `splat${index}`),
    ...partImages(source, 'biomes', 1, (_, biome) => `mask-${biome}`),
  ];
}

/** One tile's files. A patch that is not tiled is one tile, whose files have no suffix. */
class TileExport {
  readonly images: ImageSet;
  readonly files: string[];
  private readonly suffix: string;

  constructor(
    private readonly plan: ExportPlan,
    private readonly tile: Tile,
    private readonly footprint: number,
    private readonly widthM: number,
  ) {
    this.suffix = plan.tiles ? `_x${tile.column}_y${tile.row}` : '';
    this.images = new ImageSet(plan, patchImages(plan), this.suffix);
    const plants = standingKinds(plan.source).length > 0 ? ['plants.glb', 'plants.json'] : [];
    this.files = [...this.images.files, ...['terrain.glb', ...plants].map((file) => this.named(file))];
  }

  /** All but the heights, whose scale waits for every tile. */
  async write(job: ExportJob): Promise<{ record: ExportedTile; heights?: BandBuffer }> {
    const { plan, tile, footprint, widthM, images } = this;
    const { source, size } = plan;
    const { preset, seed } = source.world.manifest;
    const [meshSize, skin] = [meshSizeFor(size), skinImages(source)];
    const [surface] = await job.draw(sheetOf(chartOf(tile, meshSize, footprint, 1)), [
      { kind: 'metres', outputs: ['surface'], peakM: source.peakM },
    ]);
    const mesh = patchMesh(new Float32Array(readRows(surface)), meshSize, widthM);
    const skinLayers = skin.map(({ layer }) =>
      layer.kind === 'normal' ? { ...layer, mesh: { size: meshSize, slopes: mesh.slopes } } : layer,
    );
    const drawn = await job.draw(sheetOf(chartOf(tile, size, footprint)), [...skinLayers, ...images.layers]);
    const nameOf = (what: string): string => `${preset.name}-${seed}-${what}${this.suffix}`;
    const [model, list] = ['plants.glb', 'plants.json'].map((file) => this.named(file));
    const [{ maps, heights }, textures, plants] = await Promise.all([
      images.writeMaps(job, drawn.slice(skin.length)),
      encodeSkin(job, skin, drawn),
      this.files.includes(model)
        ? writePlants(job, source, tile, mesh, { name: nameOf('plants'), model, list })
        : undefined,
    ]);
    const [part, name, file] = [patchPart(mesh, textures, size), nameOf('terrain'), this.named('terrain.glb')];
    const [xM, zM] = tile.offset.map((tiles) => tiles * widthM);
    const object = { name, parts: [part], translation: [xM, 0, zM] as [number, number, number] };
    await writeFile(join(job.folder, file), await encodeModel([object], `${name} ${JSON.stringify(plan.patch)}`));
    const { column, row } = tile;
    const meshes = [{ file, triangles: part.indices.length / 3 }];
    return { record: { column, row, ...latLonOf(middleOf(tile)), xM, zM, maps, meshes, plants }, heights };
  }

  private named(file: string): string {
    return file.replace('.', `${this.suffix}.`);
  }
}

export function patchExporter(plan: ExportPlan, { onWarning }: Pick<ExportOptions, 'onWarning'>): Exporter {
  const { source, size } = plan;
  const { widthKm, ...place } = plan.patch as NonNullable<ExportPlan['patch']>;
  const { radiusKm } = source.world.manifest;
  const [span, widthM] = [widthKm / radiusKm, 1000 * widthKm];
  const finestFootprint = finestFootprintOf(source.world.manifest);
  const [spacingM, finestM] = [widthM / (size - 1), 1000 * radiusKm * finestFootprint];
  if (spacingM < BLURRED_SPACING * finestM) {
    const [apart, finest] = [spacingM, finestM].map((metres) => Number(metres.toPrecision(2)));
    onWarning?.(
      `samples are ${apart} m apart and this world's finest detail is ${finest} m, so the patch will look smooth; raise --width-km or lower --size`,
    );
  }
  const footprint = Math.max(span / (size - 1), finestFootprint);
  const tiles = tilesOf(directionOf(place), span, plan.tiles ?? 1).map(
    (tile) => new TileExport(plan, tile, footprint, widthM),
  );
  const meshSide = meshSizeFor(size) + 2;

  return {
    files: tiles.flatMap(({ files }) => files),
    texels: tiles.length * (size * size + meshSide * meshSide),
    images: tiles.length * (tiles[0].images.pngCount + skinImages(source).length),
    async write(job) {
      const written: Awaited<ReturnType<TileExport['write']>>[] = [];
      // One at a time, so that memory does not grow with their number.
      for (const tile of tiles) written.push(await tile.write(job));
      const scale = await fittedScale(
        job,
        written.flatMap(({ heights }) => heights ?? []),
      );
      for (const [index, { record, heights }] of written.entries()) {
        if (heights) record.height = await tiles[index].images.writeHeights(job, heights, scale);
      }
      const records = written.map(({ record }) => record);
      const [{ maps, height, plants }] = records;
      const whole = {
        image: { width: size, height: size },
        meshes: records.flatMap(({ meshes }) => meshes),
        patch: { ...place, widthM, spacingM },
      };
      if (plan.tiles) return { ...whole, ...(height && { height: { ...height, files: {} } }), tiles: records };
      return { ...whole, maps, ...(height && { height }), ...(plants && { plants }) };
    },
  };
}
