/** Volcanoes, craters and canyons, in the shapes of the natural ones, and flat ground and rain. */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, select, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import { ridged } from '../../../noise/fractal.js';
import { elevationPerRadius, LEVELLED, withGradient } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineFeature } from '../../../recipe/feature.js';
import { WETTER } from '../../covers/climate/steering.js';
import { carveCanyon, wallColor } from '../../landforms/canyons/canyons.js';
import { CANYONS } from '../../landforms/canyons/keys.js';
import { freshAlbedo } from '../../landforms/craters/craters.js';
import { CRATERS } from '../../landforms/craters/keys.js';
import { craterProfile, REACH } from '../../landforms/craters/profile.js';
import { APRON, buildShield } from '../../landforms/shield.js';
import { volcanoes } from '../../landforms/volcanoes.js';
import { hasSea } from '../../terrain/landscape.js';
import {
  heightFor,
  levelOff,
  noiseAt,
  ragged,
  rubbleAt,
  settingsOf,
  smoothOut,
  summitFor,
  surface,
} from './fitting.js';

export const volcano = defineFeature({
  name: 'volcano',
  description: 'A shield with a caldera, which rises from a sea as an island. A path gives a row.',
  isUnsigned: true,
  spacing: 2.1,
  build(body, site) {
    const { at, outward, radius, chance } = site;
    const flanks = noiseAt(body, site, 'flanks', 0.9, 0.45, 3).mul(ramp(APRON, 1, site.distance));
    const distance = site.distance.mul(flanks.mul(0.3).add(1));
    const slumps = rubbleAt(body, site, 7);
    const shield = buildShield(at, body.random.fork('features/volcanoes'), 1, {
      offset: outward.scale(distance),
      distance,
      radius: float(1),
      height: summitFor(body, site, 0.3, 0.6),
      up: body.at.direction,
      rough: chance.sub(0.8),
      slumps,
      turn: vec3(chance, chance.mul(7).fract(), chance.mul(53).fract()).sub([0.5, 0.5, 0.5]).scale(9),
    });
    smoothOut(body, site, smoothstep(1, 0.5, distance).mul(0.9));
    surface(body, site, smoothstep(APRON, 0.85, distance.add(slumps.mul(0.1))));
    body.raise(withGradient(body, shield.height, shield.gradient.scale(float(1).div(radius))));
    const lava = body.settings(volcanoes)?.color;
    const albedo = (under: Vec3): Vec3 => (lava ? under.mix(rgb(lava), 0.7) : under.scale(0.85));
    body.deposit({ share: shield.foot, albedo, unit: 'lava' });
    body.deposit({ share: shield.rock, albedo: (under) => under.scale(0.68) });
  },
});

/** Young enough to keep its terraces and its ejecta. */
const CRATER_AGE = 0.04;
/** In elevation. */
const DEEPEST_CRATER = 0.8;

export const crater = defineFeature({
  name: 'crater',
  description: 'A young impact crater, with its rim at the radius. A path gives a row.',
  isUnsigned: true,
  spacing: 1.6,
  build(body, site) {
    const { at, distance, outward, radius, strength, chance } = site;
    const settings = settingsOf(body, CRATERS);
    const [lobes, lumps] = [noiseAt(body, site, 'lobes', 1.4, 0.5, 1), rubbleAt(body, site, 4.5)];
    const spokes = { ...at, direction: outward.scale(distance.mul(0.12).add(1)).add([chance.mul(9), 0, 0]) };
    const grooves = noiseAt(body, { at: spokes }, 'grooves', 7, 0.5, 2)
      .mul(ramp(0.85, 1.3, distance))
      .mul(0.6);
    const noises = { lobes, lumps, grooves, rock: chance.mul(0.5).add(0.5), footprint: body.at.footprint };
    const form = { ...noises, diameter: radius.mul(2), age: float(CRATER_AGE), distance, reach: REACH };
    const { height, inside, wall, ejecta } = craterProfile(form, settings);
    const dug = height.mul(strength).mul(elevationPerRadius(body));
    smoothOut(body, site, inside.mul(0.4).add(smoothstep(REACH, 0.9, distance).mul(0.5)));
    body.raise(dug.div(dug.div(DEEPEST_CRATER).squared().add(1).sqrt()));
    const fresh = ejecta.squared().mul(lumps.add(grooves).add(0.7)).add(wall.mul(0.5)).add(inside.mul(0.1));
    body.deposit({ share: fresh.saturate().mul(0.6 * settings.brightness), albedo: freshAlbedo(settings) });
    body.deposit({ share: ejecta, unit: 'ejecta' });
  },
});

