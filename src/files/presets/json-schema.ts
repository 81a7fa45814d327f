import { recipeWith } from '../../modules/recipe.js';
import { schemaOf } from '../../recipe/module.js';
import type { Plugin } from '../../recipe/plugin.js';
import { formsOf, type Shape, shapeOf } from '../../recipe/shape.js';
import { PRESET_FORMAT } from '../../recipe/source.js';
import { builtInNames } from './find.js';

/** Any key of a section may come from the preset that a file extends, so none is required. */
const dropRequired = (shape: Shape): void => {
  for (const form of formsOf(shape)) {
    delete form.required;
    Object.values(form.properties ?? {}).forEach(dropRequired);
  }
};

/** The JSON Schema of a preset file as it is written, for editors. */
export const presetJsonSchema = (plugins?: readonly Plugin[]): object => {
  const shape = shapeOf(schemaOf(recipeWith(plugins)));
  dropRequired(shape);
  return {
    title: 'planetgen preset',
    ...shape,
    allowComments: true,
    allowTrailingCommas: true,
    properties: {
      $schema: { type: 'string', description: 'Where an editor finds this schema.' },
      format: { const: PRESET_FORMAT, description: 'The version of the file format. A file without it has format 1.' },
      extends: {
        type: 'string',
        description: 'A built-in preset, or a file relative to this one, whose values this one starts from.',
        examples: builtInNames(),
      },
      plugins: {
        type: 'array',
        items: { type: 'string' },
        description: 'The plug-ins that this preset needs. They are named in messages, and loaded only by --plugin.',
      },
      ...shape.properties,
    },
  };
};
