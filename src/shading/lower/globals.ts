/** What all functions share: the shapes of types, the switches, the uniforms and the textures. */
import { constant, type Node } from '../../graph/node.js';
import { Float, float, Int } from '../../graph/scalar.js';
import { arrayItem, Sampler } from '../../graph/texture.js';
import type { TextureKind } from '../../graph/texture-block.js';
import { uniform } from '../../graph/uniforms.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import { type ScalarType, shapeOf, type TextureFunction, type Tree, type Type } from '../compiler/tree.js';
import { dFdx, dFdy } from './built-ins.js';
import { arithmetic, choose, convert, isEqual, kindOf, literal, whole } from './numbers.js';

/** One scalar of a value, with the members and component that lead to it, such as `.albedo.x`. */
export interface Part {
  path: string;
  scalar: ScalarType;
}

const toPlace = ([x, y, z = literal(0)]: Node[]): Vec3 => vec3(new Float(x), new Float(y), new Float(z));
const toFloat = (integer: Node): Node => convert(integer, 'int', 'float');

export class Globals {
  /** The uniforms that have been read. Each is made once. */
  private readonly uniforms = new Map<string, Node[]>();
  private readonly samplers = new Map<string, Sampler>();

  constructor(
    readonly tree: Tree,
    private readonly fixed: Readonly<Record<string, boolean>>,
  ) {}

  partsOf(type: Type): Part[] {
    const shape = shapeOf(type);
    if (!shape) {
      return (this.tree.structs[type] ?? []).flatMap(([name, own]) =>
        this.partsOf(own).map(({ path, scalar }) => ({ path: `.${name}${path}`, scalar })),
      );
    }
    const { scalar, size, columns } = shape;
    return Array.from({ length: size }, (_, i) => ({ path: size > 1 ? `.${columns ? i : 'xyzw'[i]}` : '', scalar }));
  }

  zero(type: Type): Node[] {
    return this.partsOf(type).map(({ scalar }) => constant(kindOf(scalar), 0));
  }

  uniform(name: string, type: Type): Node[] {
    const nodes =
      this.uniforms.get(name) ?? this.partsOf(type).map(({ scalar }, i) => uniform(kindOf(scalar), name, i));
    this.uniforms.set(name, nodes);
    return nodes;
  }

  switch(name: string): Node[] {
    return name in this.fixed ? [constant('bool', +this.fixed[name])] : this.uniform(name, 'bool');
  }

  element(name: string, index: Node): Node[] {
    const [start] = this.uniform(name, 'int');
    const parts = this.partsOf(this.tree.uniforms[name].type);
    const first = new Int(index).mul(parts.length);
    return parts.map(({ scalar }, i) => convert(arrayItem(new Int(start), first, i).node, 'float', scalar));
  }

  /** `size` counts the result's components. */
  texture(use: TextureFunction, name: string, [place, second, third]: Node[][], size: number): Node[] {
    const kind = this.tree.uniforms[name].type.replace('sampler', '') as TextureKind;
    const sampler = this.samplers.get(name) ?? new Sampler(name, kind);
    this.samplers.set(name, sampler);
    if (use === 'textureSize') {
      const { width, height, depth } = sampler.description;
      return [width, height, depth].slice(0, size).map((side, axis) => {
        const full = side.toInt().node;
        const halved = axis === 2 && kind !== '3D' ? full : arithmetic('>>', 'int', full, place[0]);
        return choose(isEqual(halved, whole(0)), whole(1), halved);
      });
    }
    const at = toPlace(use === 'texelFetch' ? place.map(toFloat) : place);
    const read = {
      texelFetch: () => sampler.texel({ at, level: new Float(toFloat(second[0])) }),
      textureLod: () => sampler.atLevel({ at, lod: new Float(second[0]) }),
      textureGrad: () => sampler.overPixel({ at, right: toPlace(second), up: toPlace(third), bias: float(0) }),
      texture: () => {
        const [right, up] = [dFdx, dFdy].map((change) => toPlace(place.map(change)));
        return sampler.overPixel({ at, right, up, bias: new Float(second?.[0] ?? literal(0)) });
      },
    };
    const { r, g, b, a } = read[use]();
    return [r.node, g.node, b.node, a.node];
  }
}
