/** Every landform, oldest first. A body has those whose layers its preset holds. */
import type { Layer, Preset } from '../../preset/schema.js';
import type { Body } from '../body.js';
import type { Relief } from '../terrain/relief.js';
import { rollingRelief } from './rolling-relief.js';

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
  landform('relief', rollingRelief),
];

export const addLandforms = (body: Body, ground: Relief): Relief =>
  LANDFORMS.reduce((relief, shape) => shape(body, relief), ground);
