import { Color, type DirectionalLight, type Light, type Object3D, Vector3 } from 'three';

/** The light of a scene that is brightest at a planet. */
export interface Sun {
  light: Light;
  /** A unit vector, in world space. */
  toward: Vector3;
  /** At the planet's centre. */
  irradiance: Color;
  /** From the planet's centre, in world units. It is infinite for parallel light. */
  distance: number;
  /** The power of the distance by which its light falls off. */
  decay: number;
}

const [centre, target] = [new Vector3(), new Vector3()];
const tint = new Color();

/** The visible lights and planets of the scene that an object is in. */
export function findInScene(object: Object3D): Object3D[] {
  let root = object;
  while (root.parent) root = root.parent;
  const found: Object3D[] = [];
  root.traverseVisible((one) => {
    if ('isLight' in one || 'isPlanet' in one) found.push(one);
  });
  return found;
}

/** Gives nothing if no light has a direction. Either way, `ambient` becomes the sum of the ambient lights. */
export function findLights(planet: Object3D, scene: Object3D[], ambient: Color): Sun | undefined {
  centre.setFromMatrixPosition(planet.matrixWorld);
  ambient.setScalar(0);
  let [sun, brightest]: [Sun | undefined, number] = [undefined, -1];
  for (const object of scene) {
    const light = object as Light & Partial<Pick<DirectionalLight, 'target'> & { decay: number }>;
    const { color, intensity, decay = 0 } = light;
    if ('isAmbientLight' in object) ambient.add(tint.copy(color).multiplyScalar(intensity));
    const isParallel = 'isDirectionalLight' in object || 'isSunLight' in object;
    if (!isParallel && !('isPointLight' in object || 'isSpotLight' in object)) continue;
    // A SunLight has no target, and shines toward the origin.
    if (light.target) target.setFromMatrixPosition(light.target.matrixWorld);
    else target.setScalar(0);
    const toward = new Vector3().setFromMatrixPosition(light.matrixWorld).sub(isParallel ? target : centre);
    const distance = isParallel ? Infinity : toward.length();
    const irradiance = color.clone().multiplyScalar(intensity / Math.max(0.01, distance ** decay));
    const brightness = irradiance.r + irradiance.g + irradiance.b;
    if (brightness <= brightest) continue;
    brightest = brightness;
    sun = { light, toward: toward.normalize(), irradiance, distance, decay };
  }
  return sun;
}
