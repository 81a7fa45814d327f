/** A body while its modules build it: what they may read, and the few ways in which they may change it. */

import type { CoverKind } from '../format/channels.js';
import { Gradients } from '../graph/derivative.js';
import { mix, ramp } from '../graph/functions.js';
import { type Float, type FloatLike, float, input, select } from '../graph/scalar.js';
import type { Vec3 } from '../graph/vector.js';
import type { Place } from '../noise/place.js';
import { Random } from '../noise/random.js';
import type { Cause } from './field.js';
import { type BodyValues, type Keys, type Layer, type SettingsOf, settingsIn } from './layer.js';
import { type Seed, seedIn } from './seed.js';

/** A typed value that modules hand to later ones. It is no part of the baked world. */
export interface Signal<T> {
  /** Gives its value until a module writes one. It is called at most once for a body. */
  readonly initial: (body: Body) => T;
  /** @internal A layer with a seed of its own reads a value of its own. */
  readonly isPattern?: true;
}

/**
 * Makes a signal, for `body.read` and `body.write`.
 *
 * @example const CRACKS = signal(() => float(0));
 */
export const signal = <T>(initial: (body: Body) => T): Signal<T> => ({ initial });

/** Noise that layers share, so that it is paid for once. Nothing writes it. */
export const pattern = <T>(initial: (body: Body) => T): Signal<T> => ({ initial, isPattern: true });

/** What a landform leaves on the ground. Plants and snow grow over it, unless it glows or is on top. */
export interface Deposit {
  /** How much of a sample it covers, from 0 to 1. */
  share: Float;
  /** Its colour in sRGB, or a function of the colour beneath. Without it, that colour stays. */
  albedo?: Vec3 | ((under: Vec3) => Vec3);
  /** From 0 to 1. Without it, the ground's stays. */
  roughness?: number;
  /** The colour of the light that it gives off, in sRGB. */
  emission?: Vec3;
  /** Multiplies `emission` in linear light. The default is 1, which is as bright as white on a screen. */
  intensity?: number;
  /** What it is made of, for the detail that is drawn from close by. Such a cover hides any glow beneath. */
  cover?: CoverKind;
  /** The geological unit that it counts as in the biome maps of a body with no climate. */
  unit?: string;
  /** It lies over plants and snow too. */
  isOnTop?: boolean;
  /** @internal It is solid rock, and no part of the regolith. */
  isSolid?: boolean;
}

/** The values that a cause's map stores as 0 and as 255, and their unit. By default, a share from 0 to 1. */
export interface CauseRange {
  min?: number;
  max?: number;
  unit?: string;
}

/** The range of a cause that runs from -1 to 1. */
export const SIGNED = { min: -1, max: 1, unit: 'index' };

/** The one state that all of a body's modules share. */
export interface Draft {
  preset: BodyValues;
  seed: number | string;
  at: Place;
  /** Given on a user's height map: the angle of its pixels. */
  importedPixel?: number;
  /** The coasts are a user's, and no landform may move them. */
  hasImportedCoasts?: boolean;
  signals: Map<Signal<unknown>, unknown>;
}

export const ELEVATION = signal(() => float(0));
/** The share of a sample whose height water has settled: a lake, or a river's valley floor. */
export const LEVELLED = signal(() => float(0));
/** Oldest first. */
export const DEPOSITS = signal<readonly Deposit[]>(() => []);
export const CAUSES = signal<Record<string, Cause>>(() => ({}));
/** The patterns of each seed that is not the world's. */
const PATTERNS = signal(() => new Map<Seed, Draft['signals']>());
const GRADIENTS = signal(({ at }) => ({
  whole: new Gradients(at.direction),
  broad: new Gradients(
    at.direction,
    at.direction.map(() => input('unused')),
  ),
}));

/** Landforms fade out within this elevation of an imported coast. */
const COAST_BAND = 0.01;

/** Leaves land at least half as high as it was, and sea at least half as deep. */
function keepCoast(before: Float, after: Float): Float {
  const eased = mix(before, after, ramp(0, COAST_BAND, before.abs()));
  return select(before.gt(0), eased.max(before.mul(0.5)), eased.min(before.mul(0.5)));
}

/** Its values are expressions of the place, not numbers: `a.add(b)` builds a sum that is worked out for every sample. */
export class Body {
  /** Where the body is sampled. */
  readonly at: Place;
  /** The numbers of the layer's `seed`, or else of the world's. Take a stream for each purpose with `fork`. */
  readonly random: Random;
  readonly radiusKm: number;
  /** The height of elevation 1, as a share of the radius. */
  readonly terrainAmplitude: number;
  /** Given on a user's height map: the angle of its pixels, in radians. Detail belongs below it. */
  readonly importedPixel?: number;
  /** @internal */
  private readonly draft: Draft;
  /** @internal */
  private readonly isDetail: boolean;
  /** @internal */
  private readonly seed: Seed;

  /** @internal Each module gets its own view of the one draft. */
  constructor(draft: Draft, isDetail = false, seed = draft.seed) {
    this.at = draft.at;
    this.random = new Random(seed);
    this.radiusKm = draft.preset.radiusKm;
    this.terrainAmplitude = draft.preset.terrainAmplitude;
    this.importedPixel = draft.importedPixel;
    this.draft = draft;
    this.isDetail = isDetail;
    this.seed = seed;
  }

