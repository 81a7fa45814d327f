/** A low, smooth, young hemisphere. Part of its edge is a long ramp, and part a scarp that breaks up into mesas. */

import { derivative, gradient } from '../../graph/derivative.js';
import { bell, mix, smoothstep } from '../../graph/functions.js';
import { float, when } from '../../graph/scalar.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import { signal, withGradient } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction, number } from '../../recipe/values.js';
import { renew } from '../patterns/crust.js';
import { layoutOf } from '../patterns/layout.js';
import { mottlingOf } from '../patterns/mottling.js';
import { rubbleOf } from './detail.js';

/** Half the width of the zone between highlands and lowlands, in radians. */
const MARGIN = 0.24;
/** The share of the old relief that shows through the lowlands' fill. */
const BURIED = 0.22;

/** 1 on the low hemisphere. */
export const LOWLANDS = signal(() => float(0));

export const dichotomy = defineLandform({
  name: 'dichotomy',
  description: 'A low, smooth hemisphere beside a high, old one.',
  keys: {
    share: number(0.4, 0.05, 0.95, 'Roughly the share of the surface that is lowland.'),
    depth: fraction(0.32, 'How far the lowlands lie under the highlands, in elevation.'),
    warp: fraction(0.55, 'How far the boundary wanders from a circle.'),
    color: color('#b2886b', 'Colour of the lowland plains.'),
  },
  phase: 'crust',
  build(body, settings) {
    const { at } = body;
    const random = body.random.fork('dichotomy');
    const bays = broadNoise(at.direction, random.fork('bays'), 1.4).add(mottlingOf(body).province.mul(0.46));
    const inward = at.direction
      .dot(layoutOf(body).lowPole)
      .add(bays.mul(settings.warp))
      .sub(1 - 2 * settings.share);

    const onMargin = inward.abs().lt(MARGIN);
    const frets = fractal(at, random.fork('frets'), { frequency: 15, octaves: 2, gain: 0.48, lacunarity: 2.2 });
    const fretted = bell(inward.div(MARGIN)).mul(0.15);
    const edge = inward.add(frets.mul(fretted));
    const cliffs = smoothstep(-0.25, 0.2, broadNoise(at.direction, random.fork('cliffs'), 2.2));
    const halfWidth = mix(0.11, 0.01, cliffs).add(at.footprint.min(0.03).mul(2));
    const scarp = smoothstep(halfWidth.neg(), halfWidth, edge.add(rubbleOf(body).mul(fretted).mul(0.22)));
    // Its slope is that across the edge alone, without the rubble that frays it.
    withGradient(body, scarp, gradient(edge, at.direction).tangentTo(at.direction).scale(derivative(scarp, edge)));
    const beyondScarp = when(onMargin, scarp, inward.mul(1e3).saturate());
    const lowlands = body.cause('lowlands', mix(smoothstep(-MARGIN, MARGIN, inward), beyondScarp, 0.4));

    const fall = smoothstep(-0.6, 0.6, inward).mul(0.4).add(lowlands.mul(0.6));
    body.raise(
      fall
        .neg()
        .add(0.4 * settings.share)
        .mul(settings.depth),
      mix(1, BURIED, lowlands),
    );
    body.write(LOWLANDS, lowlands);
    renew(body, mix(1, 0.04, smoothstep(-MARGIN, MARGIN, inward)));
    body.deposit({ share: lowlands, albedo: (under) => under.mix(rgb(settings.color), 0.7), unit: 'lowlands' });
  },
});
