/** The built-in kinds of feature. Each fits the shape of a natural landform to a place and a size. */

import { z } from 'zod';
import { bell, ramp, smoothMax, smoothMin, smoothstep } from '../../graph/functions.js';
import { type Float, float, select } from '../../graph/scalar.js';
import { vec3 } from '../../graph/vector.js';
import { fractal, ridged } from '../../noise/fractal.js';
import { type Body, ELEVATION, elevationPerRadius, LEVELLED, withGradient } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineFeature, type Site } from '../../recipe/feature.js';
import type { Keys, Layer, SettingsOf } from '../../recipe/layer.js';
import { continentLevels } from '../../simulation/tectonics/continents.js';
import { chainAcross } from '../../simulation/tectonics/mountains.js';
import { WETTER } from '../covers/climate/steering.js';
import { carveCanyon, wallColor } from '../landforms/canyons/canyons.js';
import { CANYONS } from '../landforms/canyons/keys.js';
import { freshAlbedo } from '../landforms/craters/craters.js';
import { CRATERS } from '../landforms/craters/keys.js';
import { craterProfile, REACH } from '../landforms/craters/profile.js';
import { APRON, buildShield, summitLimit } from '../landforms/shield.js';
import { volcanoes } from '../landforms/volcanoes.js';
import { continents } from '../shapes/continents.js';
import { hasSea } from '../terrain/landscape.js';

/** The preset's values for a layer, or else the defaults. */
const settingsOf = <K extends Keys>(body: Body, layer: Layer<string, K>): SettingsOf<K> =>
  body.settings(layer) ?? (z.object(layer.keys).parse({}) as SettingsOf<K>);

/** Noise of about ±0.5, with `frequency` cells to the feature's radius. */
const noiseAt = (body: Body, { at }: Site, name: string, frequency: number, gain = 0.5, octaves?: number): Float =>
  fractal(at, body.random.fork(`features/${name}`), { frequency, gain, octaves });

/** The distance, with bays and headlands of up to `size` radii. */
function ragged(body: Body, site: Site, size: number, octaves?: number): Float {
  const noise = noiseAt(body, site, 'edge', 1.1, 0.62, octaves).mul(1.4);
  return site.distance.add(noise.div(noise.squared().add(1).sqrt()).mul(size));
}

/** A height that gives a small feature flanks of this rise over run, and nears `most` for a large one. */
function heightFor(body: Body, { radius, strength }: Site, slope: number, most: number): Float {
  const steep = radius.mul(slope * elevationPerRadius(body));
  return steep
    .mul(strength)
    .mul(most)
    .div(
      steep
        .squared()
        .add(most * most)
        .sqrt(),
    );
}

/** The same, for what must stay under the top of the air. */
function summitFor(body: Body, site: Site, slope: number, most: number): Float {
  const room = float(summitLimit(body))
    .sub(site.level.max(0))
    .max(0.05 * summitLimit(body));
  return smoothMin(heightFor(body, site, slope, most), room, room.mul(0.3));
}

/** Lifts that share of the sea's floor to the surface. */
function surface(body: Body, share: Float): void {
  if (hasSea(body)) body.raise(body.elevation.neg().max(0).mul(share));
}

/** Draws that share of the ground to the feature's level. */
const smoothOut = (body: Body, { level }: Site, share: Float): void => body.raise(level.mul(share), share.oneMinus());

/** How far the continent field falls across one radius at sea, which takes it to the deep floor within the reach. */
const OFFSHORE = 0.2;

/** The ground of a continent whose coast lies where `inland`, in radii, is 0. Without a sea, that is at the feature's level. */
function coast(body: Body, site: Site, inland: Float): Float {
  const rise = select(inland.gt(0), site.radius.mul(2).min(OFFSHORE), OFFSHORE);
  const levels = continentLevels(body.at, body.random.fork('features'), settingsOf(body, continents), inland.mul(rise));
  return hasSea(body) ? levels : levels.add(site.level);
}

