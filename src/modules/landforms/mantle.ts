/** What the wind does to colour: it sweeps dark basalt bare in some provinces and drops bright dust on others. */
import { bell, mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, when } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import { fractal } from '../../noise/fractal.js';
import type { Body } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { earlier } from '../patterns/layout.js';
import { mottlingOf } from '../patterns/mottling.js';
import { rubbleOf } from '../patterns/rubble.js';
import { windStreaks } from '../patterns/wind.js';
import type { Layer } from '../preset.js';
import { deposit, type Relief } from '../terrain/landscape.js';

interface Scour {
  /** About 1 where the wind strips a province and -1 where it drops its load. It has no small detail. */
  broad: Float;
  /** About 1 in the hollows that trap dark sand, and under 0 on rims and knobs, which catch dust. */
  shelter: Float;
}

const scours = new WeakMap<Body, Scour>();

/** Basalt and dust are the two ends of this one cause, so it is built once for both. */
function scourOf(body: Body, relief: Relief): Scour {
  const known = scours.get(body);
  if (known) return known;
  const { at } = body;
  const { province, patches } = mottlingOf(body);
  // Provinces are longer than they are tall, as the winds that sweep them blow along the parallels.
  const zonal = { ...at, direction: at.direction.mul([1, 1.5, 1]) };
  const provinces = fractal(zonal, body.random.fork('scour'), {
    frequency: 1.15,
    octaves: 2,
    gain: 0.6,
    lacunarity: 2.2,
  });
  const tropics = bell(at.direction.y.div(0.85)).sub(0.55).mul(earlier(body, 'lowlands').mul(-1.3).add(1));
  const broad = provinces
    .mul(1.6)
    .add(tropics.mul(0.8))
    .add(province.mul(0.22))
    .add(patches.mul(0.09))
    .sub(earlier(body, 'volcanic').mul(1.1));
  const shelter = earlier(body, 'craterFloors')
    .mul(0.45)
    .sub(earlier(body, 'craters').clamp(-0.03, 0.015).mul(14))
    .sub(earlier(body, 'mesas').mul(0.9))
    .add(earlier(body, 'valleys').mul(0.7))
    .add(earlier(body, 'grabens').mul(0.6))
    .sub(earlier(body, 'wrinkleRidges').mul(0.35))
    .sub(relief.exposure.mul(0.5));
  const built = { broad, shelter };
  scours.set(body, built);
  return built;
}

/** Roughly the scour that this share of the surface exceeds. */
const exceededBy = (share: number): number => 0.42 * Math.log((1.001 - share) / (share + 0.001));

/** A colour made a little redder or yellower, and lighter or darker, by the seed. */
function varied(body: Body, color: string, variety: number): Vec3 {
  const random = body.random.fork('palette');
  const [hue, light] = [random.between(-variety, variety), 1 + 0.06 * random.between(-variety, variety)];
  return rgb(color).mul(vec3(1 - 0.03 * hue, 1 + 0.04 * hue, 1 + 0.08 * hue).scale(light));
}

/** Canyon walls and floors keep most of their own colour. */
const open = (body: Body): Float => earlier(body, 'canyon').mul(-1.5).add(1).max(0.5);

/** How far short of a dark province, in scour, the last patches of dark sand lie. */
const OUTLIERS = 1;

export function basalt(body: Body, relief: Relief, settings: Layer<'basalt'>): Relief {
  const { broad, shelter } = scourOf(body, relief);
  const { province, patches, grain } = mottlingOf(body);
  const over = broad.sub(exceededBy(settings.share));
  const streaks = windStreaks(body, 55, 2);
  const ragged = streaks.mul(0.5).add(rubbleOf(body).mul(0.45)).add(grain.mul(0.55));
  // The veil of dust never quite clears, so even the heart of a province keeps its streaks and its pale rims.
  const veil = smoothstep(
    -0.7,
    1.05,
    over.min(over.mul(0.3).add(0.28)).add(shelter.mul(0.25)).add(ragged.mul(0.27)).add(patches.mul(0.16)),
  );
  // Some of a province's edges are sharp and follow the ground. The rest fade over a long way.
  const front = smoothstep(-0.04, 0.1, over.add(shelter.mul(0.25)).add(ragged.mul(0.26)).add(patches.mul(0.2)));
  const sharp = smoothstep(0.25, -0.2, province).mul(0.3).add(0.07);
  const supply = over.min(0.25).mul(0.45).add(patches.mul(0.55)).sub(province.mul(0.35));
  const trapped = smoothstep(0.6, 0.92, supply.add(shelter.mul(0.55)).add(ragged.mul(0.65)));
  const swept = mix(mix(veil.mul(0.9), front.mul(0.8), sharp), 1, trapped.mul(0.8)).mul(ramp(-OUTLIERS, -0.7, over));
  const near = over.gt(-OUTLIERS);
  const dark = varied(body, settings.color, settings.variety);
  return deposit(relief, {
    share: body.cause('basalt', when(near, swept.mul(open(body)))),
    albedo: () => dark.scale(when(near, trapped.mul(-0.2).sub(ragged.mul(0.08))).add(1)),
    roughness: 0.82,
    unit: 'basalt',
  });
}

export function dust(body: Body, relief: Relief, settings: Layer<'dust'>): Relief {
  const { broad, shelter } = scourOf(body, relief);
  const under = broad.neg().sub(exceededBy(settings.share));
  const cover = smoothstep(-0.8, 0.6, under).mul(earlier(body, 'freshLava').mul(-0.75).add(1));
  const [thin, thick] = [settings.color, settings.thickColor].map((color) => varied(body, color, settings.variety));
  const { province, patches, grain } = mottlingOf(body);
  const tone = shelter.mul(-0.075).add(grain.mul(0.028)).add(patches.mul(0.015)).add(1);
  // The finest dust is the reddest, and the wind sorts it by province.
  const sorted = vec3(1, province.mul(0.035).add(1), province.mul(0.1).add(1));
  return deposit(relief, {
    share: body.cause('dust', cover.mul(open(body)).mul(0.88)),
    albedo: () =>
      thin
        .mix(thick, ramp(0.2, 1.7, under))
        .mul(sorted)
        .scale(tone),
    roughness: 1,
    cover: 'sand',
    unit: 'dust',
  });
}
