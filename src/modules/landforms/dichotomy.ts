/** A low, smooth, young hemisphere. Part of its edge is a long ramp, and part a scarp that breaks up into mesas. */
import { derivative, gradient } from '../../graph/derivative.js';
import { bell, mix, smoothstep } from '../../graph/functions.js';
import { when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { broadNoise, fractal } from '../../noise/fractal.js';
import type { Body } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { layoutOf } from '../patterns/layout.js';
import { mottlingOf } from '../patterns/mottling.js';
import { rubbleOf } from '../patterns/rubble.js';
import type { Layer } from '../preset.js';
import { deposit, type Relief } from '../terrain/landscape.js';

/** Half the width of the zone between highlands and lowlands, in radians. */
const MARGIN = 0.24;
/** The share of the old relief that shows through the lowlands' fill. */
const BURIED = 0.22;

export function dichotomy(body: Body, relief: Relief, settings: Layer<'dichotomy'>): Relief {
  if (body.world.keptAbove) return relief;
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
  const beyondScarp = when(onMargin, scarp, inward.mul(1e3).saturate());
  const lowlands = body.cause('lowlands', mix(smoothstep(-MARGIN, MARGIN, inward), beyondScarp, 0.4));

  const fall = smoothstep(-0.6, 0.6, inward).mul(0.4).add(lowlands.mul(0.6));
  const showing = mix(1, BURIED, lowlands);
  const scarpSlope = gradient(edge, at.direction).tangentTo(at.direction).scale(derivative(scarp, edge));
  return deposit(
    {
      ...relief,
      elevation: relief.elevation.mul(showing).add(
        fall
          .neg()
          .add(0.4 * settings.share)
          .mul(settings.depth),
      ),
      gradient: relief.gradient.scale(showing).add(whenVec3(onMargin, scarpSlope.scale(-0.24 * settings.depth))),
      age: relief.age.mul(mix(1, 0.04, smoothstep(-MARGIN, MARGIN, inward))),
    },
    { share: lowlands, albedo: (under) => under.mix(rgb(settings.color), 0.7), unit: 'lowlands' },
  );
}
