import { BackSide, type DataArrayTexture, MathUtils, Mesh, MeshBasicMaterial, SphereGeometry, Vector2 } from 'three';
import { VIEW_FOOTPRINT } from '../../sampling/sampler.js';
import { copyField, type FieldCopy, type FieldShader } from '../field-shader.js';
import type { Part, PartContext } from '../planet.js';
import { type DiagnosticView, viewsOf } from './catalogue.js';
import type { Legend } from './legends.js';
import { PALETTES_GLSL } from './palettes.js';
import { SURVEY_GLSL, survey } from './survey.js';

type Paint = Omit<DiagnosticView, 'legend'>;

/** Cells along a face's edge: a quick survey, then one as fine as the world's maps, up to a limit. */
const [FIRST_CELLS, MOST_CELLS] = [32, 512];
/** Drawn until the field that a view needs has arrived. */
const WAITING: Paint = { color: 'vec3(0.3 * viewShade)' };
/** How far the white behind a silhouette reaches past the highest summit, in radii. */
const BACKDROP_MARGIN = 0.2;

let showings = 0;

const paint = (color: string): string => /* glsl */ `
{
  vec3 viewUp = normalize(vSurfaceDirection);
  vec3 viewNormal = normalize(inverse(normalMatrix) * normal);
  vec3 viewAlbedo = sRGBTransferOETF(vec4(diffuseColor.rgb, 1.0)).rgb;
  float viewShade = 0.6 + 0.4 * viewAlbedo.g;
  gl_FragColor = linearToOutputTexel(sRGBTransferEOTF(vec4(clamp(${color}, 0.0, 1.0), 1.0)));
}
`;

/** Declares `vec3 viewField(vec3 direction, float footprint)`: the elevation three times over, or sRGB albedo. */
function viewFieldOf(shader: FieldShader, wanted: 'elevation' | 'albedo'): FieldCopy {
  const copy = copyField(shader, 'viewValues', wanted === 'elevation' ? 'Elevation' : 'Surface');
  const outputs = wanted === 'elevation' ? [wanted] : ['albedo.x', 'albedo.y', 'albedo.z'];
  const glsl = /* glsl */ `
${copy.glsl}
vec3 viewField(vec3 direction, float footprint) {
  float values[${copy.count}];
  viewValues(direction, footprint, values);
  return vec3(${outputs.map((output) => copy.read(output) ?? '0.0').join()});
}
`;
  return { ...copy, glsl };
}

/** Replaces the surface's colour, after light, fog and tone mapping, with one of the things that went into it. */
export class Diagnostics implements Part {
  readonly names: readonly string[];
  name: string | null = null;
  private readonly views: Map<string, DiagnosticView>;
  private showing?: AbortController;
  private backdrop?: Mesh<SphereGeometry, MeshBasicMaterial>;
  private readonly uniforms = {
    viewSurvey: { value: null as DataArrayTexture | null },
    viewRange: { value: new Vector2() },
    viewFootprint: { value: VIEW_FOOTPRINT },
    viewLevel: { value: 0 },
  };

  constructor(private readonly context: PartContext) {
    this.views = viewsOf(context.assets);
    this.names = Object.freeze([...this.views.keys()]);
  }

  get legend(): Legend | null {
    return this.views.get(this.name ?? '')?.legend ?? null;
  }

  show(name: string | null): void {
    if (name === this.name) return;
    const view = name === null ? undefined : this.views.get(name);
    if (name !== null && !view) {
      const advice = `use null or one of ${this.names.join(', ')}`;
      throw new RangeError(`planetgen: this world has no view ${JSON.stringify(name)}; ${advice}`);
    }
    this.dispose();
    this.name = name;
    if (name === 'silhouette') this.addBackdrop();
    if (!view?.survey && !view?.shader) {
      this.draw(view);
      return;
    }
    this.draw(WAITING);
    this.showing = new AbortController();
    const { signal } = this.showing;
    // As an asset, it is awaited by `whenLoaded` and reported by the planet's events.
    const [{ assets }, key] = [this.context, `view/${showings++}`];
    assets.keepAsking(() => (signal.aborted ? undefined : assets.once(key, () => this.evaluate(view, signal))));
  }

  private async evaluate(view: DiagnosticView, signal: AbortSignal): Promise<void> {
    const { assets, planet } = this.context;
    const [shader, field] = await Promise.all([view.shader && assets.fieldShader(), view.survey && assets.wasmField()]);
    if (signal.aborted) return;
    const copy = view.shader && shader && viewFieldOf(shader, view.shader);
    if (!view.survey || !field) return this.draw(view, copy);
    const mapCells = MathUtils.floorPowerOfTwo(assets.manifest.maps.albedo?.size ?? MOST_CELLS);
    for (const cells of new Set([FIRST_CELLS, MathUtils.clamp(mapCells, FIRST_CELLS, MOST_CELLS)])) {
      const texture = await survey(field, cells, view.survey, signal);
      if (!texture || signal.aborted) return;
      this.uniforms.viewSurvey.value?.dispose();
      this.uniforms.viewSurvey.value = texture;
      this.draw(view, copy);
      planet.dispatchEvent({ type: 'change' });
    }
  }

  private draw(view?: Paint, field?: FieldCopy): void {
    const { material } = this.context.planet;
    const { PLANET_DIAGNOSTIC: _, ...defines } = material.defines ?? {};
    material.defines = view ? { ...defines, PLANET_DIAGNOSTIC: '' } : defines;
    if (view?.range) this.uniforms.viewRange.value.fromArray(view.range);
    const declarations = 'uniform vec2 viewRange;\nuniform float viewFootprint, viewLevel;';
    material.extend(
      'view',
      view && {
        order: 100,
        uniforms: { ...this.uniforms, ...field?.uniforms },
        fragment: {
          common: [declarations, PALETTES_GLSL, view.survey && SURVEY_GLSL, field?.glsl].join('\n'),
          dithering_fragment: paint(view.color),
        },
      },
    );
  }

  private addBackdrop(): void {
    const white = new MeshBasicMaterial({ side: BackSide, toneMapped: false, fog: false });
    this.backdrop = new Mesh(new SphereGeometry(1, 96, 48), white);
    this.backdrop.raycast = () => {};
    this.context.planet.add(this.backdrop);
  }

  update(): void {
    const { planet, appearance } = this.context;
    this.uniforms.viewLevel.value = planet.lod.getCurrentLevel();
    this.backdrop?.scale.setScalar(1 + BACKDROP_MARGIN + appearance.terrainAmplitude * Math.abs(planet.exaggeration));
    this.backdrop?.updateMatrixWorld();
  }

  dispose(): void {
    this.showing?.abort();
    this.uniforms.viewSurvey.value?.dispose();
    this.uniforms.viewSurvey.value = null;
    this.backdrop?.removeFromParent();
    this.backdrop?.geometry.dispose();
    this.backdrop?.material.dispose();
    this.backdrop = undefined;
  }
}
