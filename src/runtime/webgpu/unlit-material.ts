import { type Node, type NodeBuilder, NodeMaterial, TSL } from 'three/webgpu';
import type { Shading } from './link.js';
import { highPrecision, LinkedShader } from './linked-shader.js';

/** Light with no opacity, such as the rim of the air, is given this much so that it can be divided by it. */
const LEAST_ALPHA = 1e-5;

/** The sky or the rings. */
export class UnlitMaterial extends NodeMaterial {
  #shader!: LinkedShader;

  constructor(readonly shading: Shading) {
    super();
    const fog = shading.variant.name === 'ring';
    this.setValues({ transparent: true, depthWrite: false, premultipliedAlpha: true, fog });
    this.contextNode = highPrecision();
    shading.onChange = () => {
      this.needsUpdate = true;
    };
  }

  override customProgramCacheKey(): string {
    return `${this.uuid},${this.shading.variant.key}`;
  }

  override setup(builder: NodeBuilder): void {
    const { variant, uniforms } = this.shading;
    this.#shader = new LinkedShader(builder.renderer, variant, uniforms, [`${variant.name}Fragment`]);
    super.setup(builder);
  }

  override setupPosition(): Node {
    return TSL.positionLocal.assign(this.#shader.runVertex());
  }

  /** three adds fog to a straight colour, and then multiplies it by its opacity again. */
  override setupDiffuseColor(): void {
    const shader = this.#shader;
    shader.receiveVertex();
    const light = shader.text('vec4')`${shader.variant.name}Fragment_(planetVertex, ${shader.pixel})`.toVar();
    TSL.Discard(light.dot(light).equal(0));
    const alpha = light.a.max(LEAST_ALPHA);
    TSL.diffuseColor.assign(TSL.vec4(light.rgb.div(alpha), alpha));
  }
}
