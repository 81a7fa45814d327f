/**
 * Lays a preset's features on the field's ground, once rivers have cut it. The simulation may hold a coarse copy of one,
 * for the sake of its rivers and climate. That copy is taken out here, and the sharp form is put in its place.
 */

import { mix, smoothstep } from '../../graph/functions.js';
import { sampleCubic, sampleLinear } from '../../graph/grid.js';
import { type Float, float, select, when } from '../../graph/scalar.js';
import { type Body, CAUSES, LEVELLED, setGround, signal, takenAsLevel } from '../../recipe/body.js';
import type { GroundStep } from '../../recipe/module.js';
import { CONTRIBUTIONS } from '../../recipe/plugin.js';
import { WETTER } from '../covers/climate/steering.js';
import { buried, IMPACTS } from '../landforms/craters/impacts.js';
import { soakUp } from '../patterns/burial.js';
import { FEATURE_KINDS } from '../terrain/cook.js';
import { changeLandscape, gridOf, LANDSCAPE, RUGGED, WORLD } from '../terrain/landscape.js';
import { SEA_RISE } from '../terrain/terrain.js';
import { WATERS } from '../water/rivers.js';
import { buildFeatures } from './build.js';
import { listFeatures } from './meet.js';
import { planFeatures } from './plan.js';

/** The features that the field builds. A blank world has them all, with no levels. */
export const FEATURES = signal((body) => {
  const { preset, seed } = body.read(WORLD);
  return listFeatures(planFeatures(preset, body.read(FEATURE_KINDS), seed));
});

/** The elevation that the simulation's copies have added. */
export const COARSE_COPIES = signal((body): Float => {
  const { copies } = body.read(WORLD).grids;
  if (!copies) return float(0);
  return takenAsLevel(body, sampleCubic(copies, body.read(LANDSCAPE).onGrid));
});

/** The ground that they are built on, with the sea at 0. */
export const GROUND_BENEATH = signal(() => float(0));

/** The ground as it would be with no features, on a body whose `FEATURES` are none. Under one it is only the grid's. */
export function withoutFeatures(body: Body): Float {
  const { grids, seaLevel } = body.read(WORLD);
  if (!grids.raised) return body.elevation;
  const [raised, heights] = [grids.raised, gridOf(body, 'elevation')].map((grid) =>
    sampleLinear(grid, body.at.direction),
  );
  return select(raised.abs().gt(1e-4), (seaLevel === undefined ? heights : body.elevation).sub(raised), body.elevation);
}

/** The sharp form covers the rivers where it differs from the copy by these slopes across a cell. */
const [FITS, MISFITS] = [2, 5];

function layFeatures(body: Body): void {
  const { elevation: before } = body;
  const sea = body.read(SEA_RISE);
  const beneath = body.write(GROUND_BENEATH, before.sub(body.read(COARSE_COPIES)).sub(sea));
  const list = body.read(FEATURES);
  if (list.placed.length === 0) return;
  const built = buildFeatures(body, list, beneath);
  body.read(CONTRIBUTIONS).push(...built.contributions);
  Object.assign(body.read(CAUSES), built.causes);
  body.write(WETTER, body.read(WETTER).add(built.wetter));
  for (const deposit of built.deposits) body.deposit(deposit);
  if (list.kinds.every(({ isWeather }) => isWeather) && built.elevation.node === beneath.node) return;

  const { cell, ruggedness, exposure } = body.read(LANDSCAPE);
  const sharp = built.elevation.add(sea).clamp(before.min(-1), before.max(1));
  // A lake that the simulation has left in or beside a feature stays level.
  const isLake = body.read(WATERS).still.mul(built.unforeseen.oneMinus());
  const elevation = mix(sharp, before, isLake);
  const misfit = smoothstep(FITS * cell, MISFITS * cell, elevation.sub(before).abs()).mul(built.levelled.oneMinus());
  soakUp(body, when(built.remade.gt(0), misfit.mul(built.remade).max(built.unforeseen)));
  setGround(body, elevation, (gradient) => gradient.scale(built.keep).add(built.slope));
  body.write(LEVELLED, body.read(LEVELLED).max(built.levelled));
  body.write(IMPACTS, buried(body.read(IMPACTS), built.remade));
  changeLandscape(body, {
    ruggedness: ruggedness.mul(built.keep).max(built.slope.length().div(RUGGED)).saturate(),
    exposure: exposure.mul(built.keep.saturate()),
  });
}

/** Dust, dunes and frost then settle on them. */
export const features: GroundStep = {
  phase: 'laterLandforms',
  build: (body) => void (body.read(WORLD).inset || layFeatures(body)),
};

/** A user's region replaces the ground later than that, so there they must wait for it. */
export const featuresOverRegion: GroundStep = {
  phase: 'cover',
  build: (body) => void (body.read(WORLD).inset && layFeatures(body)),
};
