import type { Host, LitMaterial } from './host.js';
import { Planet } from './planet.js';
import { WorldAssets } from './world-assets.js';
import { type LoadProgress, WorldSource } from './world-source.js';

export interface LoadPlanetOptions {
  /** Aborting stops the downloads and rejects with the signal's reason. Once loaded, use `planet.dispose()` instead. */
  signal?: AbortSignal;
  /** Called as data arrives, also after the promise has resolved. */
  onProgress?: (progress: LoadProgress) => void;
  /** For KTX2 maps, if three cannot find its transcoder: the URL, ending in a slash, of a copy of its `libs/basis` folder. */
  transcoderPath?: string;
}

/** `loadPlanet`, for either renderer. */
export async function openPlanet<Lit extends LitMaterial>(
  host: Host<Lit>,
  url: string | URL,
  { signal, onProgress, transcoderPath }: LoadPlanetOptions = {},
): Promise<Planet<Lit>> {
  signal?.throwIfAborted();
  const downloads = new AbortController();
  const abort = (): void => downloads.abort(signal?.reason);
  signal?.addEventListener('abort', abort);
  let planet: Planet<Lit> | undefined;
  try {
    const assets = new WorldAssets(await WorldSource.open(url, downloads, onProgress), { path: transcoderPath, host });
    planet = new Planet(assets, host);
    await assets.firstPicture();
    signal?.throwIfAborted();
    return planet;
  } catch (error) {
    // One bad file makes the other downloads pointless.
    downloads.abort();
    planet?.dispose();
    throw error;
  } finally {
    signal?.removeEventListener('abort', abort);
  }
}
