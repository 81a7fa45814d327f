import { hasGround, type Manifest } from '../../format/manifest.js';
import { appearanceOf } from '../../shading/appearance.js';
import { checkKeys, checkNumber, checkSampler, shown } from '../check.js';
import { finestFootprintOf } from '../chunks/address.js';
import { directionOf, type GlobePoint, type LatLon, latLonOf } from '../place.js';
import type { Sampler } from '../sampler.js';
import { ringAbout } from '../surroundings.js';
import { ledgerOf } from './ledger.js';
import { type Earthwork, earthworkOf, reshape } from './reshape.js';
import type { Edit, NewEdit } from './types.js';

const KEYS_BY_KIND = { level: ['heightKm', 'edgeKm'], crater: ['depthKm'], clear: [] };
const MOST_EDITS = 10_000;
/** Of an edit's radius and of its edge, in the planet's radii. */
const WIDEST = 0.1;
/** A crater's depth, and the least width of the bank about levelled ground, in their radii. */
const [CRATER_DEPTH, LEAST_EDGE] = [0.35, 0.5];
/** That bank's width, in the heights that it must span. */
const BANK_RUN = 3;
/** Ground that is levelled at sea stands this far out of it. */
const FREEBOARD_KM = 0.002;

function placeOf(at: GlobePoint): LatLon {
  const direction = directionOf(at);
  return 'latitudeDeg' in at ? { latitudeDeg: at.latitudeDeg, longitudeDeg: at.longitudeDeg } : latLonOf(direction);
}

function complete(sampler: Sampler, given: NewEdit, name: string): Edit {
  const { manifest } = sampler;
  if (!hasGround(manifest)) throw new RangeError('planetgen: this world has no ground to edit');
  if (!Object.hasOwn(KEYS_BY_KIND, given?.kind)) {
    throw new RangeError(`planetgen: ${name}.kind is ${shown(given?.kind)}; use level, crater or clear`);
  }
  checkKeys(name, given, ['kind', 'at', 'radiusKm', ...KEYS_BY_KIND[given.kind]]);
  const { terrainAmplitude, ocean } = appearanceOf(manifest);
  const [peakKm, widestKm] = [terrainAmplitude * manifest.radiusKm, WIDEST * manifest.radiusKm];
  const leastKm = Number((2 * finestFootprintOf(manifest) * manifest.radiusKm).toPrecision(1));
  const at = Object.freeze(placeOf(given.at));
  const radiusKm = checkNumber(`${name}.radiusKm`, given.radiusKm, leastKm, widestKm);
  if (given.kind === 'clear') return { kind: 'clear', at, radiusKm };
  if (given.kind === 'crater') {
    const depthKm = checkNumber(`${name}.depthKm`, given.depthKm ?? CRATER_DEPTH * radiusKm, 0, 2 * radiusKm);
    return { kind: 'crater', at, radiusKm, depthKm };
  }
  const usualKm = (): number => Math.max(sampler.heightKm(at), ocean ? Math.min(peakKm, FREEBOARD_KM) : -peakKm);
  const heightKm = checkNumber(`${name}.heightKm`, given.heightKm ?? usualKm(), -peakKm, peakKm);
  const usualEdgeKm = (): number => {
    const rim = ringAbout(directionOf(at), (1.25 * radiusKm) / manifest.radiusKm, 12);
    const spans = rim.map((place) => Math.abs(sampler.heightKm(place) - heightKm));
    return Math.min(widestKm, Math.max(LEAST_EDGE * radiusKm, BANK_RUN * Math.max(...spans)));
  };
  const edgeKm = checkNumber(`${name}.edgeKm`, given.edgeKm ?? usualEdgeKm(), leastKm / 2, widestKm);
  return { kind: 'level', at, radiusKm, heightKm, edgeKm };
}

/**
 * The changes that have been made to a loaded world's ground, oldest first. It comes from `editsOf`.
 * `JSON.stringify` gives the list to save.
 */
