/** Detail that only a view from near the ground can hold. A bake of up to 2048 texels a side compiles none of it. */
import { mix } from '../../graph/functions.js';
import { type Float, type FloatLike, when } from '../../graph/scalar.js';
import { resolved } from '../../noise/fractal.js';
import type { Place } from '../../noise/place.js';
import type { Body } from '../../recipe/body.js';

/** Cells per radius in the coarsest such detail. */
export const CLOSE_FREQUENCY = 800;

/** From 0 at the footprint of a 2048 bake to 1 at half of it. */
export const closeness = ({ at }: Body): Float => resolved(at, CLOSE_FREQUENCY);

/** `near` where the sample is close enough for it, and otherwise `far` at no cost. */
export const whenClose = (body: Body, near: Float, far: FloatLike = 0): Float =>
  when(closeness(body).gt(0), mix(far, near, closeness(body)), far);

/**
 * One metre as a share of the radius, for things whose size owes nothing to the planet's. They shrink on a body too small
 * to hold them, and grow on one so large that no lattice could.
 */
export const metreOf = ({ radiusKm }: Body): number => Math.min(2e-5, Math.max(1e-8, 1e-3 / radiusKm));

/** The place on the displaced ground. Noise that is read by direction alone is stretched down a cliff, and this is not. */
export const onGround = ({ at, terrainAmplitude }: Body, elevation: Float): Place => ({
  ...at,
  direction: at.direction.scale(elevation.mul(terrainAmplitude).add(1)),
});
