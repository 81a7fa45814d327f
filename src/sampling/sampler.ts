/** Questions that a game asks of a world. They run its own compiled field, so Node and browsers answer alike. */

import { CHANNEL_NAMES, CHANNELS, type ChannelName, outputsOf, readChannel } from '../format/channels.js';
import { irregularityOf } from '../format/irregularity.js';
import { COLDEST_C, type FieldEntry, HOTTEST_C, type Manifest } from '../format/manifest.js';
import { type Kernel, SKIP_CAUSES } from '../graph/kernel.js';
import { footprintOf, type Triple } from '../sphere/cube.js';
import { RADIANS_PER_DEGREE } from '../sphere/directions.js';
import { cellAt, finestLevelOf } from './chunks/address.js';
import { triangleAround } from './chunks/chunk-mesh.js';
import { march } from './march.js';
import { findNormal } from './normals.js';
import {
  along,
  directionOf,
  type GlobePoint,
  type LatLon,
  latLonOf,
  lengthOf,
  tangentsAt,
  toTriple,
  toUnit,
  unit,
  type VectorLike,
} from './place.js';

/** A caller may step far less than a footprint, so queries and patches are precise at any that is finer than a map's. */
export const PRECISE_BELOW = footprintOf(16_384);

const CLIMATE_CAUSES = ['temperature', 'temperatureC', 'humidity', 'rainfall', 'koppen', 'wind'];

export interface SampleOptions {
  /** Detail smaller than this is smoothed away. Without it, heights are those of the finest terrain's triangles. */
  footprintKm?: number;
}

export interface RaycastOptions extends SampleOptions {
  /** In radii. Default: no limit. */
  maxDistance?: number;
  /** Whether the sea stops the ray. Default true; with false, its floor does. */
  sea?: boolean;
  /** The planet's, if it is drawn with one. Default 1. */
  exaggeration?: number;
}

/** A number, a vector in the world's frame, or the name of a class. */
export type CauseValue = number | Triple | string | null;

export interface Climate {
  /** From 0, a yearly mean of about -22 °C, to 1, about 30 °C. */
  temperature: number;
  /** The yearly mean. A world that was baked without this cause has it only between the ends of `temperature`. */
  temperatureC: number;
  /** From 0, desert, to 1, rainforest. */
  humidity: number;
  /** Where the climate is simulated: metres a year, the Köppen class (null at sea), and the prevailing wind. */
  rainfall?: number;
  koppen?: string | null;
  wind?: Triple;
}

export interface Sample extends LatLon {
  /** A unit vector from the centre. */
  direction: Triple;
  /** From -1 to 1, with 0 at sea level. Under the sea it is the floor's. */
  elevation: number;
  /** The height that `elevation` stands for, with no exaggeration: what climate and a height map go by. */
  elevationKm: number;
  /** Displacement from the radius, as in the height map. */
  heightKm: number;
  /** The displacement of what is seen: 0 on the sea. */
  surfaceKm: number;
  /** Of what is seen, so radial on water. */
  normal: Triple;
  slopeDeg: number;
  /** sRGB, from 0 to 1. */
  albedo: Triple;
  roughness: number;
  /** Weights that sum to 1. */
  biomes: Record<string, number>;
  /** The light that it gives off, in linear red, green and blue. Black on a world that does not glow. */
  emission: Triple;
  /** The share that is open liquid. This and the next four are there only if the world has the channel. */
  liquid?: number;
  /** Such as `water`. Null where there is no liquid. */
  liquidKind?: string | null;
  /** How damp the ground is, from 0 to 1. */
  wetness?: number;
  /** The share that is loose, powdery ground. */
  regolith?: number;
  /** The share under `grass`, `trees`, `sand` and `snow`, if the world has each. What they and the liquid leave is bare. */
  cover?: Record<string, number>;
  /** Null on a world without one. */
  climate: Climate | null;
  /** Every named cause of the body. */
  causes: Record<string, CauseValue>;
}

export interface RayHit extends Sample {
  /** From the ray's origin, in radii. */
  distance: number;
  /** In the world's frame, in radii. */
  point: Triple;
}

/** The members of a `Sample` that are channels, as the field gives them. */
type SampledChannels = Pick<Sample, Exclude<ChannelName, 'height' | 'surface' | 'normal'>>;

