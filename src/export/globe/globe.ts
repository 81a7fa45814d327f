/**
 * The whole planet as a textured glb: one of the world's meshes, cut into the cube's six faces.
 *
 * A face's outer texels lie on the cube's edges, so neighbours filter to the same values there and no seam shows.
 * Vertex normals are radial and the normal map holds the whole slope. So one map suits every level, and an importer
 * that computes its own tangents finds the ones given here, whatever the relief.
 */

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import sharp from 'sharp';
import { type LodLevel, lodLevels } from '../../bake/mesh/levels.js';
import type { StoredWorld } from '../../files/stored-world.js';
import { completePreset } from '../../modules/preset.js';
import { InputError } from '../../recipe/input-error.js';
import { faceChart } from '../../sampling/charts.js';
import { along, lengthOf, unit } from '../../sampling/place.js';
import { tripleAt } from '../../sampling/surroundings.js';
import { FACE_AXES, FACE_NAMES, facePoint } from '../../sphere/cube.js';
import { dot } from '../../sphere/directions.js';
import type { MapImage } from '../catalogue.js';
import { type Exporter, type ExportJob, sheetOf } from '../job.js';
import { emptyPart, encodeModel, encodeSkin, insetUv, type Part, type Skin, skinImages } from '../model.js';
import type { ExportOptions, ExportPlan } from '../options.js';
import type { ExportedMesh } from '../record.js';
import type { Source } from '../source.js';
import { layersOf, shellsOf } from './shells.js';

interface Surface {
  positions: ArrayLike<number>;
  directions: ArrayLike<number>;
  indices: ArrayLike<number>;
}

function summitOf({ positions }: Surface): number {
  let radius = 1;
  for (let at = 0; at < positions.length; at += 3) radius = Math.max(radius, lengthOf(tripleAt(positions, at)));
  return radius;
}

/** Meshed again from the field, as the bake did: the stored file may be quantised, or left out. */
async function meshLevel(job: ExportJob, source: Source, { segments }: LodLevel): Promise<Surface> {
  const { kernel, amplitude, world } = source;
  const { glb } = await job.run('bakeMesh', {
    kernel,
    segments,
    amplitude,
    isGridded: Boolean(world.manifest.preset.continents || world.manifest.imported),
  });
  const [primitive] = (await new NodeIO().readBinary(glb)).getRoot().listMeshes()[0].listPrimitives();
  const [positions, directions, indices] = [
    primitive.getAttribute('POSITION'),
    primitive.getAttribute('_SURFACE_DIRECTION'),
    primitive.getIndices(),
  ].map((accessor) => accessor?.getArray() ?? []);
  return { positions, directions, indices };
}

function cutIntoFaces({ positions, directions, indices }: Surface, skins: Skin[], size: number): Part[] {
  const parts = FACE_NAMES.map((name, face) => emptyPart(name, skins[face]));
  const copyByVertex = parts.map(() => new Map<number, number>());
  for (let first = 0; first < indices.length; first += 3) {
    const corners = tripleAt(indices, first);
    const [a, b, c] = corners.map((vertex) => tripleAt(directions, 3 * vertex));
    const [face] = facePoint(...along(along(a, b, 1), c, 1));
    const [part, copies, { centre, right, down }] = [parts[face], copyByVertex[face], FACE_AXES[face]];
    for (const vertex of corners) {
      const copy = copies.get(vertex) ?? copies.size;
      part.indices.push(copy);
      if (copies.has(vertex)) continue;
      copies.set(vertex, copy);
      const direction = tripleAt(directions, 3 * vertex);
      part.positions.push(...tripleAt(positions, 3 * vertex));
      part.normals.push(...direction);
      part.tangents.push(...unit(along(right, direction, -dot(right, direction))), 1);
      for (const axis of [right, down]) {
        part.uvs.push(insetUv((dot(direction, axis) / dot(direction, centre) + 1) / 2, size));
      }
    }
  }
  return parts;
}

