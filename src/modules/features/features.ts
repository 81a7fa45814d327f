/**
 * Lays a preset's features on the field's ground, once rivers have cut it. The simulation may hold a coarse copy of one,
 * for the sake of its rivers and climate. That copy is taken out here, and the sharp form is put in its place.
 */

import { mix, smoothstep } from '../../graph/functions.js';
import { sampleCubic, sampleLinear } from '../../graph/grid.js';
import { type Float, type FloatLike, float, select, when } from '../../graph/scalar.js';
import { vec3, whenVec3 } from '../../graph/vector.js';
import { type Body, CAUSES, ELEVATION, LEVELLED, setGround, signal, takenAsLevel } from '../../recipe/body.js';
import type { FeatureKind } from '../../recipe/feature.js';
import type { Cause } from '../../recipe/field.js';
import type { GroundStep } from '../../recipe/module.js';
import { CONTRIBUTIONS } from '../../recipe/plugin.js';
import { blankWorld } from '../../simulation/world.js';
import { WETTER } from '../covers/climate/steering.js';
import { buried, IMPACTS } from '../landforms/craters/impacts.js';
import { soakUp } from '../patterns/burial.js';
import { isNearSites } from '../patterns/sites.js';
import { FEATURE_KINDS } from '../terrain/cook.js';
import { changeLandscape, gridOf, LANDSCAPE, RUGGED, WORLD } from '../terrain/landscape.js';
import { SEA_RISE } from '../terrain/terrain.js';
import { WATERS } from '../water/rivers.js';
import { type Built, buildFeatures } from './build.js';
import { type FeatureList, listFeatures, meetAlone } from './meet.js';
import { type Placed, planFeatures } from './plan.js';
import { buildKind } from './shape.js';

/** The features that the field builds. A blank world, which only tells what the kinds build, has one of each. */
export const FEATURES = signal((body) => {
  const { preset, seed } = body.read(WORLD);
  const features = [
    ...new Map(
      preset.features.filter(({ strength }) => strength !== 0).map((feature) => [feature.kind, feature]),
    ).values(),
  ];
  return listFeatures(blankWorld(preset, seed), planFeatures({ ...preset, features }, body.read(FEATURE_KINDS), seed));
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

/** The change of elevation from which the ground is all a feature's. */
const MADE = 0.03;

/** The sea's last level is found after the grids are made, so the features in them move with it. */
function followSea(body: Body, sea: number): void {
  const { grids, foreseenRise = sea } = body.read(WORLD);
  if (!grids.raised || foreseenRise === sea) return;
  const made = smoothstep(0, MADE, sampleLinear(grids.raised, body.at.direction).abs());
  body.write(ELEVATION, body.elevation.add(takenAsLevel(body, made).mul(sea - foreseenRise)));
}

/** Publishes the causes of a plug-in's kind, and builds one more of it where its values can be checked. */
function vouchFor(
  body: Body,
  { placed }: FeatureList,
  kind: FeatureKind,
  elevation: Float,
  causes: Record<string, Cause>,
): void {
  const { preset, seed } = body.read(WORLD);
  const site = meetAlone(body.at, placed.find((one) => one.kind === kind) as Placed);
  const [contribution] = buildKind(blankWorld(preset, seed), kind, { ...body.at, ...site, elevation }).read(
    CONTRIBUTIONS,
  );
  body.read(CONTRIBUTIONS).push({ ...contribution, causes: Object.entries(causes) });
  // A name that is taken keeps its owner, and `checkCauseNames` then tells of the clash.
  for (const [name, cause] of Object.entries(causes)) body.read(CAUSES)[name] ??= cause;
}

/** The sharp form covers the rivers where it differs from the copy by these slopes across a cell. */
const [FITS, MISFITS] = [2, 5];

function layFeatures(body: Body): void {
  const sea = body.read(SEA_RISE);
  followSea(body, sea);
  const { elevation: before } = body;
  const beneath = body.write(GROUND_BENEATH, before.sub(body.read(COARSE_COPIES)).sub(sea));
  const list = body.read(FEATURES);
  if (list.placed.length === 0) return;
  // Most samples are far from every feature, and pay only for this test.
  const isNear = isNearSites(body.at, list.rows);
  const ifNear = (value: Float, otherwise: FloatLike = 0): Float => when(isNear, value, otherwise);
  const everywhere = Object.entries(buildFeatures(body.at, list, beneath));
  // They give their own slope, which spares later landforms the derivative of the whole loop.
  const built = Object.fromEntries(
    everywhere.map(([name, value]) => [name, takenAsLevel(body, ifNear(value))]),
  ) as Built;
  for (const [kind, shape] of list.shapes) {
    const { deposits, causes } = shape.read(built);
    for (const deposit of deposits) body.deposit(deposit);
    if (kind.isPlugin) vouchFor(body, list, kind, beneath, causes);
  }
  body.write(WETTER, body.read(WETTER).add(built.wetter));
  if (list.placed.every(({ kind }) => kind.isWeather)) return;

  const slope = vec3(built.slopeX, built.slopeY, built.slopeZ);
  const { cell, ruggedness, exposure } = body.read(LANDSCAPE);
  const sharp = built.elevation.add(sea).clamp(before.min(-1), before.max(1));
  // A lake that the simulation has left in or beside a feature stays level, unless flat ground takes its place.
  const { still } = body.read(WATERS);
  const elevation = mix(sharp, before, still.mul(built.unforeseen.max(built.levelled).oneMinus()));
  const misfit = smoothstep(FITS * cell, MISFITS * cell, elevation.sub(before).abs());
  const covered = mix(misfit.mul(built.remade), smoothstep(0, 0.3, still), built.levelled).max(built.unforeseen);
  soakUp(body, takenAsLevel(body, when(built.remade.max(built.levelled).gt(0), covered)));
  setGround(body, ifNear(elevation, before), (gradient) =>
    whenVec3(isNear, gradient.scale(built.keep).add(slope), gradient),
  );
  body.write(LEVELLED, body.read(LEVELLED).max(built.levelled));
  body.write(IMPACTS, buried(body.read(IMPACTS), built.remade));
  changeLandscape(body, {
    ruggedness: ifNear(ruggedness.mul(built.keep).max(slope.length().div(RUGGED)).saturate(), ruggedness),
    exposure: ifNear(exposure.mul(built.keep.saturate()), exposure),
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
