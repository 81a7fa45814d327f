import { PRESET_FORMAT } from '../../recipe/file-format.js';
import { formsOf, presetShape, type Shape } from '../../recipe/shape.js';
import { builtInNames } from './find.js';

/** Any key of a section may come from the preset that a file extends, so none is required. */
const dropRequired = (shape: Shape): void => {
  for (const form of formsOf(shape)) {
    delete form.required;
    Object.values(form.properties ?? {}).forEach(dropRequired);
  }
};

/** The JSON Schema of a preset file as it is written, for editors. */
export const presetJsonSchema = (): object => {
  const shape = presetShape();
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
      ...shape.properties,
    },
  };
};
