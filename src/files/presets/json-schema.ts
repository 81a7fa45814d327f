import { recipeWith } from '../../modules/recipe.js';
import { schemaOf } from '../../recipe/module.js';
import type { Plugin } from '../../recipe/plugin.js';
import { formsOf, hasOrder, type Shape, shapeOf } from '../../recipe/shape.js';
import { PRESET_FORMAT } from '../../recipe/source.js';
import { builtInNames } from './find.js';

const drawn = (word: string, description: string, list: object): object => ({
  type: 'object',
  properties: { [word]: { type: 'array', description, ...list } },
  required: [word],
  additionalProperties: false,
});

/** Only their form is described. What they hold is checked when a preset is loaded. */
const DRAWS = {
  between: drawn('between', 'The seed picks a number or a colour from one to the other.', { minItems: 2, maxItems: 2 }),
  oneOf: drawn('oneOf', 'The seed picks one of these.', { minItems: 1 }),
};
const [BETWEEN, ONE_OF] = [{ $ref: '#/$defs/between' }, { $ref: '#/$defs/oneOf' }];

/** A key as a file may write it. Any key of a section may come from the preset that it extends, so none is required. */
function asWritten(shape: Shape): object {
  const forms = formsOf(shape).map(({ required: _, description: __, default: ___, ...form }) =>
    form.properties ? { ...form, properties: keysAsWritten(form) } : form,
  );
  const draws = formsOf(shape).some(hasOrder) ? [BETWEEN, ONE_OF] : [ONE_OF];
  return { description: shape.description, default: shape.default, anyOf: [...forms, ...draws] };
}

const keysAsWritten = ({ properties = {} }: Shape): object =>
  Object.fromEntries(Object.entries(properties).map(([key, shape]) => [key, asWritten(shape)]));

/** The JSON Schema of a preset file as it is written, for editors. */
export const presetJsonSchema = (plugins?: readonly Plugin[]): object => {
  const { required: _, ...shape } = shapeOf(schemaOf(recipeWith(plugins)));
  return {
    title: 'planetgen preset',
    ...shape,
    $defs: DRAWS,
    allowComments: true,
    allowTrailingCommas: true,
    properties: {
      $schema: { type: 'string', description: 'Where an editor finds this schema.' },
      format: { const: PRESET_FORMAT, description: 'The version of the file format. A file without it has format 1.' },
      extends: {
        description: 'A built-in preset, a file relative to this one, or an object, whose values this one starts from.',
        anyOf: [{ type: 'string', examples: builtInNames() }, { type: 'object' }],
      },
      plugins: {
        type: 'array',
        items: { type: 'string' },
        description: 'The plug-ins that this preset needs. They are named in messages, and loaded only by --plugin.',
      },
      ...keysAsWritten(shape),
    },
  };
};
