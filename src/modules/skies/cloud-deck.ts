/**
 * An unbroken deck of cloud, in air that circles the planet far faster than the ground turns.
 *
 * Cloud wells up at the equator and drifts to the poles, falling behind or running ahead as it goes. So one pattern,
 * turned about the axis by an angle that grows with latitude, gives cells at the equator, chevrons beside it and
 * spirals round the poles. Nothing is simulated.
 */

import { z } from 'zod';
import { bell, cos, log, mix, sin, smoothstep, sum } from '../../graph/functions.js';
import type { Float, FloatLike } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import { fractal, type Octaves } from '../../noise/fractal.js';
import { warp } from '../../noise/warp.js';
import { type Body, CAUSES } from '../../recipe/body.js';
import type { SettingsOf } from '../../recipe/layer.js';
import { defineModule } from '../../recipe/module.js';
import { color, fraction, number } from '../../recipe/values.js';
import { CLOUDS } from './clouds/keys.js';

const keys = {
  shadeColor: color('#c2a068', 'Colour of its darkest markings. The palest have `clouds.color`.'),
  contrast: fraction(0.6, 'How strong the markings are. 0 is a blank deck.'),
  shear: number(1.7, 0, 5, 'How far the wind has drawn them out. 0 leaves blotches, and 5 all but bands.'),
  points: z.enum(['east', 'west']).default('west').describe('The way that the chevrons point.'),
  convection: fraction(0.5, 'How mottled the low latitudes are.'),
  collarDeg: number(60, 20, 85, 'Latitude of the bright collar round each pole.'),
};
type Settings = SettingsOf<typeof keys>;

/** The latitude, in radians, within which a chevron's point is rounded. */
const POINT = 0.13;
/** Keeps the spiral from winding without end at a pole. */
const POLAR_EYE = 0.006;
/** The tone of cloud with no marking. */
const PLAIN = 0.62;
/** How far eddies push the pattern about, in radii. */
const STIRRING = 0.085;

/** Turns a direction westward about the pole. */
const turn = ({ x, y, z }: Vec3, angle: Float): Vec3 =>
  vec3(x.mul(cos(angle)).sub(z.mul(sin(angle))), y, z.mul(cos(angle)).add(x.mul(sin(angle))));

/** Mercator's latitude, with no sign. A turn in proportion to it shears every latitude alike. */
function poleward(y: Float): Float {
  const stretched = log(y.add(1 + POLAR_EYE).div(y.neg().add(1 + POLAR_EYE))).mul(0.5);
  return stretched
    .squared()
    .add(POINT * POINT)
    .sqrt();
}

/** The sideways Y, from 0 to 1: a wave that goes once round the planet. Its stem lies ahead of the fork. */
function darkWave(carried: Vec3, forkLongitude: number, ahead: number): Float {
  const [sine, cosine] = [Math.sin(forkLongitude), Math.cos(forkLongitude)];
  const toFork = carried.dot([sine, 0, cosine]);
  const toStem = carried.dot([ahead * cosine, 0, -ahead * sine]);
  const arms = bell(toStem.div(0.62)).mul(smoothstep(0, 0.4, toFork));
  const stem = bell(carried.y.div(0.27)).mul(smoothstep(-0.4, 0.9, toStem.add(toFork.mul(0.6))));
  return arms.add(stem.mul(arms.oneMinus()).mul(0.85));
}

/** From 0 in the darkest marking to 1 in the palest cloud. */
function deckTone(body: Body, { contrast, shear, points, convection, collarDeg }: Settings): Float {
  const { at } = body;
  const random = body.random.fork('cloudDeck');
  const ahead = points === 'east' ? 1 : -1;
  const stirred = warp(at, random.fork('eddies'), { frequency: 2.1, octaves: 2, gain: 0.3 }, STIRRING).direction;
  const lag = poleward(stirred.y).mul(-ahead * shear);
  const carried = turn(stirred, lag);
  const noise = (name: string, direction: Vec3, squeeze: FloatLike, octaves: Octaves): Float =>
    fractal({ ...at, direction, footprint: at.footprint.mul(squeeze) }, random.fork(name), octaves);

  // Small cells are young, so the wind has had less time to draw them out.
  const cells = noise('cells', turn(stirred, lag.mul(0.45)), 1 + 0.25 * shear, {
    frequency: 24,
    octaves: 4,
    gain: 0.68,
    lacunarity: 2.4,
  });
  const frayed = carried.add([0, cells.mul(0.007), 0]);
  const streaks = noise('streaks', frayed.mul([1, 0.8, 1]), 1 + 0.6 * shear, {
    frequency: 3.4,
    octaves: 6,
    gain: 0.64,
    lacunarity: 2.25,
  });
  // Both hemispheres share these, so each has two arms.
  const chevrons = noise('chevrons', vec3(frayed.x, frayed.y.squared().mul(0.6), frayed.z), 1 + shear, {
    frequency: 2.2,
    octaves: 2,
    gain: 0.65,
    lacunarity: 2.3,
  });

  const fromEquator = stirred.y.abs();
  const collarY = Math.sin((collarDeg * Math.PI) / 180);
  const hood = smoothstep(0.76 * collarY, collarY, fromEquator.add(streaks.mul(0.07)).add(chevrons.mul(0.1)));
  const cap = smoothstep(mix(collarY, 1, 0.35), mix(collarY, 1, 0.85), fromEquator.add(streaks.mul(0.035)));
  const fork = random.fork('wave').between(0, 2 * Math.PI);
  const wave = darkWave(frayed.add([0, streaks.mul(0.08), 0]), fork, ahead).mul(hood.oneMinus());
  const boiling = bell(fromEquator.div(0.7)).mul(smoothstep(0.45, -0.35, streaks.add(chevrons).sub(wave.mul(0.5))));
  const marks = sum([
    wave.mul(streaks.mul(0.3).sub(0.62)),
    chevrons.mul(mix(0.5, 0.2, hood)),
    streaks.mul(mix(0.4, 0.36, hood)),
    cells.mul(boiling.mul(0.7 * convection).add(0.05)),
    hood.mul(0.4),
    cap.mul(-0.6),
  ]).mul(1.4 * contrast);
  // Eased toward both ends, so that the strongest markings keep their detail.
  const level = marks.add(2 * PLAIN - 1);
  return level.div(level.squared().add(0.45).sqrt()).mul(0.5).add(0.5);
}

export const cloudDeck = defineModule({
  name: 'cloudDeck',
  description: 'Makes `clouds` an opaque deck, marked with chevrons. The `clouds` map then holds its tone.',
  keys,
  phase: 'weather',
  build(body, settings) {
    if (!body.settings(CLOUDS)) return;
    const value = deckTone(body, settings);
    body.read(CAUSES).clouds = { kind: 'scalar', value, min: 0, max: 1, unit: 'tone', isMapped: true };
  },
});
