import { type BufferGeometry, DoubleSide } from 'three';
import type { LitMaterial } from '../host.js';
import type { AnyPlanet } from '../planet.js';
import { Program, Uniforms } from '../program.js';
import { FULL_REACH_HEIGHTS, type PlantKind } from './kinds.js';
import { loadPlantModel, type Piece, type PlantModel } from './plant-model.js';

export interface Form {
  geometry: BufferGeometry;
  material: LitMaterial;
  triangles: number;
}

type Role = 'near' | 'far' | 'shadow';

const SWITCHES_BY_ROLE: Record<Role, string[]> = {
  near: ['IS_PLANT'],
  far: ['IS_PLANT', 'IS_FAR_PLANT'],
  shadow: ['IS_PLANT', 'IS_PLANT_SHADOW'],
};
/** The planet's switches that decide where the ground casts shadows, and those that decide the rest of a plant's light. */
const GROUND_SWITCHES = ['HAS_GROUND', 'HAS_NORMAL_MAP'];
const SHARED_SWITCHES = ['HAS_AIR', 'HAS_CLOUDS', 'HAS_RINGS'];

/** The near form is drawn to this many heights away, if the plant then still spans this many pixels. */
const NEAR = { heights: 16, pixels: 28 };
/** Stands begin to thin before their plants span fewer pixels than this. */
const THINNING_PIXELS = 6;
/** Lower plants cast no shadow. */
const SHADOW_HEIGHT_M = 2;

/** What all the plants of one kind are drawn with. Lengths are in radii. */
export class Species {
  /** Nothing, until its model has arrived. */
  forms?: Record<Role, Form[]>;
  /** A plant is seen from its range times this. */
  reach = 0;
  nearReach = 0;
  readonly uniforms: Uniforms;

  constructor(
    readonly planet: AnyPlanet,
    readonly kind: PlantKind,
  ) {
    this.uniforms = new Uniforms(planet.state.uniforms).set({ plantChunk: null, plantKind: null });
    planet.assets.keepAsking(
      () => loadPlantModel(planet.assets, kind.file),
      (model) => {
        const formsOf = (pieces: Piece[], role: Role): Form[] => pieces.map((piece) => this.formOf(piece, role, model));
        const shadow = formsOf(kind.heightM < SHADOW_HEIGHT_M ? [] : model.far, 'shadow');
        this.forms = { near: formsOf(model.near, 'near'), far: formsOf(model.far, 'far'), shadow };
      },
    );
  }

  /** `chunkReach` is the distance within which the chunks of its tier 0 are in full use. `share` scales all. */
  setReach(chunkReach: number, share: number): void {
    const { height, groundTint } = this.kind;
    const [spread, least] = this.planet.state.moment.pixel;
    const spanning = (pixels: number): number => Math.max(0, height / pixels - least) / (spread || 1e-9);
    this.reach = Math.max(1e-12, share * Math.min(chunkReach, FULL_REACH_HEIGHTS * height, spanning(THINNING_PIXELS)));
    const nearReach = share * Math.min(NEAR.heights * height, spanning(NEAR.pixels));
    this.nearReach = this.forms?.far.length ? Math.max(1e-12, nearReach) : 1e3;
    this.uniforms.set({ plantKind: [this.reach, this.nearReach, groundTint] });
  }

  dispose(): void {
    for (const { material } of Object.values(this.forms ?? {}).flat()) material.dispose();
  }

  private formOf({ geometry, material: source, matrix }: Piece, role: Role, { hasCrownNormals }: PlantModel): Form {
    const { map, color, vertexColors, side } = source;
    const { host, state } = this.planet;
    const isShadow = role === 'shadow';
    const { width = 0, height = 0 } = (map?.image ?? {}) as Partial<ImageBitmap>;
    const uniforms = new Uniforms(this.uniforms).set({ plantModel: matrix.toArray(), plantMapSize: [width, height] });
    const switches = [
      ...state.switches.filter(
        (name) => GROUND_SWITCHES.includes(name) || (!isShadow && SHARED_SWITCHES.includes(name)),
      ),
      ...SWITCHES_BY_ROLE[role],
      ...(hasCrownNormals ? ['HAS_CROWN_NORMALS'] : []),
    ];
    const material = host.litMaterial(new Program('plant', uniforms, switches));
    Object.assign(material, { name: `${this.kind.name} ${role}`, map, color: color.clone(), vertexColors, side });
    if (isShadow) material.setValues({ transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true });
    else material.alphaTest = source.transparent ? 0.5 : source.alphaTest;
    return { geometry, material, triangles: Math.ceil((geometry.index ?? geometry.attributes.position).count / 3) };
  }
}