const land = defineFeature({
  name: 'land',
  description: 'An island or a continent, or a plateau where there is no sea.',
  isBroad: true,
  isUnsigned: true,
  winding: 0.3,
  build(body, site) {
    const distance = ragged(body, site, 0.4);
    const crests = ridged(site.at, body.random.fork('features/hills'), { frequency: 2.2, gain: 0.45 });
    const hills = smoothstep(-0.4, 0.8, crests.mul(0.5).add(noiseAt(body, site, 'uplands', 1.3, 0.5, 2)));
    const ashore = ramp(1, 0, distance)
      .mul(hills)
      .add(hasSea(body) ? 0 : smoothstep(1.05, 0.8, distance).mul(1.5));
    const ground = coast(body, site, distance.oneMinus()).add(ashore.mul(heightFor(body, site, 0.12, 0.1)));
    body.raise(
      ground
        .sub(body.elevation)
        .max(0)
        .mul(smoothstep(1.6, 1.3, distance)),
    );
  },
});

const sea = defineFeature({
  name: 'sea',
  description: 'A sea or a strait, or a dry basin where there is no liquid.',
  isBroad: true,
  isUnsigned: true,
  winding: 0.3,
  build(body, site) {
    const distance = ragged(body, site, 0.4);
    const natural = coast(body, site, distance.sub(1));
    const datum = hasSea(body) ? float(0) : site.level;
    const deepest = settingsOf(body, continents).floorDepth + 0.05;
    const depth = datum
      .sub(natural)
      .max(0)
      .mul(heightFor(body, site, 0.3, 1).min(1 / deepest));
    const ground = natural.max(datum).sub(depth);
    body.raise(
      ground
        .sub(body.elevation)
        .min(0)
        .mul(smoothstep(1.6, 1, distance)),
    );
  },
});

const range = defineFeature({
  name: 'range',
  description: 'A chain of mountains with foothills.',
  isBroad: true,
  isUnsigned: true,
  winding: 0.3,
  build(body, site) {
    const distance = ragged(body, site, 0.35, 4).abs();
    const ridges = ridged(site.at, body.random.fork('features/ridges'), { frequency: 1.9 });
    const massifs = noiseAt(body, site, 'massifs', 0.55, 0.5, 2);
    surface(body, smoothstep(1.65, 1, distance));
    body.raise(chainAcross(distance.mul(0.21), massifs, ridges).mul(summitFor(body, site, 0.55, 0.7)));
  },
});

/** The fine roughness along which natural rims and walls fray. */
const rubbleAt = (body: Body, site: Site, frequency: number): Float => noiseAt(body, site, 'rubble', frequency, 0.42);

const volcano = defineFeature({
  name: 'volcano',
  description: 'A shield with a caldera, which rises as an island from a sea. A path gives a row.',
  reach: APRON / 0.9,
  isUnsigned: true,
  spacing: 1.6,
  build(body, site) {
    const { at, distance, outward, radius, chance } = site;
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
    surface(body, smoothstep(APRON, 0.85, distance.add(slumps.mul(0.1))));
    body.raise(withGradient(body, shield.height, shield.gradient.scale(float(1).div(radius))));
    const lava = rgb(settingsOf(body, volcanoes).color);
    body.deposit({
      share: shield.foot,
      albedo: (under) => under.mix(lava, body.settings(volcanoes) ? 0.7 : 0).scale(0.85),
      unit: 'lava',
    });
    body.deposit({ share: shield.rock, albedo: (under) => under.scale(0.68) });
  },
});

/** Young enough to keep its terraces and its ejecta. */
const CRATER_AGE = 0.04;
/** In elevation. */
const DEEPEST_CRATER = 0.7;

const crater = defineFeature({
  name: 'crater',
  description: 'A young impact crater, with its rim at the radius. A path gives a row.',
  reach: REACH / 0.9,
  isUnsigned: true,
  spacing: 1.8,
  build(body, site) {
    const { distance, outward, radius, strength, chance } = site;
    const settings = settingsOf(body, CRATERS);
    const [lobes, lumps] = [noiseAt(body, site, 'lobes', 1.4, 0.5, 1), rubbleAt(body, site, 4.5)];
    const spokes = {
      ...site,
      at: { ...site.at, direction: outward.scale(distance.mul(0.12).add(1)).add([chance.mul(9), 0, 0]) },
    };
    const grooves = noiseAt(body, spokes, 'grooves', 7, 0.5, 2)
      .mul(ramp(0.85, 1.3, distance))
      .mul(0.6);
    const noises = { lobes, lumps, grooves, rock: chance.mul(0.5).add(0.5), footprint: body.at.footprint };
    const form = { ...noises, diameter: radius.mul(2), age: float(CRATER_AGE), distance, reach: REACH };
    const { height, inside, wall, ejecta } = craterProfile(form, settings);
    const deepest = craterProfile(
      { ...form, distance: float(0), lumps: float(0), rock: float(0) },
      settings,
    ).height.neg();
    const scale = strength.mul(elevationPerRadius(body)).min(float(DEEPEST_CRATER).div(deepest.max(1e-12)));
    smoothOut(body, site, inside.mul(0.55).add(smoothstep(REACH, 0.9, distance).mul(0.35)));
    body.raise(height.mul(scale));
    const fresh = ejecta.squared().mul(lumps.add(grooves).add(0.7)).add(wall.mul(0.5)).add(inside.mul(0.1));
    body.deposit({ share: fresh.saturate().mul(0.6 * settings.brightness), albedo: freshAlbedo(settings) });
    body.deposit({ share: ejecta, unit: 'ejecta' });
  },
});

