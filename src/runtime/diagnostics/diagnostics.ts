import { BackSide, type DataArrayTexture, MathUtils, Mesh, MeshBasicMaterial, SphereGeometry } from 'three';
import { VIEW_FOOTPRINT } from '../../sampling/chunks/address.js';
import type { FieldShader } from '../field-shader.js';
import type { Part, PartContext } from '../planet.js';
import { type DiagnosticView, viewsOf } from './catalogue.js';
import type { Legend } from './legends.js';
import { survey } from './survey.js';

/** Cells along a face's edge: a quick survey, then one as fine as the world's maps, up to a limit. */
const [FIRST_CELLS, MOST_CELLS] = [32, 512];
/** How far the white behind a silhouette reaches past the highest summit, in radii. */
const BACKDROP_MARGIN = 0.2;

/** The length of the uniform `viewPalette`. */
const PALETTE_LENGTH = 40;

let showings = 0;

/** Replaces the surface's colour, after light, fog and tone mapping, with one of the things that went into it. */
export class Diagnostics implements Part {
  readonly names: readonly string[];
  name: string | null = null;
  private readonly views: Map<string, DiagnosticView>;
  private showing?: AbortController;
  private backdrop?: Mesh<SphereGeometry, MeshBasicMaterial>;
  private surveyed?: DataArrayTexture;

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
    if (!view?.survey && !view?.needsShader) {
      this.draw(view);
      return;
    }
    this.draw();
    this.showing = new AbortController();
    const { signal } = this.showing;
    // As an asset, it is awaited by `whenLoaded` and reported by the planet's events.
    const [{ assets }, key] = [this.context, `view/${showings++}`];
    assets.keepAsking(() => (signal.aborted ? undefined : assets.once(key, () => this.evaluate(view, signal))));
  }

  private async evaluate(view: DiagnosticView, signal: AbortSignal): Promise<void> {
    const { assets, planet } = this.context;
    const [shader, field] = await Promise.all([
      view.needsShader ? assets.fieldShader() : undefined,
      view.survey && assets.wasmField(),
    ]);
    if (signal.aborted) return;
    if (!view.survey || !field) return this.draw(view, shader);
    const mapCells = MathUtils.floorPowerOfTwo(assets.manifest.maps.albedo?.size ?? MOST_CELLS);
    for (const cells of new Set([FIRST_CELLS, MathUtils.clamp(mapCells, FIRST_CELLS, MOST_CELLS)])) {
      const texture = await survey(field, cells, view.survey, signal);
      if (!texture || signal.aborted) return;
      this.surveyed?.dispose();
      this.surveyed = texture;
      this.draw(view, shader);
      planet.dispatchEvent({ type: 'change' });
    }
  }

  /** With no `view`, but a name, the planet is grey until the field that the view needs has arrived. */
  private draw(view?: DiagnosticView, field?: FieldShader): void {
    const { planet, state } = this.context;
    planet.program.change('view', this.name === null ? undefined : { switches: ['IS_DIAGNOSTIC'], isUrgent: true });
    // The field takes seconds to link, and the planet stays grey for that too.
    planet.program.change('shows', view && { switches: [`SHOWS_${view.shows}`], field, isUrgent: !field });
    state.uniforms.set({
      viewPalette: Array.from({ length: PALETTE_LENGTH }, (_, at) => [...(view?.palette?.[at] ?? [0, 0, 0]), 1]).flat(),
      viewRange: [0, 1, 2, 3].map((at) => view?.range?.[at] ?? 0),
      viewFootprint: VIEW_FOOTPRINT,
      viewSurvey: this.surveyed ?? null,
    });
  }

  private addBackdrop(): void {
    const white = new MeshBasicMaterial({ side: BackSide, toneMapped: false, fog: false });
    this.backdrop = new Mesh(new SphereGeometry(1, 96, 48), white);
    this.backdrop.raycast = () => {};
    this.context.planet.add(this.backdrop);
  }

  update(): void {
    const { planet, appearance, state } = this.context;
    state.uniforms.set({ viewLevel: planet.lod.getCurrentLevel() });
    this.backdrop?.scale.setScalar(1 + BACKDROP_MARGIN + appearance.terrainAmplitude * Math.abs(planet.exaggeration));
    this.backdrop?.updateMatrixWorld();
  }

  dispose(): void {
    this.showing?.abort();
    this.surveyed?.dispose();
    this.surveyed = undefined;
    this.backdrop?.removeFromParent();
    this.backdrop?.geometry.dispose();
    this.backdrop?.material.dispose();
    this.backdrop = undefined;
  }
}
