/**
 * Puts the linked shading into a shader that three builds from nodes, as WGSL or as GLSL, whichever its back end takes.
 * Calls, constructors and members are written alike in both, so the glue is one text with nodes among it.
 */
import { Node, type NodeBuilder, type TextureNode, TSL } from 'three/webgpu';
import { LIBRARY as GLSL } from '../../shading/built/glsl.js';
import { LIBRARY as WGSL } from '../../shading/built/wgsl.js';
import { link } from '../../shading/link.js';
import { type FieldShader, fieldFor, fieldGlsl } from '../field-shader.js';
import type { Uniforms, Variant } from '../program.js';
import { fieldWgsl } from './field-wgsl.js';
import { type AnyUniformNode, uniformNodeOf } from './uniform-nodes.js';

/** What three's declarations leave out of a builder. */
interface Builder extends NodeBuilder {
  shaderStage: 'vertex' | 'fragment';
  getUniformFromNode(node: Node, type: string, stage: string, name?: string): object;
  getPropertyName(uniform: object): string;
  addLineFlowCode(line: string): void;
}

/** Shader text, a node, or a list of those with commas between them. */
type Part = string | Node | Part[];

/** An expression, or with the type `void` a statement. */
class TextNode extends Node {
  constructor(
    type: string,
    readonly parts: (string | Node)[],
    private readonly declare: (builder: Builder) => void,
  ) {
    super(type);
  }

  override generate(builder: Builder): string {
    this.declare(builder);
    const text = this.parts.map((part) =>
      part instanceof Node ? part.build(builder, part.getNodeType(builder)) : part,
    );
    if (this.nodeType !== 'void') return text.join('');
    builder.addLineFlowCode(text.join(''));
    return '';
  }
}

const flatten = (part: Part): (string | Node)[] =>
  Array.isArray(part) ? part.flatMap((item, index) => [index > 0 ? ', ' : '', ...flatten(item)]) : [part];

/** As `fieldGlsl`. */
function suppliedWgsl(field: FieldShader, linked: ReturnType<typeof link>): string {
  const { calls, glsl } = fieldFor(field, linked);
  const functions = calls.map(({ name, entry, inputs, outputCount, members }) => {
    const type = members.length > 1 ? 'FieldSample_' : 'f32';
    return /* wgsl */ `
fn ${name}_(direction: vec3f, footprint: f32) -> ${type} {
  var values: array<f32, ${outputCount}>;
  ${entry}(array<f32, ${inputs.length}>(${inputs}), &values);
  return ${type}(${members.map((parts) => (parts.length > 1 ? `vec${parts.length}f(${parts})` : parts[0]))});
}`;
  });
  return [fieldWgsl(glsl), ...functions].join('\n');
}

/**
 * For a material's `contextNode`. Multiplied on the GPU, the matrices would be too coarse for an eye near the ground.
 * three also updates every uniform for each mesh only if its material holds a node.
 */
export const highPrecision = () => TSL.context({ modelViewMatrix: TSL.highpModelViewMatrix });

/** One variant, for one renderer. The vertex entry's result is the variable `planetVertex`, in both stages. */
export class LinkedShader {
  readonly isWgsl: boolean;
  private readonly nodeByUniform = new Map<string, AnyUniformNode>();
  private readonly declaredStages = new WeakMap<Builder, string[]>();

  /** The fragment stage calls `entries`, and has a variable of each name and struct in `variables`. */
  constructor(
    renderer: NodeBuilder['renderer'],
    readonly variant: Variant,
    private readonly uniforms: Uniforms,
    private readonly entries: string[],
    private readonly variables: Record<string, string> = {},
  ) {
    this.isWgsl = 'isWebGPUBackend' in renderer.backend;
  }

  /**
   * A tag for a template, which makes a node of that type.
   *
   * @example
   * const light = shader.text('vec3')`surfaceSeen_(planetSurface, ${radiance})`;
   */
  text<Type extends string>(type: Type): (strings: TemplateStringsArray, ...parts: Part[]) => Node<Type> {
    return (strings, ...parts) => {
      const all = strings.flatMap((text, index) => [text, ...flatten(parts[index] ?? '')]);
      return new TextNode(type, all, (builder) => this.declare(builder)) as Node as Node<Type>;
    };
  }

