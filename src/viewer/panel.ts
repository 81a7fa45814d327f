import { GUI } from 'lil-gui';
import type { Planet } from '../runtime/index.js';
import { RANGES, type Settings } from '../sampling/view/settings.js';
import { appearanceOf } from '../shading/appearance.js';
import { hasMotion } from './stage.js';

export interface PanelActions {
  change(): void;
  reset(): void;
}

/** On a smaller window the open panel would cover the planet. */
let isOpen = matchMedia('(width >= 1100px) and (height >= 600px)').matches;

/** The settings that a world has a use for. */
export interface Offer {
  views: readonly string[];
  hasGround: boolean;
  hasMotion: boolean;
  /** Labels, by the settings' names. */
  layers: Partial<Record<'atmosphere' | 'clouds' | 'rings' | 'foliage' | 'stars', string>>;
}

export function offerOf(planet: Planet, views: readonly string[]): Offer {
  const { manifest } = planet;
  const layers = {
    ...(appearanceOf(manifest).atmosphere && { atmosphere: 'Atmosphere' }),
    ...(manifest.maps.clouds && { clouds: 'Clouds' }),
    ...(manifest.rings && { rings: 'Rings' }),
    ...(manifest.foliage && { foliage: manifest.preset.foliage ? 'Foliage' : 'Stones' }),
    stars: 'Stars',
  };
  return { views, hasGround: planet.assets.has('surface'), hasMotion: hasMotion(planet), layers };
}

/** Its controls write to the settings directly. */
export function makePanel(container: HTMLElement, settings: Settings, offer: Offer, actions: PanelActions): GUI {
  const { views } = offer;
  const panel = new GUI({ container, title: 'Settings', injectStyles: false }).open(isOpen);
  const makeRoom = (): unknown => document.body.classList.toggle('panel-open', isOpen);
  makeRoom();
  panel.onChange(actions.change).onOpenClose((changed) => {
    if (changed === panel) isOpen = !panel._closed;
    makeRoom();
  });

  panel.add(settings, 'view', { natural: '', ...Object.fromEntries(views.map((name) => [name, name])) }).name('View');
  if (offer.hasGround) panel.add(settings, 'exaggeration', ...RANGES.exaggeration, 0.1).name('Exaggeration');

  const sun = panel.addFolder('Sun');
  sun.add(settings, 'sunLon', -180, 180, 1).name('Longitude').decimals(0);
  sun
    .add(settings, 'sunLat', ...RANGES.sunLat, 1)
    .name('Latitude')
    .decimals(0);
  sun.add(settings, 'sunFollows').name('Follows camera');

  if (offer.hasMotion) {
    const time = panel.addFolder('Time');
    time.add(settings, 'playing').name('Playing');
    time.add(settings, 'speed', ...RANGES.speed, 0.1).name('Speed');
    const hold = (): void => {
      settings.playing = false;
    };
    time.add(settings, 'time').min(0).step(1).decimals(0).name('Seconds').onChange(hold);
  }

  const layers = panel.addFolder('Layers');
  for (const [name, label] of Object.entries(offer.layers)) layers.add(settings, name as keyof Settings).name(label);

  panel.add(actions, 'reset').name('Reset');
  return panel;
}

/** Shows the settings' present values, but leaves a field alone while the user types in it. */
export function refreshPanel(panel: GUI): void {
  for (const controller of panel.controllersRecursive()) {
    if (!controller.domElement.querySelector('select:focus, input:focus:not([type=checkbox])'))
      controller.updateDisplay();
  }
}
