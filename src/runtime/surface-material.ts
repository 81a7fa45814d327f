import {
  type Camera,
  type IUniform,
  MeshStandardMaterial,
  type Scene,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
} from 'three';

/** GLSL to add to three's standard shaders, by the name of the chunk that it follows. */
export type ShaderAdditions = Record<string, string>;

export interface SurfaceExtension {
  uniforms?: Record<string, IUniform>;
  /** Extensions apply from the lowest order up, and in the order they came where that is equal. Default 0. */
  order?: number;
  vertex?: ShaderAdditions;
  fragment?: ShaderAdditions;
}

function extendShader(source: string, additions: ShaderAdditions[]): string {
  // Each lands right after its chunk, so the last goes in first.
  return additions.flatMap(Object.entries).reduceRight((shader, [chunk, addition]) => {
    const include = `#include <${chunk}>`;
    if (!shader.includes(include)) throw new Error(`planetgen: this version of three has no shader chunk ${chunk}`);
    return shader.replace(include, () => `${include}\n${addition}`);
  }, source);
}

/**
 * three's standard material with a planet's parts added, so the scene's lights, shadows, fog and tone mapping apply.
 *
 * @example
 * planet.material.color.set(0xffe0c0); // tints the ground
 */
export class SurfaceMaterial extends MeshStandardMaterial {
  private readonly extensions = new Map<string, SurfaceExtension>();
  private programKey = '';
  /** The uniforms of the last program that three built. It keeps using them when it returns to a cached program. */
  private boundUniforms: Record<string, IUniform> = {};
  /** @internal Called before each draw with this material, and before its program is chosen. */
  readonly beforeDraw: ((renderer: WebGLRenderer, camera: Camera) => void)[] = [];

  constructor() {
    super({ name: 'surface', metalness: 0 });
  }

  /** Adds an extension, replaces the one of that name, or with none removes it. @internal */
  extend(name: string, extension?: SurfaceExtension): void {
    if (extension) this.extensions.set(name, extension);
    else this.extensions.delete(name);
    Object.assign(this.boundUniforms, extension?.uniforms);
    this.programKey = JSON.stringify(this.ordered().map(({ vertex, fragment }) => [vertex, fragment]));
    this.needsUpdate = true;
  }

  private ordered(): SurfaceExtension[] {
    return [...this.extensions.values()].sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  }

  override onBeforeRender(renderer: WebGLRenderer, _scene: Scene, camera: Camera): void {
    for (const prepare of this.beforeDraw) prepare(renderer, camera);
  }

  override customProgramCacheKey(): string {
    return this.programKey;
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    const extensions = this.ordered();
    this.boundUniforms = Object.assign(shader.uniforms, ...extensions.map(({ uniforms }) => uniforms));
    shader.vertexShader = extendShader(
      shader.vertexShader,
      extensions.map(({ vertex = {} }) => vertex),
    );
    shader.fragmentShader = extendShader(
      shader.fragmentShader,
      extensions.map(({ fragment = {} }) => fragment),
    );
  }
}
