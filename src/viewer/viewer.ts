/** The viewer: keeps the address, the camera, the panel and the picture in step with one set of settings. */
import type { GUI } from 'lil-gui';
import { type ListedWorld, WORLD_LIST_ID } from '../manifest/world-list.js';
import { loadPlanet, type Planet } from '../runtime/index.js';
import { lookOf } from '../runtime/look.js';
import { Terrain } from '../runtime/terrain/index.js';
import { CameraControl } from './camera-control.js';
import { Gallery } from './gallery.js';
import { GroundProbe } from './ground-probe.js';
import { showLegend } from './legend.js';
import { openingSettings } from './opening.js';
import { page, setState, showFailure, showLoading, showMessage, showReadout } from './page.js';
import { makePanel, refreshPanel } from './panel.js';
import { readLink, type Settings, wrapLongitude, writeLink } from './settings.js';
import { type Shown, Stage } from './stage.js';

/** Browsers refuse to rewrite the address many times a second. */
const LINK_DELAY_MS = 300;
/** Air and clouds lie within this many times the radius of the highest ground. */
const AIR_EXTENT = 1.5;

interface OpenWorld extends Shown {
  name: string;
  defaults: Settings;
  panel: GUI;
  ground: GroundProbe;
  probing?: Promise<void>;
}

class Viewer {
  private readonly control: CameraControl;
  private readonly gallery: Gallery;
  private current?: OpenWorld;
  private loading = new AbortController();
  private linkTimer?: number;

  constructor(
    private readonly stage: Stage,
    private readonly worlds: ListedWorld[],
  ) {
    this.control = new CameraControl(stage.camera, page.canvas, () => this.followCamera());
    this.gallery = new Gallery(page.gallery, worlds, (link) => {
      const isHeld = this.current ? !this.current.settings.playing : false;
      history.pushState(null, '', isHeld ? `${link}&time=0` : link);
      void this.openLink();
    });
    stage.onSettle = (isSettled) => setState(isSettled ? 'ready' : 'drawing');
    // The drawn ground moves as chunks arrive.
    stage.beforeFrame = () => this.current && this.control.setGround(this.current.ground);
    stage.onFrame = () => {
      if (!this.current) return;
      this.gallery.loadPictures();
      showReadout(this.current);
      showLegend(page.legend, this.current.planet.legend);
      refreshPanel(this.current.panel);
    };
    addEventListener('popstate', () => this.openLink());
  }

  /** Opens the world that the address names, or else the first. */
  async openLink(): Promise<void> {
    const query = new URLSearchParams(location.search);
    const wanted = query.get('world')?.normalize();
    const world = this.worlds.find(({ name }) => name.normalize() === wanted) ?? this.worlds[0];
    this.close();
    const { signal } = this.loading;
    showLoading(world.name);
    if (wanted && wanted !== world.name.normalize()) showMessage(`There is no world named "${wanted}" here.`);
    this.gallery.mark(world);
    const onProgress = ({ share }: { share: number }): void => {
      if (!this.current && !signal.aborted) page.progress.value = share;
    };
    try {
      this.show(
        world.name,
        await loadPlanet(world.url, { signal, onProgress, transcoderPath: page.transcoderPath }),
        query,
      );
    } catch (error) {
      if (signal.aborted) return;
      showFailure(error);
      this.gallery.loadPictures();
    }
  }

  private close(): void {
    clearTimeout(this.linkTimer);
    this.stage.show();
    this.loading.abort();
    this.loading = new AbortController();
    this.current?.panel.destroy();
    this.current = undefined;
  }

  private show(name: string, planet: Planet, query: URLSearchParams): void {
    const { manifest } = planet;
    const { camera } = this.stage;
    const settings = openingSettings(manifest, camera, readLink(query, planet.views));
    const panel = makePanel(
      page.panel,
      { planet, settings },
      {
        change: () => this.changed(),
        reset: () => Object.assign(settings, openingSettings(manifest, camera), { playing: settings.playing }),
      },
    );
    const { terrainAmplitude, giant } = lookOf(manifest);
    const ground = new GroundProbe(planet.radiusKm, terrainAmplitude, Boolean(manifest.field && !giant));
    ground.terrain = new Terrain(planet);
    this.current = { name, planet, settings, panel, ground, defaults: openingSettings(manifest, camera) };
    page.description.textContent = String(manifest.preset.description ?? '');
    page.progress.removeAttribute('value');
    planet.addEventListener('error', ({ error }) => showMessage(error));
    this.placeCamera(this.current);
    this.stage.show(this.current);
  }

  private placeCamera(world: OpenWorld): void {
    const { planet, settings, ground } = world;
    const { lat, lon, altitudeKm, heading, tilt } = settings;
    ground.exaggeration = settings.exaggeration;
    const rings = (planet.manifest.rings?.outerRadiusKm ?? 0) / planet.radiusKm;
    this.control.setGround(ground, Math.max(AIR_EXTENT * ground.summit, rings));
    this.control.pose = { lat, lon, altitude: altitudeKm / planet.radiusKm, heading, tilt };
    this.readCamera(world);
  }

  private readCamera(world: OpenWorld): void {
    const { planet, settings, ground } = world;
    const { altitude, ...pose } = this.control.pose;
    const sunLon = wrapLongitude(settings.sunLon + (settings.sunFollows ? pose.lon - settings.lon : 0));
    Object.assign(settings, pose, { sunLon, altitudeKm: altitude * planet.radiusKm });
    // The planet's error event reports a field that fails to load.
    if (ground.wantsSampler(altitude)) world.probing ??= this.probeGround(world).catch(() => {});
  }

  private async probeGround({ planet, ground }: OpenWorld): Promise<void> {
    ground.sampler = await planet.loadSampler();
    if (this.current?.ground === ground) this.stage.redraw();
  }

  private followCamera(): void {
    if (!this.current) return;
    document.body.classList.add('touched');
    this.readCamera(this.current);
    this.publish(this.current);
  }

  private changed(): void {
    if (!this.current) return;
    this.placeCamera(this.current);
    this.publish(this.current);
  }

  private publish({ name, settings, defaults }: OpenWorld): void {
    this.stage.redraw();
    clearTimeout(this.linkTimer);
    const write = (): void => history.replaceState(null, '', writeLink(name, settings, defaults));
    this.linkTimer = window.setTimeout(write, LINK_DELAY_MS);
  }
}

async function start(): Promise<void> {
  const context = page.canvas.getContext('webgl2', { alpha: false, antialias: true });
  if (!context) throw new Error('This viewer needs WebGL2, which this browser lacks or has turned off.');
  const worlds: ListedWorld[] = JSON.parse(document.getElementById(WORLD_LIST_ID)?.textContent ?? '[]');
  if (worlds.length === 0) throw new Error('There is no world here. Make one with "planetgen bake".');
  await new Viewer(new Stage(page.canvas, context), worlds).openLink();
}

start().catch(showFailure);
