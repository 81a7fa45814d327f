/**
 * Which chunks to draw, to build and to forget. It needs neither three nor a page.
 *
 * A chunk splits where its texels would be wider than the tolerance: the pixel error, as a length at that distance. The
 * tolerance depends on distance alone, so the shader can morph each vertex onto its parent before a coarser neighbour
 * begins (after Strugar 2009, "Continuous distance-dependent level of detail"). A view that would break the budget gets
 * a coarser tolerance throughout. Four siblings arrive and leave together, and a chunk's ancestors are always held.
 *
 * A sibling that is out of view, or so far that it is morphed all the way, is only an outline until more of it would show.
 */

import {
  type ChunkAddress,
  cellAt,
  childrenOf,
  ROOTS,
  shareAcross,
  TEXELS_IN_A_CELL,
} from '../../sampling/chunks/address.js';
import { CHUNK_TRIANGLES, meshHeightAt } from '../../sampling/chunks/chunk-mesh.js';
import type { FacePoint } from '../../sphere/cube.js';
import { clamp01 } from '../../sphere/easing.js';
import { Bounds, type TerrainView } from './bounds.js';

/** How long new chunks take to morph out of their parent. */
export const FADE_MS = 160;
const LEAST_FADE_MS = 40;
/** Up to this excess, even the nearest of the new ground is still partly morphed into the old. As in chunk.glsl. */
const MORPHED_EXCESS = 1.25;
/** Tolerance per distance. Any coarser, and a chunk would be too wide to finish morphing before the next level. */
export const MAX_TOLERANCE = 1 / 320;
/** The budget also limits the ground's triangles: to 1.2 million in 256 MB. */
const BYTES_PER_TRIANGLE = 213;
const COARSENING_STEP = 1.03;
/** A coarsened view is refined again when it uses less than this share of the budget. */
const SLACK = 0.8;

/** The tolerance at which a level splits, in radii. */
export const toleranceAt = (level: number): number => cellAt(level) / TEXELS_IN_A_CELL;

/** What to build. */
export interface Order {
  address: ChunkAddress;
  isOutline: boolean;
}

export interface Content extends Order {
  lowest: number;
  highest: number;
  bytes: number;
  /** As in `ChunkMesh`. */
  heights: Float32Array;
  dispose(): void;
}

export interface TreeNode<T> {
  content: T;
  bounds: Bounds;
  children?: TreeNode<T>[];
  /** Its children are on their way, or the rest of an outline is. */
  isBuilding?: boolean;
  isReleased?: boolean;
  /** When it starts to morph out of its parent, and how long that takes. */
  bornMs: number;
  fadeMs: number;
  /** When its children take its place. */
  splitMs: number;
  /** The last selection that used its children. */
  opened: number;
  /** From the eye, in the last selection that saw it. */
  distance: number;
  /** How many times too wide the texels that it showed there were. */
  excess: number;
}

export interface Selection<T> {
  /** The widest that a texel may be, in radii, is `tolerance[0] * distance + tolerance[1]`. */
  tolerance: [number, number];
  drawn: TreeNode<T>[];
  /** The ancestors of the drawn chunks. */
  above: TreeNode<T>[];
  /** Drawn chunks that are coarser than they will be, and so may not meet their neighbours. */
  lagging: TreeNode<T>[];
  /** Chunks whose children are still to be built, and outlines that are to be filled, most needed first. */
  wanted: TreeNode<T>[];
}

const excessAt = (level: number, distance: number, [spread, least]: [number, number]): number =>
  toleranceAt(level) / (spread * distance + least);

/** Ground that barely changes needs less time, and so does ground that is far too coarse, for which finer levels wait. */
const fadeMsAt = (excess: number): number =>
  Math.max(LEAST_FADE_MS, FADE_MS * Math.min(1, (excess - 1) / (MORPHED_EXCESS - 1), MORPHED_EXCESS / excess));

const bytesOf = (nodes: TreeNode<Content>[]): number => nodes.reduce((sum, { content }) => sum + content.bytes, 0);

/** How far a chunk still is from having morphed out of its parent, from 1 to 0. */
export const youthOf = ({ content, bornMs, fadeMs }: TreeNode<Content>, nowMs: number): number =>
  content.isOutline ? 1 : clamp01(1 - (nowMs - bornMs) / fadeMs);

