import { type Camera, MathUtils } from 'three';
import { ROOTS } from '../../sampling/chunks/address.js';
import { bytesAt } from '../../sampling/chunks/build-chunk.js';
import { chunkLayoutOf } from '../../sampling/chunks/chunk-channels.js';
import type { AnyPlanet } from '../planet.js';
import type { TerrainView } from './bounds.js';
import type { ChunkObject } from './chunk-object.js';
import { ChunkScene } from './chunk-scene.js';
import { ChunkWorkers } from './chunk-workers.js';
import { FADE_MS, type Order, Quadtree, type TreeNode } from './quadtree.js';
import { Rebuilder } from './rebuilder.js';
import type { TerrainOptions } from './terrain.js';
import { viewOf } from './view.js';
import type { BuiltChunk } from './worker.js';

/** The chunks take over once none in view is still waiting to reach this level, which is as sharp as a 1024 map. */
const TAKEOVER_LEVEL = 3;
const TAKEOVER_MS = 400;

/** Keeps the workers busy with what the last render's camera wants, and draws what they have built. */
export class Stream {
  readonly tree: Quadtree<ChunkObject>;
  readonly scene: ChunkScene;
  private readonly workers: ChunkWorkers;
  private readonly rebuilder: Rebuilder;
  private view?: TerrainView;
  private jobs = 0;
  /** When the chunks began to take over. */
  private readyMs = Infinity;
  /** Those of the last plan that there was no room for, most needed first. */
  private wanted: TreeNode<ChunkObject>[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private isLinking = false;
  private isDisposed = false;

  /** `onProgress` is called when `isBusy` may have changed. */
  constructor(
    private readonly planet: AnyPlanet,
    private readonly options: Required<TerrainOptions>,
    private readonly onProgress: () => void,
    onError: (error: Error) => void,
  ) {
    const { manifest, source } = planet.assets;
    this.workers = new ChunkWorkers(options.workers, manifest, () => this.dispatch(), onError);
    source.gunzipInWorker = this.workers.gunzip;
    const layout = chunkLayoutOf(manifest);
    const bytesByLevel = Array.from({ length: layout.finest + 1 }, (_, level) => bytesAt(layout, level));
    this.tree = new Quadtree(options.budgetBytes, options.pixelError, bytesByLevel);
    this.scene = new ChunkScene(planet, layout);
    this.rebuilder = new Rebuilder(planet, this.tree, this.scene, this.workers, () => this.isDisposed || this.goOn());
  }

  /** Rejects if one of the field's files does, and may then be called again. */
  async start(): Promise<void> {
    const { assets, state } = this.planet;
    const files = [assets.fieldModule(), assets.fieldData()] as const;
    // Only if the module comes before the data is there time for it.
    Promise.race(files.toReversed()).then(
      (first) => first instanceof WebAssembly.Module && !this.isDisposed && this.workers.warmUp(first),
      () => {},
    );
    const [module, data] = await Promise.all(files);
    if (this.isDisposed || !module || !data) return;
    this.workers.start(module, data);
    state.hasTerrain = true;
    state.sampleInWorker = this.workers.sampleSurface;
    const roots = ROOTS.map((address) => ({ address, isOutline: false }));
    this.build(roots, (built) => this.tree.plant(built.map((chunk) => this.scene.add(chunk))));
    this.run(this.workers.coverColors(), (colors) => {
      this.scene.coverColors = colors;
    });
  }

  get isBusy(): boolean {
    return !this.tree.isPlanted || this.jobs > 0 || this.rebuilder.isBusy || this.timer !== undefined;
  }

  get hasTakenOver(): boolean {
    return this.readyMs < Infinity;
  }

  /** Before a render. `share` is how far the camera's altitude lets the chunks take over. */
  draw(camera: Camera, share: number): void {
    const view = viewOf(this.planet, camera);
    const nowMs = performance.now();
    this.view = view;
    const selection = this.tree.select(view, nowMs);
    const arrival = MathUtils.smoothstep(nowMs - this.readyMs, 0, TAKEOVER_MS);
    if (this.hasTakenOver) this.scene.show(selection, share * arrival, view, nowMs);
    // Only the draw that follows learns the size of the viewport.
    queueMicrotask(() => {
      const [x, y] = this.planet.state.moment.pixel;
      const isResized = Math.abs((x + y) / (view.pixel[0] + view.pixel[1]) - 1) > 1e-6;
      view.pixel = [x, y];
      if (this.isDisposed || this.view !== view) return;
      this.plan(isResized ? undefined : selection);
      if (isResized) this.announce();
    });
  }

  /** Draws no chunks, but keeps them. With a view, it builds what that view will want. */
  rest(view?: TerrainView): void {
    this.view = view;
    this.wanted = [];
    this.readyMs = Infinity;
    this.scene.hide();
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.planet.state.sampleInWorker = undefined;
    this.planet.assets.source.gunzipInWorker = undefined;
    this.rebuilder.dispose();
    this.workers.dispose();
    this.scene.hide();
    this.tree.dispose();
    this.scene.dispose();
  }

  private plan(selection = this.view && this.tree.select(this.view, performance.now())): void {
    const { tree, scene } = this;
    tree.evictDownTo(this.options.budgetBytes);
    if (!selection || !tree.isPlanted) return;
    this.wanted = [...selection.wanted];
    this.dispatch();
    if (this.hasTakenOver || !this.isLinked() || !scene.coverColors) return;
    if (selection.wanted.every(({ content }) => content.address.level - Number(content.isOutline) >= TAKEOVER_LEVEL)) {
      this.readyMs = performance.now();
      tree.stillMs = Math.max(tree.stillMs, this.readyMs + TAKEOVER_MS);
      this.announce();
    }
  }

  private dispatch(): void {
    const { tree, workers, scene, view, wanted } = this;
    while (view && workers.hasRoom && wanted.length > 0) {
      const node = wanted.shift() as TreeNode<ChunkObject>;
      const orders = tree.reserve(node, view);
      if (!orders) continue;
      const isOutline = node.content.isOutline;
      this.build(orders, (built) => {
        const contents = built.map((chunk) => scene.add(chunk, isOutline ? node.content.parent : node.content));
        // Chunks whose parent was never shown need not morph out of it.
        tree.take(node, contents, scene.isShown ? performance.now() : -Infinity);
        // What stands on a chunk grows in from now.
        const hasAttachments = contents.some(({ attachments }) => attachments.length > 0);
        if (hasAttachments) tree.stillMs = Math.max(tree.stillMs, performance.now() + FADE_MS);
      });
    }
  }

  /** Whether the chunks' program is ready. If not, waiting for it is one of the jobs. */
  private isLinked(): boolean {
    if (this.isLinking) return false;
    const links = this.scene.link();
    if (links.length === 0) return true;
    this.isLinking = true;
    this.run(Promise.all(links), () => {
      this.isLinking = false;
    });
    return false;
  }

  private build(orders: Order[], use: (built: BuiltChunk[]) => void): void {
    const building = Promise.all(orders.map((order) => this.workers.build(order)));
    this.run(building, (built) => use(built as BuiltChunk[]));
  }

  private async run<Result>(job: Promise<Result>, use: (result: Result) => void): Promise<void> {
    this.jobs++;
    const result = await job;
    if (this.isDisposed) return;
    use(result);
    this.jobs--;
    this.goOn();
  }

  private goOn(): void {
    this.plan();
    if (this.hasTakenOver) this.announce();
    this.onProgress();
  }

  /** Asks for renders until every morph has ended. */
  private announce(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (performance.now() <= this.tree.stillMs) this.announce();
      this.planet.dispatchEvent({ type: 'change' });
      this.onProgress();
    }, 15);
  }
}
