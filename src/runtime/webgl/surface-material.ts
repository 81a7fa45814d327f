// As in host.ts.
import * as THREE from 'three';
import {
  type Camera,
  Color,
  type HemisphereLight,
  type IUniform,
  MeshStandardMaterial,
  type Scene,
  Vector4,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
} from 'three';
import type { Program } from '../program.js';
import { shaderTextOf } from './shader-text.js';

/** The kinds of light differ between versions of three, and GLSL rejects a count that is not defined. */
const LIGHT_COUNTS = new Set(THREE.ShaderChunk?.lights_fragment_begin.match(/\bNUM_(\w+_LIGHTS|LIGHT_PROBE_GRIDS)\b/g));

const viewport = new Vector4();

/** Adds GLSL after each named chunk of one of three's shaders. */
function extend(source: string, additions: Record<string, string>): string {
  return Object.entries(additions).reduce((shader, [chunk, addition]) => {
    const include = `#include <${chunk}>`;
    if (!shader.includes(include)) throw new Error(`planetgen: this version of three has no shader chunk ${chunk}`);
    return shader.replace(include, () => `${include}\n${addition}`);
  }, source);
}

/** A direction times `normalMatrix` goes from the camera's frame to the planet's, and `normalMatrix` times a normal goes back. */
const makeSurface = (call: string, vertex: string): string => /* glsl */ `
#ifdef USE_ENVMAP
  bool hasEnvironment = true;
#else
  bool hasEnvironment = false;
#endif
planetSurface = ${call}(${vertex}, Fragment_(
  -vViewPosition * normalMatrix, gl_FragCoord.xy, gl_FrontFacing ? 1.0 : -1.0, diffuseColor, roughness, metalness, planetGlow, hasEnvironment
));
diffuseColor = vec4(planetSurface.albedo_, planetSurface.alpha_);
`;

const LIGHT: Record<string, string> = {
  lights_physical_pars_fragment: /* glsl */ `
#undef RE_Direct
#define RE_Direct(light, position, normal, toEye, coat, material, sum) sum.directDiffuse += surfaceReflection_(planetSurface, normalize(light.direction * normalMatrix), light.color)
`,
  // A scene with no light of any kind would show a black disc, so there the planet has a sun of its own.
  lights_fragment_end: /* glsl */ `
#if ${[...LIGHT_COUNTS].join(' + ')} == NUM_HEMI_LIGHTS && !defined(USE_ENVMAP) && !defined(USE_LIGHT_PROBES)
  if (ambientLightColor == vec3(0.0) && NUM_HEMI_LIGHTS == planetSkyLights) reflectedLight.directDiffuse += ownSunReflection_(planetSurface);
#endif
totalEmissiveRadiance += surfaceGlow_(planetSurface);
`,
  opaque_fragment: /* glsl */ `
gl_FragColor.rgb = surfaceSeen_(planetSurface, gl_FragColor.rgb);
if (planetSurface.isHidden_) discard;
`,
};

const [BLACK, skyColor] = [new Color(0), new Color()];

/** Takes the place of three's uniform of hemisphere lights, and puts out the `SkyLight`: the shading has its own sky. */
function withoutSkyLight(holder: IUniform<HemisphereLight | undefined>): Record<string, IUniform> {
  let lights: { skyColor: Color; groundColor: Color }[] = [];
  return {
    hemisphereLights: {
      get value() {
        if (!holder.value) return lights;
        skyColor.copy(holder.value.color).multiplyScalar(holder.value.intensity);
        return lights.map((one) =>
          one.skyColor.equals(skyColor) ? { ...one, skyColor: BLACK, groundColor: BLACK } : one,
        );
      },
      set value(all) {
        lights = all;
      },
    },
    planetSkyLights: {
      get value() {
        return holder.value ? 1 : 0;
      },
    },
  };
}

const DIAGNOSTIC = { dithering_fragment: 'gl_FragColor = linearToOutputTexel(vec4(viewColor_(planetSurface), 1.0));' };

/**
 * three's standard material with a planet's shading in it, so the scene's lights, shadows, fog and tone mapping apply.
 *
 * @example
 * planet.material.color.set(0xffe0c0); // tints the ground
 */
export class SurfaceMaterial extends MeshStandardMaterial {
  private readonly glow = { value: 1 };
  /** The uniforms of the last program that three built. It keeps using that object when it returns to a cached program. */
  private readonly boundUniforms: Record<string, IUniform> = {};

  /** @internal */
  constructor(private readonly shading?: Program) {
    super({ name: 'surface', metalness: 0 });
    if (!shading) return;
    shading.onChange = () => {
      this.needsUpdate = true;
    };
  }

  override onBeforeRender(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    this.glow.value = this.emissiveIntensity;
    const lines = renderer.getCurrentViewport(viewport).height;
    const draw = { renderer, scene, camera, target: renderer.getRenderTarget(), lines, canvas: renderer.domElement };
    for (const prepare of this.shading?.beforeDraw ?? []) prepare(draw);
  }

  override customProgramCacheKey(): string {
    return this.shading?.variant.key ?? '';
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    if (!this.shading) return;
    this.shading.onRelink?.();
    const { variant, uniforms } = this.shading;
    const isDiagnostic = variant.switches.has('IS_DIAGNOSTIC');
    const entries = isDiagnostic
      ? ['viewColor']
      : ['surfaceReflection', 'surfaceGlow', 'surfaceSeen', 'ownSunReflection'];
    const text = shaderTextOf(variant, [`${variant.name}Surface`, ...entries], uniforms);
    Object.assign(shader.uniforms, Object.assign(this.boundUniforms, text.uniforms), { planetGlow: this.glow });
    Object.assign(shader.uniforms, withoutSkyLight(uniforms.holder('skyLight')));
    shader.vertexShader = extend(shader.vertexShader, {
      common: text.vertexDeclarations,
      begin_vertex: `${text.vertexMain}\ntransformed = vertex.placed_;`,
    });
    shader.fragmentShader = extend(shader.fragmentShader, {
      common: `uniform mat3 normalMatrix;\nuniform float planetGlow;\nuniform int planetSkyLights;\n${text.fragmentDeclarations}\nSurface_ planetSurface;`,
      color_fragment: makeSurface(`${variant.name}Surface_`, text.vertex),
      // Left to itself, three roughens by the mesh's own curvature, which would change with the level of detail.
      normal_fragment_maps: /* glsl */ `
roughnessFactor = planetSurface.roughness_;
metalnessFactor = planetSurface.metalness_;
normal = normalize(normalMatrix * planetSurface.normal_);
nonPerturbedNormal = normalize(normalMatrix * planetSurface.up_);
`,
      ...(isDiagnostic ? DIAGNOSTIC : LIGHT),
    });
  }
}
