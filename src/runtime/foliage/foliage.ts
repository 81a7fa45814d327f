/** The terrain's layer of plants. scatter.ts places them, and this draws as many as its triangles allow. */
import { Group, MathUtils } from 'three';
import type { View } from '../terrain/bounds.js';
import type { LayerMaker } from '../terrain/layers.js';
import { grainAt } from '../terrain/quadtree.js';
import { viewOf } from '../terrain/view-of.js';
import { kindsOf } from './kinds.js';
import type { Plants } from './scatter.js';
import { Species } from './species.js';
import { type Allowance, Stand } from './stand.js';

/** With the ground's 1.2 million, this stays under 1.5 million. */
const MAX_TRIANGLES = 290_000;
/** Reach shrinks when plants want more than the second of these shares of that, and grows back below the first. */
const LOAD = [0.7, 0.92];
/** The most that reach grows back by in one render. */
const REGROWTH = 1.04;

export const foliage: LayerMaker = (planet) => {
  const species = new Map(kindsOf(planet.manifest).map((kind) => [kind.name, new Species(planet, kind)]));
  if (species.size === 0) return undefined;
  const allowance: Allowance = { left: 0, wanted: 0 };
  let view: View | undefined;
  let thrift = 1;

  // A render that ran out of triangles has gaps, which the next one closes by drawing less far.
  const askAgainIfShort = (): void => {
    if (allowance.wanted > MAX_TRIANGLES) planet.dispatchEvent({ type: 'change' });
  };

  return {
    update(camera, [spread, least], share) {
      const load = allowance.wanted / MAX_TRIANGLES;
      if (load > LOAD[1]) thrift *= Math.sqrt((LOAD[1] - 0.02) / load);
      else if (load < LOAD[0]) thrift = Math.min(1, thrift * MathUtils.clamp(0.1 / load, REGROWTH, 2));
      Object.assign(allowance, { left: MAX_TRIANGLES, wanted: 0 });
      view = planet.show.foliage && planet.view === null ? viewOf(planet, camera) : undefined;
      for (const one of species.values()) {
        one.setReach(Math.max(0, grainAt(one.kind.level) - least / 2) / (spread || 1e-9), share * thrift);
      }
      queueMicrotask(askAgainIfShort);
    },

    attach({ origin }, result) {
      const stands = Object.entries(result as Plants).flatMap(([name, plants]) => {
        const one = species.get(name);
        return one ? [new Stand(one, origin, plants)] : [];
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