  /** The ground so far, from about -1 to 1. From the `water` phase on, the sea's level is 0. */
  get elevation(): Float {
    return this.read(ELEVATION);
  }

  /**
   * The way uphill, in elevation per radian, less the finest roughness. It is derived from the elevation, so no
   * landform can leave it behind.
   */
  get gradient(): Vec3 {
    return this.read(GRADIENTS).whole.of(this.elevation);
  }

  /** Rise over run of the ground so far. */
  get slope(): Float {
    return this.gradient.length().mul(this.terrainAmplitude);
  }

  /**
   * Adds `change` to the elevation, after multiplying what was there by `keep`. It leaves alone a user's heights and
   * coasts, and the lakes and valley floors that water has levelled.
   *
   * @example body.raise(crack.mul(-0.02));
   */
  raise(change: FloatLike, keep: FloatLike = 1): void {
    if (this.importedPixel && !this.isDetail) return;
    const before = this.elevation;
    const raised = before.mul(keep).add(change);
    const allowed = this.draft.hasImportedCoasts ? keepCoast(before, raised) : raised;
    this.write(ELEVATION, mix(allowed, before, this.read(LEVELLED)));
  }

  /**
   * Lays something over the ground. The cause that shaped the ground should give its share, so that the two agree.
   *
   * @example body.deposit({ share: crack, albedo: rgb('#201410'), emission: rgb('#ff5a14') });
   */
  deposit(deposit: Deposit): void {
    this.write(DEPOSITS, [...this.read(DEPOSITS), deposit]);
  }

  /**
   * Publishes a value, so that `--with` can write its map and queries can read it, and returns it.
   *
   * @example const crack = body.cause('fissures', share);
   */
  cause(name: string, value: Float, { min = 0, max = 1, unit = 'share' }: CauseRange = {}): Float {
    this.read(CAUSES)[name] = { kind: 'scalar', value, min, max, unit };
    return value;
  }

  /** The value that the signal was last given. */
  read<T>(signal: Signal<T>): T {
    const { draft } = this;
    const seed = signal.isPattern ? this.seed : draft.seed;
    let { signals } = draft;
    if (seed !== draft.seed) {
      signals = this.read(PATTERNS).get(seed) ?? new Map();
      this.read(PATTERNS).set(seed, signals);
    }
    if (!signals.has(signal)) signals.set(signal, signal.initial(new Body(draft, false, seed)));
    return signals.get(signal) as T;
  }

  /** Gives the signal a value for later modules, and returns it. */
  write<T>(signal: Signal<T>, value: T): T {
    this.draft.signals.set(signal, value);
    return value;
  }

  /** @internal The preset's values for another layer, or null if it leaves that out. */
  settings<K extends Keys>(layer: Layer<string, K>): SettingsOf<K> | null {
    return settingsIn(this.draft.preset, layer);
  }

  /** @internal The same body, with that layer's random numbers. */
  seededAs(layer: Layer): Body {
    return new Body(this.draft, this.isDetail, seedIn(this.settings(layer)));
  }
}

/** Gives the gradient of a value in place of the derived one, where a module knows it at far less cost. */
export function withGradient(body: Body, value: Float, gradient?: Vec3, isBroad = true): Float {
  const { whole, broad } = body.read(GRADIENTS);
  whole.assume(value, gradient);
  broad.assume(value, isBroad ? gradient : undefined);
  return value;
}

/** Leaves a value out of the gradient: a mask that changes slowly, or relief too small to steer other landforms. */
export const takenAsLevel = (body: Body, value: Float): Float => withGradient(body, value);

/**
 * The gradient of the large, steep forms that give their own: canyons, shields and simulated ground. It changes
 * slowly, so a height may follow it. One that followed `body.gradient` would be creased at every break of slope.
 */
export const broadGradient = (body: Body): Vec3 => body.read(GRADIENTS).broad.of(body.elevation);
/** How the ground changes with `variable`, apart from the forms that give their own gradient. */
export const changeWith = (body: Body, variable: Float): Float =>
  body.read(GRADIENTS).broad.unassumed(body.elevation, variable);
export const broadSlope = (body: Body): Float => broadGradient(body).length().mul(body.terrainAmplitude);

/**
 * Replaces the ground, with none of `raise`'s rules, for the steps that lay out or wear down the whole of it.
 * `gradientFrom` gives the new gradient from the old.
 */
export function setGround(body: Body, elevation: Float, gradientFrom: (before: Vec3) => Vec3): void {
  for (const gradients of Object.values(body.read(GRADIENTS))) {
    gradients.assume(elevation, gradientFrom(gradients.of(body.elevation)));
  }
  body.write(ELEVATION, elevation);
}

/** Turns a height in radii into elevation. A body that is all but flat gets less, and not an endless one. */
export const elevationPerRadius = (body: Body, leastAmplitude = 1e-4): number =>
  1 / Math.max(body.terrainAmplitude, leastAmplitude);
