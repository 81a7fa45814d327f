/** Finds the layers of a preset that cannot do what they say without another. The planet bakes, but not as was meant. */

import { settingsIn } from '../recipe/layer.js';
import type { Plugin } from '../recipe/plugin.js';
import { type Preset, presetSchema } from './preset.js';
import { BUILT_IN } from './recipe.js';
import { isReplacedByHeightMap } from './terrain/cook.js';

type LayerName = keyof Preset;

/** A user's image: heights or a mask of the whole globe, or either of one region. */
export type Imported = 'heightmap' | 'landMask' | 'region';

/** These only rework ground that is there already. */
const REWORKING = ['dust', 'grabens', 'hollows', 'plains', 'valleys'];
/** The built-in layers that give the ground more than one height. */
const GROUND = BUILT_IN.flatMap((part) =>
  'keys' in part && 'phase' in part && ['shape', 'crust', 'landforms'].includes(part.phase) ? [part.name] : [],
).filter((name) => !REWORKING.includes(name));
/** With any of these the ground is surveyed whole, which tells how steep it is. */
const SURVEYED: LayerName[] = ['ocean', 'climate', 'rivers'];
const ANY_IMAGE: Imported[] = ['heightmap', 'landMask', 'region'];

/** Each of `layers` does nothing without one of `needs`, or one of `images`. The first that applies is told. */
const DEPENDENCIES: { layers: LayerName[]; needs: LayerName[]; images?: Imported[] }[] = [
  // A height map is meant to replace these, so there they draw no warning.
  { layers: ['plates', 'mountains', 'erosion'], needs: ['continents'], images: ['heightmap'] },
  { layers: ['rivers', 'gullies', 'slopeStreaks'], needs: GROUND, images: ANY_IMAGE },
  { layers: ['gullies'], needs: ['continents', 'islands', ...SURVEYED], images: ANY_IMAGE },
  { layers: ['hollows', 'ponds'], needs: ['craters'] },
  { layers: ['packIce'], needs: ['ocean'] },
  { layers: ['cloudDeck'], needs: ['clouds'] },
];
/** The least share of sea that islands leave. */
const LEAST_ISLAND_SEA = 0.1;

const listOf = (names: string[], word: string): string =>
  names.length > 1 ? `${names.slice(0, -1).join(', ')} ${word} ${names.at(-1)}` : names[0];

const hasFeature = ({ features }: Preset, name: string): boolean => features.some(({ kind }) => kind === name);

/** One warning for each cause. */
export function idleLayerWarnings(preset: Preset, imported?: Imported): string[] {
  const has = (name: LayerName): boolean => preset[name] !== null;
  // What a plug-in's layer does is not known, so it is taken for ground.
  const hasPlugin = Object.entries(preset).some(([name, values]) => values && !(name in presetSchema.shape));
  const hasAny = (names: LayerName[]): boolean =>
    names.some(has) || (names === GROUND && (hasPlugin || preset.features.length > 0));
  const told = new Set<LayerName>();
  const warnings = DEPENDENCIES.flatMap(({ layers, needs, images = [] }) => {
    const idle = layers.filter((name) => has(name) && !told.has(name));
    if (idle.length === 0 || hasAny(needs) || images.some((kind) => kind === imported)) return [];
    for (const name of idle) told.add(name);
    const [does, them] = idle.length > 1 ? ['do', 'them'] : ['does', 'it'];
    const what = needs.length > 1 ? `a layer such as ${listOf(needs.slice(0, 3), 'or')}` : needs[0];
    return `${listOf(idle, 'and')} ${does} nothing without ${what}; add that, as "${needs[0]}": {}, or set ${them} to null`;
  });
  const { ocean, islands, continents } = preset;
  if (ocean && ocean.share < 1 && !imported && !hasAny(GROUND)) {
    warnings.unshift(
      `ocean has no ground to leave dry, so the planet is a blank sea; add continents, islands or relief`,
    );
  }
  if (islands && continents && !imported) {
    warnings.push('islands does nothing beside continents, which replace it; set one of them to null');
  } else if (islands && !imported && ocean && ocean.share < LEAST_ISLAND_SEA) {
    warnings.push(
      `ocean.share is ${ocean.share}, but islands leave at least ${LEAST_ISLAND_SEA}; use continents for less sea`,
    );
  }
  if (hasFeature(preset, 'sea') && !ocean) {
    warnings.push('a sea feature is a dry basin without an ocean; add one, as "ocean": { "share": 0 }, to fill it');
  }
  if (hasFeature(preset, 'rain') && !preset.climate) {
    warnings.push('a rain feature changes no cover without a climate; add that, as "climate": {}');
  }
  return warnings.map((warning) => `${preset.name}: ${warning}`);
}

/** One warning for each plug-in that was given and will not show. */
export function idlePluginWarnings(preset: Preset, plugins: readonly Plugin[], hasHeightMap: boolean): string[] {
  return plugins.flatMap(({ name, landforms, kinds }) => {
    const used = landforms.filter((landform) => settingsIn(preset, landform));
    const isPlaced = kinds.some((kind) => hasFeature(preset, kind.name));
    if (landforms.length === 0 && !isPlaced)
      return `${preset.name}: no feature of plug-in ${name} is in the preset; add one, as in "features": [{ "kind": "${kinds[0].name}", "at": [10, 20] }]`;
    if (used.length === 0 && !isPlaced)
      return `${preset.name}: no landform of plug-in ${name} is in the preset; add one, as in --set '${landforms[0].name}={}'`;
    const lost = hasHeightMap ? used.find(isReplacedByHeightMap) : undefined;
    return lost
      ? `${preset.name}: the height map replaces ${lost.name} of plug-in ${name}, which comes before the water`
      : [];
  });
}