/** `checkNumber` says the same, but is no part of the runtime. */
function checkSize(name: string, value: number): number {
  if (value >= 0 && typeof value === 'number') return value;
  throw new RangeError(`planetgen: ${name} is ${value}; use a number of 0 or more`);
}

function climateOf(causes: Sample['causes']): Climate | null {
  if (!('temperature' in causes && 'humidity' in causes)) return null;
  const known: Sample['causes'] = {
    temperatureC: COLDEST_C + (HOTTEST_C - COLDEST_C) * Number(causes.temperature),
    ...causes,
  };
  const entries = CLIMATE_CAUSES.filter((name) => name in known).map((name) => [name, known[name]]);
  return Object.fromEntries(entries);
}

/** Comes from `loadSampler`. Every answer is immediate. A body with no ground answers as a smooth sphere. */
export class Sampler {
  private readonly entry: FieldEntry;
  private readonly hasGround: boolean;
  private readonly amplitude: number;
  private readonly channelNames: ChannelName[];
  private readonly causeNames: string[];
  private readonly finestLevel: number;
  /** The outputs that a whole sample reads from the field. */
  private readonly described: string[];

  /** @internal */
  constructor(
    readonly manifest: Manifest,
    /** @internal */
    readonly field: Kernel,
    /** The world's other files. @internal */
    readonly files?: { read<T>(path: string, decode: (file: Blob) => Promise<T>): Promise<T> },
  ) {
    this.entry = manifest.field as FieldEntry;
    this.hasGround = this.entry.outputs.includes('elevation');
    this.amplitude = this.hasGround ? Number(manifest.preset.terrainAmplitude) : 0;
    const { outputs } = this.entry;
    this.channelNames = CHANNEL_NAMES.filter(
      (name) => CHANNELS[name].kind !== 'elevation' && outputsOf(name, outputs).length > 0,
    );
    this.causeNames = [
      ...new Set(outputs.filter((name) => name.startsWith('cause.')).map((name) => name.split('.')[1])),
    ];
    this.described = outputs.filter((name) => name !== 'cause.slope');
    this.finestLevel = finestLevelOf(manifest);
  }

  /**
   * Everything about one place.
   * @example const { heightKm, biomes } = sampler.sample({ latitudeDeg: 35, longitudeDeg: -120 });
   */
  sample(place: GlobePoint, options: SampleOptions = {}): Sample {
    return this.describe(directionOf(place), options, 'surface', 1);
  }

  /**
   * `sample(place).heightKm`, for less.
   * @example sampler.heightKm([0, 1, 0]); // at the north pole
   */
  heightKm(place: GlobePoint, options: SampleOptions = {}): number {
    return this.displacementAt(directionOf(place), options, 'elevation') * this.manifest.radiusKm;
  }

  /**
   * Where a ray in the world's frame, in radii, first meets the surface. From under it, that is the origin.
   * @example const hit = sampler.raycast([0, 0, 3], [0, 0, -1]); // null for a miss
   */
  raycast(origin: VectorLike, direction: VectorLike, options: RaycastOptions = {}): RayHit | null {
    const { maxDistance = Infinity, sea = true, exaggeration = 1 } = options;
    const [from, toward] = [toTriple(origin, "the ray's origin"), toUnit(direction, "the ray's direction")];
    const [footprint, output] = [this.footprint(options), sea ? 'surface' : 'elevation'];
    const cell = Math.max(footprint, cellAt(this.finestLevel));
    const distance = march(from, toward, checkSize('maxDistance', maxDistance), {
      cell,
      summit: 1 + this.amplitude * checkSize('exaggeration', exaggeration) + cell,
      radiusAt: (point) => 1 + exaggeration * this.displacementAt(unit(point), options, output),
    });
    if (distance === undefined) return null;
    const point = along(from, toward, distance);
    const place = unit(point.some(Boolean) ? point : toward);
    return { distance, point, ...this.describe(place, options, output, exaggeration) };
  }

  private footprint({ footprintKm }: SampleOptions): number {
    if (footprintKm === undefined) return cellAt(this.finestLevel);
    return Math.min(1, checkSize('footprintKm', footprintKm) / this.manifest.radiusKm);
  }

  private evaluate(directions: readonly Triple[], footprint: number, wanted: readonly string[] = []): void {
    for (const [sample, direction] of directions.entries()) {
      for (const [axis, plane] of this.field.places.entries()) plane[sample] = direction[axis];
    }
    this.field.evaluatePlaces(directions.length, footprint, 0, wanted, PRECISE_BELOW);
  }

