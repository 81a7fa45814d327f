import { BLANK_VIEWS_FILE, type Edition, type ListedWorld } from '../format/world-list.js';
import { TransferError, unlessStalled } from '../runtime/download.js';
import { type LoadProgress, loadPlanet, type Planet, PlanetLoadError } from '../runtime/index.js';
import { RETRY_MS } from '../runtime/world-assets.js';
import { type Arrival, groundOf } from './open-world.js';
import { page } from './page.js';
import { fail, withdraw } from './status.js';

interface Fetching {
  signal: AbortSignal;
  onProgress?(progress: LoadProgress): void;
  /** After each try that fails. */
  onFailure?(): void;
}

export const failLoading = (error: unknown): void =>
  fail('files', error instanceof TransferError ? `${error.message}. The page keeps trying.` : error);

/** The views that would show one flat colour. If the list cannot be fetched, the menu offers them all. */
export function fetchBlankViews({ url }: ListedWorld): Promise<string[]> {
  const address = new URL(url + BLANK_VIEWS_FILE, location.href);
  const asking = fetch(address).then((response) => response.json());
  return unlessStalled(address, asking).catch(() => []);
}

/** Goes on trying while the fault may be the server's. */
async function load(url: string, { signal, onProgress, onFailure }: Fetching): Promise<Planet | undefined> {
  for (let waitMs = RETRY_MS.first; ; waitMs = Math.min(RETRY_MS.most, 2 * waitMs)) {
    try {
      const planet = await loadPlanet(url, { signal, onProgress, transcoderPath: page.transcoderPath });
      withdraw('files');
      return planet;
    } catch (error) {
      if (signal.aborted) return undefined;
      failLoading(error);
      onFailure?.();
      if (!(error instanceof TransferError)) return undefined;
      await new Promise((resume) => setTimeout(resume, waitMs));
    }
  }
}

/** Nothing, if it has failed for good, which a notice then says, or if the signal has been aborted. */
export async function fetchWorld(world: ListedWorld | Edition, fetching: Fetching): Promise<Arrival | undefined> {
  const planet = await load(world.url, fetching);
  planet?.addEventListener('error', ({ error }) =>
    error instanceof PlanetLoadError ? failLoading(error) : fail('terrain', error),
  );
  if (!planet || fetching.signal.aborted) return void planet?.dispose();
  return { name: world.name, planet, ground: groundOf(planet), blankViews: world.blankViews };
}
