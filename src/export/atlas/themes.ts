/** What an atlas's colours stand for. A theme is chosen on the main thread, and its `Painting` is sent to the workers. */
import { ALBEDO, outputsOf, partName } from '../../format/channels.js';
import { hexOf } from '../../format/hex-color.js';
import type { Kernel } from '../../graph/kernel.js';
import { InputError } from '../../recipe/input-error.js';
import { biomeLegend } from '../../render/diagnostics.js';
import { along, tangentsAt } from '../../sampling/place.js';
import { tripleAt } from '../../sampling/surroundings.js';
import { appearanceOf } from '../../shading/appearance.js';
import { koppenStyle } from '../../shading/koppen.js';
import { classColor, grey, mixRgb, type Rgb } from '../../shading/palettes.js';
import { srgbFromHex } from '../../shading/srgb.js';
import { evenDirections } from '../../sphere/directions.js';
import type { AtlasTheme } from '../defaults.js';
import type { Source } from '../source.js';
import { mapPlates, type PlateMap } from './plate-map.js';

/** How a pixel gets its colour from the field's `outputs`. Colours are sRGB. */
export type Painting = { outputs: string[] } & (
  | { kind: 'albedo'; lift: number }
  /** Each colour holds at its elevation, and they are blended between. */
  | { kind: 'heights'; stops: [elevation: number, color: Rgb][] }
  /** By the one output's index, or by which of several is greatest. Or else by `plates`, which run under the sea. */
  | { kind: 'classes'; colors: Rgb[]; plates?: PlateMap }
);

export interface Theme {
  painting: Painting;
  /** Multiplies a slope, in elevation per radian, for shading. */
  relief: number;
  caption: string;
  /** Only what the world has. */
  keys: { color: string; label: string }[];
}

const PLACES = 20_000;
/** The slope, once multiplied, that nine tenths of the land is gentler than. */
const SHADED_SLOPE = 0.55;
/** What natural colours are raised to, in the median, since print is darker than a lit planet looks. */
const NATURAL_GREY = 0.45;
/** Biomes whose natural colours are nearer than this in sRGB cannot be told apart on the map, so they share a key. */
const ALIKE = 0.1;
/** In letters. The legend cuts a longer label. */
export const LONGEST_LABEL = 40;

export const SEA_COLOR: Rgb = [0.8, 0.88, 0.94];
const rgb = (hex: string): Rgb => srgbFromHex(hex) as unknown as Rgb;
const LAND_TINTS = ['#7fae83', '#a6c48c', '#d6dba0', '#e6cf94', '#cda671', '#a98262', '#b9aaa2', '#f6f4f2'].map(rgb);
const SEA_TINTS = ['#79a5cf', '#9cc2e0', '#bcdaee', '#dceef7'].map(rgb);

/** Evenly spread samples of the world, as the map will show it. */
class Census {
  private readonly directions = evenDirections(PLACES);
  readonly elevations: Float32Array;
  /** The indices of the samples on land. All of them, if none is. */
  readonly land: number[];
  readonly hasSea: boolean;

  constructor(
    readonly source: Source,
    readonly field: Kernel,
    private readonly footprint: number,
  ) {
    [this.elevations] = source.hasGround ? this.read(['elevation']) : [new Float32Array(PLACES)];
    this.hasSea = source.hasGround && Boolean(appearanceOf(source.world.manifest).ocean);
    const all = [...this.elevations.keys()];
    const land = all.filter((at) => !this.hasSea || this.elevations[at] > 0);
    this.land = land.length > 0 ? land : all;
  }

  read(outputs: string[]): Float32Array[] {
    return this.field.sample(this.directions, outputs, this.footprint);
  }

  get relief(): number {
    if (!this.source.hasGround) return 0;
    const beside = this.land.flatMap((at) => {
      const up = tripleAt(this.directions, 3 * at);
      return along(up, tangentsAt(up)[0], 2 * this.footprint);
    });
    const [elevations] = this.field.sample(beside, ['elevation'], this.footprint);
    const rises = elevations.map((elevation, at) => Math.abs(elevation - this.elevations[this.land[at]])).sort();
    return (SHADED_SLOPE * 2 * this.footprint) / (rises[Math.floor(0.9 * rises.length)] || 1);
  }
}

