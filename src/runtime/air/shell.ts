import { BackSide, type IUniform, Mesh, ShaderMaterial, SphereGeometry } from 'three';

const VERTEX = /* glsl */ `
#include <common>
#include <logdepthbuf_pars_vertex>
uniform float airTop;
varying vec3 vPoint;

void main() {
  // The margin keeps the flat faces outside the air.
  vPoint = position * airTop * 1.01;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(vPoint, 1.0);
  #include <logdepthbuf_vertex>
}
`;

const fragment = (veil: string): string => /* glsl */ `
#include <common>
#include <logdepthbuf_pars_fragment>
${veil}
varying vec3 vPoint;

void main() {
  #include <logdepthbuf_fragment>
  AirRay ray = airVeil(vPoint, airSight(vPoint), 1.0);
  // The ground draws its own air. From afar, the depth test alone could not keep the shell off it.
  float solid = airFloor - 0.002;
  if (ray.miss < solid * solid && dot(planetEye, ray.direction) < 0.0) discard;
  gl_FragColor = vec4(ray.light, 1.0 - airBackground(ray));
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
`;

/** The sky and the limb: the far side of a sphere around the air, so it serves from within as from without. */
export class Shell extends Mesh<SphereGeometry, ShaderMaterial> {
  constructor(veil = '', uniforms: Record<string, IUniform> = {}) {
    super(
      new SphereGeometry(1, 48, 24),
      new ShaderMaterial({
        name: 'air',
        uniforms,
        vertexShader: VERTEX,
        fragmentShader: fragment(veil),
        side: BackSide,
        transparent: true,
        premultipliedAlpha: true,
        depthWrite: false,
      }),
    );
    this.name = 'air';
    // Its size is set in the shader.
    this.frustumCulled = false;
    // Behind the application's own transparent objects.
    this.renderOrder = -1;
  }

  /** Air is not there to be picked. */
  override raycast(): void {}
}
