/** The shading's uniforms as nodes. Each reads its holder whenever three asks for a value, so nothing copies them. */
import type { IUniform } from 'three';
import {
  CubeTexture,
  Data3DTexture,
  DataArrayTexture,
  DataTexture,
  LinearFilter,
  type Texture,
  TSL,
  type UniformNode,
  Vector4,
} from 'three/webgpu';

export type AnyUniformNode = UniformNode<unknown>;

const ZEROS = new Float32Array(16);
const BLACK = new Uint8Array(4);

const makeBlack = <T extends Texture>(texture: T): T =>
  Object.assign(texture, {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    generateMipmaps: false,
    needsUpdate: true,
  });

/** WebGPU binds a texture to every name, so one that has not arrived is black, and of the right shape. */
const BLACK_BY_TYPE: Record<string, Texture> = {
  sampler2D: makeBlack(new DataTexture(BLACK)),
  samplerCube: makeBlack(new CubeTexture(Array(6).fill(new DataTexture(BLACK)))),
  sampler3D: makeBlack(new Data3DTexture(BLACK)),
  sampler2DArray: makeBlack(new DataArrayTexture(BLACK)),
};

const reading = (node: object, get: () => unknown): AnyUniformNode =>
  Object.defineProperty(node, 'value', { get }) as AnyUniformNode;

/** `type` is GLSL's name for it, and `length` is given for an array of vec4. */
export function uniformNodeOf(holder: IUniform, { type, length }: { type: string; length?: number }): AnyUniformNode {
  if (type.includes('sampler')) {
    const makeNode = type === 'samplerCube' ? TSL.cubeTexture : type === 'sampler3D' ? TSL.texture3D : TSL.texture;
    return reading(makeNode(BLACK_BY_TYPE[type] as CubeTexture), () => holder.value ?? BLACK_BY_TYPE[type]);
  }
  if (length) {
    const floats = new Float32Array(4 * length);
    return reading(TSL.buffer(floats, 'vec4', length), () => {
      floats.fill(0).set(holder.value ?? []);
      return floats;
    });
  }
  const node = TSL.uniform(type as 'float');
  if (type.startsWith('mat')) return reading(node, () => ({ elements: holder.value ?? ZEROS }));
  const vector = new Vector4();
  return reading(
    node,
    type.startsWith('vec') ? () => vector.fromArray(holder.value ?? ZEROS) : () => holder.value ?? 0,
  );
}