async function paintFace(job: ExportJob, images: MapImage[], face: number, size: number): Promise<Skin> {
  const layers = images.map(({ layer }) => layer);
  return encodeSkin(job, images, await job.draw(sheetOf(faceChart(face, size, true)), layers));
}

const RING_SEGMENTS = 256;

/** The world's rings, if it has any, as a flat band in the equator's plane. */
async function ringPart(world: StoredWorld): Promise<Part | undefined> {
  const { rings, radiusKm } = world.manifest;
  if (!rings) return undefined;
  const [color, opacity] = await Promise.all([world.read(rings.color), world.read(rings.opacity)]);
  const png = await sharp(color).joinChannel(opacity).png().toBuffer();
  const part = emptyPart('rings', { textures: { albedo: { png } }, isBlended: true, isTwoSided: true });
  for (let segment = 0; segment < RING_SEGMENTS; segment++) {
    const angle = (2 * Math.PI * segment) / RING_SEGMENTS;
    for (const [u, km] of [rings.innerRadiusKm, rings.outerRadiusKm].entries()) {
      part.positions.push((km / radiusKm) * Math.sin(angle), 0, (km / radiusKm) * Math.cos(angle));
      part.normals.push(0, 1, 0);
      part.uvs.push(u, 0.5);
    }
    const [here, next] = [2 * segment, 2 * ((segment + 1) % RING_SEGMENTS)];
    part.indices.push(here, here + 1, next + 1, here, next + 1, next);
  }
  return part;
}

function chooseLevels({ lod = [0], source: { world } }: ExportPlan): [lod: number, level: LodLevel][] {
  let levels: [number, LodLevel][];
  try {
    levels = [...lodLevels(completePreset(world.manifest.preset)).entries()];
  } catch (cause) {
    throw new InputError(`${world.folder} is damaged: its preset has no lod class; bake the world again`, { cause });
  }
  return levels.filter(([index]) => lod === 'all' || lod.includes(index));
}

export async function globeExporter(
  plan: ExportPlan,
  { onWarning }: Pick<ExportOptions, 'onWarning'>,
): Promise<Exporter> {
  const { source, size } = plan;
  const { preset, seed } = source.world.manifest;
  const levels = chooseLevels(plan);
  const files = levels.map(([lod]) => `lod${lod}.glb`);
  const images = skinImages(source);
  const rings = await ringPart(source.world);
  const layers = layersOf(source, plan.layers, onWarning);
  const cloudMaps = Number(layers.includes('clouds'));
  return {
    files,
    texels: FACE_NAMES.length * size * size * (1 + cloudMaps),
    images: FACE_NAMES.length * (images.length + cloudMaps),
    async write(job) {
      const [surfaces, skins] = await Promise.all([
        Promise.all(levels.map(([, level]) => meshLevel(job, source, level))),
        Promise.all(FACE_NAMES.map((_, face) => paintFace(job, images, face, size))),
      ]);
      const shells = await shellsOf(job, source, layers, size, Math.max(...surfaces.map(summitOf)));
      const meshes: ExportedMesh[] = [];
      for (const [index, [lod, { fromAltitudeKm }]] of levels.entries()) {
        job.signal.throwIfAborted();
        const objects = [
          { name: `${preset.name}-${seed}_LOD${lod}`, parts: cutIntoFaces(surfaces[index], skins, size) },
        ];
        if (rings) objects.push({ name: rings.name, parts: [rings] });
        objects.push(...shells);
        await writeFile(join(job.folder, files[index]), await encodeModel(objects, `${preset.name}-${seed}`));
        const triangles = objects.flatMap(({ parts }) => parts).reduce((sum, part) => sum + part.indices.length / 3, 0);
        meshes.push({ file: files[index], triangles, lod, fromAltitudeKm });
      }
      return { image: { width: size, height: size }, meshes };
    },
  };
}
