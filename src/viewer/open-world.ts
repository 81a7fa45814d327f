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
import { page, showLegend, showReadout } from './page.js';
import { makePanel, refreshPanel } from './panel.js';
import { bearingsOf, frameAt, setFromLatLon, upOf } from './pose.js';
import { type Shown, windowSize } from './stage.js';

/** Air and clouds lie within this many times the radius of the highest ground. */
const AIR_EXTENT = 1.5;
/** The most longitude that a following sun gains for a degree of travel. Near a pole it lags, and does not whirl. */
const SUN_PACE = 3;

/** Causes that are only steps in making the ground. The menu leaves them out, but a link or the API still shows them. */
const SCRATCH_CAUSE =
  /^cause\.(hills|hummocks|rubble|polarBeds|freshLava|brokenGround|outbreaks|warp|(tundra|boreal|temperate|desert|tropical)Climate)$/;

/** The opening settings for this window and this user. */
function settingsHere(manifest: Manifest, linked: Partial<Settings> = {}): Settings {
  const playing = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  return openingSettings(manifest, windowSize(), { playing, ...linked });
}

export interface Opening {
  name: string;
  planet: Planet;
  query: URLSearchParams;
  /** Left out of the menu. */
  blankViews: readonly string[];
  camera: PerspectiveCamera;
  control: CameraControl;
  /** Called when the settings have changed. */
  onChange(): void;
}

/** The world on show. It keeps the camera and the panel in step with one set of settings. */
export class OpenWorld implements Shown {
  readonly planet: Planet;
  readonly settings: Settings;
  private readonly defaults: Settings;
  private readonly panel: GUI;
  private readonly ground: GroundProbe;
  private hasAskedForGround = false;
  /** Degrees of longitude that the sun has still to make up. */
  private sunLag = 0;

  constructor(private readonly opening: Opening) {
    const { planet, query, blankViews, onChange } = opening;
    const { manifest } = planet;
    const { terrainAmplitude } = appearanceOf(manifest);
    this.planet = planet;
    this.defaults = settingsHere(manifest);
    this.settings = settingsHere(manifest, readLink(query, planet.views));
    this.ground = new GroundProbe(
      planet.radiusKm,
      terrainAmplitude,
      Boolean(manifest.field && planet.assets.has('surface')),
      finestFootprintOf(manifest),
    );
    this.ground.terrain = new Terrain(planet);
    const isUseful = (view: string): boolean => !blankViews.includes(view) && !SCRATCH_CAUSE.test(view);
    const views = planet.views.filter((view) => view === this.settings.view || isUseful(view));
    this.panel = makePanel(page.panel, this, views, {
      change: () => {
        this.placeCamera();
        onChange();
      },
      reset: () => Object.assign(this.settings, settingsHere(manifest), { playing: this.settings.playing }),
    });
    page.description.textContent = String(manifest.preset.description ?? '');
    this.placeCamera();
  }

  get link(): string {
    return writeLink(this.opening.name, this.settings, this.defaults);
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
    refreshPanel(this.panel);
  }

  dispose(): void {
    this.panel.destroy();
  }

  private placeCamera(): void {
    const { planet, settings, ground } = this;
    const { radiusKm, rings } = planet.manifest;
    const { control } = this.opening;
    ground.exaggeration = settings.exaggeration;
    control.setGround(ground, {
      body: AIR_EXTENT * ground.summit,
      rings: rings && [rings.innerRadiusKm / radiusKm, rings.outerRadiusKm / radiusKm],
    });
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
