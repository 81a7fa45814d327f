import { MeshStandardMaterial, Vector3, type WebGLProgramParametersWithUniforms } from 'three';
import { SURFACE_FRAGMENT } from './shaders/surface-fragment.js';
import { SURFACE_VERTEX } from './shaders/surface-vertex.js';
import type { SurfaceMaps } from './surface-maps.js';

/** Dry ground, for a world baked without its roughness map. */
const PLAIN_ROUGHNESS = 0.9;

function extendShader(source: string, additionByChunk: Record<string, string>): string {
  return Object.entries(additionByChunk).reduce((shader, [chunk, addition]) => {
    const include = `#include <${chunk}>`;
    if (!shader.includes(include)) throw new Error(`planetgen: this version of three has no shader chunk ${chunk}`);
    return shader.replace(include, `${include}\n${addition}`);
  }, source);
}

/**
 * three's standard material, reading a world's cube maps by `surfaceDirection`. The scene's lights, shadows, fog and
 * tone mapping apply, and `color` and `roughness` multiply the maps.
 */
export class SurfaceMaterial extends MeshStandardMaterial {
  /** Toward the sun, in world space. It lights the surface only in a scene that has no light of its own. */
  readonly sunDirection = new Vector3(-0.5, 0.35, 0.8).normalize();

  constructor(readonly maps: SurfaceMaps = {}) {
    super({ name: 'surface', metalness: 0, roughness: maps.roughness ? 1 : PLAIN_ROUGHNESS });
    // Defines are part of three's program key, so worlds with different maps get different programs.
    this.defines = {
      ...this.defines,
      ...(maps.albedo && { USE_ALBEDO_CUBE: '' }),
      ...(maps.roughness && { USE_ROUGHNESS_CUBE: '' }),
      ...(maps.normal && { USE_NORMAL_CUBE: '' }),
    };
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    shader.uniforms.albedoCube = { value: this.maps.albedo ?? null };
    shader.uniforms.roughnessCube = { value: this.maps.roughness ?? null };
    shader.uniforms.normalCube = { value: this.maps.normal ?? null };
    shader.uniforms.sunDirection = { value: this.sunDirection };
    shader.vertexShader = extendShader(shader.vertexShader, SURFACE_VERTEX);
    shader.fragmentShader = extendShader(shader.fragmentShader, SURFACE_FRAGMENT);
  }

  override clone(): this {
    const clone = new SurfaceMaterial(this.maps);
    const { defines } = clone;
    // three's copy() resets the defines to those of a plain standard material.
    clone.copy(this).defines = defines;
    clone.sunDirection.copy(this.sunDirection);
    return clone as this;
  }
}
