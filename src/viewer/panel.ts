import { GUI } from 'lil-gui';
import { RANGES } from '../sampling/view/settings.js';
import { appearanceOf } from '../shading/appearance.js';
import { hasMotion, type Shown } from './stage.js';

export interface PanelActions {
  change(): void;
  reset(): void;
}

/** On a smaller window the open panel would cover the planet. */
let isOpen = matchMedia('(width >= 1100px) and (height >= 600px)').matches;

/** Controls for the settings that this world has a use for. They write to its settings directly. */
export function makePanel(
  container: HTMLElement,
  { planet, settings }: Shown,
  views: readonly string[],
  actions: PanelActions,
): GUI {
  const { manifest } = planet;
  const appearance = appearanceOf(manifest);
  const panel = new GUI({ container, title: 'Settings', injectStyles: false }).open(isOpen);
  const makeRoom = (): unknown => document.body.classList.toggle('panel-open', isOpen);
  makeRoom();
  panel.onChange(actions.change).onOpenClose((changed) => {
    if (changed === panel) isOpen = !panel._closed;
    makeRoom();
  });

  panel.add(settings, 'view', { natural: '', ...Object.fromEntries(views.map((name) => [name, name])) }).name('View');
  if (planet.assets.has('surface'))
    panel.add(settings, 'exaggeration', ...RANGES.exaggeration, 0.1).name('Exaggeration');

  const sun = panel.addFolder('Sun');
  sun.add(settings, 'sunLon', -180, 180, 1).name('Longitude').decimals(0);
  sun
    .add(settings, 'sunLat', ...RANGES.sunLat, 1)
    .name('Latitude')
    .decimals(0);
  sun.add(settings, 'sunFollows').name('Follows camera');

  if (hasMotion(planet)) {
    const time = panel.addFolder('Time');
    time.add(settings, 'playing').name('Playing');
    time.add(settings, 'speed', ...RANGES.speed, 0.1).name('Speed');
    const hold = (): void => {
      settings.playing = false;
    };
    time.add(settings, 'time').min(0).step(1).decimals(0).name('Seconds').onChange(hold);
  }

  const layers = panel.addFolder('Layers');
  if (appearance.atmosphere) layers.add(settings, 'atmosphere').name('Atmosphere');
  if (manifest.maps.clouds) layers.add(settings, 'clouds').name('Clouds');
  if (manifest.rings) layers.add(settings, 'rings').name('Rings');
  if (manifest.foliage) layers.add(settings, 'foliage').name(manifest.preset.foliage ? 'Foliage' : 'Stones');
  layers.add(settings, 'stars').name('Stars');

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
