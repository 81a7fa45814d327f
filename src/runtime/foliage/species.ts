import { type BufferGeometry, DoubleSide, InstancedInterleavedBuffer } from 'three';
import type { PlantKind } from '../../sampling/plants/kinds.js';
import { PLANT_FLOATS } from '../../sampling/plants/scatter.js';
import type { LinkRequest, LitMaterial } from '../host.js';
import type { AnyPlanet } from '../planet.js';
import { Program, Uniforms } from '../program.js';
import { disposePlantMesh, plantMesh } from './plant-mesh.js';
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
const SHARED_SWITCHES = ['HAS_AIR', 'HAS_SMOG', 'HAS_CLOUDS', 'HAS_CLOUD_DECK', 'HAS_RINGS'];

/** The near form is drawn to this many heights away, if the plant then still spans this many pixels. */
const NEAR = { heights: 16, pixels: 28 };
/** Stands begin to thin before their plants span fewer pixels than this. */
const THINNING_PIXELS = { plant: 6, stone: 2.5 };
/** Lower plants cast no shadow, though stones do. */
const LOW_HEIGHT_M = 1.5;

/** What all the plants of one kind are drawn with. Lengths are in radii. */
export class Species {
  /** Nothing, until its model has arrived. */
  forms?: Record<Role, Form[]>;
  /** A plant is seen from its range times this. */
  reach = 0;
  nearReach = 0;
  /** The distance within which the chunks of its tier 0 are in full use. */
  chunkReach = 0;
  readonly uniforms: Uniforms;
  /** One for each form. */
  private readonly links: LinkRequest[] = [];
  private hasShown = false;
  private isDisposed = false;

  constructor(
    readonly planet: AnyPlanet,
    readonly kind: PlantKind,
  ) {
    this.uniforms = new Uniforms(planet.state.uniforms).set({
      plantChunk: null,
      plantEye: null,
      plantMeshReach: null,
      plantKind: null,
      plantIsStone: Number(kind.isStone),
    });
    planet.assets.keepAsking(
      () => loadPlantModel(planet.assets, kind.file),
      (model) => {
        if (this.isDisposed) return;
        const formsOf = (pieces: Piece[], role: Role): Form[] => pieces.map((piece) => this.formOf(piece, role, model));
        const far = kind.isStone ? [] : model.far;
        const shadow = kind.isStone ? model.near : kind.heightM < LOW_HEIGHT_M ? [] : far;
        this.forms = { near: formsOf(model.near, 'near'), far: formsOf(far, 'far'), shadow: formsOf(shadow, 'shadow') };
        this.isLinked();
      },
    );
  }

  /** Whether its plants can be drawn without waiting for their programs. Once true, it is so for good. */
  admitsPlants(): boolean {
    this.hasShown ||= this.isLinked();
    return this.hasShown;
  }

  /** `share` scales its own reaches, and so does `room`, which falls from 1 as the triangles run short. */
  setReach(chunkReach: number, share: number, room: number): void {
    const { height, heightM, groundTint, isCanopy, isStone, fullReach } = this.kind;
    this.chunkReach = Math.max(1e-12, chunkReach);
    const [spread, least] = this.planet.state.moment.pixel;
    const spanning = (pixels: number): number => Math.max(0, height / pixels - least) / (spread || 1e-9);
    // Low plants give way first in the distance, where the ground has their colour, and last at one's feet.
    const isLow = heightM < LOW_HEIGHT_M;
    const [farRoom, nearRoom] = isLow ? [room * Math.sqrt(room), Math.min(1.5, 3 * room)] : [room, room];
    this.reach = Math.max(
      1e-12,
      share * farRoom * Math.min(chunkReach, fullReach, spanning(THINNING_PIXELS[isStone ? 'stone' : 'plant'])),
    );
    const nearReach = share * nearRoom * Math.min(NEAR.heights * height, spanning(NEAR.pixels));
    this.nearReach = this.forms?.far.length ? Math.max(1e-12, nearReach) : 1e3;
    this.uniforms.set({ plantKind: [this.reach, this.nearReach, groundTint, Number(isCanopy)] });
    if (!this.hasShown) for (const request of this.links) this.planet.linker.prepare(request);
  }

  dispose(): void {
    this.isDisposed = true;
    for (const { material } of Object.values(this.forms ?? {}).flat()) material.dispose();
    for (const { mesh } of this.links) disposePlantMesh(mesh);
  }

  /** Starts every link that is missing. */
  private isLinked(): boolean {
    return this.links.filter((request) => !this.planet.linker.isLinked(request)).length === 0;
  }

  private formOf({ geometry, material: source, matrix }: Piece, role: Role, model: PlantModel): Form {
    const { map, color, vertexColors, side } = source;
    const { host, state } = this.planet;
    const isShadow = role === 'shadow';
    const { width = 0, height = 0 } = (map?.image ?? {}) as Partial<ImageBitmap>;
    const uniforms = new Uniforms(this.uniforms).set({
      plantModel: matrix.toArray(),
      plantMapSize: [width, height],
      plantColor: model.color,
    });
    const switches = [
      ...state.switches.filter(
        (name) => GROUND_SWITCHES.includes(name) || (!isShadow && SHARED_SWITCHES.includes(name)),
      ),
      ...SWITCHES_BY_ROLE[role],
      ...(model.hasCrownNormals ? ['HAS_CROWN_NORMALS'] : []),
    ];
    const program = new Program('plant', uniforms, switches);
    const material = host.litMaterial(program);
    Object.assign(material, { name: `${this.kind.name} ${role}`, map, color: color.clone(), vertexColors, side });
    if (isShadow) material.setValues({ transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true });
    else material.alphaTest = source.transparent ? 0.5 : source.alphaTest;
    const onePlant = new InstancedInterleavedBuffer(new Float32Array(PLANT_FLOATS), PLANT_FLOATS);
    this.links.push({ program, variant: program.variant, mesh: plantMesh(geometry, material, onePlant) });
    return { geometry, material, triangles: Math.ceil((geometry.index ?? geometry.attributes.position).count / 3) };
  }
}