/** The share of the land's height that the floor of a canyon of strength 1 keeps, so that the sea stays out. */
const LOWEST_FLOOR = 0.2;
/** The least elevation of a large canyon's rim. */
const LEAST_RIM = 0.075;

export const canyon = defineFeature({
  name: 'canyon',
  description: 'A trough with stepped walls. At a strength of 1 its floor stays above the sea.',
  reach: 3.4,
  isUnsigned: true,
  winding: 0.3,
  build(body, site) {
    const { at, outward, radius, level, strength } = site;
    const random = body.random.fork('features/canyons');
    const sideCanyons = smoothstep(0.1, 0.6, ridged(at, random.fork('sides'), { frequency: 0.55, octaves: 2 }));
    const distance = site.distance.mul(noiseAt(body, site, 'widths', 0.3, 0.5, 2).mul(0.4).add(1.18));
    const inside = distance.oneMinus().add(sideCanyons.mul(smoothstep(2, 0.8, distance)).mul(0.4));
    const noises = { rubble: rubbleAt(body, site, 2.7), patches: noiseAt(body, site, 'sand', 0.5, 0.5, 2).sub(0.15) };
    const carved = carveCanyon(at, random, { width: 1, depth: 1 }, { inside, uphill: outward, ...noises });
    const fade = smoothstep(2, 1.5, site.distance);
    const ifNear = (value: Float): Float => when(fade.gt(0), value.mul(fade));
    const full = heightFor(body, site, 0.3, 0.45);
    const isAshore = level.gt(hasSea(body) ? 0 : 2);
    const lowest = body.elevation.min(level).mul(LOWEST_FLOOR).min(body.elevation);
    // Lowland has no room for a canyon, so it is lifted into a low plateau first.
    const plateau = select(isAshore, full.min(LEAST_RIM).sub(level).max(0), 0);
    body.raise(plateau.mul(smoothstep(2.7, 1.3, ragged(body, site, 0.4, 2))));
    // Hills are worn from its floor, but a hollow is not filled.
    body.raise(body.elevation.sub(level.add(plateau)).max(0).mul(ifNear(carved.cut)).mul(-0.7));
    const depth = select(isAshore, full.min(body.elevation.sub(lowest)), full)
      .mul(strength)
      .mul(fade);
    body.raise(
      withGradient(body, ifNear(carved.change).mul(depth), carved.gradient.map(ifNear).scale(depth.div(radius))),
    );
    body.raise(select(isAshore.and(strength.le(1)), lowest.mul(0.5).min(lowest).sub(body.elevation).max(0), 0));
    const walls = body.settings(CANYONS);
    const albedo = walls
      ? wallColor(walls, ifNear(carved.tone))
      : (under: Vec3) => under.scale(mix(0.9, 1.4, ifNear(carved.tone)));
    body.deposit({ share: ifNear(carved.share), albedo, unit: 'canyon' });
  },
});

/** The share of its relief that flat ground keeps, so that rivers still find their way across. */
const LEAST_RELIEF = 0.002;

export const flat = defineFeature({
  name: 'flat',
  description: 'Level ground, at the mean height of what was there. A strength under 1 leaves some of the relief.',
  isUnsigned: true,
  build(body, site) {
    const share = smoothstep(1.75, 1.15, ragged(body, site, 0.15, 4)).mul(site.strength.min(1));
    levelOff(body, site, share.mul(1 - LEAST_RELIEF));
    body.write(LEVELLED, share);
  },
});

export const rain = defineFeature({
  name: 'rain',
  description: 'More rain, or with a strength under 0 less: -1 leaves none, and 1 greens a desert.',
  reach: 1.8,
  isWeather: true,
  build(body, site) {
    body.write(WETTER, smoothstep(1.35, 0.65, ragged(body, site, 0.3, 5)).mul(site.strength));
  },
});
