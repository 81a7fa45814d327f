/** The viewer: opens the world that the address names, and reports its progress and any failure. */
import { type Edition, type ListedWorld, NOTICES_ID, WATCH_ID, WORLD_LIST_ID } from '../format/world-list.js';
import { Address } from './address.js';
import { CameraControl } from './camera-control.js';
import { failLoading, fetchBlankViews, fetchWorld } from './fetch-world.js';
import { SaveFollower } from './follow-saves.js';
import { Gallery } from './gallery.js';
import { extentOf, loadGround, OpenWorld } from './open-world.js';
import { page, readEmbedded, showLoading } from './page.js';
import { PlacePicker } from './place-picker.js';
import { confine, placeCamera } from './pose.js';
import { Stage } from './stage.js';
import { fail, isNoted, notify, setProgress, withdraw } from './status.js';

const CONTEXT_LOST = 'The browser has taken its graphics away from this page. If the picture does not return, reload.';

class Viewer {
  private readonly address = new Address(() => this.openLink());
  private readonly control: CameraControl;
  private readonly gallery: Gallery;
  private listed?: ListedWorld;
  private current?: OpenWorld;
  private loading = new AbortController();
  /** Only for `view --watch`. */
  private watch?: { follower: SaveFollower; picker: PlacePicker };
  private swaps = Promise.resolve();

  constructor(
    private readonly stage: Stage,
    private worlds: ListedWorld[],
  ) {
    this.control = new CameraControl(stage.camera, page.canvas, () => {
      document.body.classList.add('touched');
      this.current?.followCamera();
      this.publish();
    });
    this.gallery = new Gallery(page.gallery, worlds, (world, link) => {
      if (world !== this.listed) this.address.go(this.current?.settings.playing === false ? `${link}&time=0` : link);
      else if (!this.current) void this.openLink();
    });
    stage.onUnsettle = () => setProgress('drawing');
    stage.onSettle = (failure) => {
      if (!failure) withdraw('files');
      else if (!isNoted('files')) failLoading(failure);
      setProgress('ready');
    };
    stage.onShaderError = (log) => fail('shader', `This device cannot draw the world: ${log}`);
    stage.beforeFrame = () => this.current?.beforeFrame();
    stage.onFrame = () => {
      this.gallery.loadPictures();
      this.current?.afterFrame();
      this.watch?.picker.afterFrame();
      this.watch?.follower.markShown(this.listed as Edition);
    };
    page.canvas.addEventListener('webglcontextlost', () => fail('context', CONTEXT_LOST));
    page.canvas.addEventListener('webglcontextrestored', () => withdraw('context'));
  }

  /** Opens the world that the address names, or else the first. */
  async openLink(): Promise<void> {
    const { query } = this.address;
    const wanted = query.get('world')?.normalize();
    const world = this.worlds.find(({ name }) => name.normalize() === wanted) ?? this.worlds[0];
    this.close();
    this.listed = world;
    this.address.nameWorld(world.name);
    document.body.classList.toggle('bare', query.get('ui') === '0');
    showLoading(world.name);
    if (!this.watch && wanted && wanted !== world.name.normalize())
      notify('link', `There is no world named "${wanted}" here.`);
    this.gallery.mark(world);

    const { signal } = this.loading;
    const arrival = await fetchWorld(world, {
      signal,
      onProgress: ({ share }) => {
        if (!this.current && !signal.aborted) page.progress.value = share;
      },
      onFailure: () => this.gallery.loadPictures(),
    });
    if (!arrival) return;
    const [camera, control] = [this.stage.camera, this.control];
    this.current = new OpenWorld(arrival, { query, camera, control, onChange: () => this.publish() });
    page.progress.removeAttribute('value');
    this.stage.show(this.current);
    // A draft lists none, since finding them would hold it up.
    if (!world.blankViews && !this.watch) await this.trimMenu(this.current, world);
  }

