import { BackSide, CylinderGeometry, type IUniform, Mesh, ShaderMaterial } from 'three';

const VERTEX = /* glsl */ `
#include <common>
#include <logdepthbuf_pars_vertex>
uniform float airTop;
uniform float airFloor;
uniform vec3 planetEye;
uniform vec4 airParallel;
varying vec3 vPoint;

void main() {
  // The margin keeps the flat faces outside the air.
  float radius = airTop * 1.005;
  // The tube is bent into a sphere whose pole faces the eye. Its rows stop where the body hides them, to save shading.
  vec3 pole = normalize(mix(planetEye, -airParallel.xyz, airParallel.w));
  vec3 side = normalize(cross(pole, abs(pole.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  float solid = airFloor * 0.997;
  float hidden = acos(min(1.0, solid / length(planetEye)) * (1.0 - airParallel.w)) + acos(solid / radius);
  // From afar one row is enough, from the outline inward: thin rows would shade the same pixels many times.
  float reach = length(planetEye) / radius;
  float outline = acos(min(1.0, 1.0 / reach) * (1.0 - airParallel.w));
  float polar = reach > 1.2 ? mix(hidden, outline, step(0.5, uv.y)) : (1.0 - uv.y) * hidden;
  vec2 around = position.xz * sin(polar);
  vPoint = radius * (side * around.x + pole * cos(polar) + cross(side, pole) * around.y);
  gl_Position = projectionMatrix * modelViewMatrix * vec4(vPoint, 1.0);
  #include <logdepthbuf_vertex>
}
`;

const fragment = (aerialPerspective: string): string => /* glsl */ `
#include <common>
#include <logdepthbuf_pars_fragment>
${aerialPerspective}
varying vec3 vPoint;

void main() {
  #include <logdepthbuf_fragment>
  vec3 direction = airSight(vPoint);
  vec2 pixel = airPixel(vPoint, direction);
  AirRay ray = aerialPerspective(vPoint, direction, pixel, 1.0, true);
  // The ground draws its own air. From afar, the depth test alone could not keep the shell off it.
  float solid = airFloor - 0.002;
  if (ray.nearestSquared < solid * solid && dot(planetEye, ray.direction) < 0.0) discard;
  gl_FragColor = vec4(ray.inscatter + airSunDisc(ray, pixel), 1.0 - airBackground(ray));
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
`;

/** The sky and the limb: the far side of a sphere around the air, so it serves from within as from without. */
export class Shell extends Mesh<CylinderGeometry, ShaderMaterial> {
  constructor(aerialPerspective = '', uniforms: Record<string, IUniform> = {}) {
    super(
      new CylinderGeometry(1, 1, 1, 48, 24, true),
      new ShaderMaterial({
        name: 'air',
        uniforms,
        vertexShader: VERTEX,
        fragmentShader: fragment(aerialPerspective),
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
