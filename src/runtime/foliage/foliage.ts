/** The terrain's overlay of plants. scatter.ts places them, and this draws as many as its triangles allow. */
import { Group, MathUtils } from 'three';
import { kindsOf, type PlantKind } from '../../sampling/plants/kinds.js';
import type { Plants } from '../../sampling/plants/scatter.js';
import type { TerrainView } from '../terrain/bounds.js';
import type { OverlayMaker } from '../terrain/overlays.js';
import { toleranceAt } from '../terrain/quadtree.js';
import { Species } from './species.js';
import { type Allowance, Stand } from './stand.js';

/** With the ground's 1.2 million, this stays under 1.5 million. */
const MAX_TRIANGLES = 290_000;
/** Shares of `MAX_TRIANGLES`: the draw distance shrinks when demand passes the second, and grows back below the first. */
const LOAD = [0.7, 0.92];
/** The least factor by which the draw distance grows back in one render. */
const REGROWTH = 1.04;

export const foliage: OverlayMaker = (planet) => {
  const kinds = kindsOf(planet.manifest);
  if (kinds.length === 0) return undefined;
  // A kind's model is fetched, and its programs are linked, only once a chunk has some of it.
  const species = new Map<PlantKind, Species>();
  const speciesOf = (kind: PlantKind): Species => {
    const one = species.get(kind) ?? new Species(planet, kind);
    species.set(kind, one);
    return one;
  };
  const allowance: Allowance = { left: 0, wanted: 0 };
  let view: TerrainView | undefined;
  let reachScale = 1;

  // A render that ran out of triangles has gaps, which the next one closes by drawing less far.
  const askAgainIfShort = (): void => {
    if (allowance.wanted > MAX_TRIANGLES) planet.dispatchEvent({ type: 'change' });
  };

  return {
    update(seen, [spread, least], share) {
      const load = allowance.wanted / MAX_TRIANGLES;
      if (load > LOAD[1]) reachScale *= Math.sqrt((LOAD[1] - 0.02) / load);
      else if (load < LOAD[0]) reachScale = Math.min(1, reachScale * MathUtils.clamp(0.1 / load, REGROWTH, 2));
      Object.assign(allowance, { left: MAX_TRIANGLES, wanted: 0 });
      view = planet.show.foliage && planet.view === null ? seen : undefined;
      for (const one of species.values()) {
        one.setReach(Math.max(0, toleranceAt(one.kind.level) - least / 2) / (spread || 1e-9), share, reachScale);
      }
      const canopies = [...species.values()].filter(({ kind, forms }) => view && forms && kind.isCanopy);
      planet.state.uniforms.set({ grainTreeReach: Math.max(0, ...canopies.map(({ reach }) => reach)) });
      queueMicrotask(askAgainIfShort);
    },

    attach({ origin, address }, result, isRebuilt) {
      const bornMs = isRebuilt ? -Infinity : performance.now();
      const stands = kinds.flatMap((kind) => {
        const plants = (result as Plants)[kind.name];
        return plants ? [new Stand(speciesOf(kind), origin, kind.level - address.level, plants, bornMs)] : [];
      });
      const object = new Group().add(...stands.map((stand) => stand.object));
      object.name = 'foliage';
      return {
        object,
        bytes: stands.reduce((sum, { bytes }) => sum + bytes, 0),
        update(distance) {
          object.visible = view !== undefined;
          return stands.reduce((sum, stand) => sum + (view ? stand.update(distance, view, allowance) : 0), 0);
        },
        dispose() {
          for (const stand of stands) stand.dispose();
        },
      };
    },

    dispose() {
      for (const one of species.values()) one.dispose();
    },
  };
};
