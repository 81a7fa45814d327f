/** Shows the place that was clicked, as a preset's `at` takes it, and marks it on the planet. */
import { MathUtils, type PerspectiveCamera, Ray, Raycaster, Sphere, Vector2, Vector3 } from 'three';
import { watchClicks } from './gestures.js';
import { loadGround, type OpenWorld } from './open-world.js';
import { page } from './page.js';
import { latLonOf } from './pose.js';

const DECIMALS = { least: 2, most: 7 };
/** The body that hides the marker is this much smaller than the ground, which would otherwise hide its own points. */
const HIDING_SHARE = 0.999;

/** To the nearest `stepDeg` or better. */
export function formatPlace(point: Vector3, stepDeg: number): string {
  const decimals = MathUtils.clamp(Math.ceil(-Math.log10(stepDeg)), DECIMALS.least, DECIMALS.most);
  const { lat, lon } = latLonOf(point);
  // Through a number, so that none is written as -0.00.
  const [latitude, longitude] = [lat, lon].map((degrees) => Number(degrees.toFixed(decimals)).toFixed(decimals));
  return `"at": [${latitude}, ${longitude}]`;
}

export class PlacePicker {
  private point?: Vector3;
  private clicks = 0;

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly world: () => OpenWorld | undefined,
  ) {
    watchClicks(page.canvas, (at) => void this.pick(at));
    page.copy.addEventListener('click', async () => {
      // If the browser refuses, the text is at least selected.
      getSelection()?.selectAllChildren(page.at);
      const isCopied = await navigator.clipboard.writeText(page.at.textContent ?? '').then(
        () => true,
        () => false,
      );
      if (isCopied) page.copy.textContent = 'Copied';
    });
  }

  /** Keeps the marker on its place, whose ground a save or the exaggeration may have moved. */
  afterFrame(): void {
    const { camera, point } = this;
    const ground = this.world()?.ground;
    page.marker.hidden = true;
    if (!point || !ground) return;
    if (ground.sampler) point.copy(ground.pointAt(point.normalize(), 0));
    const { position } = camera;
    const sight = new Ray(position, point.clone().sub(position).normalize());
    const body = new Sphere(new Vector3(), HIDING_SHARE * Math.min(1, point.length(), position.length()));
    const blocked = sight.intersectSphere(body, new Vector3());
    const isBeyondHorizon = blocked && blocked.distanceTo(position) < point.distanceTo(position);
    const { x, y } = point.clone().project(camera);
    const isAhead = sight.direction.dot(camera.getWorldDirection(new Vector3())) > 0;
    page.marker.hidden = isBeyondHorizon || !isAhead || Math.max(Math.abs(x), Math.abs(y)) > 1;
    const { left, top, width, height } = page.canvas.getBoundingClientRect();
    page.marker.style.translate = `${left + (width * (1 + x)) / 2}px ${top + (height * (1 - y)) / 2}px`;
  }

  /** A click beside the planet clears the place. */
  private async pick({ x, y }: Vector2): Promise<void> {
    const { clientWidth, clientHeight } = page.canvas;
    const [caster, click] = [new Raycaster(), ++this.clicks];
    caster.setFromCamera(new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.camera);
    const clicked = this.world();
    if (clicked) await loadGround(clicked);
    const world = this.world();
    if (!world || click !== this.clicks) return;
    const { ground, planet } = world;
    const { ray } = caster;
    this.point = (ground.sampler ? ground.pick(ray) : caster.intersectObject(planet.lod)[0]?.point) ?? undefined;
    page.place.hidden = !this.point;
    page.copy.textContent = 'Copy';
    if (this.point) {
      const pixelDeg = (this.point.distanceTo(ray.origin) * this.camera.fov) / clientHeight;
      page.at.textContent = formatPlace(this.point, pixelDeg);
    }
    this.afterFrame();
  }
}
