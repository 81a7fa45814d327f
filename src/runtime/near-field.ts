import { FIELD_TEXEL_PIXELS, fieldShareOf, texelOf } from '../shading/uniforms.js';
import type { FieldShader } from './field-shader.js';
import type { PartMaker } from './planet.js';

/** Continues the maps below their texel with the field's shader, which is neither fetched nor linked from orbit. */
export const nearField: PartMaker = ({ planet: { program }, appearance, state, assets }) => {
  const { manifest } = assets;
  if (!manifest.field) return undefined;
  let field: FieldShader | undefined;
  let isAsked = false;

  // Only a draw knows the size of its viewport.
  program.beforeDraw.push(() => {
    const [spread, least] = state.moment.pixel;
    const footprint = spread * Math.max(0, state.altitude - appearance.terrainAmplitude) + least;
    const isMagnified = texelOf(manifest) > FIELD_TEXEL_PIXELS[0] * footprint;
    const isWanted = !state.hasTerrain && isMagnified && fieldShareOf(manifest, state.moment) > 0;
    if (isWanted && !isAsked) {
      isAsked = true;
      assets.keepAsking(
        () => assets.fieldShader(),
        (shader) => {
          field = shader;
        },
      );
    }
    program.change('near field', isWanted && field ? { switches: ['USES_FIELD'], field } : undefined);
  });
  return {};
};