/** The share of the land's height that a canyon's floor keeps, so that the sea stays out. */
const LOWEST_FLOOR = 0.12;

const canyon = defineFeature({
  name: 'canyon',
  description: 'A trough with stepped walls. In low country it cuts through a plateau of its own.',
  reach: 3.5,
  isUnsigned: true,
  winding: 0.3,
  build(body, site) {
    const { at, outward, radius } = site;
    const sideCanyons = smoothstep(
      0.1,
      0.6,
      ridged(at, body.random.fork('features/sides'), { frequency: 0.55, octaves: 2 }),
    );
    const distance = site.distance.mul(noiseAt(body, site, 'widths', 0.3, 0.5, 2).mul(0.4).add(1.12));
    const inside = distance.oneMinus().add(sideCanyons.mul(smoothstep(2, 0.8, distance)).mul(0.4));
    const rubble = rubbleAt(body, site, 2.7);
    const random = body.random.fork('features/canyons');
    const carved = carveCanyon(
      at,
      random,
      { width: 1, depth: 1 },
      { inside, uphill: outward, rubble, patches: rubble },
    );
    const depth = heightFor(body, site, 0.25, settingsOf(body, CANYONS).depth);
    const before = body.elevation;
    smoothOut(body, site, carved.cut.mul(0.6));
    const gradient = carved.gradient.scale(depth.div(radius));
    const dug = body.elevation.add(withGradient(body, carved.change.mul(depth), gradient));
    if (hasSea(body)) {
      // What the land lacks of that depth is made up by its shoulders.
      const lack = depth
        .sub(site.level.mul(1 - LOWEST_FLOOR))
        .max(0)
        .mul(ramp(0, 0.1, before.div(site.level.abs().add(1e-9))));
      const shoulders = lack.mul(bell(ragged(body, site, 0.4, 4).div(3.1))).mul(carved.cut.oneMinus());
      const floor = before.mul(LOWEST_FLOOR).min(site.level.mul(LOWEST_FLOOR));
      const dry = smoothMax(dug.add(lack.mul(carved.cut)), floor, floor.abs().mul(carved.cut).add(1e-9)).add(shoulders);
      body.write(ELEVATION, select(before.gt(0), dry, dug.mul(ramp(0, -0.01, before)).min(before)));
    } else body.write(ELEVATION, dug);
    const tint = body.settings(CANYONS) ? wallColor(settingsOf(body, CANYONS), carved.tone) : undefined;
    body.deposit({
      share: carved.share,
      albedo: tint ?? ((under) => under.scale(carved.tone.add(0.9))),
      unit: 'canyon',
    });
  },
});

/** The share of its relief that flat ground keeps, so that rivers still find their way across. */
const LEAST_RELIEF = 0.002;

const flat = defineFeature({
  name: 'flat',
  description: 'Level ground, at the mean height of what was there. A strength under 1 leaves some of the relief.',
  isUnsigned: true,
  build(body, site) {
    const share = smoothstep(1.65, 1, ragged(body, site, 0.15, 4).sub(0.15)).mul(site.strength.min(1));
    smoothOut(body, site, share.mul(1 - LEAST_RELIEF));
    body.write(LEVELLED, share);
  },
});

const rain = defineFeature({
  name: 'rain',
  description: 'More rain, or with a strength under 0 less: -1 leaves none, and 1 greens a desert.',
  isWeather: true,
  build(body, site) {
    body.write(WETTER, smoothstep(1.35, 0.65, ragged(body, site, 0.3, 5)).mul(site.strength));
  },
});

export const BUILT_IN_KINDS = [land, sea, range, volcano, crater, canyon, flat, rain];
