/** The meshes that draw a planet's sky. sky-bodies.glsl says why other bodies call for more than one. */
import {
  BackSide,
  type BufferGeometry,
  type Camera,
  CustomBlending,
  DstColorFactor,
  type Material,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  SrcColorFactor,
  Vector3,
  ZeroFactor,
} from 'three';
import { type Body, castNoShadow, packed, reachOf } from './bodies.js';
import type { PartContext } from './planet.js';
import { Program, Uniforms } from './program.js';

/** The values of `skyLayer`. */
export const [LIGHT, FILTER, VEIL] = [0, 1, 2];

/** `before` is how many steps of the draw order it comes before the sky's light. */
type Layer = [name: string, role: number, before: number, isPatch?: boolean];

export const AIR: Layer = ['air', LIGHT, 0];
export const BODY_LAYERS: Layer[] = [
  ['airVeil', VEIL, Infinity],
  ['airFilter', FILTER, 0.1],
  ['airPatchFilter', FILTER, 0.3, true],
  ['airPatch', LIGHT, 0.2, true],
];

export type LayerMesh = Mesh<BufferGeometry, Material> & {
  program: Program;
  role: number;
  before: number;
  isPatch: boolean;
};

/** The length of `skyBodies`. */
const MOST_BODIES = 8;
/** The veil is this many times as far as the furthest body, if the camera sees so far. */
const VEIL_MARGIN = 1.25;
/** Four steps of an ordinary depth buffer. */
const DEPTH_STEP = 2 ** -22;

const eye = new Vector3();

export function makeLayer({ state, host }: PartContext, geometry: BufferGeometry, layer: Layer): LayerMesh {
  const [name, role, before, isPatch = false] = layer;
  const uniforms = new Uniforms(state.uniforms).set({ skyLayer: role, isSkyPatch: Number(isPatch) });
  const program = new Program('sky', uniforms, state.switches);
  const material = host.unlitMaterial(program);
  // A patch's depth keeps the sky's own mesh from drawing there too.
  material.setValues({ name, side: BackSide, depthWrite: isPatch });
  if (role !== LIGHT) {
    const [blendSrc, blendDst] =
      role === VEIL ? [DstColorFactor, SrcColorFactor] : [ZeroFactor, OneMinusSrcColorFactor];
    material.setValues({
      blending: CustomBlending,
      blendSrc,
      blendDst,
      blendSrcAlpha: OneFactor,
      blendDstAlpha: OneMinusSrcAlphaFactor,
    });
  }
  const mesh = new Mesh(geometry, material);
  castNoShadow(mesh);
  // Its shader gives it its size, so it cannot be culled or picked.
  return Object.assign(mesh, { name, role, before, isPatch, program, frustumCulled: false, raycast: () => {} });
}

/** Whether some of its globe may be inside the sky's mesh, whose radius is under `top`. */
export const isInside = ({ centre, radius }: Body, top: number): boolean => centre.length() - 1.1 * radius < top;

/** The bodies that show through a sky whose radius is under `top`: those that look largest, the nearest first. */
export function bodiesInSky({ planet, state }: PartContext, top: number): Body[] {
  const { bodies, order, moment } = state;
  const away = ({ centre }: Body): number => centre.distanceTo(eye);
  const height = eye.fromArray(moment.eye).length();
  const angleOf = (radius: number, distance: number): number =>
    radius < distance ? Math.asin(radius / distance) : Math.PI;
  const overlaps = (body: Body): boolean =>
    moment.parallel
      ? body.centre
          .clone()
          .cross(new Vector3(...moment.parallel))
          .length() <
        top + body.reach
      : eye.angleTo(eye.clone().sub(body.centre)) < angleOf(top, height) + angleOf(body.reach, away(body));
  const shown = bodies.filter((body) => (order.behind.includes(body) || isInside(body, top)) && overlaps(body));
  // Otherwise the planet's own rings would show by day only where they pass before another body.
  if (shown.length > 0 && height < top && planet.manifest.rings) {
    shown.push({ planet, centre: new Vector3(), radius: 0, reach: reachOf(planet) });
  }
  return shown
    .sort((a, b) => b.reach / away(b) - a.reach / away(a))
    .slice(0, MOST_BODIES)
    .sort((a, b) => away(a) - away(b));
}

/** The uniforms of sky-bodies.glsl. */
export function showBodies({ planet, state }: PartContext, bodies: Body[], camera: Camera): void {
  const { near = 0, far = Infinity } = camera as { near?: number; far?: number };
  const scale = planet.matrixWorld.getMaxScaleOnAxis();
  eye.fromArray(state.moment.eye);
  const furthest = Math.max(0, ...bodies.map(({ centre, radius }) => centre.distanceTo(eye) + radius));
  const rings = Math.max(0, ...bodies.map(({ centre, reach }) => centre.distanceTo(eye) + reach));
  const veilDistance = Math.min(Math.max(VEIL_MARGIN * furthest, rings), (0.99 * far) / scale);
  const gap = (state.moment.parallel ? 1 : near / scale) * (1 / furthest - 1 / veilDistance);
  state.uniforms.set({
    skyBodies: packed(
      MOST_BODIES,
      bodies.map(({ centre, radius }) => [...centre, radius]),
    ),
    skyBodyReaches: packed(
      MOST_BODIES,
      bodies.map(({ reach }) => [reach, 0, 0, 0]),
    ),
    skyBodyCount: bodies.length,
    veilDistance,
    veilIsBlind: Number(gap < DEPTH_STEP),
  });
}
