/**
 * Plateaus of old, crumpled crust. Two sets of ridges cross on each, at every scale, and the lava of the plains runs
 * in between them along the margin.
 */

import { lookUp, repeat, table } from '../../graph/control.js';
import { mix, ramp, smoothMax, smoothstep } from '../../graph/functions.js';
import { type Float, float, int, selectInt, when } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import { broadNoise, FADE_END, FINEST_FREQUENCY, fade } from '../../noise/fractal.js';
import { gradientNoise } from '../../noise/gradient.js';
import type { Random } from '../../noise/random.js';
import { type Body, elevationPerRadius, signal, takenAsLevel } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction, number, whole } from '../../recipe/values.js';
import { dot } from '../../sphere/directions.js';
import { replaceCrust } from '../patterns/crust.js';
import { mottlingOf } from '../patterns/mottling.js';
import { bandsOf } from './detail.js';
import { BARE_ROCK } from './mantle/ledges.js';

/** 1 where a plateau stands out of the plains. */
export const TESSERAE = signal(() => float(0));

/** How far outliers may lie beyond a plateau's outline, in its radii. */
const FRINGE = 0.75;
/** How many times longer than wide a ridge is. */
const STRETCH = 4;
/** Each set of ridges is this much finer than the last, which it crosses. */
const LACUNARITY = 1.7;
/** Radians between each set and the last. */
const CROSSING = 1.33;
/** The mean of a ridge's profile. */
const RIDGE_MEAN = 0.25;
/** As a share of a ridge's height. */
const GROOVE_DEPTH = 0.36;
const COLUMNS = 11;

/** For each plateau: its centre, its long and short axes, and their half lengths in radians. Largest first. */
function placePlateaus(random: Random, count: number, coverage: number): Float32Array {
  const areas = Array.from({ length: count }, (_, rank) => random.between(0.7, 1.3) / (rank + 0.8));
  const total = areas.reduce((all, area) => all + area, 0);
  const placed: { frame: ReturnType<Random['frame']>; radius: number }[] = [];
  for (const area of areas) {
    const radius = Math.sqrt((4 * Math.max(coverage, 1e-4) * area) / total);
    const room = ([centre]: ReturnType<Random['frame']>): number =>
      Math.min(9, ...placed.map((other) => Math.sqrt(2.001 - 2 * dot(centre, other.frame[0])) - 1.5 * other.radius));
    const tries = Array.from({ length: 12 }, () => random.frame());
    placed.push({ frame: tries.find((frame) => room(frame) > 2 * radius) ?? tries[0], radius });
  }
  return Float32Array.from(
    placed.flatMap(({ frame, radius }) => {
      const drawnOut = random.between(1.1, 1.6);
      return [...frame.flat(), radius * drawnOut, radius / drawnOut];
    }),
  );
}

/**
 * `inside` is 1 at the middle, 0 on the outline and never under -FRINGE. It is found at `bent`, so that no outline is an
 * ellipse. The others are in radii along the plateau's axes.
 */
function nearestPlateau(
  direction: Vec3,
  bent: Vec3,
  rows: Float32Array,
): { inside: Float; along: Float; across: Float } {
  const plateaus = table(rows);
  const start = { row: int(0), nearest: int(0), first: float(0), second: float(0) };
  const axis = (row: typeof start.row, from: number, place = bent): Float =>
    place.dot(vec3(lookUp(plateaus, row, from), lookUp(plateaus, row, from + 1), lookUp(plateaus, row, from + 2)));
  const found = repeat(rows.length / COLUMNS, start, ({ row, nearest, first, second }) => {
    const [long, short] = [9, 10].map((column) => lookUp(plateaus, row, column));
    const out = vec3(axis(row, 3).div(long), axis(row, 6).div(short), axis(row, 0).oneMinus().div(short)).length();
    const claim = float(1 + FRINGE).sub(out);
    return {
      row: row.add(COLUMNS),
      nearest: selectInt(claim.gt(first), row, nearest),
      first: first.max(claim),
      second: second.max(claim.min(first)),
    };
  });
  // Where two meet, both sink away, so that one's ridges never end against the other's.
  const inside = found.first.sub(found.second).sub(FRINGE);
  return { inside, along: axis(found.nearest, 3, direction), across: axis(found.nearest, 6, direction) };
}

