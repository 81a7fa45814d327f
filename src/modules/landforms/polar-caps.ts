/** Domes of layered ice and dust at the poles, cut by spiral troughs, under caps of frost. */

import { bell, cosTurns, mix, ramp, sinTurns, smoothstep } from '../../graph/functions.js';
import { float, select, when } from '../../graph/scalar.js';
import { vec3 } from '../../graph/vector.js';
import { broadNoise, fractal, resolved } from '../../noise/fractal.js';
import { signal } from '../../recipe/body.js';
import { rgb } from '../../recipe/color.js';
import { defineLandform } from '../../recipe/module.js';
import { color, fraction, number } from '../../recipe/values.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { renew, replaceCrust } from '../patterns/crust.js';

/** 1 on the domes of layered ground. */
export const POLAR_LAYERS = signal(() => float(0));
/** The share of a sample under a cap. */
export const FROST = signal(() => float(0));
/** About 0.5, and higher on the paler beds. */
const POLAR_BEDS = signal(() => float(0.5));

/** Turns that the troughs wind through between the pole and the cap's edge. */
const TWIST = 0.5;
/** How far the layered ground and outliers of frost can reach, in the cap's radii. */
const REACH = 1.7;
/** Beds in the dome's whole thickness. */
const BEDS = 13;

/** Comes before the craters, since this ground is too young to keep many. */
export const polarCaps = defineLandform({
  name: 'polarCaps',
  description: 'Caps of frost on domes of layered ground, whatever the climate.',
  keys: {
    latitudeDeg: number(77, 45, 88, 'Roughly where the frost ends, in degrees.'),
    height: fraction(0.15, 'Elevation that a dome adds.'),
    color: color('#f1ece4', 'Colour of frost.'),
    layerColor: color('#b99a7e', 'Colour of the layered ground.'),
  },
  phase: 'landforms',
  isDetail: true,
  build(body, settings) {
    const { at } = body;
    const { x, y, z } = at.direction;
    const random = body.random.fork('polar caps');
    const usual = (90 - settings.latitudeDeg) * RADIANS_PER_DEGREE;
    const lean = random.between(0.08, 0.2) * (random.next() < 0.5 ? 1 : -1);
    const radius = select(y.gt(0), usual * (1 + lean), usual * (1 - lean));
    const distance = vec3(x, y.abs().oneMinus(), z).length().div(radius);
    const polar = distance.lt(REACH);

    const turns = distance.mul(TWIST);
    const [cos, sin] = [cosTurns(turns), sinTurns(turns)];
    const wound = vec3(x.mul(cos).sub(z.mul(sin)), y, x.mul(sin).add(z.mul(cos)));
    const ragged = fractal(at, random.fork('edge'), { frequency: 1.5 / usual, gain: 0.6, lacunarity: 2.2 });
    const arms = broadNoise(wound, random.fork('troughs'), 3.3 / usual).add(ragged.mul(0.05));
    const outward = distance.add(
      ragged
        .mul(0.36)
        .add(arms.mul(0.2))
        .mul(ramp(REACH, 1.2, distance)),
    );
    const dome = bell(mix(distance, outward, 0.3).div(1.35));
    const open = ramp(0.08, 0.4, distance).mul(smoothstep(-0.9, 0.1, ragged));
    // A height map has its own domes and troughs.
    const isImported = Boolean(body.importedPixel);
    const trough = bell(arms.div(0.24)).mul(isImported ? 0 : open);
    const thickness = dome.mul(trough.mul(dome.mul(0.25).sub(0.42)).add(1));

    const bed = thickness.mul(BEDS);
    const sharp = resolved(at, (6 * BEDS) / usual);
    const beds = cosTurns(bed)
      .mul(sharp)
      .add(cosTurns(bed.mul(4.3)).mul(resolved(at, (26 * BEDS) / usual).mul(0.6)));
    const terraced = thickness.sub(
      sinTurns(bed)
        .mul(sharp)
        .mul(0.07 / BEDS),
    );
    const layered = body.cause('polarLayers', body.write(POLAR_LAYERS, when(polar, smoothstep(0, 0.12, dome))));
    replaceCrust(body, layered);
    body.cause('polarBeds', body.write(POLAR_BEDS, when(polar, beds.mul(layered).mul(0.3).add(0.5), 0.5)));
    const cold = outward
      .oneMinus()
      .add(0.05)
      .min(0.42)
      .sub(trough.mul(0.5))
      .add(beds.mul(trough.mul(0.12).add(0.03)));
    const edge = at.footprint.div(usual).min(0.2).add(0.05);
    const cap = mix(smoothstep(-0.3, 0.4, cold), smoothstep(edge.neg(), edge, cold), 0.5);
    body.cause('frost', body.write(FROST, when(polar, cap.mul(ramp(REACH, 1.4, distance)))));
    if (isImported) return;
    body.raise(when(polar, terraced.mul(settings.height)));
    renew(body, smoothstep(0.8, REACH, distance));
  },
});

/** Comes last, so that no dust or sand lies on it. */
export const frost = defineLandform({
  ...polarCaps,
  phase: 'laterLandforms',
  build(body, settings) {
    const beds = body.read(POLAR_BEDS).sub(0.5);
    body.deposit({
      share: body.read(POLAR_LAYERS),
      albedo: (under) => under.mix(rgb(settings.layerColor), 0.7).scale(beds.mul(0.24).add(1)),
      unit: 'layered',
    });
    body.deposit({
      share: body.read(FROST),
      albedo: rgb(settings.color).scale(beds.mul(0.025).add(1)),
      roughness: 0.6,
      cover: 'snow',
      unit: 'ice',
    });
  },
});