export class Quadtree<T extends Content> {
  /** Held, or set aside for chunks on their way. */
  bytes = 0;
  /** How many chunks are held. */
  size = 0;
  /** When the last morph that has begun will end. */
  stillMs = 0;
  private roots: TreeNode<T>[] = [];
  private readonly parents = new Set<TreeNode<T>>();
  private selections = 0;
  private coarsening = 1;
  /** A view that had to be coarsened is not refined again, or it could swing for ever. */
  private crowdedView = '';

  constructor(
    private readonly budgetBytes: number,
    private readonly pixelError: number,
    /** What one chunk holds, not counting its overlays, for every level down to the finest. */
    private readonly bytesByLevel: readonly number[],
  ) {}

  get isPlanted(): boolean {
    return this.roots.length > 0;
  }

  /** Takes the chunks at `ROOTS`. */
  plant(contents: T[]): void {
    this.roots = this.hold(contents);
  }

  select(view: TerrainView, nowMs: number): Selection<T> {
    const key = `${view.eye} ${view.planes} ${view.pixel} ${view.exaggeration}`;
    for (;;) {
      const { selection, load } = this.walk(view, nowMs);
      if (load > 1 && selection.above.length + selection.wanted.length > 0) {
        this.coarsening *= COARSENING_STEP;
        this.crowdedView = key;
      } else if (this.coarsening > 1 && load < SLACK && selection.wanted.length === 0 && key !== this.crowdedView) {
        this.coarsening = Math.max(1, this.coarsening / COARSENING_STEP);
      } else return selection;
    }
  }

  /** The highest of the finest chunk over a point, and of any ancestors that it is still morphing out of. */
  heightAt([face, s, t]: FacePoint, nowMs: number): number {
    let highest = -Infinity;
    for (let node: TreeNode<T> | undefined = this.roots[face]; node; ) {
      const { level, column, row }: ChunkAddress = node.content.address;
      const [across, down]: number[] = [shareAcross(level, column, s), shareAcross(level, row, t)];
      const child: TreeNode<T> | undefined = node.children?.[(across < 0.5 ? 0 : 1) + (down < 0.5 ? 0 : 2)];
      if (!child || youthOf(child, nowMs) > 0)
        highest = Math.max(highest, meshHeightAt(node.content.heights, across, down));
      node = child;
    }
    return highest;
  }

  /** Sets bytes aside for what a wanted node needs in a view, and says what to build. Nothing, if there is no room yet. */
  reserve(node: TreeNode<T>, view: TerrainView): Order[] | undefined {
    if (node.isBuilding || !this.evictDownTo(this.budgetBytes - this.familyBytes(node))) return undefined;
    node.isBuilding = true;
    this.bytes += this.familyBytes(node);
    const { address: own, isOutline, lowest, highest } = node.content;
    if (isOutline) return [{ address: own, isOutline: false }];
    return childrenOf(own).map((address) => {
      const distance = new Bounds(address, lowest, highest).distanceIn(view);
      return { address, isOutline: !(excessAt(own.level, distance, this.toleranceIn(view)) > 1) };
    });
  }

  /** Takes what `reserve` asked for. Children are born no sooner than their parent has finished morphing. */
  take(node: TreeNode<T>, contents: T[], nowMs: number): void {
    node.isBuilding = false;
    const bornMs = Math.max(nowMs, node.bornMs + node.fadeMs);
    const fadeMs = fadeMsAt(node.excess);
    this.stillMs = Math.max(this.stillMs, bornMs + fadeMs);
    if (contents.length === 1) {
      this.replace(node, contents[0]);
      Object.assign(node, { bornMs, fadeMs });
      return;
    }
    this.bytes -= this.familyBytes(node);
    node.children = this.hold(contents).map((child) => Object.assign(child, { bornMs, fadeMs }));
    node.splitMs = bornMs;
    // Marked as used, or the next reservation could evict them before they are ever drawn.
    node.opened = this.selections;
    this.parents.add(node);
  }

  /** Those of the held chunks whose address passes a test. */
  find(test: (address: ChunkAddress) => boolean): TreeNode<T>[] {
    const held = [...this.roots, ...[...this.parents].flatMap(({ children }) => children ?? [])];
    return held.filter(({ content }) => test(content.address));
  }

