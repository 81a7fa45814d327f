import type { GUI } from 'lil-gui';
import { MathUtils, type PerspectiveCamera, Vector3 } from 'three';
import type { Manifest } from '../format/manifest.js';
import type { Planet } from '../runtime/index.js';
import { Terrain } from '../runtime/terrain/index.js';
import { finestFootprintOf } from '../sampling/chunks/address.js';
import { openingSettings } from '../sampling/view/opening.js';
import { readLink, type Settings, wrapLongitude, writeLink } from '../sampling/view/settings.js';
import { appearanceOf } from '../shading/appearance.js';
import type { CameraControl } from './camera-control.js';
import { GroundProbe } from './ground-probe.js';
import { page, showLegend, showName, showReadout } from './page.js';
import { makePanel, type Offer, offerOf, refreshPanel } from './panel.js';
import { bearingsOf, type Extent, frameAt, setFromLatLon, upOf } from './pose.js';
import { type Shown, windowSize } from './stage.js';

/** Air and clouds lie within this many times the radius of the highest ground. */
const AIR_EXTENT = 1.5;
/** Under this many radii above the highest ground, the picture comes from the world's field. */
const FIELD_ALTITUDE = 0.5;
/** The most longitude that a following sun gains for a degree of travel. Near a pole it lags, and does not whirl. */
const SUN_PACE = 3;
const [WORKERS_PER_GIGABYTE, MOST_WORKERS] = [2, 16];

/** Causes that are only steps in making the ground. The menu leaves them out, but a link or the API still shows them. */
const SCRATCH_CAUSE =
  /^cause\.(hills|hummocks|rubble|polarBeds|freshLava|brokenGround|outbreaks|warp|(tundra|boreal|temperate|desert|tropical)Climate)$/;

/** The opening settings for this window and this user. */
function settingsHere(manifest: Manifest, linked: Partial<Settings> = {}): Settings {
  const playing = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  return openingSettings(manifest, windowSize(), { playing, ...linked });
}

/** The page has the machine to itself, but each worker holds a copy of the field, of some 30 MB. */
function workersHere(): number {
  const { hardwareConcurrency = 2, deviceMemory = 8 } = navigator as Partial<Navigator> & { deviceMemory?: number };
  return MathUtils.clamp(Math.min(hardwareConcurrency - 1, WORKERS_PER_GIGABYTE * deviceMemory), 1, MOST_WORKERS);
}

/** A world that has been loaded. */
export interface Arrival {
  name: string;
  planet: Planet;
  ground: GroundProbe;
  /** Left out of the menu. Without them, the menu stays as it was. */
  blankViews?: readonly string[];
}

/** Also gives the planet its streamed terrain. */
export function groundOf(planet: Planet): GroundProbe {
  const { manifest, radiusKm, assets } = planet;
  const canLand = Boolean(manifest.field && assets.has('surface'));
  const ground = new GroundProbe(
    radiusKm,
    appearanceOf(manifest).terrainAmplitude,
    canLand,
    finestFootprintOf(manifest),
  );
  ground.terrain = new Terrain(planet, { workers: workersHere() });
  return ground;
}

/** Gives the ground its sampler, if it can have one. The planet itself reports a failure. */
export async function loadGround({ planet, ground }: Pick<Arrival, 'planet' | 'ground'>): Promise<void> {
  if (ground.canLand) ground.sampler ??= await planet.loadSampler().catch(() => undefined);
}

export function extentOf({ planet: { manifest }, ground }: Arrival): Extent {
  const { radiusKm, rings } = manifest;
  return {
    body: AIR_EXTENT * ground.summit,
    rings: rings && [rings.innerRadiusKm / radiusKm, rings.outerRadiusKm / radiusKm],
  };
}

export interface Opening {
  query: URLSearchParams;
  camera: PerspectiveCamera;
  control: CameraControl;
  /** Called when the settings have changed. */
  onChange(): void;
}

/** The world on show. It keeps the camera and the panel in step with one set of settings. */
export class OpenWorld implements Shown {
  readonly settings: Settings;
  private defaults: Settings;
  private panel?: GUI;
  private offer?: Offer;
  private hasAskedForGround = false;
  /** Degrees of longitude that the sun has still to make up. */
  private sunLag = 0;

  constructor(
    private world: Arrival,
    private readonly opening: Opening,
  ) {
    const { manifest, views } = world.planet;
    this.defaults = settingsHere(manifest);
    this.settings = settingsHere(manifest, readLink(opening.query, views));
    this.describe();
    this.placeCamera();
  }

