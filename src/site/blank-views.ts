/** Which diagnostic views would show a world in one flat colour. It is found here, so that no page fetches a field for it. */
import { runInNewContext } from 'node:vm';
import { loadSampler } from '../files/load-sampler.js';
import { WasmMemoryError } from '../graph/wasm-memory.js';
import { VIEW_FOOTPRINT } from '../sampling/chunks/address.js';
import type { Sampler } from '../sampling/sampler.js';
import { evenDirections } from '../sphere/directions.js';

/** About a degree apart. */
const PLACES = 32_768;
/** Values that span less than this share of their view's range look like one colour. */
const LEAST_SPREAD = 0.02;
/** A stranger's field might never return. */
const TIMEOUT_MS = 10_000;

const VIEWED_OUTPUT = /^(cause\.|biome\.|roughness$)/;

function blankViewsOf({ manifest, field }: Sampler): string[] {
  const outputs = manifest.field?.outputs.filter((output) => VIEWED_OUTPUT.test(output)) ?? [];
  const samples = field.sample(evenDirections(PLACES), outputs, VIEW_FOOTPRINT);
  const varies = new Map<string, boolean>();
  for (const [index, output] of outputs.entries()) {
    // The three axes of a vector share one view.
    const [group, name] = output.split('.');
    const view = name ? `${group}.${name}` : group;
    const cause = group === 'cause' ? manifest.field?.causes?.[name] : undefined;
    const { min = 0, max = 1 } = cause?.kind === 'class' ? { max: cause.classes.length } : (cause ?? {});
    const least = Math.max(
      min,
      samples[index].reduce((a, b) => Math.min(a, b)),
    );
    const most = Math.min(
      max,
      samples[index].reduce((a, b) => Math.max(a, b)),
    );
    const isSpread = most - least > (cause?.kind === 'class' ? 0 : LEAST_SPREAD * (max - min));
    varies.set(view, isSpread || Boolean(varies.get(view)));
  }
  const biomes = samples.filter((_, index) => outputs[index].startsWith('biome.'));
  const isAlwaysStrongest = (weights: Float32Array): boolean =>
    weights.every((weight, place) => biomes.every((other) => weight >= other[place]));
  varies.set('biomes', !biomes.some(isAlwaysStrongest));
  return [...varies].flatMap(([view, isShown]) => (isShown ? [] : [view]));
}

/** None, for a world whose field is absent or will not run: the viewer tells of that when it needs the field. */
export function findBlankViews(folder: string): Promise<string[]> {
  return loadSampler(folder)
    .then((sampler) => runInNewContext('find()', { find: () => blankViewsOf(sampler) }, { timeout: TIMEOUT_MS }))
    .catch((error: unknown) => (error instanceof WasmMemoryError ? Promise.reject(error) : []));
}
