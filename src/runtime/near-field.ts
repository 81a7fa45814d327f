import { fieldShareOf } from '../shading/uniforms.js';
import type { PartMaker } from './planet.js';
import type { Change } from './program.js';

/** Continues the maps below their texel with the field's shader, which is neither fetched nor linked from orbit. */
export const nearField: PartMaker = ({ planet, state, assets }) => {
  const { program, linker } = planet;
  const { manifest } = assets;
  if (!manifest.field) return undefined;
  let change: Change | undefined;
  let [isWanted, isAsked] = [false, false];

  // Its link is by far the longest, so the planet's other changes do not wait for it.
  const isReady = (): boolean =>
    program.variant.switches.has('USES_FIELD') || linker.isLinked(planet.linkRequestWith({ 'near field': change }));
  const apply = (): void => program.change('near field', isWanted && change && isReady() ? change : undefined);

  const ask = (): void => {
    if (isAsked) return;
    isAsked = true;
    assets.keepAsking(
      () => assets.fieldShader(),
      (field) => {
        change = { switches: ['USES_FIELD'], field };
        isWanted &&= !state.hasTerrain;
        apply();
      },
    );
  };

  // Only a draw knows the size of its viewport.
  program.beforeDraw.push(() => {
    isWanted = !state.hasTerrain && state.showsField;
    if (isWanted) ask();
    apply();
  });
  return {
    // A giant's field is small, and is fetched by altitude alone.
    update() {
      if (!assets.has('surface') && fieldShareOf(manifest, state.moment) > 0) ask();
    },
  };
};