/** `height` is a share of the radius for a rise over run of 1. `crests` is about ±0.5, and as strong at every scale. */
function crossingRidges(body: Body, along: Float, across: Float, frequency: number, bias: Float) {
  const start = {
    ...{ first: across, second: along, bias, drag: float(0), stretched: float(0), frequency: float(frequency) },
    ...{ seed: int(body.random.fork('tessera ridges').int32()), height: float(0), crests: float(0) },
  };
  return repeat(
    Math.log(FINEST_FREQUENCY / 2 / frequency) / Math.log(LACUNARITY),
    start,
    (set) => {
      const worn = ramp(0, 25 * frequency, set.frequency);
      const point = vec3(
        set.first.mul(set.frequency).add(set.drag),
        set.second.mul(set.frequency).div(mix(STRETCH, 1.8, worn)),
        0.37,
      );
      const noise = gradientNoise(point, set.seed);
      const shown = fade(body.at.footprint.mul(set.frequency).mul(1.2));
      // Sets that were squeezed are sharp ridges, and those that were stretched are grooves between flat blocks.
      const ridge = float(RIDGE_MEAN).sub(noise.squared().add(0.001).sqrt());
      const wall = body.at.footprint.mul(set.frequency).mul(0.7).add(0.2);
      const groove = smoothstep(0, wall, noise.abs())
        .sub(mix(1, 0.2, wall.mul(1.3)))
        .mul(GROOVE_DEPTH);
      const crest = mix(ridge, groove, set.stretched.mul(mix(1, 0.35, worn)))
        .mul(shown)
        .mul(set.bias.add(1));
      // The broadest folds are gentle, and the finest are worn.
      const steep = ramp(0, 3 * frequency, set.frequency).mul(mix(1.3, 0.5, worn));
      return {
        first: set.second.mul(Math.sin(CROSSING)).add(set.first.mul(Math.cos(CROSSING))),
        // Each fold drags the set that crosses it aside.
        drag: noise.mul(0.55).add(set.drag.mul(0.4)),
        second: set.second.mul(Math.cos(CROSSING)).sub(set.first.mul(Math.sin(CROSSING))),
        bias: set.bias.neg(),
        stretched: set.stretched.oneMinus(),
        frequency: set.frequency.mul(LACUNARITY),
        seed: set.seed.add(0x632be5ab),
        height: set.height.add(crest.mul(steep).div(set.frequency)),
        crests: set.crests.mul(mix(1, 0.88, shown)).add(crest),
      };
    },
    (set) => body.at.footprint.mul(set.frequency).mul(1.2).lt(FADE_END),
  );
}

export const tesserae = defineLandform({
  name: 'tesserae',
  description: 'High plateaus of crumpled crust, where ridges and grooves cross.',
  keys: {
    count: whole(11, 1, 24, 'How many plateaus there are. A few are large, and most are small.'),
    coverage: number(0.1, 0, 0.4, 'Roughly the share of the surface that they cover.'),
    height: fraction(0.25, 'Elevation that a plateau adds.'),
    frequency: number(52, 5, 500, 'Roughly how many of the broadest ridges lie across a radian.'),
    steepness: number(0.14, 0, 0.5, 'Rise over run of the ridges of each size.'),
    color: color('#a5947b', 'Colour of the ridges. The grooves are darker.'),
  },
  phase: 'landforms',
  build(body, settings) {
    const { at } = body;
    const { province, patches } = mottlingOf(body);
    const { hills } = bandsOf(body);
    const rows = placePlateaus(body.random.fork('tesserae'), settings.count, settings.coverage);
    // It never fades, so that a plateau has the same outline in the smallest map.
    const bays = broadNoise(at.direction, body.random.fork('tessera bays'), 14);
    const [swing, kink] = [province.mul(0.13), bays.mul(0.04)];
    const bent = at.direction.add([swing.add(kink), kink.sub(swing), kink.neg().add(hills.mul(0.012))]).normalize();
    const { inside, along, across } = nearestPlateau(at.direction, bent, rows);
    const ragged = province.mul(1.25).add(bays.mul(0.3)).add(patches.mul(0.12)).add(hills.mul(0.05));
    const margin = inside.add(ragged.mul(ramp(-FRINGE, -0.15, inside)));
    const isNear = margin.gt(-0.35);

    const sway = patches.mul(0.006).add(hills.mul(0.001));
    const ridges = crossingRidges(
      body,
      along.add(province.mul(0.07)),
      across.add(sway),
      settings.frequency,
      patches.mul(0.7).sub(province.mul(0.5)).clamp(-0.45, 0.45),
    );
    const folds = ridges.height.mul(settings.frequency);
    const emerged = margin.mul(1.5).add(folds.mul(ramp(-0.35, -0.1, margin)));
    // Lava has also ponded in the deepest grooves.
    const flood = mix(0, -0.22, smoothstep(0, 0.3, margin)).add(patches.mul(ramp(0, 0.3, margin)).mul(0.2));
    const freeboard = emerged.min(folds.sub(flood).add(smoothstep(0.3, 0, margin).mul(0.5)));
    const shore = at.footprint.mul(0.5 * settings.frequency).add(0.004);
    const share = body.cause('tesserae', when(isNear, smoothstep(shore.neg(), shore, freeboard)));
    const crumpled = smoothMax(folds.sub(flood).add(0.05).max(0).min(freeboard), 0, 0.004);
    const plateau = smoothstep(-0.15, 0.6, margin).mul(patches.mul(0.22).add(province.mul(0.3)).add(0.9));
    const relief = crumpled.mul((settings.steepness / settings.frequency) * elevationPerRadius(body, 0.002));
    body.raise(plateau.mul(settings.height).add(takenAsLevel(body, when(isNear, relief))));

    body.write(TESSERAE, takenAsLevel(body, share));
    body.write(BARE_ROCK, body.read(BARE_ROCK).add(share.mul(0.3)));
    replaceCrust(body, share);
    const tone = when(isNear, ridges.crests.mul(0.42).add(plateau.mul(0.2)).add(0.8));
    body.deposit({
      share: share.mul(plateau.mul(0.55).add(bays.mul(0.3)).add(0.25)).saturate(),
      albedo: rgb(settings.color).scale(tone),
      unit: 'tesserae',
    });
  },
});
