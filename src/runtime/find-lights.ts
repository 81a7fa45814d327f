import { Color, type DirectionalLight, type Light, type Object3D, Vector3 } from 'three';

const [centre, position, target] = [new Vector3(), new Vector3(), new Vector3()];
const tint = new Color();

/**
 * Finds the sun, which is the light of the scene that is brightest at the planet. Writes the direction toward it, in
 * world space, and its irradiance there. Returns false, and writes neither, if the scene has no directional, point or
 * spot light. Either way, `ambient` becomes the sum of the ambient lights.
 */
export function findLights(planet: Object3D, toward: Vector3, irradiance: Color, ambient: Color): boolean {
  let root = planet;
  while (root.parent) root = root.parent;
  centre.setFromMatrixPosition(planet.matrixWorld);
  ambient.setScalar(0);
  let brightest = -1;
  root.traverseVisible((object) => {
    if (!('isLight' in object)) return;
    const { color, intensity, decay = 0 } = object as Light & { decay?: number };
    if ('isAmbientLight' in object) ambient.add(tint.copy(color).multiplyScalar(intensity));
    const isDirectional = 'isDirectionalLight' in object;
    if (!isDirectional && !('isPointLight' in object || 'isSpotLight' in object)) return;
    const from = isDirectional ? target.setFromMatrixPosition((object as DirectionalLight).target.matrixWorld) : centre;
    position.setFromMatrixPosition(object.matrixWorld).sub(from);
    const strength = intensity / Math.max(0.01, position.length() ** decay);
    const brightness = strength * (color.r + color.g + color.b);
    if (brightness <= brightest) return;
    brightest = brightness;
    toward.copy(position).normalize();
    irradiance.copy(color).multiplyScalar(strength);
  });
  return brightest >= 0;
}
