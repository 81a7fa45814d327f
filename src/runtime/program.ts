import type { Camera, IUniform } from 'three';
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

/** What only a draw knows. */
export interface Draw {
  camera: Camera;
  /** The viewport's height in pixels. */
  lines: number;
  canvas: EventTarget;
}

const variantOf = (name: ProgramName, switches: Iterable<string>, field?: FieldShader): Variant => {
  const sorted = [...new Set(switches)].sort();
  return { name, switches: new Set(sorted), field, key: [name, field?.id, ...sorted].join() };
};

/** What one material runs, whichever host made it. */
export class Program {
  variant: Variant;
  /** The host calls these before each draw of a lit material, and only then reads `variant`. */
  readonly beforeDraw: ((draw: Draw) => void)[] = [];
  /** Set by the host, to hear of a new `variant`. */
  onChange?: () => void;
  private readonly changes = new Map<string, Partial<Omit<Variant, 'key' | 'switches'>> & { switches: string[] }>();

  constructor(
    private readonly name: ProgramName,
    readonly uniforms: Uniforms,
    private readonly switches: readonly string[],
  ) {
    this.variant = variantOf(name, switches);
  }

  /** Turns more switches on, with any field or other program that they need, until the same `owner` says otherwise. */
  change(owner: string, change?: { switches: string[]; name?: ProgramName; field?: FieldShader }): void {
    if (change) this.changes.set(owner, change);
    else if (!this.changes.delete(owner)) return;
    const all = [...this.changes.values()];
    const variant = variantOf(
      all.find(({ name }) => name)?.name ?? this.name,
      [...this.switches, ...all.flatMap(({ switches }) => switches)],
      all.find(({ field }) => field)?.field,
    );
    if (variant.key === this.variant.key) return;
    this.variant = variant;
    this.onChange?.();
  }
}
