/** A world's ground without its edits, which is what geography describes. */

import { BATCH } from '../../graph/kernel.js';
import { appearanceOf } from '../../shading/appearance.js';
import type { Triple } from '../../sphere/cube.js';
import { finestFootprintOf } from '../chunks/address.js';
import { withoutEdits } from '../edits/reshape.js';
import { type LatLon, latLonOf } from '../place.js';
import type { Sampler } from '../sampler.js';

/** What lies at a place. */
export const [LAND, SEA, LAKE] = [0, 1, 2];
const LAKES = 'cause.lakes';
/** The longest that a page goes without a turn, and the samples between looks at the clock. */
const [SLICE_MS, SLICE_SAMPLES] = [40, 4 * BATCH];

/** Engines differ in the last digit of an angle or an area, so these are rounded. */
export const rounded = (value: number): number => Number(value.toPrecision(6));

export function roundedPlace(direction: Triple): LatLon {
  const { latitudeDeg, longitudeDeg } = latLonOf(direction);
  return {
    latitudeDeg: Math.round(1e6 * latitudeDeg) / 1e6 + 0,
    longitudeDeg: Math.round(1e6 * longitudeDeg) / 1e6 + 0,
  };
}

export class NaturalGround {
  readonly hasSea: boolean;
  /** The footprint of a query that is given none. */
  readonly finest: number;
  private sliceStart = performance.now();

  constructor(
    readonly sampler: Sampler,
    private readonly signal?: AbortSignal,
  ) {
    this.hasSea = Boolean(appearanceOf(sampler.manifest).ocean);
    this.finest = finestFootprintOf(sampler.manifest);
  }

  /** Lets a page draw, and a signal be heard, if they have waited long. */
  async breathe(): Promise<void> {
    if (performance.now() - this.sliceStart > SLICE_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      this.sliceStart = performance.now();
    }
    this.signal?.throwIfAborted();
  }

  /** At x, y, z triples. */
  async elevations(directions: Float32Array | Float64Array, footprint: number): Promise<Float32Array> {
    return (await this.sample(directions, ['elevation'], footprint))[0];
  }

  /** The elevation, and `LAND`, `SEA` or `LAKE`. */
  async waters(
    directions: Float32Array | Float64Array,
    footprint: number,
  ): Promise<{ elevations: Float32Array; kinds: Uint8Array }> {
    const outputs = ['elevation', LAKES].filter((name) => this.sampler.field.outputNames.includes(name));
    const [elevations, lakes] = await this.sample(directions, outputs, footprint);
    const kinds = new Uint8Array(elevations.length);
    for (let at = 0; at < kinds.length; at++) {
      kinds[at] = this.hasSea && elevations[at] <= 0 ? SEA : lakes && lakes[at] > 0.5 ? LAKE : LAND;
    }
    return { elevations, kinds };
  }

  /** Exaggerated and not, as a `Sample` has them. */
  heightsOf(elevation: number): { heightKm: number; elevationKm: number } {
    const { preset, radiusKm } = this.sampler.manifest;
    return {
      heightKm: rounded(elevation * Number(preset.terrainAmplitude) * radiusKm),
      elevationKm: rounded(elevation * Number(preset.peakHeightKm)),
    };
  }

  private async sample(directions: Float32Array | Float64Array, outputs: string[], footprint: number) {
    const { field } = this.sampler;
    const planes = outputs.map(() => new Float32Array(directions.length / 3));
    for (let first = 0; 3 * first < directions.length; first += SLICE_SAMPLES) {
      await this.breathe();
      const slice = directions.subarray(3 * first, 3 * (first + SLICE_SAMPLES));
      const values = withoutEdits(field, () => field.sample(slice, outputs, footprint));
      for (const [index, plane] of planes.entries()) plane.set(values[index], first);
    }
    return planes;
  }
}
