/** The reaches of the larger rivers, as a tree: of a delta's channels, only the one with most water is kept. */
import type { Triple } from '../../sphere/cube.js';
import type { Lattice } from '../../sphere/lattice.js';
import { downstreamFirst } from '../erosion/drainage.js';
import type { Streams } from './streams.js';

/** The cells of temperate land that drain to the smallest of the larger rivers. */
export const LEAST_TRUNK = 8;
/** The same for the smallest that is listed. Rivers fade in up to that size, and all of these are drawn in full. */
const LEAST_LISTED = 2 * LEAST_TRUNK;

export interface MainReach {
  /** The nodes that it runs between. */
  head: number;
  foot: number;
  /** Where the network stores it, and a unit direction close to it. */
  slot: number;
  near: Triple;
  /** In cells of temperate land. Through a delta it is that of all the channels. */
  discharge: number;
}

function receiversOf(holders: Int32Array, feet: Int32Array): Int32Array {
  const receivers = new Int32Array(feet.length);
  for (let node = 0; node < feet.length; node++) receivers[node] = holders[node] < 0 ? node : feet[holders[node]];
  return receivers;
}

/** Each comes after the one that it drains to. `slots` holds the node in each slot of the stored network. */
export function listMainReaches(
  { directions, spacing }: Lattice,
  { order, heads, feet, discharge }: Streams,
  slots: Int32Array,
): MainReach[] {
  // By node, the node that holds the reach which leaves it. A delta's reach is held by the node at its foot.
  const holders = new Int32Array(feet.length).fill(-1);
  for (let i = 0; i < order.length; i++) holders[order[i]] = order[i];
  for (let node = 0; node < heads.length; node++) {
    const head = heads[node];
    if (head === node) continue;
    const rival = holders[head];
    if (rival < 0 || rival === head || discharge[node] > discharge[rival]) holders[head] = node;
  }
  const receivers = receiversOf(holders, feet);
  const upward = downstreamFirst(receivers);
  const carried = discharge.slice();
  for (let i = upward.length - 1; i >= 0; i--) {
    carried[receivers[upward[i]]] = Math.max(carried[receivers[upward[i]]], carried[upward[i]]);
  }
  const slotByNode = new Int32Array(feet.length);
  for (let slot = 0; slot < slots.length; slot++) if (slots[slot] >= 0) slotByNode[slots[slot]] = slot;
  const cellArea = spacing * spacing;
  return Array.from(
    upward.filter((node) => carried[node] >= LEAST_LISTED * cellArea),
    (head) => ({
      head,
      foot: receivers[head],
      slot: slotByNode[holders[head]],
      near: [directions[3 * head], directions[3 * head + 1], directions[3 * head + 2]],
      discharge: carried[head] / cellArea,
    }),
  );
}
