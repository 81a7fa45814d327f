/** Landmasses, lakes and peaks, from samples of a world's field, and the network of its rivers. */

import { hasGround } from '../../format/manifest.js';
import type { Triple } from '../../sphere/cube.js';
import { Lattice } from '../../sphere/lattice.js';
import { checkSampler } from '../check.js';
import { withoutEdits } from '../edits/reshape.js';
import type { Sampler } from '../sampler.js';
import { LAKE, NaturalGround, rounded, roundedPlace, SEA } from './natural-ground.js';
import { findPeaks } from './peaks.js';
import { findRegions, type Region } from './regions.js';
import { joinRivers } from './rivers.js';
import { NO_STORED_RIVERS, readCourses } from './stored-rivers.js';
import type { Geography, GeographyOptions, Lake } from './types.js';

/** Along a face of the grid that is sampled. Ids are its nodes, so a change here would rename everything. */
const CELLS = 512;
/** The footprint of its samples, in cells. */
const FOOTPRINT = 0.2;

const landId = (node: number): string => `land-${node}`;
const lakeId = (node: number): string => `lake-${node}`;

/**
 * Finds a world's landmasses, lakes, peaks and rivers. It takes a few seconds, in slices that let a page go on drawing.
 * The answer is the same on every machine, and takes no notice of edits.
 *
 * @example
 * const { landmasses, rivers } = await loadGeography(await loadSampler('out/pelagia-42'));
 * console.log(landmasses[0].areaKm2, rivers[0].flowsInto);
 */
export async function loadGeography(sampler: Sampler, { signal }: GeographyOptions = {}): Promise<Geography> {
  checkSampler('loadGeography', sampler);
  const { manifest } = sampler;
  if (!hasGround(manifest)) return { landmasses: [], lakes: [], peaks: [], rivers: [], lacks: [] };
  const courses = await readCourses(sampler);
  const ground = new NaturalGround(sampler, signal);
  const grid = new Lattice(CELLS);
  const footprint = FOOTPRINT * grid.spacing;
  const { elevations, kinds } = await ground.waters(grid.directions, footprint);
  const regionsOf = (holds: (kind: number) => boolean) => {
    const mark = (some: Uint8Array): Uint8Array => some.map((kind) => Number(holds(kind)));
    return findRegions(grid, mark(kinds), async (points) => mark((await ground.waters(points, footprint)).kinds));
  };
  const land = await regionsOf((kind) => kind !== SEA);
  const water = await regionsOf((kind) => kind === LAKE);
  const summits = await findPeaks(ground, grid, elevations);
  const lakeAt = (node: number): string => lakeId(water.labels[node]);
  const { rivers, outlets } = await joinRivers(ground, courses ?? [], { grid, elevations, kinds, lakeAt });

  const measure = ({ area }: Region): number => rounded(area * manifest.radiusKm * manifest.radiusKm);
  const closed = ({ outlines }: Region) => outlines.map((loop: Triple[]) => [...loop, loop[0]].map(roundedPlace));
  const levels = new Map(water.regions.map(({ node }): [number, number[]] => [node, []]));
  for (const [node, first] of water.labels.entries()) if (first >= 0) levels.get(first)?.push(elevations[node]);
  const lakes = water.regions.map((region): Lake => {
    const level = Float32Array.from(levels.get(region.node) ?? []).sort();
    return {
      id: lakeId(region.node),
      landmass: landId(land.labels[region.node]),
      areaKm2: measure(region),
      ...ground.heightsOf(level[level.length >> 1]),
      flowsInto: outlets.get(lakeId(region.node)) ?? null,
      outlines: closed(region),
    };
  });
  const peaks = summits.map(({ node, direction, elevation: onGrid, pass }) => {
    const place = roundedPlace(direction);
    const { elevation } = withoutEdits(sampler.field, () => sampler.sample(place));
    const prominenceKm = ground.heightsOf(Math.max(elevation, onGrid) - pass).elevationKm;
    return {
      id: `peak-${node}`,
      landmass: landId(land.labels[node]),
      ...place,
      ...ground.heightsOf(elevation),
      prominenceKm,
    };
  });
  return {
    landmasses: land.regions.map((region) => ({
      id: landId(region.node),
      areaKm2: measure(region),
      outlines: closed(region),
    })),
    lakes,
    peaks: peaks.sort((a, b) => b.elevationKm - a.elevationKm),
    rivers,
    lacks: courses ? [] : [{ what: 'rivers', reason: NO_STORED_RIVERS }],
  };
}
