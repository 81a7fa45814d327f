import { BufferAttribute, Group, type Intersection, type Raycaster } from 'three';
import { cellAt } from '../../sampling/chunks/address.js';
import type { ChunkLayout, CoverColors } from '../../sampling/chunks/chunk-channels.js';
import { CHUNK_TRIANGLES, chunkIndices } from '../../sampling/chunks/chunk-mesh.js';
import type { AnyPlanet } from '../planet.js';
import type { Change } from '../program.js';
import type { TerrainView } from './bounds.js';
import { type ChunkContext, ChunkObject } from './chunk-object.js';
import { chunkChangesOf, chunkUniformsOf } from './chunk-shading.js';
import { type ChunkOverlay, OVERLAYS } from './overlays.js';
import { MAX_TOLERANCE, type Selection, toleranceAt, youthOf } from './quadtree.js';
import type { BuiltChunk } from './worker.js';

/** Skirt depths in cells: one to hide rounding between neighbours, and one for a neighbour that is still too coarse. */
const [SKIRT_CELLS, LAGGING_SKIRT_CELLS] = [0.5, 3];

/** Puts a selection of chunks in the place of a planet's whole-body meshes. */
export class ChunkScene {
  triangles = 0;
  /** Must be set before the first `show`. */
  coverColors?: CoverColors;
  private readonly group = new Group();
  private readonly context: ChunkContext;
  private overlays?: [name: string, overlay: ChunkOverlay | undefined][];
  private readonly changes: Record<string, Change | undefined>;
  private shown: ChunkObject[] = [];

  constructor(
    private readonly planet: AnyPlanet,
    layout: ChunkLayout,
  ) {
    this.context = { planet, layout, indices: new BufferAttribute(chunkIndices(), 1) };
    this.changes = chunkChangesOf(layout);
    this.group.name = 'terrain';
    this.group.raycast = (raycaster: Raycaster, intersects: Intersection[]) => {
      for (const { ground } of this.shown) if (ground.visible) ground.raycast(raycaster, intersects);
    };
    planet.lod.add(this.group);
  }

  get isShown(): boolean {
    return this.planet.lod.standIn === this.group;
  }

  /** Starts to link the chunks' program, once a chunk has been added. Returns the links that are under way. */
  link(): Promise<void>[] {
    const { planet } = this;
    return planet.linker.prepare(planet.linkRequestWith(this.changes, this.group));
  }

  /** One that `isRebuilt` takes the place of another, and so does not fade in. */
  add({ chunk, results }: BuiltChunk, parent?: ChunkObject, isRebuilt = false): ChunkObject {
    // No sooner, so that the chunks' program is linked before theirs.
    this.overlays ??= Object.entries(OVERLAYS).map(([name, makeOverlay]) => [name, makeOverlay(this.planet)]);
    const attachments = this.overlays.flatMap(([name, overlay]) =>
      results[name] === undefined ? [] : (overlay?.attach(chunk, results[name], isRebuilt) ?? []),
    );
    const object = new ChunkObject(this.context, chunk, attachments, parent);
    this.group.add(object.group);
    object.group.updateWorldMatrix(true, true);
    return object;
  }

  /** `share` is how far their colour and slopes have taken over from the maps'. */
  show(
    { tolerance, drawn, above, lagging }: Selection<ChunkObject>,
    share: number,
    view: TerrainView,
    nowMs: number,
  ): void {
    const { planet } = this;
    if (!this.isShown) {
      planet.state.uniforms.set(chunkUniformsOf(planet.assets.manifest, this.context.layout, this.coverColors ?? {}));
      planet.program.change('terrain', this.changes.terrain);
    }
    // One program serves chunks at every altitude.
    planet.program.change('far');
    planet.lod.standIn = this.group;
    planet.state.uniforms.set({ terrainShare: share });
    this.clear();
    for (const [, overlay] of this.overlays ?? []) overlay?.update?.(view, tolerance, share);

    for (const [index, { content, distance }] of [...drawn, ...above].entries()) {
      const isLeaf = index < drawn.length;
      this.shown.push(content);
      content.group.visible = true;
      content.ground.visible = isLeaf;
      if (isLeaf) this.triangles += CHUNK_TRIANGLES;
      for (const attachment of content.attachments) this.triangles += attachment.update(distance, isLeaf);
    }
    for (const node of drawn) {
      const { content, bounds } = node;
      const { level } = content.address;
      // A tight budget leaves no room to finish morphing.
      let skirt = tolerance[0] > MAX_TOLERANCE ? LAGGING_SKIRT_CELLS * 2 * cellAt(level) : SKIRT_CELLS * cellAt(level);
      for (const other of lagging) {
        const depth = LAGGING_SKIRT_CELLS * cellAt(other.content.address.level);
        if (depth > skirt && bounds.touches(other.bounds)) skirt = depth;
      }
      // A root has no parent to morph into.
      const scale = level > 0 ? 1 / toleranceAt(level) : 0;
      skirt *= Math.max(1, Math.abs(planet.exaggeration));
      content.morph.splice(0, 4, tolerance[0] * scale, tolerance[1] * scale, youthOf(node, nowMs), skirt);
    }
  }

  /** Gives the planet its meshes back. */
  hide(): void {
    if (!this.isShown) return;
    this.clear();
    this.planet.lod.standIn = undefined;
    this.planet.program.change('terrain');
  }

  dispose(): void {
    this.hide();
    this.group.removeFromParent();
    for (const [, overlay] of this.overlays ?? []) overlay?.dispose?.();
  }

  private clear(): void {
    for (const { group } of this.shown) group.visible = false;
    this.shown = [];
    this.triangles = 0;
  }
}