  /** In radii, of a sample that has just been evaluated. */
  private displacement(output: string, sample: number): number {
    return this.amplitude && this.amplitude * this.field.preciseOutput(output)[sample];
  }

  /** The samples that give a place its height. Those of a triangle cost no more than one, since samples run in fours. */
  private supportOf(direction: Triple, { footprintKm }: SampleOptions): { corners: Triple[]; weights: number[] } {
    const isAsDrawn = footprintKm === undefined && this.entry.precise;
    return isAsDrawn ? triangleAround(direction, this.finestLevel) : { corners: [direction], weights: [1] };
  }

  /** A height output, weighed over the samples from `first` on that have just been evaluated. */
  private weigh(output: string, weights: number[], first: number): number {
    if (!this.hasGround) return 0;
    const plane = this.field.preciseOutput(output);
    return weights.reduce((sum, weight, corner) => sum + weight * plane[first + corner], 0);
  }

  /** In radii. */
  private displacementAt(direction: Triple, options: SampleOptions, output: string): number {
    const { corners, weights } = this.supportOf(direction, options);
    this.evaluate(corners, this.footprint(options));
    return this.amplitude * this.weigh(output, weights, 0);
  }

  private describe(direction: Triple, options: SampleOptions, seen: string, exaggeration: number): Sample {
    const footprint = this.footprint(options);
    const step = Math.max(footprint, cellAt(this.finestLevel));
    const [east, north] = tangentsAt(direction);
    const around = [east, north].flatMap((tangent) => [step, -step].map((side) => along(direction, tangent, side)));
    const { corners, weights } = this.supportOf(direction, options);
    this.evaluate([direction, ...around, ...corners], footprint, this.described);

    const heights = [0, 1, 2, 3, 4].map((sample) => exaggeration * this.displacement(seen, sample));
    const riseOver = (first: number): number => (heights[first] - heights[first + 1]) / (2 * step * (1 + heights[0]));
    const normal: Triple = [0, 0, 0];
    findNormal({ point: direction, across: east, down: north, rise: [riseOver(1), riseOver(3)] }, normal);
    const { radiusKm } = this.manifest;
    const causes = this.readCauses();
    // The field would measure the ground at four more points, and these four will do.
    if (this.entry.inputs.includes(SKIP_CAUSES) && 'slope' in causes) {
      const [eastward, northward] = [1, 3].map(
        (first) => this.displacement('surface', first) - this.displacement('surface', first + 1),
      );
      const radius = 1 + irregularityOf(this.amplitude) * this.displacement('surface', 0);
      causes.slope = lengthOf([eastward, northward, 0]) / (2 * step * radius);
    }
    const [elevation, surface] = ['elevation', 'surface'].map((output) => this.weigh(output, weights, 5));
    return {
      ...latLonOf(direction),
      direction,
      elevation,
      elevationKm: elevation * Number(this.manifest.preset.peakHeightKm),
      heightKm: this.amplitude * elevation * radiusKm,
      surfaceKm: this.amplitude * surface * radiusKm,
      normal: unit(normal),
      slopeDeg: Math.atan(lengthOf(along(normal, direction, -1))) / RADIANS_PER_DEGREE,
      ...this.readChannels(),
      climate: climateOf(causes),
      causes,
    };
  }

  private read(output: string): number {
    return this.field.preciseOutput(output)[0];
  }

  private readChannels(): SampledChannels {
    const channels: Record<string, unknown> = { biomes: {}, emission: [0, 0, 0] };
    for (const name of this.channelNames) {
      const value = readChannel(name, this.entry.outputs, (output) => this.read(output));
      const classes = this.manifest.channels?.[name]?.classes;
      channels[name] = classes ? (classes[Math.round(Number(value))] ?? null) : value;
    }
    if (channels.liquid === 0) channels.liquidKind = null;
    return channels as SampledChannels;
  }

  private readCauses(): Record<string, CauseValue> {
    const readCause = (name: string): CauseValue => {
      const [entry, output] = [this.entry.causes?.[name], `cause.${name}`];
      if (entry?.kind === 'class') return entry.classes[Math.round(this.read(output))] ?? null;
      return this.entry.outputs.includes(output)
        ? this.read(output)
        : ([...'xyz'].map((axis) => this.read(`${output}.${axis}`)) as Triple);
    };
    return Object.fromEntries(this.causeNames.map((name) => [name, readCause(name)]));
  }
}