  /** Puts a new build of a chunk in the place of the old. */
  replace(node: TreeNode<T>, content: T): void {
    this.bytes += content.bytes - node.content.bytes;
    node.content.dispose();
    Object.assign(node, { content, bounds: new Bounds(content.address, content.lowest, content.highest) });
  }

  /** Forgets the chunks longest out of use, never those of the last selection. Says whether that was enough. */
  evictDownTo(bytes: number): boolean {
    while (this.bytes > bytes) {
      let oldest: TreeNode<T> | undefined;
      for (const node of this.parents) {
        const isOlder = node.opened < (oldest?.opened ?? this.selections);
        if (isOlder && !node.children?.some((child) => child.children || child.isBuilding)) oldest = node;
      }
      if (!oldest) return false;
      this.release(oldest.children);
      oldest.children = undefined;
      this.parents.delete(oldest);
    }
    return true;
  }

  dispose(): void {
    for (const { children } of this.parents) this.release(children);
    this.release(this.roots.splice(0));
    this.parents.clear();
    this.bytes = 0;
  }

  /** An outline counts as the chunk that it may become, so filling it takes no more. */
  private familyBytes({ content }: TreeNode<T>): number {
    return content.isOutline ? 0 : 4 * this.bytesByLevel[content.address.level + 1];
  }

  private toleranceIn({ pixel }: TerrainView): Selection<T>['tolerance'] {
    const spread = Math.min(MAX_TOLERANCE, this.pixelError * pixel[0]);
    return [spread * this.coarsening, this.pixelError * pixel[1] * this.coarsening];
  }

  private hold(contents: T[]): TreeNode<T>[] {
    const nodes = contents.map((content) => {
      const bounds = new Bounds(content.address, content.lowest, content.highest);
      return {
        content,
        bounds,
        bornMs: -Infinity,
        fadeMs: FADE_MS,
        splitMs: 0,
        opened: 0,
        distance: Infinity,
        excess: 0,
      };
    });
    this.bytes += bytesOf(nodes);
    this.size += nodes.length;
    return nodes;
  }

  private release(nodes: TreeNode<T>[] = []): void {
    this.bytes -= bytesOf(nodes);
    this.size -= nodes.length;
    for (const node of nodes) {
      node.isReleased = true;
      node.content.dispose();
    }
  }

  /** `load` is the share of the budget that the selection needs, with what it still wants. */
  private walk(view: TerrainView, nowMs: number): { selection: Selection<T>; load: number } {
    const tolerance = this.toleranceIn(view);
    const selection: Selection<T> = { tolerance, drawn: [], above: [], lagging: [], wanted: [] };
    let [bytes, leaves] = [ROOTS.length * this.bytesByLevel[0], 0];
    this.selections++;

    // Under a chunk whose children are not yet born, the walk goes on only to find what to build.
    const visit = (node: TreeNode<T>, isShown: boolean): void => {
      node.distance = node.bounds.distanceIn(view);
      if (node.distance === Infinity) return;
      const { address, isOutline } = node.content;
      const level = address.level - Number(isOutline);
      node.excess = excessAt(level, node.distance, tolerance);
      const isCoarse = level < this.bytesByLevel.length - 1 && node.excess > 1;
      const children = isCoarse ? node.children : undefined;
      const isReplaced = children !== undefined && node.splitMs <= nowMs;
      if (isShown) (isReplaced ? selection.above : selection.drawn).push(node);
      if (isShown && !isReplaced && (isCoarse || nowMs < node.bornMs + node.fadeMs)) selection.lagging.push(node);
      if (children) {
        node.opened = this.selections;
        bytes += bytesOf(children);
        for (const child of children) visit(child, isShown && isReplaced);
      } else if (isCoarse) {
        selection.wanted.push(node);
        bytes += this.familyBytes(node);
        leaves += isOutline ? 1 : 4;
      } else leaves++;
    };
    for (const root of this.roots) visit(root, true);
    selection.wanted.sort((a, b) => b.excess - a.excess || a.content.address.level - b.content.address.level);
    return { selection, load: Math.max(bytes, leaves * CHUNK_TRIANGLES * BYTES_PER_TRIANGLE) / this.budgetBytes };
  }
}
