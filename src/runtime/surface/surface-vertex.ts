import { STATE_GLSL } from '../planet-state.js';

/** GLSL to add after the named chunks of three's standard vertex shader. */
export const SURFACE_VERTEX: Record<string, string> = {
  common: /* glsl */ `
attribute vec3 surfaceDirection;
varying vec3 vSurfaceDirection;
// In the planet's own frame, in radii.
varying vec3 vPlanetPosition;
varying vec3 vMeshNormal;
varying float vMeshElevation;
uniform float planetAmplitude;
${STATE_GLSL}
`,
  begin_vertex: /* glsl */ `
vSurfaceDirection = surfaceDirection;
vMeshNormal = normal;
vMeshElevation = planetAmplitude > 0.0 ? (length(transformed) - 1.0) / planetAmplitude : 0.0;
transformed = mix(surfaceDirection, transformed, planetExaggeration);
vPlanetPosition = transformed;
`,
};
