/** A planet from straight above a place, with parallel rays and the viewer's light: for previews and thumbnails. */

import { airHeightOf } from '../../shading/air/air.js';
import { appearanceOf } from '../../shading/appearance.js';
import { compileShader, PictureShader, type ShadedWorld, type Viewpoint } from '../../shading/cpu/shader.js';
import type { ShadedManifest } from '../../shading/moment.js';
import type { Triple } from '../../sphere/cube.js';
import { type Frame, fromFrame } from '../../sphere/directions.js';
import { along } from '../place.js';
import { CORONA_SHOWN } from '../view/opening.js';
import type { Camera } from './camera.js';
import type { GroundSource } from './ground-source.js';
import { Painter } from './painter.js';

/** 8-bit sRGB, three bytes a pixel, row by row. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** The share of the picture's width that the planet spans, with its air and its highest possible peak. */
const FILL = 0.96;
/** Air gets no more room than this, in radii, or it would crowd out the planet. Its top is too thin to see. */
const MOST_AIR = 0.06;
/** In radii: beyond any ring, and far enough that shading adds no close detail. */
const EYE_DISTANCE = 32;
/** The steps between neighbouring pixels that earn more rays. Only outlines and the like do, since a preview is quick. */
const EDGES = [0.3, Infinity] as const;

/** Toward the sun, in the frame's axes: from the upper left, as relief maps are lit. */
const UPPER_LEFT: Triple = [-0.48, 0.3, 0.824];
/** For rings: it lights the face of them that is seen, and their shadow hides behind them. */
const LEFT: Triple = [-0.56, 0, 0.828];

/** The width of a pixel, in radii, at which the body fits a picture. Rings count unless they are left out. */
export function globeFootprint(manifest: ShadedManifest, amplitude: number, size: number, hasRings = true): number {
  const rings = hasRings && manifest.rings ? manifest.rings.outerRadiusKm / manifest.radiusKm : 0;
  const mostAir = Math.max(MOST_AIR, CORONA_SHOWN * (appearanceOf(manifest).corona?.height ?? 0));
  return (2 * Math.max(1 + amplitude, 1 + Math.min(mostAir, airHeightOf(manifest, 1)), rings)) / (FILL * size);
}

export interface GlobeOptions extends Pick<Viewpoint, 'without'> {
  /** Toward the sun, in the frame's axes. */
  sun?: Triple;
  /** The width of a pixel, in radii. By default the whole body fits. */
  footprint?: number;
  /** The point in the middle of the picture. By default, the body's centre. */
  centre?: Triple;
}

export function renderGlobe(
  ground: GroundSource,
  world: ShadedWorld,
  frame: Frame,
  size: number,
  { sun = world.manifest.rings ? LEFT : UPPER_LEFT, without, footprint, centre = [0, 0, 0] }: GlobeOptions = {},
): Picture {
  const camera: Camera = {
    width: size,
    height: size,
    eye: along(centre, frame.up, EYE_DISTANCE),
    right: frame.east,
    up: frame.north,
    forward: fromFrame(frame, 0, 0, -1),
    pixel: [0, footprint ?? globeFootprint(world.manifest, ground.amplitude, size, !without?.includes('rings'))],
  };
  const { eye, forward: parallel, pixel } = camera;
  const shader = new PictureShader(compileShader(world));
  shader.aim({ eye, parallel, pixel, sun: fromFrame(frame, ...sun), time: 0, without });
  const pixels = new Uint8Array(3 * size * size);
  const whole = { left: 0, top: 0, width: size, height: size };
  new Painter(ground, shader, 1, EDGES).paint(camera, whole, { bytes: pixels, rowBytes: 3 * size });
  return { width: size, height: size, pixels };
}
