/** The ground of a height map. Detail is added only below its pixels, and never turns land to sea or sea to land. */

import { gradient } from '../../graph/derivative.js';
import { ramp } from '../../graph/functions.js';
import { sampleCubic, sampleLinear } from '../../graph/grid.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { vec3, whenVec3 } from '../../graph/vector.js';
import { fractal } from '../../noise/fractal.js';
import { type Body, setGround, signal, withGradient } from '../../recipe/body.js';
import type { GroundStep } from '../../recipe/module.js';
import type { GridName } from '../../simulation/world.js';
import { gridOf, hasSea, LANDSCAPE, RUGGED, WORLD } from '../terrain/landscape.js';
import { publishTectonics } from './continents.js';

/** A height map's own elevation, before any detail. */
export const IMPORTED_HEIGHTS = signal<Float | null>(() => null);

/** A cubic rings beside a cliff, which would flood a low plain or raise a reef. This keeps the sign of `linear`. */
function onSideOf(linear: Float, cubic: Float): Float {
  const bend = cubic.sub(linear);
  return linear.add(bend.mul(linear.abs()).div(linear.squared().add(bend.squared().mul(2)).add(1e-20).sqrt()));
}

/** `pixel` is in radians. */
function readHeights(body: Body, pixel: number): void {
  const { at, random } = body;
  const isWet = hasSea(body);
  const frequency = 0.5 / pixel;
  publishTectonics(body);

  // Where there are valleys, they are the only detail but for the coasts.
  const { valleys, preset, grids } = body.read(WORLD);
  const uncut =
    valleys && preset.gullies?.depth ? ramp(0.99, 0, sampleLinear(valleys.covered, at.direction)) : float(1);
  const reach = Math.max(pixel, Math.PI / 2 / gridOf(body, 'shore').cells);
  const coastal = isWet ? ramp(2 * reach, reach, sampleLinear(gridOf(body, 'shore'), at.direction).abs()) : 0;
  const swirled = uncut.max(coastal);
  // A swirl of a fraction of a pixel hides the image's rows, and frays its coasts.
  const eddies = fractal(at, random.fork('meanders'), {
    frequency,
    octaves: 6,
    gain: isWet ? 0.26 : 0.12,
    lacunarity: 2.3,
  });
  const swirl = at.direction.cross(gradient(eddies, at.direction)).scale(swirled.mul((0.11 * pixel) / frequency));
  const onGrid = at.direction.add(whenVec3(swirled.gt(0), swirl));
  const read = (name: GridName) => sampleLinear(gridOf(body, name), onGrid);

  const cubic = sampleCubic(gridOf(body, 'elevation'), onGrid);
  const own = isWet ? onSideOf(read('elevation'), cubic) : cubic;
  const heights = grids.raised ? own.add(sampleCubic(grids.raised, onGrid)) : own;
  const steepness = read('steepness');
  const hills = fractal(at, random.fork('hills'), { frequency, gain: 0.52, lacunarity: 2.2 });
  const hillHeight = isWet
    ? steepness.mul(0.3).add(heights.abs().mul(0.6).min(0.3)).mul(pixel).min(heights.abs().mul(0.25))
    : steepness.mul(0.2 * pixel);
  const trend = vec3(read('gradientX'), read('gradientY'), read('gradientZ'));
  setGround(body, heights.add(when(uncut.gt(0), hills.mul(hillHeight).mul(uncut))), () => trend);
  body.write(IMPORTED_HEIGHTS, withGradient(body, heights, trend));
  body.cause('sediment', float(0));
  body.write(LANDSCAPE, {
    trend,
    ruggedness: steepness.div(RUGGED).saturate(),
    exposure: read('exposure'),
    prominence: read('prominence'),
    onGrid,
    cell: pixel,
  });
}

export const importedHeights: GroundStep = {
  phase: 'shape',
  build(body) {
    if (body.importedPixel) readHeights(body, body.importedPixel);
  },
};