  get planet(): Planet {
    return this.world.planet;
  }

  get ground(): GroundProbe {
    return this.world.ground;
  }

  get link(): string {
    return writeLink(this.world.name, this.settings, this.defaults);
  }

  /** Whether the picture calls for more than maps: the camera is low, or a diagnostic view is on. */
  get needsField(): boolean {
    return this.settings.view !== '' || this.opening.control.pose.altitude < FIELD_ALTITUDE + this.ground.summit - 1;
  }

  /** Takes another world under the same camera and settings. The altitude is kept in radii, so the picture holds still. */
  replace(world: Arrival): void {
    const { settings } = this;
    this.world = world;
    this.defaults = settingsHere(world.planet.manifest);
    this.hasAskedForGround = false;
    if (!world.planet.views.includes(settings.view)) settings.view = '';
    this.describe();
    this.setGround();
    this.readAltitude();
  }

  /** Leaves these out of the menu. */
  omitViews(blankViews: readonly string[]): void {
    this.world.blankViews = blankViews;
    this.describe();
  }

  /** Takes the settings from where the user has moved the camera. */
  followCamera(): void {
    const { settings } = this;
    const { frame } = this.opening.control.pose;
    const bearings = bearingsOf(frame);
    if (settings.sunFollows) {
      const travelled = upOf(frame).angleTo(setFromLatLon(new Vector3(), settings.lat, settings.lon));
      const most = SUN_PACE * MathUtils.radToDeg(travelled);
      const owed = wrapLongitude(this.sunLag + bearings.lon - settings.lon);
      const step = MathUtils.clamp(owed, -most, most);
      this.sunLag = owed - step;
      settings.sunLon = wrapLongitude(settings.sunLon + step);
    }
    Object.assign(settings, bearings);
    this.readAltitude();
  }

  /** The drawn ground moves as chunks arrive. */
  beforeFrame(): void {
    this.opening.control.setGround(this.ground);
  }

  afterFrame(): void {
    const { camera, control } = this.opening;
    const altitudeKm = this.planet.radiusKm * this.ground.clearanceOf(camera.position, control.pose.altitude);
    showReadout({ ...this.settings, altitudeKm });
    showLegend(this.planet.legend);
    if (this.panel) refreshPanel(this.panel);
  }

  dispose(): void {
    this.panel?.destroy();
  }

  /** The panel is made again only if it must be, since the user may be holding one of its controls. */
  private describe(): void {
    const { settings } = this;
    const { name, planet, blankViews } = this.world;
    showName(name);
    page.description.textContent = String(planet.manifest.preset.description ?? '');
    const isUseful = (view: string): boolean => !blankViews?.includes(view) && !SCRATCH_CAUSE.test(view);
    const views = planet.views.filter((view) => view === settings.view || isUseful(view));
    const offer = offerOf(planet, blankViews ? views : (this.offer?.views ?? views));
    if (JSON.stringify(offer) === JSON.stringify(this.offer)) return;
    this.offer = offer;
    this.panel?.destroy();
    this.panel = makePanel(page.panel, settings, offer, {
      change: () => {
        this.placeCamera();
        this.opening.onChange();
      },
      reset: () => Object.assign(settings, settingsHere(this.planet.manifest), { playing: settings.playing }),
    });
  }

  private setGround(): void {
    this.ground.exaggeration = this.settings.exaggeration;
    this.opening.control.setGround(this.ground, extentOf(this.world));
  }

  private placeCamera(): void {
    const { settings } = this;
    const { radiusKm } = this.planet;
    const { control } = this.opening;
    this.setGround();
    control.pose = { frame: frameAt(settings), altitude: settings.altitudeKm / radiusKm, tilt: settings.tilt };
    for (const name of ['lon', 'heading', 'sunLon'] as const) settings[name] = wrapLongitude(settings[name]);
    this.sunLag = 0;
    this.readAltitude();
  }

  private readAltitude(): void {
    const { planet, ground } = this;
    const { altitude, tilt } = this.opening.control.pose;
    Object.assign(this.settings, { tilt, altitudeKm: altitude * planet.radiusKm });
    if (this.hasAskedForGround || !ground.wantsSampler(altitude)) return;
    this.hasAskedForGround = true;
    planet.assets.keepAsking(
      () => planet.loadSampler(),
      (sampler) => {
        ground.sampler = sampler;
        planet.dispatchEvent({ type: 'change' });
      },
    );
  }
}