  uniform(name: string): AnyUniformNode {
    let node = this.nodeByUniform.get(name);
    if (!node) {
      node =
        name === 'fieldData'
          ? uniformNodeOf({ value: this.variant.field?.texture }, { type: 'sampler2D' })
          : uniformNodeOf(this.uniforms.holder(name), GLSL.uniforms[name]);
      // Under one name, both stages share a value. Textures and buffers are bound for each stage.
      if (!('isTextureNode' in node || 'isBufferNode' in node)) node.setName(name);
      this.nodeByUniform.set(name, node);
    }
    return node;
  }

  /** In the vertex stage: runs the vertex entry, and gives the position in the object's frame. `given` replaces attributes. */
  runVertex(given: Record<string, Node> = {}): Node<'vec3'> {
    const entry = `${this.variant.name}Vertex`;
    const inputs = GLSL.signatures[entry].parameters.map(([name, type]) =>
      name === 'vertexIndex' ? TSL.int(TSL.vertexIndex) : (given[name] ?? TSL.attribute(name, type)),
    );
    this.text('void')`planetVertex = ${entry}_(${inputs})`.toStack();
    return this.text('vec3')`planetVertex.placed_`;
  }

  /** In the fragment stage: fills `planetVertex` from varyings. */
  receiveVertex(): void {
    for (const [member, type] of GLSL.structs[this.vertexStruct]) {
      if (member === 'placed') continue;
      const varying = TSL.varying(this.text(type)`planetVertex.${member}_`, `v_planet_${member}`);
      this.text('void')`planetVertex.${member}_ = ${varying}`.toStack();
    }
  }

  /** The middle of the pixel, counted from the bottom left as WebGL does, so that dithering falls alike. */
  get pixel(): Node<'vec2'> {
    return TSL.vec2(TSL.screenCoordinate.x, TSL.screenSize.y.sub(TSL.screenCoordinate.y));
  }

  private get vertexStruct(): string {
    return GLSL.signatures[`${this.variant.name}Vertex`].result;
  }

  /** Adds the shading to the stage that is being written, with each uniform under the name that the builder gives it. */
  private declare(builder: Builder): void {
    const { shaderStage } = builder;
    const stages = this.declaredStages.get(builder) ?? [];
    if (stages.includes(shaderStage)) return;
    this.declaredStages.set(builder, [...stages, shaderStage]);
    const { name, switches, field } = this.variant;
    const isVertex = shaderStage === 'vertex';
    const entries = isVertex ? [`${name}Vertex`] : this.entries;
    const linked = link(this.isWgsl ? WGSL : GLSL, entries, switches);
    const writeField = this.isWgsl ? suppliedWgsl : fieldGlsl;
    // What the shading reads of the field is found in its GLSL. The builder declares the field's uniform.
    const withUniform = field && linked.supplied.length > 0 ? writeField(field, link(GLSL, entries, switches)) : '';
    const supplied = withUniform.replace(/^ *uniform .*/gm, '');
    const variables = Object.entries({ planetVertex: this.vertexStruct, ...(isVertex ? {} : this.variables) }).map(
      ([variable, struct]) => (this.isWgsl ? `var<private> ${variable}: ${struct}_;` : `${struct}_ ${variable};`),
    );

    const nameInShader = new Map<string, string>();
    for (const uniform of supplied.includes('fieldData') ? [...linked.uniforms, 'fieldData'] : linked.uniforms) {
      const node = this.uniform(uniform);
      // three gives no sampler to a texture that has no filter, unless it is asked to.
      if (linked.text.includes(`${uniform}_sampler`)) builder.addSamplerNode(node as TextureNode);
      const declared = builder.getUniformFromNode(node, node.getInputType(builder), shaderStage, node.name);
      nameInShader.set(uniform, builder.getPropertyName(declared));
      nameInShader.set(`${uniform}_sampler`, `${builder.getPropertyName(declared)}_sampler`);
    }
    const text = [linked.text, supplied].join('\n').replace(/\w+/g, (word) => nameInShader.get(word) ?? word);
    TSL.code([text, ...variables].join('\n')).build(builder, 'void');
  }
}
