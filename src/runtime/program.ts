import type { Camera, IUniform, Object3D, RenderTarget } from 'three';
import type { UniformValues } from '../shading/moment.js';
import type { FieldShader } from './field-shader.js';

/** `NAME` stands for the entries `NAMEVertex` and either `NAMESurface` or `NAMEFragment` of the .glsl files. */
export type ProgramName = 'mesh' | 'chunk' | 'plant' | 'sky' | 'ring' | 'pass';

/** The values of uniforms, by name: numbers, flat lists of numbers and textures. One that is null reads as 0. */
export class Uniforms {
  private readonly holders = new Map<string, IUniform>();

  /** Names that have not been set here are looked up in `shared`. */
  constructor(private readonly shared?: Uniforms) {}

  /** The same object for as long as this lives, so a host may keep it. */
  holder(name: string): IUniform {
    return this.holders.get(name) ?? this.shared?.holder(name) ?? this.own(name);
  }

  set(values: UniformValues | Record<string, unknown>): this {
    for (const name in values) this.own(name).value = values[name];
    return this;
  }

  /** Makes a name follow a holder that something else keeps up to date. It must come before any use of the name. */
  follow(name: string, holder: IUniform): void {
    this.holders.set(name, holder);
  }

  private own(name: string): IUniform {
    const holder = this.holders.get(name) ?? { value: null };
    this.holders.set(name, holder);
    return holder;
  }
}

/** All that decides a program's text. */
export interface Variant {
  name: ProgramName;
  switches: ReadonlySet<string>;
  /** Gives the functions that a host supplies. It is there whenever a switch calls for one. */
  field?: FieldShader;
  /** Equal for variants that have the same text. */
  key: string;
}

/** Where a planet is drawn. A linked program serves only the renderer, lights and kind of target it was linked for. */
export interface Destination {
  renderer: object;
  scene: Object3D;
  camera: Camera;
  /** Null for the canvas. */
  target: RenderTarget | null;
}

/** What only a draw knows. */
export interface Draw extends Destination {
  /** The viewport's height in pixels. */
  lines: number;
  canvas: EventTarget;
  /** The host has chosen this draw's variant already, so a new one shows only in the next render. */
  isChosen?: boolean;
}

/** More switches, with any field or other program that they need. */
export interface Change {
  switches: string[];
  name?: ProgramName;
  field?: FieldShader;
  /** The picture would be wrong without it, so the next draw has it even if that must wait for the link. */
  isUrgent?: boolean;
}

/** What one material runs, whichever host made it. */
export class Program {
  /** What is drawn. It lags behind `wanted` while that is being linked. */
  variant: Variant;
  wanted: Variant;
  /** The host calls these before each draw of a lit material, and only then reads `variant`. */
  readonly beforeDraw: ((draw: Draw) => void)[] = [];
  /** Set by the host, to hear of a new `variant`. */
  onChange?: () => void;
  /** The host calls it when a draw has had to link. The scene's lights may have changed, or the context been lost. */
  onRelink?: () => void;
  private readonly changes = new Map<string, Change>();
  /** The key of the variant that has only the urgent changes. */
  private urgentKey: string;
  private readonly lastDrawnByUrgentKey = new Map<string, Variant>();

  constructor(
    private readonly name: ProgramName,
    readonly uniforms: Uniforms,
    private readonly switches: readonly string[],
  ) {
    this.variant = this.wanted = this.variantOf([]);
    this.urgentKey = this.variant.key;
  }

  /** Changes what is wanted, until the same `owner` says otherwise. */
  change(owner: string, change?: Change): void {
    if (change) this.changes.set(owner, change);
    else if (!this.changes.delete(owner)) return;
    const all = [...this.changes.values()];
    this.wanted = this.variantOf(all);
    this.urgentKey = this.variantOf(all.filter(({ isUrgent }) => isUrgent)).key;
  }

  /** What would be wanted if those owners made those changes. */
  wantedWith(changeByOwner: Record<string, Change | undefined>): Variant {
    const all = Object.values({ ...Object.fromEntries(this.changes), ...changeByOwner });
    return this.variantOf(all.flatMap((change) => change ?? []));
  }

  /** Moves on to the wanted variant, unless that is not linked yet and an earlier one can stand in for it. */
  advance(isLinked: () => boolean): void {
    const { wanted, urgentKey } = this;
    const last = this.lastDrawnByUrgentKey.get(urgentKey);
    const next = last && (last.key === wanted.key || !isLinked()) ? last : wanted;
    this.lastDrawnByUrgentKey.set(urgentKey, next);
    if (next.key === this.variant.key) return;
    this.variant = next;
    this.onChange?.();
  }

  private variantOf(changes: Change[]): Variant {
    const name = changes.find((change) => change.name)?.name ?? this.name;
    const field = changes.find((change) => change.field)?.field;
    const sorted = [...new Set([...this.switches, ...changes.flatMap(({ switches }) => switches)])].sort();
    return { name, switches: new Set(sorted), field, key: [name, field?.id, ...sorted].join() };
  }
}
