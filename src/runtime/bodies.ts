/** The other planets of a scene, as one planet sees them: spheres in its own frame, measured in its radii. */
import { type Camera, type DirectionalLight, type Mesh, type Object3D, Vector3 } from 'three';
import { headroomOf } from '../format/irregularity.js';
import { airHeightOf } from '../shading/air/air.js';
import type { UniformValues } from '../shading/moment.js';
import type { Sun } from './find-lights.js';
import type { AnyPlanet } from './planet.js';

export interface Body {
  planet: AnyPlanet;
  centre: Vector3;
  radius: number;
  /** The radius that holds its air and its rings too. */
  reach: number;
}

/** The length of `eclipseBodies` in eclipse.glsl. */
const MOST_ECLIPSES = 4;
/** Radians, and a little more than the sun's radius. */
const PENUMBRA = 0.01;
/** A body whose radius looks smaller than this, in radians, takes under 0.2% of the sunlight. */
const LEAST_SIZE = 3e-4;
/** A shadow map's filter spreads an edge over fewer texels than this, besides its `radius`. */
const FILTER_TEXELS = 2;

const [toSun, point] = [new Vector3(), new Vector3()];

const scaleOf = (object: Object3D): number => Math.cbrt(Math.abs(object.matrixWorld.determinant()));

/** In its own radii, for an eye at that altitude or else far away. */
export const airTopOf = ({ assets, exaggeration }: AnyPlanet, altitude?: number): number =>
  1 + airHeightOf(assets.manifest, exaggeration, altitude);

/** The same for its air, its rings and an irregular body's ends together. */
export const reachOf = (planet: AnyPlanet, altitude?: number): number =>
  Math.max(
    airTopOf(planet, altitude),
    1 + headroomOf(planet.manifest),
    (planet.manifest.rings?.outerRadiusKm ?? 0) / planet.radiusKm,
  );

/** Those that the camera draws. */
export function bodiesAround(home: AnyPlanet, scene: Object3D[], camera: Camera): Body[] {
  return scene.flatMap((object) => {
    const planet = object as AnyPlanet;
    if (planet === home || !planet.lod?.visible || !planet.lod.layers.test(camera.layers)) return [];
    const centre = new Vector3().setFromMatrixPosition(planet.matrixWorld).applyMatrix4(home.state.worldToPlanet);
    const radius = scaleOf(planet) / scaleOf(home);
    const longest = planet.matrixWorld.getMaxScaleOnAxis() / scaleOf(home);
    return radius > 0 ? { planet, centre, radius, reach: longest * reachOf(planet) } : [];
  });
}

/** For a uniform array of vec4, which must be full. */
export const packed = (length: number, items: number[][]): number[] =>
  Array.from({ length }, (_, index) => items[index] ?? [0, 0, 0, 0]).flat();