export class Edits {
  private earthworks = new Map<Edit, Earthwork>();

  /** @internal */
  constructor(private readonly sampler: Sampler) {}

  get list(): Edit[] {
    return [...this.earthworks.keys()];
  }

  /**
   * Returns the edit with every value filled in. One that makes no sense throws a `RangeError`.
   * @example const pad = edits.add({ kind: 'level', at: site, radiusKm: 0.04 });
   */
  add(edit: NewEdit): Edit {
    const added = Object.freeze(complete(this.sampler, edit, 'edit'));
    this.become([...this.list, added]);
    return added;
  }

  /**
   * Takes back an edit that `add` or `list` gave, and says whether it was there.
   * @example edits.remove(pad);
   */
  remove(edit: Edit): boolean {
    const isThere = this.earthworks.has(edit);
    this.become(this.list.filter((other) => other !== edit));
    return isThere;
  }

  /**
   * Puts a saved list in the place of all the edits. If it throws a `RangeError`, nothing has changed.
   * @example edits.replace(JSON.parse(saved));
   */
  replace(list: readonly NewEdit[]): void {
    if (!Array.isArray(list)) {
      throw new RangeError(
        `planetgen: the edits are ${typeof list}; use a list, such as JSON.parse gives of saved edits`,
      );
    }
    checkCount(list);
    const { field, manifest } = this.sampler;
    const earthworks: Earthwork[] = [];
    const completed: Edit[] = [];
    try {
      for (const [index, given] of list.entries()) {
        // What an edit leaves out follows the ground that the earlier ones have made.
        reshape(field, manifest, earthworks);
        completed.push(Object.freeze(complete(this.sampler, given, `edits[${index}]`)));
        earthworks.push(earthworkOf(completed[index], manifest));
      }
    } finally {
      reshape(field, manifest, ledgerOf(manifest).earthworks);
    }
    // Those that begin both lists stay as they are, so that their ground is not built again.
    const before = this.list;
    const firstNew = completed.findIndex((edit, index) => JSON.stringify(edit) !== JSON.stringify(before[index]));
    const kept = firstNew < 0 ? completed.length : firstNew;
    this.become([...before.slice(0, kept), ...completed.slice(kept)]);
  }

  toJSON(): Edit[] {
    return this.list;
  }

  private become(list: Edit[]): void {
    checkCount(list);
    const { field, manifest } = this.sampler;
    const before = this.earthworks;
    this.earthworks = new Map(list.map((edit) => [edit, before.get(edit) ?? earthworkOf(edit, manifest)]));
    const changed = [...before, ...this.earthworks].filter(([edit]) => before.has(edit) !== this.earthworks.has(edit));
    if (changed.length === 0) return;
    const ledger = ledgerOf(manifest);
    ledger.earthworks = [...this.earthworks.values()];
    reshape(field, manifest, ledger.earthworks);
    for (const follow of ledger.followers) follow(changed.map(([, earthwork]) => earthwork));
  }
}

function checkCount({ length }: readonly unknown[]): void {
  if (length > MOST_EDITS)
    throw new RangeError(`planetgen: a world takes at most ${MOST_EDITS} edits; remove some first`);
}

const editsByWorld = new WeakMap<Manifest, Edits>();

/**
 * The edits of a sampler's world. If the sampler is a planet's, its `Terrain`, its clones and their samplers share them.
 *
 * @example
 * const edits = editsOf(await planet.loadSampler());
 * edits.add({ kind: 'crater', at: { latitudeDeg: 35, longitudeDeg: -120 }, radiusKm: 0.02 });
 * localStorage.setItem('edits', JSON.stringify(edits));
 */
export function editsOf(sampler: Sampler): Edits {
  checkSampler('editsOf', sampler);
  const edits = editsByWorld.get(sampler.manifest) ?? new Edits(sampler);
  editsByWorld.set(sampler.manifest, edits);
  return edits;
}
