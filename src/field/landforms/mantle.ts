/** What the wind does to colour: it sweeps dark basalt bare in some provinces and drops bright dust on others. */
import { bell, mix, ramp, smoothstep } from '../../graph/functions.js';
import type { Float } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import { fractal } from '../../noise/fractal.js';
import { displace } from '../../noise/warp.js';
import type { Layer } from '../../preset/schema.js';
import type { Body } from '../body.js';
import { rgb } from '../color.js';
import { mottlingOf } from '../mottling.js';
import { deposit, type Relief } from '../terrain/relief.js';
import { earlier } from './layout.js';
import { windOf, windStreaks } from './wind.js';

interface Scour {
  /** About 1 where the wind strips the ground and -1 where it drops its load. */
  scour: Float;
  /** Its part that is finer than a province. */
  patches: Float;
}

const scours = new WeakMap<Body, Scour>();

/** Basalt and dust are the two ends of this one cause, so it is built once for both. */
function scourOf(body: Body, relief: Relief): Scour {
  const known = scours.get(body);
  if (known) return known;
  const { at } = body;
  const random = body.random.fork('scour');
  const streaks = windStreaks(body, 17, 9);
  const mottling = mottlingOf(body);
  const patches = mottling.patches.add(mottling.grain).add(mottling.province.mul(0.3));
  // Provinces are read from upwind by an amount that varies across the wind, which feathers their ends.
  const upwind = displace(at, windOf(body).scale(streaks.mul(0.08)));
  const provinces = fractal(upwind, random.fork('provinces'), {
    frequency: 1.25,
    octaves: 3,
    gain: 0.55,
    lacunarity: 2.2,
  });
  const tropics = bell(at.direction.y.div(0.85)).sub(0.55).mul(earlier(body, 'lowlands').mul(-1.3).add(1));
  // Dark sand is trapped on the floors of some craters, and rims catch dust.
  const trapped = earlier(body, 'craterFloors')
    .mul(patches.mul(0.3).add(0.08))
    .sub(earlier(body, 'craters').clamp(-0.03, 0.03).mul(3.5));
  const scour = provinces
    .mul(1.75)
    .add(tropics.mul(0.7))
    .add(patches.mul(0.26))
    .add(streaks.mul(0.11))
    .sub(relief.exposure.mul(0.18))
    .add(trapped)
    .sub(earlier(body, 'volcanic').mul(1.1));
  const built = { scour, patches: mix(patches, streaks, 0.3) };
  scours.set(body, built);
  return built;
}

/** Roughly the scour that this share of the surface exceeds. */
const exceededBy = (share: number): number => 0.42 * Math.log((1.001 - share) / (share + 0.001));

/** A colour made a little redder or yellower, and lighter or darker, by the seed. */
function varied(body: Body, color: string, variety: number): Vec3 {
  const random = body.random.fork('palette');
  const [hue, light] = [random.between(-variety, variety), 1 + 0.06 * random.between(-variety, variety)];
  return rgb(color).mul(vec3(1 - 0.04 * hue, 1 + 0.07 * hue, 1 + 0.13 * hue).scale(light));
}

/** Canyon walls and floors keep most of their own colour. */
const open = (body: Body): Float => earlier(body, 'canyon').mul(-1.5).add(1).max(0.25);

export function basalt(body: Body, relief: Relief, settings: Layer<'basalt'>): Relief {
  const { scour, patches } = scourOf(body, relief);
  const over = scour.sub(exceededBy(settings.share));
  const swept = smoothstep(-0.7, 0.3, over)
    .mul(0.4)
    .add(smoothstep(-0.1, 0.16, over).mul(0.2))
    .add(smoothstep(0, 1.1, over).mul(0.4));
  return deposit(relief, {
    share: body.cause('basalt', swept.mul(open(body))),
    albedo: () => varied(body, settings.color, settings.variety).scale(patches.mul(-0.16).add(1)),
    roughness: 0.82,
    unit: 'basalt',
  });
}

export function dust(body: Body, relief: Relief, settings: Layer<'dust'>): Relief {
  const { scour, patches } = scourOf(body, relief);
  const under = scour.neg().sub(exceededBy(settings.share));
  const cover = smoothstep(-0.6, 0.6, under).mul(earlier(body, 'freshLava').mul(-0.9).add(1));
  const [thin, thick] = [settings.color, settings.thickColor].map((color) => varied(body, color, settings.variety));
  return deposit(relief, {
    share: body.cause('dust', cover.mul(open(body)).mul(0.88)),
    albedo: () => thin.mix(thick, ramp(0.2, 1.7, under)).scale(patches.mul(-0.07).add(1)),
    roughness: 1,
    unit: 'dust',
  });
}
