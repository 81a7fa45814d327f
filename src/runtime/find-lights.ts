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
  /** For the uniform `sunTaken`. It changes in place, since a later planet of the same render may set it. */
  taken: number[];
}

/** What a `SkyLight` has done to a light's colour. */
interface Dimming {
  inSpace: Color;
  dimmed: Color;
  taken: number[];
}

/** Even at night this much is left, which no screen shows, so that planets can divide by it. */
const LEAST_SHARE = 2 ** -13;

const dimmingByLight = new WeakMap<Light, Dimming>();

const [centre, target] = [new Vector3(), new Vector3()];
const tint = new Color();

/** A colour that is not the dimmed one has been set by the application since, and is the light's colour in space. */
function dimmingOf(light: Light): Dimming {
  const { color } = light;
  let dimming = dimmingByLight.get(light);
  if (!dimming?.dimmed.equals(color)) {
    dimming = { inSpace: color.clone(), dimmed: color.clone(), taken: [0, 0, 0] };
    dimmingByLight.set(light, dimming);
  }
  return dimming;
}

/** Leaves a light that share of its colour in space: by default, all of it. Any other object is left alone. */
export function dimSun(object: Object3D, share = [1, 1, 1]): void {
  const light = object as Light;
  if (!dimmingByLight.has(light)) return;
  const { inSpace, dimmed, taken } = dimmingOf(light);
  const left = share.map((part) => Math.max(part, LEAST_SHARE));
  light.color.copy(dimmed.fromArray(left).multiply(inSpace));
  taken.splice(0, 3, ...left.map((part) => 1 - part));
}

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
    const { inSpace, taken } = dimmingOf(light);
    const irradiance = inSpace.clone().multiplyScalar(intensity / Math.max(0.01, distance ** decay));
    const brightness = irradiance.r + irradiance.g + irradiance.b;
    if (brightness <= brightest) continue;
    brightest = brightness;
    sun = { light, toward: toward.normalize(), irradiance, distance, decay, taken };
  }
  return sun;
}
