import { Planet } from './planet.js';
import { WorldAssets } from './world-assets.js';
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
    const assets = new WorldAssets(source);
    for (const name of ['albedo', 'roughness', 'normal']) assets.cube(name);
    await Promise.all([assets.loadLevels(), assets.whenLoaded()]);
    signal.throwIfAborted();
    return new Planet(assets);
  } catch (error) {
    // One bad file makes the other downloads pointless.
    failure.abort();
    throw error;
  }
}
