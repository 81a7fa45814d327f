/** What the camera knows of the ground. Until it has a sampler, it takes the ground to be as high as it could be. */
import { MathUtils, type Ray, Sphere, Vector3 } from 'three';
import { tangentsAt } from '../query/place.js';
import type { Sampler } from '../query/sampler.js';
import type { Terrain } from '../runtime/terrain/index.js';

/** The least altitude: in radii over unknown ground, in radii over known ground, and for a person's eyes in km. */
const LOWEST = { blind: 0.02, radii: 3e-5, km: 0.0017 };
/** Altitude counts from the ground below the first, and from the sphere above the second, in terrain amplitudes. */
const FOLLOWING = [2, 6] as const;
/** The sampler is fetched this far down, in radii, so that it is usually there when the ground begins to count. */
const FETCH_ALTITUDE = 0.3;
/** The camera keeps this share of its altitude above all ground within that share of it. */
const CLEARANCE = 0.4;

export class GroundProbe {
  sampler?: Sampler;
  /** Until its chunks have arrived, what is drawn may lie well above what the sampler says. */
  terrain?: Pick<Terrain, 'drawnHeightAt'>;
  exaggeration = 1;

  constructor(
    private readonly radiusKm = 1,
    private readonly amplitude = 0,
    /** Whether there is, or will be, a sampler and streamed terrain. */
    private readonly canLand = false,
  ) {}

  get summit(): number {
    return 1 + this.amplitude * this.exaggeration;
  }

  get lowest(): number {
    return this.canLand ? Math.max(LOWEST.radii, LOWEST.km / this.radiusKm) : LOWEST.blind;
  }

  wantsSampler(altitude: number): boolean {
    return this.canLand && altitude < Math.max(FETCH_ALTITUDE, FOLLOWING[1] * (this.summit - 1));
  }

  /** The camera's distance from the centre. It rides on ground smoothed to its altitude, so that it does not bob. */
  cameraRadius(up: Vector3, altitude: number): number {
    const relief = this.summit - 1;
    const following = 1 - MathUtils.smoothstep(altitude, FOLLOWING[0] * relief, FOLLOWING[1] * relief);
    if (following === 0) return 1 + altitude;
    const radius = 1 + altitude + following * this.heightAt(up, altitude * this.radiusKm);
    if (!this.sampler) return radius;
    const reach = CLEARANCE * altitude;
    const around = tangentsAt(up.toArray()).flatMap((tangent) =>
      [reach, -reach].map((step) => up.clone().addScaledVector(new Vector3(...tangent), step)),
    );
    const drawn = this.terrain && (this.terrain.drawnHeightAt(up) ?? this.amplitude);
    const overDrawn = drawn === undefined ? 0 : 1 + this.exaggeration * drawn + reach / 2;
    return Math.max(radius, overDrawn, ...[up, ...around].map((place) => 1 + this.heightAt(place) + reach));
  }

  /** Where a ray meets the ground, or the sphere where the ground is unknown. */
  pick(ray: Ray): Vector3 | null {
    if (!this.sampler) return ray.intersectSphere(new Sphere(new Vector3(), 1), new Vector3());
    const hit = this.sampler.raycast(ray.origin, ray.direction, { exaggeration: this.exaggeration });
    return hit && new Vector3(...hit.point);
  }

  private heightAt(place: Vector3, footprintKm?: number): number {
    if (!this.sampler) return this.summit - 1;
    return (this.exaggeration * this.sampler.sample(place, { footprintKm }).surfaceKm) / this.radiusKm;
  }
}