/** Which of some planes is greatest at an index. */
export function strongest(planes: Float32Array[], at: number): number {
  let best = 0;
  for (let index = 1; index < planes.length; index++) if (planes[index][at] > planes[best][at]) best = index;
  return best;
}

/** A channel of the natural colour, with any light that the ground gives off. `lift` lightens darks most. */
export function naturalLevel(albedo: number, lift: number, emission: number): number {
  const lifted = (albedo * (1 + lift)) / (1 + lift * albedo);
  return emission > 0 ? Math.min(1, Math.sqrt(lifted * lifted + emission)) : lifted;
}

function natural(census: Census): Omit<Theme, 'relief'> {
  const { outputs } = census.source.field;
  const { emission, liquidKind } = census.source.world.manifest.channels ?? {};
  const [biomes, glow] = [outputsOf('biomes', outputs), emission?.nightOnly ? [] : outputsOf('emission', outputs)];
  const planes = census.read([...ALBEDO, ...glow, ...biomes]);
  const [[red, green, blue], light, weights] = [planes.splice(0, 3), planes.splice(0, glow.length), planes];
  const greys = Float32Array.from(census.land, (at) => 0.3 * red[at] + 0.6 * green[at] + 0.1 * blue[at]).sort();
  const median = Math.max(0.1, greys[greys.length >> 1]);
  const lift = Math.max(0, (NATURAL_GREY - median) / (median * (1 - NATURAL_GREY)));
  const owners = biomes.length > 0 ? Array.from(red, (_, at) => strongest(weights, at)) : [];
  const [liquid = 'water'] = liquidKind?.classes ?? [];
  const colorOf = (places: number[]): number[] =>
    [red, green, blue].map(
      (plane, axis) =>
        places.reduce((sum, at) => sum + naturalLevel(plane[at], lift, light[axis]?.[at]), 0) / places.length,
    );
  const isAlike = (one: number[], other: number[]): boolean =>
    one.reduce((sum, level, axis) => sum + (level - other[axis]) * (level - other[axis]), 0) < ALIKE * ALIKE;
  const zones: { label: string; places: number[] }[] = [];
  for (const [index, biome] of biomes.map(partName).entries()) {
    const places = [...owners.keys()].filter((at) => owners[at] === index);
    if (places.length === 0) continue;
    const label = biome === 'water' && liquid !== biome ? `liquid ${liquid}` : biome;
    const twin = zones.find(
      (zone) => `${zone.label}, ${label}`.length <= LONGEST_LABEL && isAlike(colorOf(zone.places), colorOf(places)),
    );
    if (twin) [twin.label, twin.places] = [`${twin.label}, ${label}`, twin.places.concat(places)];
    else zones.push({ label, places });
  }
  const keys = zones.map(({ label, places }) => ({ color: hexOf(colorOf(places)), label }));
  return { painting: { kind: 'albedo', outputs: [...ALBEDO, ...glow], lift }, caption: 'Natural colour', keys };
}

function relief({ source, elevations, hasSea }: Census): Omit<Theme, 'relief'> {
  const sorted = elevations.toSorted();
  const peakM = 1000 * Number(source.world.manifest.preset.peakHeightKm);
  const [lowest, highest] = [sorted[10], Math.max(sorted[PLACES - 4], hasSea ? 0.01 : sorted[10] + 1e-6)];
  /** Stops lie at round heights. */
  const stop = (elevation: number, color: Rgb): [number, Rgb] => [
    Number((elevation * peakM).toPrecision(2)) / peakM,
    color,
  ];
  const shareOf = (index: number, { length }: Rgb[]): number => index / (length - 1);
  // Beside a sea, most of the land is low, and so has most of the tints.
  const stops = hasSea
    ? [
        ...SEA_TINTS.map((color, at) =>
          stop(Math.min(lowest, -0.01) * (1 - shareOf(at, SEA_TINTS)) * (1 - shareOf(at, SEA_TINTS)), color),
        ),
        ...LAND_TINTS.map((color, at) => stop(highest * shareOf(at, LAND_TINTS) * shareOf(at, LAND_TINTS), color)),
      ]
    : LAND_TINTS.map((color, at) => stop(lowest + (highest - lowest) * shareOf(at, LAND_TINTS), color));
  const keys = stops.map(([elevation, color], at) => ({
    color: hexOf(color),
    label:
      hasSea && at === SEA_TINTS.length - 1 ? 'shallows' : `${Math.round(elevation * peakM).toLocaleString('en')} m`,
  }));
  return { painting: { kind: 'heights', outputs: [], stops }, caption: 'Shaded relief', keys };
}

