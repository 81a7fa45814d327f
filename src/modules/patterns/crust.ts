/** What has become of the crust, as each landform leaves it for the next. */

import { type Float, float } from '../../graph/scalar.js';
import { type Body, signal, takenAsLevel } from '../../recipe/body.js';
import { IMPACTS } from '../landforms/craters/impacts.js';

/** From 0 on fresh ground, which has only the youngest craters, to 1 on ancient crust, which keeps them all. */
export const AGE = signal(() => float(1));
/** The part of the elevation that is small relief, so that craters' floors and lava can bury it. */
export const BUMPS = signal(() => float(0));
const ORIGINAL = signal(() => float(1));

export const setAge = (body: Body, age: Float): Float => body.write(AGE, takenAsLevel(body, age));

/** Multiplies the crust's age. */
export const renew = (body: Body, factor: Float): Float => setAge(body, body.read(AGE).mul(factor));

/** Marks the share of a sample that a shield, a canyon or the like has replaced. */
export function replaceCrust(body: Body, share: Float): void {
  body.write(ORIGINAL, takenAsLevel(body, body.read(ORIGINAL).mul(share.oneMinus())));
}

/** The share of a sample that nothing has replaced, and no crater has filled. */
export const intact = (body: Body): Float => body.read(ORIGINAL).mul(body.read(IMPACTS).floor.oneMinus());
