import { type Mesh, type WebGLRenderer, WebGLRenderTarget } from 'three';
import type { AnyPlanet } from '../planet.js';
import type { Destination } from '../program.js';
import { linkAll, linksInBackground } from './link.js';

/**
 * A scene needs other programs in the pass's target than on the canvas. This links both sets, and the pass's own, while
 * a plain render stands in for the pass.
 */
export class PassLinks {
  /** Never drawn to. It stands for the pass's own target, which takes memory. */
  private readonly target = new WebGLRenderTarget();
  /** By a renderer's `state`, which is new after a lost context. */
  private readonly byContext = new WeakMap<object, { isOn: boolean; linking?: Promise<void>; isLinked?: boolean }>();

  /** `screens` are the pass's own meshes: the one that it draws to its target, and the one for its output. */
  constructor(
    private readonly planet: AnyPlanet,
    private readonly screens: Mesh[],
  ) {}

  /** Called before each render in or near the air. Returns whether the pass `isNeeded` and may draw. */
  admits(output: Destination, isNeeded: boolean): boolean {
    const { planet, screens, target } = this;
    const { linker, program } = planet;
    const renderer = output.renderer as WebGLRenderer;
    if (!linksInBackground(renderer)) return isNeeded;
    const links = this.byContext.get(renderer.state) ?? { isOn: false };
    this.byContext.set(renderer.state, links);
    // A planet's first render has no earlier picture to keep.
    if (!linker.hasDrawn) {
      links.isOn = isNeeded;
      return isNeeded;
    }
    const destinations = [{ ...output, target }, output];
    for (const destination of destinations) linker.expect(destination);
    links.linking ??= Promise.all(
      destinations.flatMap((destination, index) => [
        // The planet's own program will have changed by the time that the pass is needed.
        linkAll(output.scene, destination, planet.material),
        linkAll(screens[index], { ...destination, scene: screens[index] }),
      ]),
    ).then(() => {
      links.isLinked = true;
    });
    if (!isNeeded || links.isOn) return isNeeded;
    if (!links.isLinked) linker.waitFor(links.linking);
    links.isOn =
      linker.isLinked({ ...planet.linkRequestWith({}), variant: program.variant }) && links.isLinked === true;
    return links.isOn;
  }
}
