/** Sets the ground of a user's region into the planet's own. It is worked out only where it shows. */
import { mix } from '../../graph/functions.js';
import { sampleLinear } from '../../graph/grid.js';
import { type Float, type FloatLike, when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { Body } from '../../recipe/body.js';
import type { Inset } from '../../simulation/imported/inset.js';
import type { WateredRelief } from '../water/rivers.js';
import { toShore } from './shore.js';

/** The causes that the inset has values of its own for. */
const OWN_CAUSES = ['rivers', 'lakes', 'gullies', 'sediment'];

/** The inset's world, sampled where the lens takes each of the planet's places. */
export const insetBody = ({ at }: Body, { world, view }: Inset): Body =>
  new Body(world, { ...at, direction: view.magnify(at.direction), footprint: at.footprint.mul(view.magnification) });

/** The planet's deposits, which are only colour, lie over both. */
export function setInset(
  body: Body,
  { view, weight: weights, relief: height }: Inset,
  outer: WateredRelief & { shore: Float },
  innerBody: Body,
  inner: WateredRelief,
): WateredRelief & { shore: Float } {
  const weight = sampleLinear(weights, innerBody.at.direction).saturate();
  const shows = weight.gt(0);
  const blend = (from: Float, to: FloatLike): Float => when(shows, mix(from, to, weight), from);
  const blendAll = <Key extends string>(from: Record<Key, Float>, to: Partial<Record<Key, FloatLike>>, keys: Key[]) =>
    Object.fromEntries(keys.map((key) => [key, blend(from[key], to[key] ?? 0)])) as Record<Key, Float>;

  for (const name of OWN_CAUSES) {
    const [ours, theirs] = [body.causes[name], innerBody.causes[name]];
    if (ours?.kind === 'scalar' && theirs?.kind === 'scalar') ours.value = blend(ours.value, theirs.value);
  }
  const shores = body.grid('insetShore');
  const cell = Math.PI / 2 / shores.cells / view.magnification;
  const gradient = view.trueGradient(inner.gradient, body.at.direction).scale(height);
  return {
    ...outer,
    ...blendAll(outer, inner, ['ruggedness', 'exposure', 'prominence', 'sediment']),
    elevation: blend(outer.elevation, inner.elevation.mul(height)),
    gradient: whenVec3(shows, outer.gradient.mix(gradient, weight), outer.gradient),
    shore: blend(outer.shore, toShore(shores, inner.onGrid, inner.elevation, cell)),
    waters: blendAll(outer.waters, inner.waters, ['water', 'still', 'bank', 'floor', 'level']),
    fabric: outer.fabric && blend(outer.fabric, inner.fabric ?? 0),
    beach: outer.beach && blend(outer.beach, 0),
    coral: outer.coral && blend(outer.coral, 0),
    dissection: outer.dissection && blendAll(outer.dissection, inner.dissection ?? {}, ['valley', 'spur', 'bed']),
  };
}
