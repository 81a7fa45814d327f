import { Planet } from './planet.js';
import { WorldAssets } from './world-assets.js';
import { type LoadProgress, WorldSource } from './world-source.js';

export interface LoadPlanetOptions {
  /** Until the promise resolves, stops the downloads and rejects it with the signal's reason. Later, `dispose` does. */
  signal?: AbortSignal;
  /** Goes on being called while the planet sharpens. */
  onProgress?: (progress: LoadProgress) => void;
  /** The address, ending in a slash, of a copy of three's `libs/basis` folder, where KTX2 maps cannot find its own. */
  transcoderPath?: string;
}

/**
 * Loads a baked world from the address of its folder, or of its `manifest.json`. Resolves as soon as there is a first
 * picture, which then sharpens. Rejects with a `PlanetLoadError` if one of its files cannot be fetched or read.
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
