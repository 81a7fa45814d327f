/** A variant as GLSL for three's WebGLRenderer: the linked shading, and the glue that its vertex entry calls for. */
import type { IUniform } from 'three';
import { LIBRARY } from '../../shading/built/glsl.js';
import { link } from '../../shading/link.js';
import { fieldGlsl } from '../field-shader.js';
import type { Uniforms, Variant } from '../program.js';

/** three declares these in every vertex shader. */
const GIVEN_ATTRIBUTES: Record<string, string> = {
  position: 'position',
  normal: 'normal',
  uv: 'uv',
  vertexIndex: 'gl_VertexID',
};

export interface ShaderText {
  uniforms: Record<string, IUniform>;
  vertexDeclarations: string;
  /** Statements that leave the position, in the object's frame, in `vertex.placed_`. */
  vertexMain: string;
  fragmentDeclarations: string;
  /** An expression for the vertex entry's result, as it arrives at a fragment. */
  vertex: string;
}

/** A uniform that nothing has set must stay 0, which three does not do with null. */
function zeroOf(name: string): unknown {
  const { type, length = 1 } = LIBRARY.uniforms[name];
  const size = Number(type.at(-1)) || 1;
  return size === 1 ? 0 : new Float32Array(length * size * (type.startsWith('mat') ? size : 1));
}

/**
 * Starts loops from a uniform that stays 0. A driver may unroll a loop whose turns it can count, and NVIDIA's holds the
 * page up for the last part of a link, for longer the larger the program is.
 */
const keepLoopsRolled = (glsl: string): string =>
  `uniform int loopStart;\n${glsl.replace(/(for ?\((int|float) \w+ ?= ?)0\.?;/g, '$1$2(loopStart);')}`;

/** `entries` are the functions that the fragment shader calls. */
export function shaderTextOf({ name, switches, field }: Variant, entries: string[], values: Uniforms): ShaderText {
  const uniforms: Record<string, IUniform> = {};
  const declare = (wanted: string[]): string => {
    const linked = link(LIBRARY, wanted, switches);
    const declarations = linked.uniforms.map((uniform) => {
      const { type, length } = LIBRARY.uniforms[uniform];
      const holder = values.holder(uniform);
      const zero = type.startsWith('sampler') ? null : zeroOf(uniform);
      uniforms[uniform] = {
        get value(): unknown {
          return holder.value ?? zero;
        },
      };
      return `uniform highp ${type} ${uniform}${length ? `[${length}]` : ''};`;
    });
    if (field && linked.supplied.length > 0) uniforms.fieldData = { value: field.texture };
    return [...declarations, keepLoopsRolled(`${linked.text}\n${field ? fieldGlsl(field, linked) : ''}`)].join('\n');
  };

  const { parameters, result } = LIBRARY.signatures[`${name}Vertex`];
  const members = LIBRARY.structs[result];
  const passed = members.filter(([member]) => member !== 'placed');
  const varyings = passed.map(([member, type]) => `varying ${type} v_${member};`).join('\n');
  const attributes = parameters.flatMap(([attribute, type]) =>
    GIVEN_ATTRIBUTES[attribute] ? [] : `attribute ${type} ${attribute};`,
  );
  const call = `${name}Vertex_(${parameters.map(([attribute]) => GIVEN_ATTRIBUTES[attribute] ?? attribute)})`;
  return {
    uniforms,
    vertexDeclarations: [...attributes, varyings, declare([`${name}Vertex`])].join('\n'),
    vertexMain: `${result}_ vertex = ${call};\n${passed.map(([member]) => `v_${member} = vertex.${member}_;`).join('\n')}`,
    fragmentDeclarations: `${varyings}\n${declare(entries)}`,
    vertex: `${result}_(${members.map(([member]) => (member === 'placed' ? 'vec3(0.0)' : `v_${member}`))})`,
  };
}
