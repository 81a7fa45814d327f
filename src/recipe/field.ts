/** What the field returns for a direction and a footprint: expressions, not numbers, until they are compiled. */
import { CHANNEL_NAMES, CHANNELS, type ChannelName, type CoverKind } from '../format/channels.js';
import type { ChannelEntry } from '../format/manifest.js';
import type { RiverCourse } from '../format/rivers.js';
import { Float } from '../graph/scalar.js';
import type { Vec3 } from '../graph/vector.js';

interface Range {
  min: number;
  max: number;
  unit: string;
}

/** A named reason for the planet's shape or colour. Any of them can be written as a map. */
export type Cause = (
  | ({ kind: 'scalar'; value: Float } & Range)
  | ({ kind: 'vector'; value: Vec3 } & Range)
  | { kind: 'class'; value: Float; classes: (string | null)[] }
) & {
  /** The runtime draws from it, so it gets a map unasked. */
  isMapped?: true;
};

/** What only a solid body has. */
export interface Ground {
  /** From -1 to 1 with 0 at sea level: the floor of the sea, the surface of a lake. */
  elevation: Float;
  /** The same value as a call of one function, which the `slope` cause shares. */
  readonly elevationAlone: Float;
  /** The elevation of what is seen: as above, but 0 on the sea. */
  surface: Float;
  /** Weights that sum to 1, in the order they are stored. */
  biomes: Record<string, Float>;
  /** The share of a sample that is open liquid, and which of `kinds` most of it is. */
  liquid?: { share: Float; kind: Float; kinds: string[] };
  /** How damp the ground is, from 0 to 1. */
  wetness?: Float;
  /** The share that is loose, powdery ground, which throws light back toward the sun. */
  regolith?: Float;
  /** Only the kinds that the body has. */
  cover: Partial<Record<CoverKind, Float>>;
}

export interface Field {
  ground: Ground | null;
  /** sRGB from 0 to 1, with no lighting in it. */
  albedo: Vec3;
  /** glTF's perceptual roughness. */
  roughness: Float;
  /** Only on a body that glows. `light` is linear red, green and blue, and never more than `intensity`. */
  emission?: { light: Vec3; intensity: number; nightOnly?: boolean };
  causes: Record<string, Cause>;
  /** Finds the courses of its larger rivers. Only on a body that has `rivers`. */
  traceRivers?(): RiverCourse[];
}

/** One channel of a field. */
export interface FieldChannel {
  name: ChannelName;
  /** Its values, by their names in the stored field. */
  outputs: Record<string, Float>;
  /** What the manifest says of it. */
  entry: ChannelEntry;
}

/** A channel's one value, or its parts by name. */
type Parts = Float | Record<string, Float>;

export const componentsOf = ({ x, y, z }: Vec3): Record<string, Float> => ({ x, y, z });

/** Names a value `stem`, or each of its parts `stem.PART`. */
export const nameOutputs = (stem: string, value: Parts): Record<string, Float> =>
  value instanceof Float
    ? { [stem]: value }
    : Object.fromEntries(Object.entries(value).map(([part, share]) => [`${stem}.${part}`, share]));

/** The channels that a field has, in the table's order. This is the one place that ties a `Field` to the table. */
export function channelsOf({ ground, albedo, roughness, emission }: Field): FieldChannel[] {
  const values: Record<ChannelName, Parts | undefined> = {
    albedo: componentsOf(albedo),
    roughness,
    normal: ground ? {} : undefined,
    height: ground?.elevation,
    surface: ground?.surface,
    biomes: ground?.biomes,
    emission: emission && componentsOf(emission.light),
    liquid: ground?.liquid?.share,
    liquidKind: ground?.liquid?.kind,
    wetness: ground?.wetness,
    regolith: ground?.regolith,
    cover: ground && Object.keys(ground.cover).length > 0 ? ground.cover : undefined,
  };
  const entries: Partial<Record<ChannelName, ChannelEntry>> = {
    emission: { intensity: emission?.intensity, ...(emission?.nightOnly && { nightOnly: true }) },
    liquidKind: { classes: ground?.liquid?.kinds },
  };
  return CHANNEL_NAMES.flatMap((name) => {
    const value = values[name];
    return value
      ? { name, outputs: nameOutputs(CHANNELS[name].output ?? name, value), entry: entries[name] ?? {} }
      : [];
  });
}
