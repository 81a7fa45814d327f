import { type Camera, Color, type Data3DTexture, MathUtils, Matrix4, type Object3D, Vector2, Vector3 } from 'three';
import { findLights } from './find-lights.js';
import { billowTexture } from './noise.js';

/** Shading blends from near to mid to far detail as the camera rises through these altitudes, in radii. */
const DETAIL_ALTITUDES = { near: 0.022, mid: 0.11, far: 0.5 };

/** Declares the uniforms of a `PlanetState`. It may be included more than once. */
export const STATE_GLSL = /* glsl */ `
#ifndef PLANET_STATE
#define PLANET_STATE
uniform vec3 planetEye;
uniform vec3 planetSun;
uniform vec3 planetSunColor;
uniform vec3 planetAmbient;
uniform vec3 planetDetail;
uniform vec2 planetPixel;
uniform float planetTime;
uniform float planetExaggeration;
uniform highp sampler3D planetBillows;
#endif
`;

/** What every part of a planet reads in a frame. Positions are in the planet's own frame, in radii. */
export class PlanetState {
  readonly uniforms = {
    planetEye: { value: new Vector3(0, 0, 3) },
    /** A unit vector toward the sun. */
    planetSun: { value: new Vector3(0, 0, 1) },
    /** Its irradiance: π lights a white surface that faces it to 1. */
    planetSunColor: { value: new Color() },
    /** The irradiance of the scene's ambient lights. */
    planetAmbient: { value: new Color() },
    /** The near, mid and far weights, which sum to 1. */
    planetDetail: { value: new Vector3(0, 0, 1) },
    /** A pixel's width in radii is `x * distance + y`. Set as the surface is drawn. */
    planetPixel: { value: new Vector2(1e-3, 0) },
    /** Seconds. */
    planetTime: { value: 0 },
    planetExaggeration: { value: 1 },
    /** Null until `makeBillows`. Parts share it, since texture units are few. */
    planetBillows: { value: null as Data3DTexture | null },
  };
  readonly worldToPlanet = new Matrix4();
  /** The camera's altitude, in radii. */
  altitude = 2;
  /** Caps the camera altitude used to choose shading detail, in radii. */
  detailAltitude = Infinity;
  /** Whether a `Terrain` supplies what is finer than the maps. */
  hasTerrain = false;
  /** Lower limits for the near, mid and far altitudes, in world units. */
  readonly detailFloor = new Vector3();

  makeBillows(): void {
    this.uniforms.planetBillows.value ??= billowTexture();
  }

  dispose(): void {
    this.uniforms.planetBillows.value?.dispose();
  }

  /** Sets `planetPixel` for a viewport that is `lines` pixels high. */
  setViewport(camera: Camera, lines: number): void {
    const { elements } = camera.projectionMatrix;
    const size = 2 / Math.abs(elements[5]) / lines;
    const isParallel = elements[11] === 0;
    this.uniforms.planetPixel.value.set(
      isParallel ? 0 : size,
      isParallel ? size * this.worldToPlanet.getMaxScaleOnAxis() : 0,
    );
  }

  /** `ownSun` is in world space, and is used only if the scene has no directional, point or spot light. */
  update(planet: Object3D, camera: Camera, ownSun: Vector3): void {
    const { planetEye, planetSun, planetSunColor, planetAmbient, planetDetail } = this.uniforms;
    this.worldToPlanet.copy(planet.matrixWorld).invert();
    this.altitude =
      planetEye.value.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(this.worldToPlanet).length() - 1;

    if (!findLights(planet, planetSun.value, planetSunColor.value, planetAmbient.value)) {
      planetSun.value.copy(ownSun);
      planetSunColor.value.setScalar(Math.PI);
    }
    planetSun.value.transformDirection(this.worldToPlanet);

    const scale = planet.matrixWorld.getMaxScaleOnAxis();
    const [near, mid, far] = Object.values(DETAIL_ALTITUDES).map((altitude, band) =>
      Math.max(altitude, this.detailFloor.getComponent(band) / scale),
    );
    const altitude = Math.min(this.altitude, this.detailAltitude);
    const [nearWeight, farWeight] = [
      1 - MathUtils.smoothstep(altitude, near, mid),
      MathUtils.smoothstep(altitude, mid, far),
    ];
    planetDetail.value.set(nearWeight, 1 - nearWeight - farWeight, farWeight);
  }
}
