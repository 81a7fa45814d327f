import { Planet } from './planet.js';
import { loadSurfaceLevels } from './surface-levels.js';
import { loadSurfaceMaps } from './surface-maps.js';
import { type LoadProgress, WorldSource } from './world-source.js';

export interface LoadPlanetOptions {
  /** Stops the downloads; the promise rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: LoadProgress) => void;
}

/**
 * Loads a baked world from the address of its folder, or of its `manifest.json`.
 * Rejects with a `PlanetLoadError` if a file is missing, damaged or of a newer format.
 */
export async function loadPlanet(url: string | URL, options: LoadPlanetOptions = {}): Promise<Planet> {
  const failure = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, failure.signal]) : failure.signal;
  try {
    const source = await WorldSource.open(url, signal, options.onProgress);
    const [levels, maps] = await Promise.all([loadSurfaceLevels(source), loadSurfaceMaps(source)]);
    signal.throwIfAborted();
    return new Planet({ manifest: source.manifest, levels, maps, users: new Set() });
  } catch (error) {
    // One bad file makes the other downloads pointless.
    failure.abort();
    throw error;
  }
}
