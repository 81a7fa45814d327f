/**
 * Which pixels of a picture need further rays, where those lie, and how their colours are blended.
 *
 * Textures and the field's noise are already filtered to the pixel, and more rays would only blur them. What is not
 * filtered is an outline, a ridge, the rim of the air, ground at a low angle, and a coast or a snow line in the field.
 */
import type { Sights } from './sights.js';

/** The step to a neighbour, in sRGB or alpha, from which a pixel on an edge gets 2 x 2 rays, and 4 x 4. */
export const EDGE_STEPS: readonly [soft: number, hard: number] = [0.08, 0.25];
/** A ridge is where a pixel's ground lies this many footprints from halfway between its neighbours'. */
const RIDGE = 0.75;

/** Neighbours this many footprints apart lie at so low an angle that the ground between them is not all sampled. */
const STRETCHED = 3;

/** Places within a pixel. The grid is turned, so that no two share a row or a column. */
function gridOf(side: number): number[][] {
  return Array.from({ length: side * side }, (_, index) => {
    const [column, row] = [index % side, Math.floor(index / side)];
    return [column + (side - 0.5 - row) / side, row + (column + 0.5) / side].map((place) => place / side);
  });
}
export const SOFT_GRID = gridOf(2);
const HARD_GRID = gridOf(4);

function stepAt(planes: readonly Float32Array[], at: number, stride: number): number {
  let step = 0;
  for (let channel = 0; channel < planes.length; channel++) {
    const plane = planes[channel];
    const here = plane[at];
    const across = Math.max(Math.abs(here - plane[at - 1]), Math.abs(here - plane[at + 1]));
    step = Math.max(step, across, Math.abs(here - plane[at - stride]), Math.abs(here - plane[at + stride]));
  }
  return step;
}

/** Whether the ground runs on unbroken through a pixel, between the neighbours that are `apart` indices away. */
function isUnbroken({ hit, colors, places }: Sights, at: number, apart: number): boolean {
  for (let other = at - apart; other <= at + apart; other += apart)
    if (!hit[other] || colors[3][other] < 1) return false;
  const x = (places.x[at - apart] + places.x[at + apart]) / 2 - places.x[at];
  const y = (places.y[at - apart] + places.y[at + apart]) / 2 - places.y[at];
  const z = (places.z[at - apart] + places.z[at + apart]) / 2 - places.z[at];
  return Math.sqrt(x * x + y * y + z * z) < RIDGE * places.footprint[at];
}

function isStretched({ places }: Sights, at: number, apart: number): boolean {
  const x = places.x[at + apart] - places.x[at - apart];
  const y = places.y[at + apart] - places.y[at - apart];
  const z = places.z[at + apart] - places.z[at - apart];
  return Math.sqrt(x * x + y * y + z * z) > STRETCHED * places.footprint[at];
}

/** Where each pixel of a square needs further rays, if it does. `first` is its upper left, in a grid of shaded rays. */
export function gridFor(
  pixels: Sights,
  first: number,
  stride: number,
  steps: typeof EDGE_STEPS,
): number[][] | undefined {
  let most = 0;
  for (let corner = 0; corner < 4; corner++) {
    const at = first + (corner >> 1) * stride + (corner & 1);
    const step = stepAt(pixels.colors, at, stride);
    if (step < steps[0] || step < most) continue;
    const isWhole = isUnbroken(pixels, at, 1) && isUnbroken(pixels, at, stride);
    most = Math.max(most, isWhole ? Math.min(step, stepAt(pixels.unfiltered, at, stride)) : step);
    if (most < steps[0] && (isStretched(pixels, at, 1) || isStretched(pixels, at, stride))) most = steps[0];
  }
  return most < steps[0] ? undefined : most < steps[1] ? SOFT_GRID : HARD_GRID;
}

/**
 * The mean of every fourth colour from `first` on. Colours blend by their squares, which is near to blending their
 * light, as a texture's do. Their cover of the background blends as it is, so that a sprite's edge has no fringe.
 */
export function blend(
  rays: Sights['colors'],
  first: number,
  end: number,
  pixels: Sights['colors'],
  pixel: number,
): void {
  const count = Math.ceil((end - first) / 4);
  let [red, green, blue, alpha, covers] = [0, 0, 0, 0, 0];
  for (let ray = first; ray < end; ray += 4) {
    const cover = Math.max(rays[0][ray], rays[1][ray], rays[2][ray], rays[3][ray]);
    if (!(cover > 0)) continue;
    red += (rays[0][ray] * rays[0][ray]) / cover;
    green += (rays[1][ray] * rays[1][ray]) / cover;
    blue += (rays[2][ray] * rays[2][ray]) / cover;
    alpha += rays[3][ray];
    covers += cover;
  }
  pixels[0][pixel] = Math.sqrt(red * covers) / count;
  pixels[1][pixel] = Math.sqrt(green * covers) / count;
  pixels[2][pixel] = Math.sqrt(blue * covers) / count;
  pixels[3][pixel] = alpha / count;
}
