import { type IUniform, Mesh, RingGeometry, Sphere, type Texture, Vector2 } from 'three';
import type { PartMaker } from '../planet.js';
import { ringMaterial } from './ring-material.js';
import { RING_SHADOW_GLSL, RINGSHINE_GLSL } from './ring-shadow.js';
import { loadRingStrip } from './ring-strip.js';

const SEGMENTS = 96;
/** The mesh is wider than the rings by this factor, to leave room for their soft edges. */
const MARGIN = 1.05;
/** A render order below that of the air's shell. */
const BEFORE_AIR = -2;

/** Flat rings that shade the planet as it shades them. */
export const rings: PartMaker = ({ planet, state, assets }) => {
  const { rings: entry, radiusKm } = assets.manifest;
  if (!entry) return undefined;
  const [inner, outer] = [entry.innerRadiusKm / radiusKm, entry.outerRadiusKm / radiusKm];
  const ringColor: IUniform<Texture | null> = { value: null };
  const ringOpacity: IUniform<Texture | null> = { value: null };
  const ringShadow = { value: 0 };
  const strip = { ringOpacity, ringSpan: { value: new Vector2(inner, outer - inner) } };
  assets.keepAsking(
    () => loadRingStrip(assets, entry),
    (textures) => {
      [ringColor.value, ringOpacity.value] = textures;
    },
  );
  planet.material.extend('rings', {
    order: 30,
    uniforms: { ...strip, ringShadow },
    fragment: { lights_physical_pars_fragment: RING_SHADOW_GLSL, lights_fragment_end: RINGSHINE_GLSL },
  });

  // The planet's air and clouds lie between the two halves. three sorts by order, then by bounding sphere.
  const geometry = new RingGeometry(inner / MARGIN, outer * MARGIN, SEGMENTS).rotateX(-Math.PI / 2);
  const halves = [-1, 1].map((side) => {
    const mesh = new Mesh(
      geometry,
      ringMaterial({ ...state.uniforms, ...strip, ringColor, ringHalf: { value: side } }),
    );
    mesh.name = side > 0 ? 'nearRings' : 'farRings';
    mesh.renderOrder = side > 0 ? 0 : BEFORE_AIR;
    mesh.raycast = () => {};
    return Object.assign(mesh, { side, boundingSphere: new Sphere(undefined, outer * MARGIN + 1) });
  });
  planet.add(...halves);

  return {
    update() {
      const isShown = planet.show.rings && ringOpacity.value !== null;
      ringShadow.value = Number(isShown);
      for (const half of halves) {
        half.visible = isShown && planet.view === null;
        half.boundingSphere.center.copy(state.uniforms.planetEye.value).setLength(0.5 * half.side);
      }
    },
    dispose() {
      geometry.dispose();
      for (const { material } of halves) material.dispose();
    },
  };
};