  /** The server sends nothing else while it finds the blank views, so the first frame's files come before. */
  private async trimMenu(open: OpenWorld, world: ListedWorld): Promise<void> {
    await new Promise(requestAnimationFrame);
    await open.planet.assets.whenLoaded().catch(() => {});
    const blankViews = this.current === open && (await fetchBlankViews(world));
    if (blankViews && this.current === open) open.omitViews(blankViews);
  }

  /** Shows each world that the server makes from now on. */
  followSaves(): void {
    document.body.classList.toggle('bare', this.address.query.get('ui') === '0');
    page.progress.removeAttribute('value');
    const follower = new SaveFollower((edition) => this.take(edition));
    this.watch = { follower, picker: new PlacePicker(this.stage.camera, () => this.current) };
  }

  private take(edition: Edition): void {
    // A link may ask for a low camera or for a view of the field, so a page never opens on maps alone.
    if (edition.detail !== 'maps') this.worlds = [edition];
    if (!this.current) return void (edition.detail === 'maps' || this.openLink());
    // A draft's field waits for its maps, which are the quickest picture. Anything else overtakes what is loading.
    if (edition.detail !== 'field') this.stopLoading();
    const { signal } = this.loading;
    this.swaps = this.swaps.then(() => this.swap(edition, signal)).catch((error) => fail('script', error));
  }

  /** Puts an edition in place of the world on show, once it can be drawn as well as that. */
  private async swap(edition: Edition, signal: AbortSignal): Promise<void> {
    const { current, control, stage } = this;
    // The user may descend while it loads.
    const mustWait = (): boolean => edition.detail === 'maps' && Boolean(current?.needsField);
    if (!current || signal.aborted || mustWait()) return;
    const arrival = await fetchWorld(edition, { signal });
    if (!arrival) return;
    const { planet, ground } = arrival;
    withdraw('terrain', 'shader');
    ground.exaggeration = current.settings.exaggeration;
    if (ground.wantsSampler(control.pose.altitude)) await loadGround(arrival);
    const camera = stage.camera.clone();
    placeCamera(camera, confine(control.pose, ground.lowest), ground.settled(), extentOf(arrival));
    const pass = await stage.rehearse({ planet, settings: current.settings }, camera, current.needsField, signal);
    if (signal.aborted || mustWait()) {
      pass.dispose();
      return planet.dispose();
    }
    this.listed = edition;
    current.replace(arrival);
    stage.show(current, pass);
    this.publish();
  }

  private stopLoading(): void {
    this.loading.abort();
    this.loading = new AbortController();
    this.swaps = Promise.resolve();
  }

  private close(): void {
    this.stage.show();
    this.stopLoading();
    this.current?.dispose();
    this.current = undefined;
    setProgress('loading');
    withdraw('link', 'files', 'terrain', 'shader');
  }

  private publish(): void {
    const { current } = this;
    if (!current) return;
    this.stage.redraw();
    this.address.follow(() => current.link);
  }
}

async function start(): Promise<void> {
  addEventListener('error', ({ error, filename }) => {
    if (filename.includes('planetgen-viewer-')) fail('script', `The viewer has failed: ${error}`);
  });
  const notices = readEmbedded<string>(NOTICES_ID);
  if (notices.length > 0) notify('folder', notices.join('\n'));
  const context = page.canvas.getContext('webgl2', { alpha: false, antialias: true });
  if (!context) throw new Error('This viewer needs WebGL2, which this browser lacks or has turned off.');
  if (document.getElementById(WATCH_ID)) return new Viewer(new Stage(page.canvas, context), []).followSaves();
  const worlds = readEmbedded<ListedWorld>(WORLD_LIST_ID);
  if (worlds.length === 0) throw new Error('There is no world here. Make one with "planetgen bake".');
  await new Viewer(new Stage(page.canvas, context), worlds).openLink();
}

// The page's own script has said so if the style sheet did not come.
if (document.body.dataset.state !== 'failed') {
  page.unstarted.remove();
  start().catch((error) => fail('script', error));
}
