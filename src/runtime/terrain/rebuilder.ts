/** Keeps a terrain's chunks and shadows in step with its world's edits. Only what an edit touches is made again. */
import { cellAt, finestLevelOf, footprintAt } from '../../sampling/chunks/address.js';
import { ledgerOf } from '../../sampling/edits/ledger.js';
import { type Earthwork, touches } from '../../sampling/edits/reshape.js';
import type { HeightWindow } from '../../sampling/height-window.js';
import { kindsOf, TOP_TIER } from '../../sampling/plants/kinds.js';
import { capOf } from '../../sampling/surroundings.js';
import { dot } from '../../sphere/directions.js';
import type { AnyPlanet } from '../planet.js';
import type { ChunkObject } from './chunk-object.js';
import type { ChunkScene } from './chunk-scene.js';
import type { ChunkWorkers } from './chunk-workers.js';
import type { Quadtree, TreeNode } from './quadtree.js';

/** So many chunks are swapped in at once, so that no crack opens between them. An edit of a base's size needs fewer. */
const SWAPPED_AT_ONCE = 128;
/** A chunk's slopes, and those of its plants, are measured up to this many of its cells past its edge. */
const BORDER_CELLS = 2;

function forgetHeights(window: HeightWindow, { centre, reach }: Earthwork): void {
  const { size, cell, pole, axes, corner, elevations } = window;
  if (cell >= reach || dot(centre, pole) < -reach) return;
  const [[left, right], [top, bottom]] = axes.map((axis, index) =>
    [-reach, reach + cell].map((side) =>
      Math.max(0, Math.min(size, Math.floor((dot(centre, axis) + side) / cell) - corner[index])),
    ),
  );
  for (let row = top; row < bottom; row++) elevations.fill(Number.NaN, row * size + left, row * size + right);
  window.hasGaps ||= left < right && top < bottom;
}

export class Rebuilder {
  private readonly stale = new Set<TreeNode<ChunkObject>>();
  private readonly changed: Earthwork[] = [];
  private working?: Promise<void>;

  /** `onProgress` is called when chunks have been replaced, and when there are no more to replace. */
  constructor(
    private readonly planet: AnyPlanet,
    private readonly tree: Quadtree<ChunkObject>,
    private readonly scene: ChunkScene,
    private readonly workers: ChunkWorkers,
    private readonly onProgress: () => void,
  ) {
    const { earthworks, followers } = ledgerOf(planet.manifest);
    followers.add(this.follow);
    workers.reshape(earthworks);
    this.forgetShadows(earthworks);
  }

  get isBusy(): boolean {
    return this.working !== undefined;
  }

  dispose(): void {
    ledgerOf(this.planet.manifest).followers.delete(this.follow);
    this.changed.length = 0;
    this.stale.clear();
  }

  private readonly follow = (changed: readonly Earthwork[]): void => {
    this.changed.push(...changed);
    this.working ??= this.work();
  };

  private async work(): Promise<void> {
    // Edits that are made together are sent together.
    await null;
    while (this.changed.length + this.stale.size > 0) {
      const changed = this.changed.splice(0);
      if (changed.length > 0) {
        this.forgetShadows(changed);
        // By their answer, all that the workers began on the old ground has arrived.
        await this.workers.reshape(ledgerOf(this.planet.manifest).earthworks);
        this.forgetShadows(changed);
        for (const node of this.touchedBy(changed)) this.stale.add(node);
      }
      await this.replace([...this.stale].sort((a, b) => a.distance - b.distance).slice(0, SWAPPED_AT_ONCE));
    }
    this.working = undefined;
    this.onProgress();
  }

  private forgetShadows(changed: readonly Earthwork[]): void {
    for (const window of this.planet.state.windows ?? [])
      for (const earthwork of changed) forgetHeights(window, earthwork);
  }

  private touchedBy(changed: Earthwork[]): TreeNode<ChunkObject>[] {
    const { manifest } = this.planet;
    const [kinds, finest] = [kindsOf(manifest), finestLevelOf(manifest)];
    return this.tree.find((address) => {
      const { level } = address;
      const [centre, angle] = capOf(address);
      // Plants stand on the finest ground, however coarse their chunk is.
      const hasPlants = kinds.some((kind) => level <= kind.level && level >= kind.level - TOP_TIER);
      const footprint = hasPlants ? 0 : footprintAt(level, finest);
      return changed.some((earthwork) => touches(earthwork, centre, angle + BORDER_CELLS * cellAt(level), footprint));
    });
  }

  private async replace(nodes: TreeNode<ChunkObject>[]): Promise<void> {
    for (const node of nodes) this.stale.delete(node);
    const held = nodes.filter(({ isReleased }) => !isReleased);
    const orders = held.map(({ content: { address, isOutline } }) => ({ address, isOutline }));
    const built = await Promise.all(orders.map((order) => this.workers.build(order)));
    for (const [index, node] of held.entries()) {
      const chunk = built[index];
      // An outline that has been filled meanwhile has the new ground.
      if (!chunk || node.isReleased || node.content.isOutline !== orders[index].isOutline) continue;
      this.tree.replace(node, this.scene.add(chunk, node.content.parent, true));
      for (const { content } of node.children ?? []) content.parent = node.content;
    }
    this.onProgress();
  }
}
