import { bell, cosTurns, mix, ramp, smoothMax, smoothstep } from '../../../graph/functions.js';
import { type Float, float, when } from '../../../graph/scalar.js';
import { type Vec3, whenVec3 } from '../../../graph/vector.js';
import { broadNoise, resolved } from '../../../noise/fractal.js';
import { gullies } from '../../../noise/gullies.js';
import type { Place } from '../../../noise/place.js';
import type { Random } from '../../../noise/random.js';
import { signal, withGradient } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { renew, replaceCrust } from '../../patterns/crust.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { rubbleOf } from '../detail.js';
import { CANYONS, type CanyonSettings } from './keys.js';
import { measureWalls, plateauOf } from './walls.js';

/** From 0 at a canyon's rim to 1 on its floor. */
export const CANYON = signal(() => float(0));

/** The width of a full wall, as a share of the trunk's half-width. */
const WALL = 0.5;

const fold = (noise: Float): Float => noise.squared().add(0.001).sqrt();

/** A place's distance inside the rim and the way up the walls from it, with two noises of about ±0.5: fine, and broad. */
type Section = Record<'inside' | 'rubble' | 'patches', Float> & { uphill: Vec3 };

/** `change` is in elevation. `cut` runs from 0 at the rim to 1 on the floor, and `share` is how much its colour shows. */
type Carved = Record<'change' | 'cut' | 'tone' | 'share', Float> & { gradient: Vec3 };

export function carveCanyon(
  at: Place,
  random: Random,
  { width, depth }: Pick<CanyonSettings, 'width' | 'depth'>,
  { inside, uphill, rubble, patches }: Section,
): Carved {
  const alcoves = broadNoise(at.direction, random.fork('alcoves'), 0.9 / width);
  // Folded noise bites round scallops out of the rim and leaves sharp spurs between them.
  const scallops = broadNoise(at.direction, random.fork('scallops'), 2.3 / width).add(rubble.mul(0.2));
  const notches = bell(scallops.sub(alcoves).mul(6)).mul(smoothstep(-0.1, 0.3, alcoves.add(rubble)));
  const bites = fold(alcoves).mul(0.42).add(fold(scallops).mul(0.2)).add(notches.mul(0.1)).add(rubble.mul(0.07));
  const recess = bites
    .sub(0.1)
    .min(0.45)
    .mul(width)
    .mul(smoothstep(-0.6 * width, -0.2 * width, inside));
  const down = inside.add(recess).div(WALL * width);
  // A cliff under the rim, a bench of slumped rock whose width varies, and a second fall to the floor.
  const blur = at.footprint.div(width).clamp(0.02, 0.3);
  const upper = smoothMax(down, 0, blur).div(0.5).min(1).oneMinus().squared().oneMinus();
  const lower = smoothstep(alcoves.mul(0.5).add(0.42).clamp(0.15, 0.65), 1, down);
  const cut = mix(upper, lower, 0.52);
  const wall = smoothstep(0, 0.2, down).mul(smoothstep(1.25, 0.45, down));
  const slope = uphill.scale(wall.mul((1.2 * depth) / (WALL * width)));
  // Finer gullies would pinch into thin creases along the ribs, so debris alone roughens the walls at that scale.
  const coarse = { ...at, footprint: at.footprint.max(0.04 * width) };
  const ribs = gullies(coarse, random.fork('ribs'), 2.4 / width, {
    gradient: slope,
    depth: wall.mul(uphill.dot(uphill)).mul(0.06 * depth),
    crest: 0,
  });
  const onWall = wall.gt(0);
  const mounds = smoothstep(0.12, 0.4, alcoves.neg().add(rubble.mul(0.3))).mul(smoothstep(1, 1.4, down));
  const slides = rubble.mul(cut).mul(smoothstep(0, 0.3, alcoves).mul(0.07).add(wall.mul(0.04)).add(0.008));
  const change = cut.sub(mounds.mul(0.2)).sub(slides).mul(-depth).add(when(onWall, ribs.height));
  const beds = cosTurns(change.mul(7 / Math.max(depth, 1e-6))).mul(resolved(at, 25 / width));
  // Dark sand lies along the foot of the walls, and pale beds stand in mounds on the floor.
  const sand = smoothstep(
    0,
    0.25,
    patches
      .add(rubble.mul(0.5))
      .add(bell(down.sub(1)).mul(0.25))
      .sub(0.12),
  )
    .mul(smoothstep(0.65, 1, down))
    .mul(mounds.oneMinus());
  return {
    change,
    gradient: slope.add(whenVec3(onWall, ribs.gradient)),
    cut,
    tone: when(onWall, beds.mul(0.07).add(ribs.spur.mul(0.13)).mul(wall))
      .add(mounds.mul(0.28))
      .add(rubble.mul(0.12))
      .sub(sand.mul(0.42)),
    share: ramp(-0.1, 0.3, down).mul(0.55).add(cut.mul(0.4)),
  };
}

export const wallColor = ({ color }: CanyonSettings, tone: Float): Vec3 =>
  rgb(color).mul([tone.add(1), tone.mul(0.9).add(1), tone.mul(0.75).add(1)]);

export const canyons = defineLandform({
  ...CANYONS,
  phase: 'landforms',
  build(body, settings) {
    const { at } = body;
    const { width } = settings;
    const random = body.random.fork('canyons');
    const { inside, ...walls } = measureWalls(body, settings);
    const uphill = walls.uphill.scale(float(1).div(walls.weight.add(1e-6)));

    const close = inside.gt(-0.6 * width);
    const noises = { rubble: rubbleOf(body), patches: mottlingOf(body).patches };
    const { change, gradient, cut, tone, share } = carveCanyon(at, random, settings, { inside, uphill, ...noises });
    withGradient(body, change, gradient);
    replaceCrust(body, body.cause('canyon', body.write(CANYON, when(close, cut))));
    body.raise(when(close, change));
    renew(body, smoothstep(0.3 * width, -width, inside));
    renew(body, mix(1, 0.12, plateauOf(body, settings)));
    body.deposit({
      share: when(close, share),
      albedo: wallColor(settings, when(close, tone)),
      unit: 'canyon',
    });
  },
});
