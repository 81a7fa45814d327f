/** The viewer's page. Everything that comes from a world is written into it as text. */
import { MathUtils, type Vector3 } from 'three';
import { type ListedWorld, WORLD_LIST_FILE } from '../manifest/world-list.js';
import { loadPlanet, type Planet } from '../runtime/index.js';
import { OrbitView } from './orbit-view.js';

const canvas = document.getElementById('view') as HTMLCanvasElement;
const picker = document.getElementById('worlds') as HTMLSelectElement;
const progress = document.getElementById('progress') as HTMLProgressElement;
const readout = document.getElementById('readout') as HTMLElement;
const message = document.getElementById('message') as HTMLElement;

let loading = new AbortController();

function showError(error: unknown): void {
  progress.hidden = true;
  message.hidden = false;
  message.textContent = error instanceof Error ? error.message : String(error);
}

function describeCamera(position: Vector3, planet: Planet): string {
  const degrees = (radians: number, positive: string, negative: string): string =>
    `${Math.abs(MathUtils.radToDeg(radians)).toFixed(1)}° ${radians < 0 ? negative : positive}`;
  const latitude = degrees(Math.asin(position.y / position.length()), 'N', 'S');
  const longitude = degrees(Math.atan2(position.x, position.z), 'E', 'W');
  const altitudeKm = ((position.length() - 1) * planet.radiusKm).toLocaleString('en', { maximumSignificantDigits: 3 });
  return `${latitude}, ${longitude} · altitude ${altitudeKm} km · LOD ${planet.lod.getCurrentLevel()}`;
}

async function openWorld(view: OrbitView, world: ListedWorld): Promise<void> {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  document.title = `${world.name} · planetgen`;
  view.show(undefined);
  readout.textContent = '';
  message.hidden = true;
  progress.hidden = false;
  progress.value = 0;
  try {
    const onProgress = ({ share }: { share: number }): void => {
      progress.value = share;
    };
    view.show(await loadPlanet(world.url, { signal, onProgress }));
    progress.hidden = true;
  } catch (error) {
    if (!signal.aborted) showError(error);
  }
}

async function start(): Promise<void> {
  const context = canvas.getContext('webgl2', { alpha: false, antialias: true });
  if (!context) throw new Error('This viewer needs WebGL2, which this browser lacks or has turned off.');
  const view: OrbitView = new OrbitView(canvas, context, (planet) => {
    readout.textContent = describeCamera(view.camera.position, planet);
  });

  const worlds: ListedWorld[] = await (await fetch(WORLD_LIST_FILE, { cache: 'no-cache' })).json();
  if (worlds.length === 0) throw new Error('There is no world here. Make one with "planetgen bake".');
  picker.append(...worlds.map(({ name }) => new Option(name, name)));
  picker.addEventListener('change', () => {
    history.replaceState(null, '', `?${new URLSearchParams({ world: picker.value })}`);
    void openWorld(view, worlds[picker.selectedIndex]);
  });

  const wanted = new URLSearchParams(location.search).get('world') ?? worlds[0].name;
  picker.selectedIndex = worlds.findIndex(({ name }) => name === wanted);
  if (picker.selectedIndex < 0) throw new Error(`There is no world named "${wanted}". Pick one from the list.`);
  await openWorld(view, worlds[picker.selectedIndex]);
}

start().catch(showError);
