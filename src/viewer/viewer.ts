/** The viewer: opens the world that the address names, and reports its progress and any failure. */
import { BLANK_VIEWS_FILE, type ListedWorld, NOTICES_ID, WORLD_LIST_ID } from '../format/world-list.js';
import { TransferError, unlessStalled } from '../runtime/download.js';
import { loadPlanet, type Planet, PlanetLoadError } from '../runtime/index.js';
import { RETRY_MS } from '../runtime/world-assets.js';
import { Address } from './address.js';
import { CameraControl } from './camera-control.js';
import { Gallery } from './gallery.js';
import { OpenWorld } from './open-world.js';
import { page, readEmbedded, showLoading } from './page.js';
import { Stage } from './stage.js';
import { fail, isNoted, notify, setProgress, withdraw } from './status.js';

const CONTEXT_LOST = 'The browser has taken its graphics away from this page. If the picture does not return, reload.';

const failLoading = (error: unknown): void =>
  fail('files', error instanceof TransferError ? `${error.message}. The page keeps trying.` : error);

/** The views that would show one flat colour. If the list cannot be fetched, the menu offers them all. */
async function blankViewsOf({ url, blankViews }: ListedWorld): Promise<string[]> {
  const address = new URL(url + BLANK_VIEWS_FILE, location.href);
  return (
    blankViews ??
    unlessStalled(
      address,
      fetch(address).then((response) => response.json()),
    ).catch(() => [])
  );
}

class Viewer {
  private readonly address = new Address(() => this.openLink());
  private readonly control: CameraControl;
  private readonly gallery: Gallery;
  private listed?: ListedWorld;
  private current?: OpenWorld;
  private loading = new AbortController();

  constructor(
    private readonly stage: Stage,
    private readonly worlds: ListedWorld[],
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
    if (wanted && wanted !== world.name.normalize()) notify('link', `There is no world named "${wanted}" here.`);
    this.gallery.mark(world);

    const { signal } = this.loading;
    const askingForViews = blankViewsOf(world);
    const planet = await this.load(world, signal);
    planet?.addEventListener('error', ({ error }) =>
      error instanceof PlanetLoadError ? failLoading(error) : fail('terrain', error),
    );
    const blankViews = await askingForViews;
    if (!planet || signal.aborted) return planet?.dispose();
    const [camera, control] = [this.stage.camera, this.control];
    const onChange = (): void => this.publish();
    this.current = new OpenWorld({ name: world.name, planet, query, blankViews, camera, control, onChange });
    page.progress.removeAttribute('value');
    this.stage.show(this.current);
  }

  /** Goes on trying while the fault may be the server's. Nothing, if it is not or the user has gone elsewhere. */
  private async load({ url }: ListedWorld, signal: AbortSignal): Promise<Planet | undefined> {
    const onProgress = ({ share }: { share: number }): void => {
      if (!this.current && !signal.aborted) page.progress.value = share;
    };
    for (let waitMs = RETRY_MS.first; ; waitMs = Math.min(RETRY_MS.most, 2 * waitMs)) {
      try {
        const planet = await loadPlanet(url, { signal, onProgress, transcoderPath: page.transcoderPath });
        withdraw('files');
        return planet;
      } catch (error) {
        if (signal.aborted) return undefined;
        failLoading(error);
        this.gallery.loadPictures();
        if (!(error instanceof TransferError)) return undefined;
        await new Promise((resume) => setTimeout(resume, waitMs));
      }
    }
  }

  private close(): void {
    this.stage.show();
    this.loading.abort();
    this.loading = new AbortController();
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
  const worlds = readEmbedded<ListedWorld>(WORLD_LIST_ID);
  if (worlds.length === 0) throw new Error('There is no world here. Make one with "planetgen bake".');
  await new Viewer(new Stage(page.canvas, context), worlds).openLink();
}

// The page's own script has said so if the style sheet did not come.
if (document.body.dataset.state !== 'failed') {
  page.unstarted.remove();
  start().catch((error) => fail('script', error));
}
