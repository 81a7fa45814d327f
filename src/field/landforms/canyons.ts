import { cosTurns, ramp, smoothMax, smoothstep } from '../../graph/functions.js';
import { float, when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { fractal, resolved } from '../../noise/fractal.js';
import { gullies } from '../../noise/gullies.js';
import type { Layer } from '../../preset/schema.js';
import type { Body } from '../body.js';
import { rgb } from '../color.js';
import { deposit, type Relief } from '../terrain/relief.js';
import { measureWalls } from './canyon-walls.js';

type Settings = Layer<'canyons'>;

/** The width of a full wall, as a share of the trunk's half-width. */
const WALL = 0.55;

export function canyons(body: Body, relief: Relief, settings: Settings): Relief {
  if (body.world.keptAbove) return relief;
  const { at } = body;
  const { width, depth } = settings;
  const random = body.random.fork('canyons');
  const { inside, ...walls } = measureWalls(body, settings);
  const uphill = walls.uphill.scale(float(1).div(walls.weight.add(1e-6)));

  const close = inside.gt(-0.6 * width);
  const alcoves = fractal(at, random.fork('alcoves'), { frequency: 1.1 / width, gain: 0.41, lacunarity: 2.2 });
  const recess = alcoves.mul(0.3 * width).mul(smoothstep(-0.6 * width, 0, inside));
  const down = inside.add(recess).div(WALL * width);
  // Steep at the rim and gentle on the talus below.
  const cut = smoothMax(down, 0, at.footprint.div(width).clamp(0.02, 0.3)).min(1).oneMinus().squared().oneMinus();
  const wall = smoothstep(0, 0.2, down).mul(smoothstep(1.25, 0.45, down));
  const slope = uphill.scale(wall.mul((1.2 * depth) / (WALL * width)));
  // Finer gullies would pinch into thin creases along the ribs, so debris alone roughens the walls at that scale.
  const coarse = { ...at, footprint: at.footprint.max(0.04 * width) };
  const ribs = gullies(coarse, random.fork('ribs'), 2.4 / width, {
    gradient: slope,
    depth: wall.mul(uphill.dot(uphill)).mul(0.085 * depth),
    crest: 0,
  });
  const mounds = smoothstep(0.05, 0.5, alcoves.neg()).mul(smoothstep(0.9, 1.3, down));
  const debris = fractal(at, random.fork('debris'), { frequency: 2.5 / width, gain: 0.44, lacunarity: 2.3 });
  const slides = debris.mul(cut).mul(smoothstep(-0.3, 0.3, alcoves).mul(0.06).add(wall.mul(0.03)).add(0.015));
  const change = cut.sub(mounds.mul(0.2)).sub(slides).mul(-depth).add(ribs.height);

  body.cause('canyon', when(close, cut));
  const beds = cosTurns(change.mul(7 / Math.max(depth, 1e-6))).mul(resolved(at, 25 / width));
  const tone = when(
    close,
    beds.mul(0.07).add(ribs.spur.mul(0.13)).mul(wall).add(mounds.mul(0.3)).add(debris.mul(0.2)).add(alcoves.mul(-0.15)),
  );
  return deposit(
    {
      ...relief,
      elevation: relief.elevation.add(when(close, change)),
      gradient: relief.gradient.add(whenVec3(close, slope.add(ribs.gradient))),
      age: relief.age.mul(smoothstep(0.3 * width, -width, inside)),
    },
    {
      share: when(close, ramp(-0.1, 0.9, down).mul(0.35).add(cut.mul(0.6))),
      albedo: () => rgb(settings.color).scale(tone.add(1)),
      unit: 'canyon',
    },
  );
}
