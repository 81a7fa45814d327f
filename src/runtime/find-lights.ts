import { Color, type DirectionalLight, type Light, type Object3D, Vector3 } from 'three';

const [centre, position, target] = [new Vector3(), new Vector3(), new Vector3()];
const tint = new Color();

const sceneOf = (object: Object3D): Object3D => (object.parent ? sceneOf(object.parent) : object);

/** Writes the sum of the scene's ambient lights. */
export function findAmbient(planet: Object3D, irradiance: Color): void {
  irradiance.setScalar(0);
  sceneOf(planet).traverseVisible((object) => {
    const { color, intensity } = object as Light;
    if ('isAmbientLight' in object) irradiance.add(tint.copy(color).multiplyScalar(intensity));
  });
}

/**
 * Finds the light of the scene that is brightest at the planet. Writes the direction toward it, in world space, and its
 * irradiance there. Returns false, and writes nothing, if the scene has no directional, point or spot light.
 */
export function findSun(planet: Object3D, toward: Vector3, irradiance: Color): boolean {
  centre.setFromMatrixPosition(planet.matrixWorld);
  let brightest = -1;
  sceneOf(planet).traverseVisible((object) => {
    const isDirectional = 'isDirectionalLight' in object;
    if (!isDirectional && !('isPointLight' in object || 'isSpotLight' in object)) return;
    const { color, intensity, decay = 0 } = object as Object3D as Light & { decay?: number };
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
