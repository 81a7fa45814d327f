/** What the camera knows of the ground. Until it has a sampler, it takes the ground to be as high as it could be. */
import { MathUtils, Quaternion, type Ray, Sphere, Vector3 } from 'three';
import type { Terrain } from '../runtime/terrain/index.js';
import { cellAt, FLOAT32_LEVEL } from '../sampling/chunks/address.js';
import type { Sampler } from '../sampling/sampler.js';
import {
  baseRadius,
  CLEARANCE,
  FOLLOWING,
  following,
  type GroundBelow,
  groundBelow,
  restingRadius,
  verticalAt,
} from '../sampling/view/altitude.js';

/** The lowest the camera may go: `blind` radii without a sampler; with one, the greater of some of the finest `cells` and eye height in `km`. */
const LOWEST = { blind: 0.02, cells: 2.5, km: 0.0017 };
/** The sampler is fetched this far down, in radii, so that it is usually there when the ground begins to count. */
const FETCH_ALTITUDE = 0.3;

export class GroundProbe {
  sampler?: Sampler;
  /** Until its chunks have arrived, what is drawn may lie well above what the sampler says. */
  terrain?: Pick<Terrain, 'drawnHeightAt'>;
  exaggeration = 1;

  constructor(
    private readonly radiusKm = 1,
    private readonly amplitude = 0,
    /** Whether there is, or will be, a sampler and streamed terrain. */
    readonly canLand = false,
    /** The width of the terrain's finest cells, in radii. */
    private readonly finestCell = cellAt(FLOAT32_LEVEL),
  ) {}

  get summit(): number {
    return 1 + this.amplitude * this.exaggeration;
  }

  get lowest(): number {
    return this.canLand ? Math.max(LOWEST.cells * this.finestCell, LOWEST.km / this.radiusKm) : LOWEST.blind;
  }

  wantsSampler(altitude: number): boolean {
    return this.canLand && altitude < Math.max(FETCH_ALTITUDE, FOLLOWING[1] * (this.summit - 1));
  }

  restingRadius(up: Vector3, altitude: number): number {
    return restingRadius(this.below, up.toArray(), altitude);
  }

  /** The turn that stands a low camera level on an irregular body's flank. Nothing, where the radius is the vertical. */
  leanAt(up: Vector3, altitude: number): Quaternion | undefined {
    const vertical = verticalAt(this.below, up.toArray(), altitude);
    return vertical && new Quaternion().setFromUnitVectors(up, new Vector3(...vertical));
  }

  /** The same ground, as it will be once its chunks have arrived. */
  settled(): GroundProbe {
    return Object.assign(new GroundProbe(), this, { terrain: undefined });
  }

  /** As `restingRadius`, but also clear of chunks that are still too coarse. */
  cameraRadius(up: Vector3, altitude: number): number {
    const radius = this.restingRadius(up, altitude);
    if (!this.sampler || !this.terrain || following(this.below, altitude) === 0) return radius;
    const drawn = this.terrain.drawnHeightAt(up) ?? this.amplitude;
    return Math.max(radius, 1 + this.exaggeration * drawn + (CLEARANCE * altitude) / 2);
  }

  /** The altitude whose `restingRadius` is `radius`, or the lowest if the ground leaves no room. */
  altitudeAt(up: Vector3, radius: number): number {
    if (radius - 1 > this.lowest && following(this.below, radius - 1) === 0) return radius - 1;
    const errorAt = (altitude: number): number => this.restingRadius(up, altitude) - radius;
    let [low, high] = [this.lowest, radius + this.summit - 2 + this.lowest];
    let [lowError, highError] = [errorAt(low), errorAt(Math.max(low, high))];
    // False position: the radius is nearly linear in the altitude, so a few guesses do.
    let altitude = low;
    for (let guess = 0, error = lowError; guess < 12 && lowError < 0 && Math.abs(error) > 1e-4 * altitude; guess++) {
      altitude = MathUtils.lerp(low, high, lowError / (lowError - highError));
      error = errorAt(altitude);
      if (error < 0) [low, lowError, highError] = [altitude, error, highError / (guess > 2 ? 2 : 1)];
      else [high, highError, lowError] = [altitude, error, lowError / (guess > 2 ? 2 : 1)];
    }
    return altitude < (1 + 1e-6) * this.lowest ? this.lowest : altitude;
  }

  /** How high a camera placed at `altitude` truly is: over the ground, or over the sphere while that is unknown. */
  clearanceOf(position: Vector3, altitude: number): number {
    return position.length() - (this.sampler ? baseRadius(this.below, position.toArray(), altitude) : 1);
  }

  /** The ground in a direction, as a camera at that altitude takes it to be. */
  pointAt(place: Vector3, altitude: number): Vector3 {
    const [{ below }, up] = [this, place.toArray()];
    return place.clone().setLength(below.heightAt ? 1 + below.heightAt(up) : baseRadius(below, up, altitude));
  }

  /** Where a ray meets the ground, or the sphere where the ground is unknown. */
  pick(ray: Ray): Vector3 | null {
    if (!this.sampler) return ray.intersectSphere(new Sphere(new Vector3(), 1), new Vector3());
    const hit = this.sampler.raycast(ray.origin, ray.direction, { exaggeration: this.exaggeration });
    return hit && new Vector3(...hit.point);
  }

  private get below(): GroundBelow {
    return groundBelow(this.amplitude, this.exaggeration, this.sampler);
  }
}
