/** GLSL to add after the named chunks of three's standard vertex shader. */
export const SURFACE_VERTEX: Record<string, string> = {
  common: /* glsl */ `
attribute vec3 surfaceDirection;
varying vec3 vSurfaceDirection;
`,
  begin_vertex: /* glsl */ `
vSurfaceDirection = surfaceDirection;
`,
};