/** The uniforms of eclipse.glsl. Of the bodies whose shadows may touch the planet, it takes those that look largest. */
export function eclipseUniforms(home: AnyPlanet, bodies: Body[], sun?: Sun): UniformValues {
  const { moment, worldToPlanet } = home.state;
  const scale = scaleOf(home);
  const nearness = scale / Math.max(sun?.distance ?? Infinity, scale);
  const reach = reachOf(home, home.state.altitude);
  toSun.fromArray(moment.sun);
  const sizeOf = ({ centre, radius }: Body): number => radius / centre.length();
  const mayEclipse = (body: Body): boolean => {
    const along = body.centre.dot(toSun);
    // Light from a place spreads, and a body that holds that place is the sun's own.
    const spread = 1 - along * nearness;
    if (along < -reach || spread <= body.radius * nearness || sizeOf(body) < LEAST_SIZE) return false;
    const aside = point.crossVectors(body.centre, toSun).length();
    return aside < 1.1 * body.radius + reach * (1 + reach * nearness) + PENUMBRA * (along + reach);
  };
  const casters = bodies.filter(mayEclipse).sort((a, b) => sizeOf(b) - sizeOf(a));

  let sunShadowBlur = 0;
  const spheres = casters.map(({ planet, centre, radius }) => {
    const { shadow, matrixWorld, castShadow } = (sun?.light ?? {}) as Partial<DirectionalLight>;
    const mesh = planet.lod.levels[planet.lod.getCurrentLevel()].object as Mesh;
    if (!castShadow || !shadow || !matrixWorld || !mesh.castShadow) return [...centre, radius];
    const { near, far, projectionMatrix } = shadow.camera;
    const depth = scale * point.setFromMatrixPosition(matrixWorld).applyMatrix4(worldToPlanet).sub(centre).dot(toSun);
    // A SunLight's position says nothing of where its cascades lie.
    const isHeld =
      'isSunLight' in (sun?.light ?? {}) || (depth + scale * radius > near && depth - scale * radius < far);
    const texel = (2 * (nearness > 0 ? depth : 1)) / (projectionMatrix.elements[0] * shadow.mapSize.x * scale);
    if (isHeld) sunShadowBlur = Math.max(sunShadowBlur, Math.abs(texel) * (FILTER_TEXELS + shadow.radius));
    return [...centre, isHeld ? -radius : radius];
  });
  return {
    eclipseBodies: packed(MOST_ECLIPSES, spheres),
    eclipseCount: Math.min(spheres.length, MOST_ECLIPSES),
    sunFalloff: [nearness, sun?.decay ?? 0],
    sunShadowBlur,
    sunTaken: sun?.taken ?? [0, 0, 0],
  };
}

/** The `renderOrder` of a planet's transparent layers. Its sky's lie within 0.3 of a `step` before `air`. */
export interface DrawOrder {
  farRings: number;
  air: number;
  nearRings: number;
  step: number;
  /** The bodies whose layers come before its sky. */
  behind: Body[];
}

/**
 * Draws the planets' layers from the furthest planet to the nearest, between -2 and -1. Every planet works out the
 * same ranks. The nearest rings are left at 0, where three sorts them among the application's transparent objects.
 */
export function drawOrderOf(home: AnyPlanet, bodies: Body[], camera: Camera): DrawOrder {
  // Of two spheres that are apart, the one with the shorter tangent from the eye is in front.
  const remoteness = (planet: AnyPlanet): number => {
    point.setFromMatrixPosition(planet.matrixWorld).applyMatrix4(camera.matrixWorldInverse);
    if (home.state.moment.parallel) return -point.z;
    const scale = scaleOf(planet);
    return point.lengthSq() - (scale * airTopOf(planet, point.length() / scale - 1)) ** 2;
  };
  const all = [home, ...bodies.map(({ planet }) => planet)].map(remoteness);
  const [own, ...ranks] = all.map((one) => all.filter((other) => other < one).length);
  // Rings reach past other bodies. They lie before any that is wholly beyond their plane, and behind any on this side.
  const side = Math.sign(-(home.state.moment.parallel?.[1] ?? -home.state.moment.eye[1]));
  const ranksOn = (sign: number) => ranks.filter((_, index) => sign * bodies[index].centre.y > bodies[index].radius);
  const [nearest, furthest] = [Math.min(own, ...ranksOn(-side)), Math.max(own, ...ranksOn(side))];
  const step = 1 / (bodies.length + 0.4);
  return {
    farRings: -1 - (furthest + 0.4) * step,
    air: -1 - own * step,
    nearRings: nearest > 0 ? -1 - (nearest - 0.4) * step : 0,
    step,
    behind: bodies.filter((_, index) => ranks[index] > own),
  };
}

/**
 * For a mesh that takes its shape or its opacity from the planet's shading, which a shadow map does not run. Setting
 * `castShadow` does nothing, and a variance shadow map, which takes in whatever receives shadows, gets no triangles.
 */
export function castNoShadow(mesh: Mesh): void {
  Object.defineProperty(mesh, 'castShadow', { get: () => false, set() {} });
  mesh.onBeforeShadow = () => mesh.geometry.setDrawRange(0, 0);
  mesh.onAfterShadow = () => mesh.geometry.setDrawRange(0, Infinity);
}
