/**
 * What edits do to the field. They change a kernel's outputs after each run, so chunks, plants, shadows and queries
 * all get the same ground. Each acts on what the earlier ones left, and fades out where a sample is as wide as it is.
 */
import { ALBEDO, COVERS } from '../../format/channels.js';
import type { Manifest } from '../../format/manifest.js';
import type { Kernel } from '../../graph/kernel.js';
import { appearanceOf } from '../../shading/appearance.js';
import { clamp, fadeOut, mix, smoothstep } from '../../shading/curves.js';
import { srgbFromHex } from '../../shading/srgb.js';
import type { Triple } from '../../sphere/cube.js';
import { angleBetween } from '../../sphere/directions.js';
import { directionOf } from '../place.js';
import { valueNoise } from '../plants/plots.js';
import type { Edit } from './types.js';

/** An edit in radians and elevations. Nothing changes further than `reach` from its centre. */
export interface Earthwork {
  kind: Edit['kind'];
  centre: Triple;
  radius: number;
  reach: number;
  /** The height of levelled ground, or a crater's depth. */
  elevation: number;
}

/** A crater's rim is this share of its depth high, and what it has thrown out ends this many radii from its centre. */
const [RIM, EJECTA] = [0.22, 2];

export function earthworkOf(edit: Edit, { radiusKm, preset }: Manifest): Earthwork {
  const [edgeKm, km] =
    edit.kind === 'level'
      ? [edit.edgeKm, edit.heightKm]
      : edit.kind === 'crater'
        ? [(EJECTA - 1) * edit.radiusKm, edit.depthKm]
        : [0, 0];
  return {
    kind: edit.kind,
    centre: directionOf(edit.at),
    radius: edit.radiusKm / radiusKm,
    reach: (edit.radiusKm + edgeKm) / radiusKm,
    elevation: km / (radiusKm * Number(preset.terrainAmplitude)) || 0,
  };
}

/** Whether an earthwork can change samples of that footprint within an angle of a direction. */
export const touches = ({ centre, reach }: Earthwork, direction: Triple, angle: number, footprint: number): boolean =>
  footprint < reach && angleBetween(centre, direction) < reach + angle;

/** What an earthwork does to one place. */
interface Change {
  /** The share of the way to its own elevation, and what is then added. */
  levelled: number;
  raised: number;
  /** The share that is left as bare earth, and that only loses its trees. */
  bared: number;
  felled: number;
}

/** `seen` runs from 1 for a fine sample to 0 for one that misses it. */
function changeAt({ kind, radius, reach, elevation }: Earthwork, up: Triple, away: number, seen: number): Change {
  if (kind === 'clear') return { levelled: 0, raised: 0, bared: 0, felled: seen * fadeOut(0.8 * radius, radius, away) };
  // From 0 at its radius to 1 at its reach, and sooner in places, so that no edge is drawn by compass.
  const ragged = 0.65 * valueNoise(1, up, 2.5 / radius) + 0.35 * valueNoise(2, up, 9 / radius);
  const out = clamp((away - radius) / (reach - radius) / (0.6 + 0.4 * ragged), 0, 1);
  if (kind === 'level') {
    return { levelled: seen * fadeOut(0, 1, out), raised: 0, bared: seen * fadeOut(0.75, 1, out), felled: 0 };
  }
  const [within, rim] = [Math.min(1, away / radius), RIM * (0.4 + 1.2 * ragged)];
  const profile = within < 1 ? (1 + rim) * within * within - 1 : rim * (1 - out) * (1 - out) * (1 - out);
  return { levelled: 0, raised: seen * elevation * profile, bared: seen * fadeOut(0.3, 0.9, out), felled: 0 };
}

/** What bare earth has none of. */
const STRIPPED = /^(cover\..*|emission\..*|liquid|wetness|cause\.(vegetation|rivers|lakes|snow))$/;
/** Newly turned earth is this much darker than what has lain in the sun. */
const TURNED = { soil: 0.72, bare: 0.94 };
const ROUGHNESS = { earth: 0.95, water: 0.3 };

type Planes = Record<string, Float32Array | Float64Array | undefined>;

