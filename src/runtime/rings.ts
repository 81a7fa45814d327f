import { DoubleSide, Mesh, NoColorSpace, RingGeometry, Sphere, SRGBColorSpace, Texture } from 'three';
import type { RingsEntry } from '../format/manifest.js';
import { castNoShadow } from './bodies.js';
import type { PartMaker } from './planet.js';
import { Program, Uniforms } from './program.js';
import type { WorldAssets } from './world-assets.js';

const SEGMENTS = 96;
/** The mesh is wider than the rings by this factor, to leave room for their soft edges. */
const MARGIN = 1.05;

/** The colour and the opacity. */
function loadRingStrip(assets: WorldAssets, entry: RingsEntry): Promise<Texture<ImageBitmap>[]> {
  const read = async (path: string, colorSpace: string): Promise<Texture<ImageBitmap>> => {
    const image = await assets.source.read(path, (file) => createImageBitmap(file, { colorSpaceConversion: 'none' }));
    return Object.assign(new Texture(image), { colorSpace, needsUpdate: true });
  };
  const release = (textures: Texture<ImageBitmap>[]): void => {
    for (const texture of textures) {
      texture.dispose();
      texture.image.close();
    }
  };
  const load = () => Promise.all([read(entry.color, SRGBColorSpace), read(entry.opacity, NoColorSpace)]);
  return assets.once('rings', load, release);
}

/** Flat rings, as two meshes. */
export const rings: PartMaker = ({ planet, state, assets, host }) => {
  const { rings: entry, radiusKm } = assets.manifest;
  if (!entry) return undefined;
  const [inner, outer] = [entry.innerRadiusKm / radiusKm, entry.outerRadiusKm / radiusKm];

  // The planet's air and clouds lie between the two halves. three sorts by order, then by bounding sphere.
  const geometry = new RingGeometry(inner / MARGIN, outer * MARGIN, SEGMENTS).rotateX(-Math.PI / 2);
  const halves = [-1, 1].map((side) => {
    const uniforms = new Uniforms(state.uniforms).set({ ringHalf: side });
    const program = new Program('ring', uniforms, state.switches);
    const material = host.unlitMaterial(program);
    material.setValues({ name: 'rings', side: DoubleSide, forceSinglePass: true });
    const mesh = new Mesh(geometry, material);
    mesh.name = side > 0 ? 'nearRings' : 'farRings';
    mesh.raycast = () => {};
    castNoShadow(mesh);
    return Object.assign(mesh, { side, program, boundingSphere: new Sphere(undefined, outer * MARGIN + 1) });
  });
  planet.add(...halves);

  const areShown = (): boolean =>
    planet.show.rings &&
    state.moment.holds('rings') &&
    planet.view === null &&
    halves.filter((half) => planet.linker.admits(half.program, half)).length === halves.length;
  assets.keepAsking(
    () => loadRingStrip(assets, entry),
    ([ringColor, ringOpacity]) => {
      state.uniforms.set({ ringColor, ringOpacity });
      // Asking starts their link, so that `whenLoaded` waits for it.
      areShown();
    },
  );

  return {
    update() {
      for (const half of halves) {
        half.visible = areShown();
        half.renderOrder = half.side > 0 ? state.order.nearRings : state.order.farRings;
        half.boundingSphere.center.fromArray(state.moment.eye).setLength(0.5 * half.side);
      }
    },
    dispose() {
      geometry.dispose();
      for (const { material } of halves) material.dispose();
    },
  };
};
