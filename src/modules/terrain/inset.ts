/** Sets the ground of a user's region into the planet's own. It is worked out only where it shows. */

import { mix, ramp } from '../../graph/functions.js';
import { sampleLinear } from '../../graph/grid.js';
import { type Float, type FloatLike, when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { type Body, CAUSES, setGround } from '../../recipe/body.js';
import type { GroundStep } from '../../recipe/module.js';
import type { Inset } from '../../simulation/world.js';
import { ICY, WETTER } from '../covers/climate/steering.js';
import { COARSE_COPIES } from '../features/features.js';
import { continents } from '../shapes/continents.js';
import { importedHeights } from '../shapes/imported-heights.js';
import { cutGround, gullies } from '../water/gullies.js';
import { RIVER_BASINS } from '../water/river-courses.js';
import { rivers, WATERS } from '../water/rivers.js';
import { cook, startDraft } from './cook.js';
import { changeLandscape, gridOf, LANDSCAPE, toShore, WORLD } from './landscape.js';
import { settleGround } from './terrain.js';

/** What shapes the region's own small world. The planet's covers and deposits lie over both. */
const INSET_RECIPE = [importedHeights, continents, cutGround, gullies, rivers, settleGround];
/** The causes that the inset has values of its own for. */
const OWN_CAUSES = ['rivers', 'lakes', 'gullies', 'sediment'];

function setInset(body: Body, { world, view, weight: weights, relief: height }: Inset): void {
  const { at } = body;
  const magnification = view.magnificationAt(at.direction);
  const footprint = at.footprint.mul(magnification);
  const magnified = { ...at, direction: view.magnify(at.direction), footprint };
  const region = cook(startDraft(world, magnified), INSET_RECIPE);
  const weight = sampleLinear(weights, magnified.direction).saturate();
  const shows = weight.gt(0);
  const blend = (from: Float, to: FloatLike): Float => when(shows, mix(from, to, weight), from);
  const blendAll = <Key extends string>(from: Record<Key, Float>, to: Partial<Record<Key, FloatLike>>, keys: Key[]) =>
    Object.fromEntries(keys.map((key) => [key, blend(from[key], to[key] ?? 0)])) as Record<Key, Float>;

  // Far out in a small region's margin the lens shrinks the ground, and its rivers would be out of all scale.
  const waters = region.read(WATERS);
  const inScale = ramp(0.15, 0.4, magnification.div(view.magnification));
  const { rivers: drawn } = region.read(CAUSES);
  if (drawn?.kind === 'scalar') drawn.value = drawn.value.mul(inScale);
  const faded = (['water', 'bank', 'channel', 'trunk'] as const).map((key) => [key, waters[key].mul(inScale)]);
  region.write(WATERS, { ...waters, ...Object.fromEntries(faded) });
  body.write(RIVER_BASINS, [
    ...body.read(RIVER_BASINS).map((basins) => ({ ...basins, shown: basins.shown.min(weight.oneMinus()) })),
    ...region.read(RIVER_BASINS).map((basins) => ({
      ...basins,
      magnification: view.magnification,
      trueDirections: (seen: ArrayLike<number>) => view.trueDirections(seen),
      shown: weight.min(inScale),
    })),
  ]);

  for (const name of OWN_CAUSES) {
    const [ours, theirs] = [body, region].map((each) => each.read(CAUSES)[name]);
    if (ours?.kind === 'scalar' && theirs?.kind === 'scalar') ours.value = blend(ours.value, theirs.value);
  }
  const [outer, inner] = [body.read(LANDSCAPE), region.read(LANDSCAPE)];
  const shores = gridOf(body, 'insetShore');
  const cell = Math.PI / 2 / shores.cells / view.magnification;
  changeLandscape(body, {
    ...blendAll(outer, inner, ['ruggedness', 'exposure', 'prominence']),
    shore: outer.shore && blend(outer.shore, toShore(shores, inner.onGrid, region.elevation, cell)),
    beach: outer.beach && blend(outer.beach, 0),
    coral: outer.coral && blend(outer.coral, 0),
    dissection:
      outer.dissection &&
      blendAll(outer.dissection, inner.dissection ?? {}, ['crest', 'spur', 'farSpur', 'floor', 'farFloor', 'glacial']),
  });
  body.write(
    WATERS,
    blendAll(body.read(WATERS), region.read(WATERS), [
      'water',
      'deep',
      'lake',
      'still',
      'bank',
      'trunk',
      'channel',
      'floor',
    ]),
  );
  body.write(COARSE_COPIES, blend(body.read(COARSE_COPIES), region.read(COARSE_COPIES).mul(height)));
  for (const steering of [WETTER, ICY]) body.write(steering, blend(body.read(steering), region.read(steering)));
  const gradient = view.trueGradient(region.gradient, at.direction).scale(height);
  setGround(body, blend(body.elevation, region.elevation.mul(height)), (own) =>
    whenVec3(shows, own.mix(gradient, weight), own),
  );
}

export const importedRegion: GroundStep = {
  phase: 'cover',
  build(body) {
    const { inset } = body.read(WORLD);
    if (inset) setInset(body, inset);
  },
};
