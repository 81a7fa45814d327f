/** What deep sediment does to the valleys, rivers and lakes beneath it. */

import { type Float, float } from '../../graph/scalar.js';
import { type Body, CAUSES, LEVELLED, signal, takenAsLevel } from '../../recipe/body.js';
import { WATERS } from '../water/rivers.js';

/** How fully sediment has filled the valleys, from 0 to 1. At 1 they are not cut at all, and cost nothing. */
export const BURIED = signal(() => float(0));

/** For a landform that comes before the `water` phase. */
export const bury = (body: Body, share: Float): Float =>
  body.write(BURIED, takenAsLevel(body, body.read(BURIED).max(share)));

/** For one that comes after it. Rivers and lakes leave their beds, on which later landforms may then build. */
export function soakUp(body: Body, share: Float): void {
  const left = share.oneMinus();
  const waters = body.read(WATERS);
  const { water, lake, channel, bank } = waters;
  const dried = { water: water.mul(left), lake: lake.mul(left), channel: channel.mul(left), bank: bank.mul(left) };
  body.write(WATERS, { ...waters, ...dried });
  body.write(LEVELLED, body.read(LEVELLED).mul(left));
  for (const name of ['rivers', 'lakes']) {
    const cause = body.read(CAUSES)[name];
    if (cause?.kind === 'scalar') body.cause(name, cause.value.mul(left));
  }
}
