import { STATE_GLSL } from '../planet-state.js';

/** GLSL to add after the named chunks of three's standard vertex shader. */
export const SURFACE_VERTEX: Record<string, string> = {
  common: /* glsl */ `
attribute vec3 surfaceDirection;
varying vec3 vSurfaceDirection;
// In the planet's own frame, in radii.
varying vec3 vPlanetPosition;
${STATE_GLSL}
`,
  begin_vertex: /* glsl */ `
vSurfaceDirection = surfaceDirection;
transformed = mix(surfaceDirection, transformed, planetExaggeration);
vPlanetPosition = transformed;
`,
};
