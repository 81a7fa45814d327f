/** How much land a planet has and how it is divided, for choosing a seed by script. */

import { HEIGHT_ZERO } from '../bake/maps/quantise.js';
import { hasGround, type Manifest } from '../format/manifest.js';
import { type Preset, hasGround as presetHasGround } from '../modules/preset.js';
import type { Seed } from '../recipe/seed.js';
import { labelRegions } from '../sampling/geography/regions.js';
import type { GroundSource } from '../sampling/pictures/ground-source.js';
import { sampleChannels } from '../sampling/pictures/survey.js';
import { facePoint, footprintOf } from '../sphere/cube.js';
import { type Lattice, latticeOf } from '../sphere/lattice.js';
import { type Face, readFace } from './baked-face.js';

/** All are null for a body with no ground, and for a baked ocean world with no height map. */
export interface LandFigures {
  /** Of the sphere's area, from 0 to 1. With no ocean it is 1. */
  landShare: number | null;
  /** How many connected landmasses each cover at least 1% of the sphere. */
  continents: number | null;
  /** The largest one's share of all the land, or 0 if there is none. */
  largestContinentShare: number | null;
}

export interface SeedReport extends LandFigures {
  /** Its name. */
  preset: string;
  seed: Seed;
}

const UNKNOWN: LandFigures = { landShare: null, continents: null, largestContinentShare: null };
const ALL_LAND: LandFigures = { landShare: 1, continents: 1, largestContinentShare: 1 };

/** Along a face, so samples are 0.7° apart. */
const CELLS = 128;
/** Of the sphere. On Earth that lies between Greenland and Australia. */
const LEAST_CONTINENT = 0.01;

/** Each connected landmass's share of the sphere. */
function landmasses(grid: Lattice, heightByNode: Float32Array): number[] {
  const labels = labelRegions(
    grid,
    Uint8Array.from(heightByNode, (height) => Number(height > 0)),
  );
  const sphere = grid.areas.reduce((sum, area) => sum + area);
  const shares = new Map<number, number>();
  for (const [node, first] of labels.entries()) {
    if (first >= 0) shares.set(first, (shares.get(first) ?? 0) + grid.areas[node] / sphere);
  }
  return [...shares.values()];
}

const rounded = (share: number): number => Number(share.toFixed(4));

/** Land is all ground above the sea's level, and so takes in lakes but not pack ice. */
function figuresOf(grid: Lattice, heightByNode: Float32Array): LandFigures {
  const shares = landmasses(grid, heightByNode);
  const landShare = shares.reduce((sum, share) => sum + share, 0);
  const continents = shares.filter((share) => share >= LEAST_CONTINENT);
  return {
    landShare: rounded(landShare),
    continents: continents.length,
    largestContinentShare: continents.length > 0 ? rounded(Math.max(...continents) / landShare) : 0,
  };
}

/** `ground` must have the channel `height`, if the body has. */
export function measureField(ground: GroundSource, preset: Preset): LandFigures {
  if (!presetHasGround(preset)) return UNKNOWN;
  if (!preset.ocean) return ALL_LAND;
  const grid = latticeOf(CELLS);
  const { height } = sampleChannels(ground, grid.directions, footprintOf(CELLS), ['height']);
  return height ? figuresOf(grid, height) : UNKNOWN;
}

/** It takes the nearest texels, since a blend of low land and deep sea would drown the coasts. */
export async function measureWorld(folder: string, manifest: Manifest): Promise<LandFigures> {
  if (!hasGround(manifest)) return UNKNOWN;
  if (!manifest.preset.ocean) return ALL_LAND;
  const { height } = manifest.maps;
  if (!height) return UNKNOWN;
  const size = Math.min(height.size, 4 * CELLS);
  const faces: Face[] = [];
  for (const path of height.faces) faces.push(await readFace(folder, path, size, 'nearest'));
  const grid = latticeOf(CELLS);
  const { directions } = grid;
  const texelAt = (coordinate: number): number => Math.min(size - 1, Math.floor(((coordinate + 1) * size) / 2));
  const heightByNode = new Float32Array(grid.nodeCount).map((_, node) => {
    const [face, s, t] = facePoint(directions[3 * node], directions[3 * node + 1], directions[3 * node + 2]);
    return faces[face].texels[texelAt(t) * size + texelAt(s)] - HEIGHT_ZERO + 1;
  });
  return figuresOf(grid, heightByNode);
}
