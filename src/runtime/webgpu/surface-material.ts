import {
  type LightingModelDirectInput,
  type LightsNode,
  type Mesh,
  MeshStandardNodeMaterial,
  type Node,
  type NodeBuilder,
  type NodeFrame,
  PhysicalLightingModel,
  TSL,
  Vector4,
} from 'three/webgpu';
import type { Variant } from '../program.js';
import { keepLinked, noteBuilt, type Shading } from './link.js';
import { highPrecision, LinkedShader } from './linked-shader.js';

/** It takes a normal from the planet's frame to the camera's. A direction times it goes the other way. */
const normalMatrix = TSL.highpModelNormalViewMatrix;

const LIGHT_ENTRIES = ['surfaceReflection', 'surfaceGlow', 'surfaceSeen', 'ownSunReflection'];

const viewport = new Vector4();

const isDiagnostic = ({ switches }: Variant): boolean => switches.has('IS_DIAGNOSTIC');

/** three's ambient and environment light, with the planet's own response to each direct light. */
class SurfaceLighting extends PhysicalLightingModel {
  constructor(private readonly shader: LinkedShader) {
    super();
  }

  override direct({ lightDirection, lightColor, reflectedLight }: LightingModelDirectInput): void {
    const toLight = this.shader.text('vec3')`normalize(${lightDirection} * ${normalMatrix})`;
    const irradiance = TSL.vec3(lightColor as Node<'vec3'>);
    const reflected = this.shader.text('vec3')`surfaceReflection_(planetSurface, ${toLight}, ${irradiance})`;
    (reflectedLight.directDiffuse as Node<'vec3'>).addAssign(reflected);
  }
}

/**
 * Builds one shader for a `SurfaceMaterial`. It has that material's settings, but for those that the shading takes over,
 * so the application's own stay as they are.
 */
class SurfaceBuild extends MeshStandardNodeMaterial {
  private readonly isDiagnostic: boolean;

  constructor(
    private readonly source: MeshStandardNodeMaterial,
    private readonly shader: LinkedShader,
    private readonly beforeDraw: (frame: NodeFrame) => void,
  ) {
    super();
    Object.assign(this, source);
    this.isDiagnostic = isDiagnostic(shader.variant);
    this.fog &&= !this.isDiagnostic;
    this.vertexColors = false;
    this.colorNode = shader.text('vec3')`planetSurface.albedo_`;
    this.opacityNode = shader.text('float')`planetSurface.alpha_`;
    this.roughnessNode = shader.text('float')`planetSurface.roughness_`;
    this.metalnessNode = shader.text('float')`planetSurface.metalness_`;
    this.normalNode = shader.text('vec3')`normalize(${normalMatrix} * planetSurface.normal_)`;
  }

  override setupPosition(builder: NodeBuilder): Node {
    TSL.positionLocal.assign(this.shader.runVertex());
    return super.setupPosition(builder);
  }

  override setupDiffuseColor(builder: NodeBuilder): void {
    const { shader, source } = this;
    const float = (own: Node | null, otherwise: Node) => TSL.float((own ?? otherwise) as Node<'float'>);
    const color = TSL.vec4((source.colorNode ?? TSL.materialColor) as Node<'vec4'>)
      .mul(TSL.vec4(1, 1, 1, float(source.opacityNode, TSL.materialOpacity)))
      .mul(source.vertexColors ? TSL.vertexColor() : TSL.vec4(1));
    const fragment = [
      shader.text('vec3')`(${TSL.positionView} * ${normalMatrix})`,
      shader.pixel,
      TSL.faceDirection,
      color,
      float(source.roughnessNode, TSL.materialRoughness),
      float(source.metalnessNode, TSL.materialMetalness),
      TSL.materialReference('emissiveIntensity', 'float'),
      String(this.setupEnvironment(builder) !== null),
    ];
    TSL.OnObjectUpdate(this.beforeDraw);
    shader.receiveVertex();
    shader.text('void')`planetSurface = ${shader.variant.name}Surface_(planetVertex, Fragment_(${fragment}))`.toStack();
    super.setupDiffuseColor(builder);
  }