function classesOf({ field }: Source, cause: string): (string | null)[] | undefined {
  const entry = field.causes?.[cause];
  return entry?.kind === 'class' && field.outputs.includes(`cause.${cause}`) ? entry.classes : undefined;
}

const keysOf = (styles: { color: Rgb; label: string | null }[], present: Set<number>): Theme['keys'] =>
  styles.flatMap(({ color, label }, index) =>
    label !== null && present.has(index) ? { color: hexOf(color), label } : [],
  );

/** Köppen's classes, or the biomes of a climate that is not simulated. */
function climate(census: Census): Omit<Theme, 'relief'> | undefined {
  const { outputs } = census.source.field;
  const styles = classesOf(census.source, 'koppen')?.map(koppenStyle);
  if (styles) {
    const [indices] = census.read(['cause.koppen']);
    const painting: Painting = { kind: 'classes', outputs: ['cause.koppen'], colors: styles.map(({ color }) => color) };
    return { painting, caption: 'Köppen climates', keys: keysOf(styles, new Set(indices.map(Math.round))) };
  }
  if (!outputs.includes('cause.temperature')) return undefined;
  const biomes = outputsOf('biomes', outputs);
  const zones = [...biomeLegend(biomes.map(partName))].map(([name, color]) => ({
    label: name === 'water' ? null : name,
    color: name === 'water' ? SEA_COLOR : rgb(color),
  }));
  const weights = census.read(biomes);
  const present = new Set(census.land.map((at) => strongest(weights, at)));
  const painting: Painting = { kind: 'classes', outputs: biomes, colors: zones.map(({ color }) => color) };
  return { painting, caption: 'Biomes', keys: keysOf(zones, present) };
}

function plates({ source, field }: Census): Omit<Theme, 'relief'> | undefined {
  const count = classesOf(source, 'plates')?.length ?? 0;
  if (count < 2) return undefined;
  const map = mapPlates(field, count);
  const colors = map.shares.map((_, index) => mixRgb(classColor(index), grey(1), 0.3));
  const keys = keysOf(
    colors.map((color, index) => ({ color, label: `plate ${index}` })),
    new Set(map.owners),
  );
  if (keys.length < 2) return undefined;
  return { painting: { kind: 'classes', outputs: [], colors, plates: map }, caption: 'Tectonic plates', keys };
}

const THEMES: Record<
  AtlasTheme,
  { choose(census: Census): Omit<Theme, 'relief'> | undefined; shading: number; needs?: string }
> = {
  natural: { choose: natural, shading: 0.6 },
  relief: { choose: (census) => (census.source.hasGround ? relief(census) : undefined), shading: 1, needs: 'ground' },
  climate: { choose: climate, shading: 0.35, needs: 'climate' },
  plates: { choose: plates, shading: 0.55, needs: 'plates' },
};

export function chooseTheme(name: AtlasTheme, source: Source, field: Kernel, footprint: number): Theme {
  const census = new Census(source, field, footprint);
  const { choose, shading, needs } = THEMES[name];
  const theme = choose(census);
  if (theme) return { ...theme, relief: shading * census.relief };
  throw new InputError(`${source.world.folder} has no ${needs} for --theme ${name}; use --theme natural`);
}
