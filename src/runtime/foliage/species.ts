import { type BufferGeometry, DoubleSide, Vector3, Vector4 } from 'three';
import { airByPlanet } from '../air/air.js';
import { groundFragment } from '../air/ground.js';
import type { Planet } from '../planet.js';
import { SurfaceMaterial } from '../surface-material.js';
import { FULL_REACH_HEIGHTS, type PlantKind } from './kinds.js';
import { loadPlantModel, type Piece, type PlantModel } from './plant-model.js';
import { PLANT_FRAGMENT, PLANT_VERTEX, SHADOW_FRAGMENT } from './plant-shader.js';

export interface Form {
  geometry: BufferGeometry;
  material: SurfaceMaterial;
  triangles: number;
}

type Role = 'near' | 'far' | 'shadow';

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
  readonly uniforms = { plantChunk: { value: new Vector4() }, plantKind: { value: new Vector3() } };

  constructor(
    readonly planet: Planet,
    readonly kind: PlantKind,
  ) {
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
    const pixel = this.planet.state.uniforms.planetPixel.value;
    const spanning = (pixels: number): number => Math.max(0, height / pixels - pixel.y) / (pixel.x || 1e-9);
    this.reach = Math.max(1e-12, share * Math.min(chunkReach, FULL_REACH_HEIGHTS * height, spanning(THINNING_PIXELS)));
    const nearReach = share * Math.min(NEAR.heights * height, spanning(NEAR.pixels));
    this.nearReach = this.forms?.far.length ? Math.max(1e-12, nearReach) : 1e3;
    this.uniforms.plantKind.value.set(this.reach, this.nearReach, groundTint);
  }

  dispose(): void {
    for (const { material } of Object.values(this.forms ?? {}).flat()) material.dispose();
  }

  private formOf({ geometry, material: source, matrix }: Piece, role: Role, { hasCrownNormals }: PlantModel): Form {
    const { map, color, vertexColors, side } = source;
    const material = new SurfaceMaterial();
    material.setValues({ name: `${this.kind.name} ${role}`, map, color, vertexColors, side });
    material.alphaTest = source.transparent ? 0.5 : source.alphaTest;
    if (role === 'shadow') {
      material.setValues({ transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true });
    }
    material.defines = {
      ...material.defines,
      [`PLANT_${role.toUpperCase()}`]: '',
      ...(hasCrownNormals && { PLANT_CROWN: '' }),
    };
    material.extend('plant', {
      uniforms: { ...this.planet.state.uniforms, ...this.uniforms, plantModel: { value: matrix } },
      vertex: PLANT_VERTEX,
      fragment: role === 'shadow' ? SHADOW_FRAGMENT : PLANT_FRAGMENT,
    });
    const air = airByPlanet.get(this.planet);
    if (air && role !== 'shadow')
      material.extend('air', { uniforms: air.uniforms, fragment: groundFragment(air.aerialPerspective) });
    return { geometry, material, triangles: Math.ceil((geometry.index ?? geometry.attributes.position).count / 3) };
  }
}