  override setupLightingModel(): PhysicalLightingModel {
    return new SurfaceLighting(this.shader);
  }

  override setupLighting(builder: NodeBuilder & { lightsNode?: LightsNode }): Node {
    const { shader } = this;
    if (this.isDiagnostic) return shader.text('vec3')`viewColor_(planetSurface)`;
    const all = (this.lightsNode ?? builder.lightsNode)?.getLights() ?? [];
    // A SkyLight is for the application's objects. The shading has its own sky.
    const lights = all.filter((light) => !('isSkyLight' in light));
    if (lights.length < all.length) this.lightsNode = TSL.lights(lights);
    let radiance = (super.setupLighting(builder) as Node<'vec3'>).add(shader.text('vec3')`surfaceGlow_(planetSurface)`);
    // A scene with no light of any kind would show a black disc, so there the planet has a sun of its own.
    if (lights.every((light) => 'isAmbientLight' in light) && !this.setupEnvironment(builder)) {
      const isDark = shader.text('float')`step(length(${shader.uniform('planetAmbient')}), 0.0)`;
      radiance = radiance.add(shader.text('vec3')`ownSunReflection_(planetSurface)`.mul(isDark));
    }
    // Before any pixel is dropped, since the air takes derivatives.
    const seen = TSL.property('vec3', 'planetSeen');
    seen.assign(shader.text('vec3')`surfaceSeen_(planetSurface, ${radiance})`);
    TSL.Discard(shader.text('bool')`planetSurface.isHidden_`);
    return seen;
  }
}

/**
 * three's standard node material with a planet's shading in it, so the scene's lights, shadows and fog apply.
 *
 * @example
 * planet.material.color.set(0xffe0c0); // tints the ground
 */
export class SurfaceMaterial extends MeshStandardNodeMaterial {
  /** @internal */
  constructor(private readonly shading?: Shading) {
    super({ name: 'surface', metalness: 0 });
    if (!shading) return;
    this.contextNode = highPrecision();
    shading.onChange = () => {
      this.needsUpdate = true;
    };
  }

  override customProgramCacheKey(): string {
    return `${super.customProgramCacheKey()},${this.uuid},${this.shading?.variant.key}`;
  }

  /** @internal */
  override setup(builder: NodeBuilder): void {
    if (!this.shading) {
      super.setup(builder);
      return;
    }
    noteBuilt(this);
    this.shading.onRelink?.();
    const { variant, uniforms } = this.shading;
    const entries = [`${variant.name}Surface`, ...(isDiagnostic(variant) ? ['viewColor'] : LIGHT_ENTRIES)];
    const shader = new LinkedShader(builder.renderer, variant, uniforms, entries, { planetSurface: 'Surface' });
    new SurfaceBuild(this, shader, (frame) => (frame.material as SurfaceMaterial).prepare(frame)).setup(builder);
  }

  /** Called before the uniforms of each mesh are read. three does not call `onBeforeRender` of a node material. */
  private prepare({ renderer, camera, object, scene }: NodeFrame): void {
    const { shading } = this;
    if (!shading || !renderer || !camera || !object || !scene) return;
    // A shadow map is drawn in the midst of the first mesh that receives it, and leaves the uniforms of its last mesh.
    if (renderer.shadowMap.enabled) Reflect.apply(object.onBeforeRender, object, [renderer, scene, camera]);
    if (!shading.beforeDraw) return;
    const lines =
      renderer.getRenderTarget()?.viewport.height ?? renderer.getViewport(viewport).height * renderer.getPixelRatio();
    const draw = { renderer, scene, camera, target: renderer.getRenderTarget(), lines, canvas: renderer.domElement };
    keepLinked(object as Mesh, shading, draw);
    for (const prepare of shading.beforeDraw) prepare({ ...draw, isChosen: true });
  }
}
