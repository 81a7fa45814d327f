/** Every landform, oldest first. A body has those whose layers its preset holds. */

import type { Body } from '../../recipe/body.js';
import type { Layer, Preset } from '../preset.js';
import { islands } from '../shapes/islands/ground.js';
import type { Relief } from '../terrain/landscape.js';
import { impactBasins } from './basins.js';
import { canyons } from './canyons/canyons.js';
import { craterMarks, oldCraters, youngCraters } from './craters/craters.js';
import { surfaceDetail } from './detail.js';
import { dichotomy } from './dichotomy.js';
import { dunes } from './dunes.js';
import { grabens } from './grabens.js';
import { floorHollows } from './hollows.js';
import { ledges } from './ledges.js';
import { basalt, dust } from './mantle.js';
import { mesas } from './mesas.js';
import { outcrops } from './outcrops.js';
import { floodPlains } from './plains.js';
import { frost, layeredGround } from './polar-caps.js';
import { rollingRelief } from './relief.js';
import { lobateScarps } from './scarps.js';
import { slopeStreaks } from './slope-streaks.js';
import { valleys } from './valleys.js';
import { volcanoes } from './volcanoes.js';
import { wrinkleRidges } from './wrinkle-ridges.js';

type Landform = (body: Body, relief: Relief) => Relief;

function landform<Name extends keyof Preset>(
  name: Name,
  shape: (body: Body, relief: Relief, settings: Layer<Name>) => Relief,
): Landform {
  return (body, relief) => {
    const settings = body.preset[name];
    return settings ? shape(body, relief, settings) : relief;
  };
}

// biome-ignore format: one landform to a line
const LANDFORMS: Landform[] = [
  landform('islands', islands),
  landform('relief', rollingRelief),
  landform('basins', impactBasins),
  landform('dichotomy', dichotomy),
  landform('volcanoes', volcanoes),
  landform('canyons', canyons),
  landform('polarCaps', layeredGround),
  landform('wrinkleRidges', wrinkleRidges),
  landform('detail', surfaceDetail),
  landform('craters', oldCraters),
  landform('mesas', mesas),
  landform('valleys', valleys),
  landform('grabens', grabens),
  landform('dust', ledges),
  landform('plains', floodPlains),
  landform('craters', youngCraters),
  landform('scarps', lobateScarps),
  landform('hollows', floorHollows),
  landform('basalt', basalt),
  landform('dust', dust),
  landform('craters', craterMarks),
  landform('dunes', dunes),
  landform('dust', outcrops),
  landform('slopeStreaks', slopeStreaks),
  landform('polarCaps', frost),
];

export const addLandforms = (body: Body, ground: Relief): Relief =>
  LANDFORMS.reduce((relief, shape) => shape(body, relief), ground);
