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

/**
 * Loads a baked world from the address of its folder, or of its `manifest.json`. Resolves as soon as there is a first
 * picture, which then sharpens. Rejects with a `PlanetLoadError` if one of its files cannot be fetched or read.
 *
 * @example
 * const planet = await loadPlanet('/worlds/pelagia-42', { onProgress: ({ share }) => console.log(share) });
 * scene.add(planet);
 */
export async function loadPlanet(
  url: string | URL,
  { signal, onProgress, transcoderPath }: LoadPlanetOptions = {},
): Promise<Planet> {
  signal?.throwIfAborted();
  const downloads = new AbortController();
  const abort = (): void => downloads.abort(signal?.reason);
  signal?.addEventListener('abort', abort);
  let planet: Planet | undefined;
  try {
    const assets = new WorldAssets(await WorldSource.open(url, downloads, onProgress), transcoderPath);
    planet = new Planet(assets);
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
