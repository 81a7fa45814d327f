/** The edits of one loaded world, which its samplers write and its terrains follow. */
import type { Manifest } from '../../format/manifest.js';
import type { Earthwork } from './reshape.js';

export interface Ledger {
  earthworks: readonly Earthwork[];
  /** Each is told of those that have just been added or taken away. */
  followers: Set<(changed: readonly Earthwork[]) => void>;
}

const ledgers = new WeakMap<Manifest, Ledger>();

/** A planet, its clones and their samplers all hold the same manifest object. */
export function ledgerOf(manifest: Manifest): Ledger {
  const ledger = ledgers.get(manifest) ?? { earthworks: [], followers: new Set() };
  ledgers.set(manifest, ledger);
  return ledger;
}
