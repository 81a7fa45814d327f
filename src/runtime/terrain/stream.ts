import { type Camera, MathUtils } from 'three';
import { ROOTS } from '../../sampling/chunks/address.js';
import { bytesAt } from '../../sampling/chunks/build-chunk.js';
import { chunkLayoutOf } from '../../sampling/chunks/chunk-channels.js';
import type { AnyPlanet } from '../planet.js';
import type { TerrainView } from './bounds.js';
import type { ChunkObject } from './chunk-object.js';
import { ChunkScene } from './chunk-scene.js';
import { ChunkWorkers } from './chunk-workers.js';
import { FADE_MS, Quadtree } from './quadtree.js';
import { Rebuilder } from './rebuilder.js';
import type { TerrainOptions } from './terrain.js';
import { viewOf } from './view.js';
import type { WorkerSetup } from './worker.js';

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
  /** When the last morph that has begun will end. */
  private stillMs = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private isLinking = false;
  private isDisposed = false;

  /** `onProgress` is called when `isBusy` may have changed. */
  constructor(
    private readonly planet: AnyPlanet,
    private readonly options: Required<TerrainOptions>,
    setup: WorkerSetup,
    private readonly onProgress: () => void,
    onError: (error: Error) => void,
  ) {
    this.workers = new ChunkWorkers(options.workers, setup, onError);
    planet.state.sampleInWorker = this.workers.sampleSurface;
    const layout = chunkLayoutOf(setup.manifest);
    const bytesByLevel = Array.from({ length: layout.finest + 1 }, (_, level) => bytesAt(layout, level));
    this.tree = new Quadtree(options.budgetBytes, options.pixelError, bytesByLevel);
    this.scene = new ChunkScene(planet, layout);
    this.rebuilder = new Rebuilder(planet, this.tree, this.scene, this.workers, () => this.isDisposed || this.goOn());
    this.jobs++;
    this.workers.build(ROOTS, (built) => {
      this.tree.plant(built.map((chunk) => this.scene.add(chunk)));
      this.finishJob();
    });
  }

  get isBusy(): boolean {
    return this.jobs > 0 || this.rebuilder.isBusy || this.timer !== undefined;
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
    this.readyMs = Infinity;
    this.scene.hide();
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.planet.state.sampleInWorker = undefined;
    this.rebuilder.dispose();
    this.workers.dispose();
    this.scene.hide();
    this.tree.dispose();
    this.scene.dispose();
  }

  private plan(selection = this.view && this.tree.select(this.view, performance.now())): void {
    const { tree, workers, scene } = this;
    tree.evictDownTo(this.options.budgetBytes);
    if (!selection || !tree.isPlanted) return;
    for (const node of selection.wanted) {
      if (!workers.hasRoom) break;
      const addresses = tree.reserve(node);
      if (!addresses) continue;
      this.jobs++;
      workers.build(addresses, (built) => {
        const children = built.map((chunk) => scene.add(chunk, node.content));
        // Chunks whose parent was never shown need not morph out of it.
        tree.split(node, children, scene.isShown ? performance.now() : -Infinity);
        this.stillMs = Math.max(this.stillMs, (node.children?.[0].bornMs ?? 0) + FADE_MS);
        this.finishJob();
      });
    }
    if (this.hasTakenOver || !this.isLinked()) return;
    if (selection.wanted.every(({ content }) => content.address.level >= TAKEOVER_LEVEL)) {
      this.readyMs = performance.now();
      this.stillMs = Math.max(this.stillMs, this.readyMs + TAKEOVER_MS);
      this.announce();
    }
  }

  /** Whether the chunks' program is ready. If not, waiting for it is one of the jobs. */
  private isLinked(): boolean {
    if (this.isLinking) return false;
    const links = this.scene.link();
    if (links.length === 0) return true;
    this.isLinking = true;
    this.jobs++;
    Promise.all(links).then(() => {
      this.isLinking = false;
      if (!this.isDisposed) this.finishJob();
    });
    return false;
  }

  private finishJob(): void {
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
      if (performance.now() <= this.stillMs) this.announce();
      this.planet.dispatchEvent({ type: 'change' });
      this.onProgress();
    }, 15);
  }
}
