import { Color, HemisphereLight, type Object3D, Vector3 } from 'three';
import { placeLight } from '../shading/built/place-light.js';
import { dimSun } from './find-lights.js';
import type { AnyPlanet } from './planet.js';

const [place, local] = [new Vector3(), new Vector3()];
const inSpace = new Color();

/**
 * Lights the application's own objects as the ground around it is lit. Each render sets its `color` to the light of the
 * nearest planet's sky and its `groundColor` to that of its ground. It also multiplies the `color` of the scene's sun by
 * what the air, the night and any eclipse leave of it there. Planets take no notice of either change.
 *
 * @example
 * rover.add(new SkyLight());
 */
export class SkyLight extends HemisphereLight {
  /** @internal */
  readonly isSkyLight = true;

  constructor() {
    super(0, 0);
    this.position.setScalar(0);
  }
}

/** Every planet calls it once its uniforms are set. The one that is nearest, in its own radii, lights the place. */
export function updateSkyLight(planet: AnyPlanet): void {
  const { uniforms, switches, moment, worldToPlanet, bodies, scene, sun } = planet.state;
  const [light, ...others] = scene.filter((object) => 'isSkyLight' in object) as SkyLight[];
  uniforms.set({ skyLight: light });
  if (others.length > 0)
    throw new RangeError('planetgen: a scene can show only one SkyLight; hide or remove the others');
  if (!light) {
    for (const object of scene) dimSun(object);
    return;
  }
  place.copy(light.position).applyMatrix4((light.parent as Object3D).matrixWorld);
  // At the very centre, any way is up.
  if (local.copy(place).applyMatrix4(worldToPlanet).lengthSq() === 0) local.y = 1;
  if (bodies.some(({ centre, radius }) => centre.distanceTo(local) < radius * local.length())) return;

  const uniform = (name: string): unknown => switches.includes(name) || uniforms.holder(name).value;
  const shares = placeLight(uniform, local.toArray());
  inSpace.fromArray(moment.sunColor);
  light.color.fromArray(shares.sky).multiply(inSpace);
  light.groundColor.fromArray(shares.ground).multiply(inSpace);
  // three takes a hemisphere light's position for the direction of its sky.
  light.matrixWorld.setPosition(local.transformDirection(planet.matrixWorld));
  for (const object of scene) dimSun(object, object === sun?.light ? shares.sun : undefined);
}