/** Returns a function that makes one change to one sample of some planes. */
function reshaperOf(manifest: Manifest): (planes: Planes, at: number, change: Change, level: number) => void {
  const { ocean } = appearanceOf(manifest);
  const { soil = '#b0946c', grass = '#465c1a' } = (manifest.preset.colors ?? {}) as Record<string, string>;
  const [soilColor, grassColor, seaColor] = [soil, grass, ocean?.shallowColor ?? soil].map(srgbFromHex);
  const outputs = manifest.field?.outputs ?? [];
  const stripped = outputs.filter((name) => STRIPPED.test(name));
  const biomes = outputs.filter((name) => name.startsWith('biome.'));
  const dryBiome = biomes.find((name) => name === 'biome.rock') ?? biomes.find((name) => name !== 'biome.water');
  // An early world does not say what covers its ground.
  const isAllCovered = Boolean(manifest.preset.climate) && !outputs.some((name) => name.startsWith('cover.'));

  return (planes, at, { levelled, raised, bared, felled }, level) => {
    const read = (name: string): number => planes[name]?.[at] ?? 0;
    const move = (name: string | undefined, to: number, share = 1): void => {
      const plane = planes[name ?? ''];
      if (plane) plane[at] = mix(plane[at], to, share);
    };
    const paint = (color: (axis: number) => number, share: number): void => {
      for (const [axis, name] of ALBEDO.entries()) move(name, color(axis), share);
    };
    const before = read('elevation');
    const after = clamp(mix(before, level, levelled) + raised, -1, 1);
    const [wasSea, isSea] = [before, after].map((elevation) => Boolean(ocean) && elevation < 0);
    move('elevation', after);
    move('cause.boulders', 0, levelled);
    if (wasSea && isSea) return;
    move('surface', isSea ? 0 : after);

    const trees = felled * read('cover.trees');
    paint((axis) => grassColor[axis], trees);
    move('cover.grass', read('cover.grass') + trees);
    move('cover.trees', 0, felled);

    const share = wasSea || isSea ? 1 : bared;
    const covered = COVERS.reduce((sum, name) => sum + read(`cover.${name}`), read('biome.water'));
    const soilShare = isAllCovered ? 1 : smoothstep(0, 0.5, covered);
    paint((axis) => mix(TURNED.bare * read(ALBEDO[axis]), TURNED.soil * soilColor[axis], soilShare), share);
    move('roughness', ROUGHNESS.earth, share);
    for (const name of stripped) move(name, 0, share);
    move(dryBiome, read(dryBiome ?? '') + share * read('biome.water'));
    move('biome.water', 0, share);
    if (!isSea) return;
    paint((axis) => seaColor[axis], 1);
    move('roughness', ROUGHNESS.water);
    move('liquid', 1);
    for (const name of biomes) move(name, Number(name === 'biome.water'));
  };
}

const earthworksByField = new WeakMap<Kernel, readonly Earthwork[]>();

/** From now on, the kernel gives the ground with these earthworks and no others. */
export function reshape(field: Kernel, manifest: Manifest, earthworks: readonly Earthwork[]): void {
  const change = reshaperOf(manifest);
  const [x, y, z] = field.places;
  const upAt = (at: number): Triple => {
    const scale = 1 / Math.sqrt(x[at] * x[at] + y[at] * y[at] + z[at] * z[at]);
    return [x[at] * scale, y[at] * scale, z[at] * scale];
  };
  const amend = (count: number, footprint: number): void => {
    const ups = Array.from({ length: count }, (_, at) => upAt(at));
    const spread = ups.reduce((most, up) => Math.max(most, angleBetween(ups[0], up)), 0);
    const near = count > 0 ? earthworks.filter((work) => touches(work, ups[0], spread, footprint)) : [];
    if (near.length === 0) return;
    const planes = Object.fromEntries(field.outputNames.map((name) => [name, field.preciseOutput(name)]));
    for (const work of near) {
      const seen = fadeOut(work.reach / 2, work.reach, footprint);
      for (const [at, up] of ups.entries()) {
        const away = angleBetween(work.centre, up);
        if (away < work.reach) change(planes, at, changeAt(work, up, away, seen), work.elevation);
      }
    }
  };
  earthworksByField.set(field, earthworks);
  field.amend = earthworks.length > 0 ? amend : undefined;
}

export function withoutEdits<Result>(field: Kernel, query: () => Result): Result {
  const { amend } = field;
  field.amend = undefined;
  try {
    return query();
  } finally {
    field.amend = amend;
  }
}

/** Returns a test of whether edits have taken away whatever stood at a place within an angle of a direction. */
export function clearingsAbout(field: Kernel, direction: Triple, angle: number): (up: Triple) => boolean {
  const near = (earthworksByField.get(field) ?? []).filter((work) => touches(work, direction, angle, 0));
  return (up) =>
    near.some((work) => {
      const away = angleBetween(work.centre, up);
      return away <= work.radius || (away < work.reach && changeAt(work, up, away, 1).bared > 0.5);
    });
}
