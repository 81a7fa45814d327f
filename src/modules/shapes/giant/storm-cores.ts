/** The cloud inside the ovals and the great storm. */
import { bell, mix, smoothstep } from '../../../graph/functions.js';
import { type Float, when } from '../../../graph/scalar.js';
import { type Vec3, whenVec3 } from '../../../graph/vector.js';
import { fractal } from '../../../noise/fractal.js';
import type { Body } from '../../../recipe/body.js';
import type { Weather } from './weather.js';

/** `grain` is the noise of the cloud `under` it, which frays the rim. */
export function paintStorm(body: Body, { giant, storm, palette }: Weather, under: Vec3, grain: Float): Vec3 {
  const { isGreat, tone } = storm;
  const clear = 1 - giant.softness;
  const place = { ...body.at, direction: storm.inside, footprint: body.at.footprint.mul(2.5) };
  const arcs = fractal(place, body.random.fork('cores'), { frequency: 15, gain: 0.75, lacunarity: 2.3 });
  const radius = storm.radius.add(grain.mul(0.07)).add(arcs.mul(mix(0.16, 0.05 + 0.08 * giant.softness, isGreat)));
  const soft = mix(0.35, 0.08, isGreat).add(0.5 * giant.softness);
  const core = smoothstep(soft.add(1), soft.oneMinus(), radius);
  const collar = bell(radius.sub(mix(1.3, 1.2, isGreat)).div(mix(0.45, 0.2, isGreat)))
    .mul(grain.add(arcs.mul(0.6)).add(0.7).saturate())
    .mul(clear * clear);

  const dark = under
    .mix(palette.belt, 0.6)
    .mix(palette.deep, 0.2 + 0.2 * giant.softness)
    .scale(0.94);
  const oval = under.mix(dark, tone.neg().max(0)).mix(palette.high, tone.max(0).mul(0.15 + 0.9 * clear * clear));
  const great = palette.storm.mix(
    palette.high,
    smoothstep(0.1, 1.05, radius)
      .mul(0.42 * clear * clear)
      .add(arcs.mul(0.3 * giant.filaments)),
  );
  const rim = dark.mix(palette.high, isGreat.mul(0.7).max(tone.mul(-0.9)));
  const painted = under
    .mix(rim, collar.mul(0.5))
    .mix(oval.scale(arcs.mul(0.05 * clear).add(1)).mix(great, isGreat), core.mul(0.95 - 0.3 * giant.softness));
  const isNear = storm.radius.lt(2);
  body.cause('storms', when(isNear, core));
  return whenVec3(isNear, painted, under);
}
