/** Land, seas and ranges, in the shapes that tectonics gives them. They are built first, and large ones are eroded. */

import { ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, select } from '../../../graph/scalar.js';
import { ridged } from '../../../noise/fractal.js';
import { gullies } from '../../../noise/gullies.js';
import { type Body, withGradient } from '../../../recipe/body.js';
import { defineFeature, type FeatureSite } from '../../../recipe/feature.js';
import { continentLevels } from '../../../simulation/tectonics/continents.js';
import { chainAcross } from '../../../simulation/tectonics/mountains.js';
import { continents } from '../../shapes/continents.js';
import { hasSea } from '../../terrain/landscape.js';
import { heightFor, noiseAt, ragged, settingsOf, summitFor, surface } from './fitting.js';

const BROAD = { isBroad: true, isUnsigned: true, winding: 0.42 } as const;
/** The furthest that a coast strays from the radius, in radii. */
const BAYS = 0.4;
/** How far the continent field falls across one radius at sea, which takes it to the deep floor within the reach. */
const OFFSHORE = 0.2;

/** The ground of a continent whose coast lies where `inland`, in radii, is 0. */
function coast(body: Body, { radius }: FeatureSite, inland: Float): Float {
  const rise = select(inland.gt(0), radius.mul(2).min(OFFSHORE), OFFSHORE);
  return continentLevels(body.at, body.random.fork('features'), settingsOf(body, continents), inland.mul(rise));
}

/** With no sea to draw a coast, an escarpment does. */
const escarpment = (body: Body, site: FeatureSite, distance: Float): Float =>
  smoothstep(1.2, 0.8, distance)
    .mul(heightFor(body, site, 0.15, 0.3))
    .mul(site.strength);

export const land = defineFeature({
  ...BROAD,
  name: 'land',
  description: 'An island or a continent, or a plateau where there is no sea.',
  build(body, site) {
    const distance = ragged(body, site, BAYS);
    if (!hasSea(body)) return body.raise(escarpment(body, site, distance));
    const crests = ridged(site.at, body.random.fork('features/hills'), { frequency: 2.2, gain: 0.45 });
    const uplands = smoothstep(-0.4, 0.8, crests.mul(0.5).add(noiseAt(body, site, 'uplands', 1.3, 0.5, 2)));
    const hills = ramp(1, 0, distance)
      .mul(uplands.add(0.4))
      .mul(heightFor(body, site, 0.15, 0.14));
    const ground = coast(body, site, distance.oneMinus()).add(hills);
    const wanted = ground.min(0).add(ground.max(0).mul(site.strength));
    body.raise(
      wanted
        .sub(body.elevation)
        .max(0)
        .mul(smoothstep(1.6, 1.3, distance)),
    );
  },
});

export const sea = defineFeature({
  ...BROAD,
  name: 'sea',
  description: 'A sea or a strait, or a dry basin where there is no liquid.',
  build(body, site) {
    const distance = ragged(body, site, BAYS);
    if (!hasSea(body)) return body.raise(escarpment(body, site, distance).neg());
    const ground = coast(body, site, distance.sub(1));
    // A small sea is shallower than the open ocean.
    const wanted = ground.max(0).add(
      ground
        .min(0)
        .mul(heightFor(body, site, 0.3, 1))
        .mul(site.strength),
    );
    body.raise(
      wanted
        .sub(body.elevation)
        .min(0)
        .mul(smoothstep(1.6, 1, distance)),
    );
  },
});

/** The half-width of a natural chain and its foothills, in the units of `chainAcross`. */
const CHAIN = 0.21;

export const range = defineFeature({
  ...BROAD,
  name: 'range',
  description: 'A chain of mountains with foothills.',
  build(body, site) {
    const { at, outward, radius } = site;
    const random = body.random.fork('features/range');
    const distance = site.distance.mul(noiseAt(body, site, 'widths', 0.9, 0.5, 3).mul(0.35).add(1).max(0.85));
    const height = summitFor(body, site, 0.55, 0.7);
    const ridges = ridged(at, random.fork('ridges'), { frequency: 1.5, gain: 0.36 }).mul(0.55);
    const chain = chainAcross(distance.mul(CHAIN), noiseAt(body, site, 'massifs', 0.55, 0.5, 2), ridges);
    // Gullies stand in for erosion on a range that is too small for the simulation, or on a body that has none.
    const flanks = smoothstep(0, 0.35, distance).mul(smoothstep(1.6, 0.4, distance));
    const spurs = gullies(at, random.fork('spurs'), 2.4, {
      gradient: outward.scale(flanks.neg()),
      depth: flanks.mul(0.06),
      crest: 0,
    });
    surface(body, site, smoothstep(1.65, 1, ragged(body, site, 0.3)));
    body.raise(chain.mul(height));
    body.raise(withGradient(body, spurs.height.mul(height), spurs.gradient.scale(height.div(radius))));
  },
});
