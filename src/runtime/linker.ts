/** Keeps a planet's draws from waiting for the GPU's compiler, which takes seconds over a program. */
import type { Host, LinkRequest } from './host.js';
import type { Destination, Program } from './program.js';

interface Link {
  /** Nothing, once it is done. */
  linking?: Promise<void>;
}

/** The links for one destination. */
interface Links {
  destination: Destination;
  /** The last frame that drew there. */
  frame: number;
  byProgram: WeakMap<Program, Map<string, Link>>;
}

/** Has programs linked for every destination of the last two frames. Before the first draw, nothing is held back. */
export class Linker {
  private all: Links[] = [];
  private frame = 0;
  private isInFrame = false;
  private readonly awaited = new Set<Promise<void>>();
  private readonly admitted = new WeakSet<Program>();

  /** `onLinked` is called when something that the picture was waiting for is ready. */
  constructor(
    private readonly host: Pick<Host, 'link'>,
    private readonly onLinked: () => void,
  ) {}

  get hasDrawn(): boolean {
    return this.all.length > 0;
  }

  /** Notes where this frame draws, or where one soon may. A frame is all that is rendered in one task. */
  expect(destination: Destination): void {
    if (!this.isInFrame) {
      this.isInFrame = true;
      this.frame++;
      queueMicrotask(() => {
        this.isInFrame = false;
        this.all = this.all.filter(({ frame }) => frame >= this.frame - 1);
      });
    }
    const isAlike = ({ destination: { renderer, target } }: Links): boolean =>
      renderer === destination.renderer && !target === !destination.target;
    const known = this.all.find(isAlike);
    if (known) Object.assign(known, { destination, frame: this.frame });
    else this.all.push({ destination, frame: this.frame, byProgram: new WeakMap() });
  }

  /** Starts to link what may be wanted later. Returns the links that are under way. */
  prepare(request: LinkRequest): Promise<void>[] {
    const { program, variant } = request;
    return this.all.flatMap(({ destination, byProgram }) => {
      const links = byProgram.get(program) ?? new Map<string, Link>();
      byProgram.set(program, links);
      const link = links.get(variant.key) ?? {};
      if (!links.has(variant.key)) {
        links.set(variant.key, link);
        link.linking = this.host.link(request, destination)?.then(() => {
          link.linking = undefined;
        });
      }
      return link.linking ?? [];
    });
  }

  /** Whether it can be drawn without a wait. If not, it is being linked and `onLinked` will follow. */
  isLinked(request: LinkRequest): boolean {
    const links = this.prepare(request);
    for (const linking of links) this.waitFor(linking);
    return links.length === 0;
  }

  /** For a mesh that stays hidden until its program is linked. Once true, it is so for good. */
  admits(program: Program, mesh: LinkRequest['mesh']): boolean {
    if (!this.admitted.has(program) && !this.isLinked({ program, variant: program.variant, mesh })) return false;
    this.admitted.add(program);
    return true;
  }

  /** Counts a link among those that the picture is waiting for. */
  waitFor(linking: Promise<void>): void {
    if (this.awaited.has(linking)) return;
    this.awaited.add(linking);
    linking.then(() => {
      if (this.awaited.delete(linking)) this.onLinked();
    });
  }

  /** What was linked ahead may no longer fit. Asking again costs little if it does. */
  forget(): void {
    for (const links of this.all) links.byProgram = new WeakMap();
  }

  pending(): Promise<void> | undefined {
    return this.awaited.size > 0 ? Promise.race(this.awaited) : undefined;
  }

  dispose(): void {
    this.all = [];
    this.awaited.clear();
  }
}
