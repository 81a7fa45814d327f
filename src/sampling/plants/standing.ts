/** What stands on the ground about a place: the plants and stones that terrain draws, and the boulders in its heights. */
import { ALBEDO } from '../../format/channels.js';
import type { Manifest } from '../../format/manifest.js';
import type { Kernel } from '../../graph/kernel.js';
import { faceDirection, type Triple } from '../../sphere/cube.js';
import { angleBetween } from '../../sphere/directions.js';
import { finestFootprintOf } from '../chunks/address.js';
import { cellsAbout } from '../surroundings.js';
import { type PlantKind, TOP_TIER } from './kinds.js';
import { plotsOf } from './plots.js';
import { colorUnder, growerOf } from './scatter.js';

/** Lengths are in radii. */
export interface Upright {
  kind: string;
  up: Triple;
  /** Of its foot, above radius 1. */
  altitude: number;
  height: number;
  /** Only a boulder's is known. */
  width?: number;
  /** From 0 to 1, anticlockwise. */
  turn: number;
  /** The sRGB colour of the ground, which it takes some of. */
  color: number[];
}

/** All within an angle of a direction. `holds` may leave some of that out. */
export interface Precinct {
  centre: Triple;
  angle: number;
  holds?(up: Triple): boolean;
}

/** With a `share` under 1, those that are seen from furthest are kept. Of stones, they are the largest. */
export function findPlants(
  field: Kernel,
  manifest: Manifest,
  kind: PlantKind,
  { centre, angle, holds }: Precinct,
  share = 1,
): Upright[] {
  const spotsIn = plotsOf(kind, manifest.seed, manifest.radiusKm);
  const isWanted = (up: Triple): boolean => angleBetween(centre, up) <= angle && (holds?.(up) ?? true);
  const found: Upright[] = [];
  for (let tier = TOP_TIER, above = 0; tier >= 0 && above < share; tier--) {
    const [level, through] = [kind.level - tier, 1 / (1 << (2 * tier))];
    const kept = Math.min(1, (share - above) / (through - above));
    const grownIn = growerOf(field, manifest, kind, (chunk) => spotsIn(chunk, kept).filter(({ up }) => isWanted(up)));
    for (const { face, columns, rows } of cellsAbout(centre, angle, 1 << level)) {
      for (let row = rows[0]; row < rows[1]; row++) {
        for (let column = columns[0]; column < columns[1]; column++) {
          for (const { spot, read, altitude, height, turn } of grownIn({ face, level, column, row })) {
            found.push({ kind: kind.name, up: spot.up, altitude, height, turn, color: colorUnder(kind, read) });
          }
        }
      }
    }
    above = through;
  }
  return found;
}

export const BOULDERS = 'cause.boulders';
/** A sample is on a boulder where it is raised by this many of its own widths. */
const LEAST_RISE = 0.25;
/** The search runs this many samples past the precinct, so that a boulder on its edge is measured whole. */
const MARGIN = 16;

/** The samples that are joined to one and are raised, which are then marked as seen. */
function takeBlob(rises: Float32Array, side: number, first: number, least: number): [at: number, rise: number][] {
  const blob: [number, number][] = [[first, rises[first]]];
  rises[first] = 0;
  for (const [at] of blob) {
    for (const other of [at % side > 0 ? at - 1 : -1, (at + 1) % side > 0 ? at + 1 : -1, at - side, at + side]) {
      if (!(rises[other] > least)) continue;
      blob.push([other, rises[other]]);
      rises[other] = 0;
    }
  }
  return blob;
}

/**
 * Searches a grid of the cube, `cells` to a face, for boulders. Those under about three cells wide are missed, and two
 * that touch are one. A boulder has the same place and size in any search that holds all of it.
 */
export function findBoulders(
  field: Kernel,
  manifest: Manifest,
  { centre, angle, holds }: Precinct,
  cells: number,
): Upright[] {
  if (!field.outputNames.includes(BOULDERS)) return [];
  const [cell, radiusM] = [Math.PI / 2 / cells, 1000 * manifest.radiusKm];
  const [footprint, least] = [Math.max(finestFootprintOf(manifest), cell / 2), LEAST_RISE * cell * radiusM];
  return cellsAbout(centre, angle, cells).flatMap(({ face, columns, rows }) => {
    const [side, lines] = [columns, rows].map(([first, last]) => last - first + 2 * MARGIN);
    const pointAt = (at: number): [s: number, t: number] => [
      (2 * (columns[0] - MARGIN + (at % side))) / cells - 1,
      (2 * (rows[0] - MARGIN + Math.floor(at / side))) / cells - 1,
    ];
    const rises = new Float32Array(side * lines);
    const row = new Float64Array(3 * side);
    for (let line = 0; line < lines; line++) {
      for (let column = 0; column < side; column++)
        row.set(faceDirection(face, ...pointAt(line * side + column)), 3 * column);
      rises.set(field.sample(row, [BOULDERS], footprint)[0], line * side);
    }
    const found: Upright[] = [];
    for (let first = 0; first < rises.length; first++) {
      if (!(rises[first] > least)) continue;
      const blob = takeBlob(rises, side, first, least);
      const [s, t] = [0, 1].map((axis) => blob.reduce((sum, [at]) => sum + pointAt(at)[axis], 0) / blob.length);
      const up = faceDirection(face, s, t);
      const isOurs =
        Math.max(Math.abs(s), Math.abs(t)) < 1 && angleBetween(centre, up) <= angle && (holds?.(up) ?? true);
      if (blob.length < 2 || !isOurs) continue;
      const [surface, rise, ...color] = field
        .samplePrecisely(up, ['surface', BOULDERS, ...ALBEDO], footprint)
        .map(([value]) => value);
      const squared = 1 + s * s + t * t;
      const area = (4 * blob.length) / (cells * cells * squared * Math.sqrt(squared));
      found.push({
        kind: 'boulder',
        up,
        altitude: Number(manifest.preset.terrainAmplitude) * surface - rise / radiusM,
        height: blob.reduce((most, [, metres]) => Math.max(most, metres), 0) / radiusM,
        width: 2 * Math.sqrt(area / Math.PI),
        turn: (blob[0][1] * 1e3) % 1,
        color,
      });
    }
    return found;
  });
}
