/**
 * Gives a picture's rays their normals. Heights at neighbouring pixels cost nothing more, and show just the relief that
 * the picture resolves. Where those lie too far apart, as at a ridge or a low angle, three more samples stand in.
 */
import type { Triple } from '../../sphere/cube.js';
import { findNormal, flatStencil } from '../normals.js';
import { type GroundSource, placesFor } from './ground-source.js';
import type { Sights } from './sights.js';

/** In footprints: the furthest that a neighbour may lie, and the least area between four. Face on, these are 1 and 4. */
const [FURTHEST, LEAST_AREA] = [2.2, 1];
/** Rays that are probed together. */
const PROBED = 340;
/** A triangle whose corners are a footprint from its middle smooths a slope as much as four neighbours do. */
const CORNERS = [
  [0, 1],
  [-Math.sqrt(0.75), -0.5],
  [Math.sqrt(0.75), -0.5],
];
const EVERY_PROBE = Int32Array.from({ length: 3 * PROBED }, (_, index) => index);

/** The square of the distance between the ground of two rays, in footprints of the first. */
function apart({ places: a }: Sights, first: number, { places: b }: Sights, second: number): number {
  const x = a.x[first] - b.x[second];
  const y = a.y[first] - b.y[second];
  const z = a.z[first] - b.z[second];
  return (x * x + y * y + z * z) / (a.footprint[first] * a.footprint[first]);
}

const isNear = (sights: Sights, index: number, others: Sights, other: number): boolean =>
  others.hit[other] > 0 && apart(sights, index, others, other) < FURTHEST * FURTHEST;

export class Slopes {
  private readonly stencil = flatStencil(1);
  private readonly normal: Triple = [0, 0, 0];
  private readonly waiting: number[] = [];
  private readonly probes = placesFor(3 * PROBED);
  private readonly surface = new Float32Array(3 * PROBED);

  constructor(private readonly ground: GroundSource) {}

  /** For the listed rays of a grid that is `stride` wide. None may be on its border. */
  fromNeighbours(sights: Sights, indices: Int32Array, stride: number): void {
    if (!sights.needsNormals) return;
    const { surface } = sights.channels;
    for (const index of indices) {
      if (!this.slopes(sights, index)) continue;
      const isSurrounded =
        isNear(sights, index, sights, index - 1) &&
        isNear(sights, index, sights, index + 1) &&
        isNear(sights, index, sights, index - stride) &&
        isNear(sights, index, sights, index + stride);
      if (isSurrounded) this.span(sights.places, surface, index - 1, index + 1, index - stride, index + stride);
      if (isSurrounded && this.isBroad(sights.places.footprint[index])) this.finish(sights, index);
      else this.ask(sights, index);
    }
    this.probe(sights);
  }

  /** For rays within pixels. Each takes the normal of its pixel's own ray, `owners[index]`, if they meet the same ground. */
  fromPixels(sights: Sights, pixels: Sights, owners: Int32Array): void {
    if (!sights.needsNormals) return;
    for (let index = 0; index < sights.count; index++) {
      if (!this.slopes(sights, index)) continue;
      const owner = owners[index];
      if (!isNear(sights, index, pixels, owner)) this.ask(sights, index);
      else for (let axis = 0; axis < 3; axis++) sights.normals[axis][index] = pixels.normals[axis][owner];
    }
    this.probe(sights);
  }

  /** Whether a ray has met ground that can slope. Liquid, or a body with no ground, gets the vertical. */
  private slopes({ hit, places, channels, normals }: Sights, index: number): boolean {
    if (!hit[index]) return false;
    if (this.ground.amplitude > 0 && !(channels.liquid?.[index] >= 1)) return true;
    normals[0][index] = places.x[index];
    normals[1][index] = places.y[index];
    normals[2][index] = places.z[index];
    return false;
  }

  /** Lays the stencil from `left` to `right`, and from `upper` to `lower`. */
  private span(
    places: Sights['places'],
    surface: Float32Array,
    left: number,
    right: number,
    upper: number,
    lower: number,
  ): void {
    const { across, down, rise } = this.stencil;
    const { x, y, z } = places;
    across[0] = x[right] - x[left];
    across[1] = y[right] - y[left];
    across[2] = z[right] - z[left];
    down[0] = x[lower] - x[upper];
    down[1] = y[lower] - y[upper];
    down[2] = z[lower] - z[upper];
    const scale = this.ground.amplitude / (1 + this.ground.amplitude * surface[left]);
    rise[0] = (surface[right] - surface[left]) * scale;
    rise[1] = (surface[lower] - surface[upper]) * scale;
  }

  private isBroad(footprint: number): boolean {
    const { across: a, down: b } = this.stencil;
    const x = a[1] * b[2] - a[2] * b[1];
    const y = a[2] * b[0] - a[0] * b[2];
    const z = a[0] * b[1] - a[1] * b[0];
    return Math.sqrt(x * x + y * y + z * z) > LEAST_AREA * footprint * footprint;
  }

  private finish({ places, channels, normals }: Sights, index: number): void {
    const { stencil, normal } = this;
    stencil.point[0] = places.x[index];
    stencil.point[1] = places.y[index];
    stencil.point[2] = places.z[index];
    // Liquid is level, even beside a cliff.
    const dry = channels.liquid ? 1 - channels.liquid[index] : 1;
    stencil.rise[0] *= dry;
    stencil.rise[1] *= dry;
    findNormal(stencil, normal);
    const scale = 1 / Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (let axis = 0; axis < 3; axis++) normals[axis][index] = normal[axis] * scale;
  }

  private ask(sights: Sights, index: number): void {
    const { probes, waiting } = this;
    const x = sights.places.x[index];
    const y = sights.places.y[index];
    const z = sights.places.z[index];
    const footprint = sights.places.footprint[index];
    // Two tangents that need no special case at a pole (Duff and others 2017).
    const sign = y < 0 ? -1 : 1;
    const bend = -1 / (sign + y);
    for (let corner = 0, at = 3 * waiting.length; corner < 3; corner++, at++) {
      const first = footprint * CORNERS[corner][0];
      const second = footprint * CORNERS[corner][1];
      probes.x[at] = x + first * (1 + sign * x * x * bend) + second * x * z * bend;
      probes.y[at] = y - first * sign * x - second * z;
      probes.z[at] = z + first * sign * x * z * bend + second * (sign + z * z * bend);
      probes.footprint[at] = footprint;
    }
    if (waiting.push(index) === PROBED) this.probe(sights);
  }

  private probe(sights: Sights): void {
    const { probes, surface, waiting } = this;
    if (waiting.length === 0) return;
    this.ground.sample(probes, EVERY_PROBE.subarray(0, 3 * waiting.length), { surface });
    for (const [order, index] of waiting.entries()) {
      this.span(probes, surface, 3 * order, 3 * order + 1, 3 * order, 3 * order + 2);
      this.finish(sights, index);
    }
    waiting.length = 0;
  }
}
