/** What a link holds. Each setting's name is its parameter's, and a value that does not fit is ignored. */

export interface Settings {
  /** Degrees, of the point under the camera. */
  lat: number;
  lon: number;
  altitudeKm: number;
  /** Degrees east of north. */
  heading: number;
  /** Degrees up from straight down. Without one, the view rises toward the horizon as the camera sinks. */
  tilt?: number;
  /** Degrees, of the point under the sun. */
  sunLat: number;
  sunLon: number;
  /** The sun keeps its longitude relative to the camera's, as if the planet turned under both. */
  sunFollows: boolean;
  /** Seconds. */
  time: number;
  playing: boolean;
  speed: number;
  /** A diagnostic view's name, or empty. */
  view: string;
  exaggeration: number;
  atmosphere: boolean;
  clouds: boolean;
  rings: boolean;
  foliage: boolean;
  stars: boolean;
  /** False leaves only the picture. */
  ui: boolean;
}

export const RANGES = {
  lat: [-90, 90],
  lon: [-360, 360],
  altitudeKm: [0, 1e9],
  heading: [-360, 360],
  tilt: [0, 150],
  sunLat: [-90, 90],
  sunLon: [-360, 360],
  time: [0, 1e6],
  speed: [0.1, 100],
  exaggeration: [0, 20],
} satisfies Partial<Record<keyof Settings, [number, number]>>;

const NUMBERS = Object.keys(RANGES) as (keyof typeof RANGES)[];
const SWITCHES = ['sunFollows', 'atmosphere', 'clouds', 'rings', 'foliage', 'stars', 'ui'] as const;
/** Written even at their defaults, which depend on the window and on each other. */
const ALWAYS = ['lat', 'lon', 'altitudeKm', 'sunLat', 'sunLon'];

export const wrapLongitude = (degrees: number): number => ((((degrees + 180) % 360) + 360) % 360) - 180;

export function readLink(query: URLSearchParams, views: readonly string[]): Partial<Settings> {
  const settings: Partial<Settings> = {};
  for (const name of NUMBERS) {
    const value = Number(query.get(name)?.trim() || Number.NaN);
    if (value >= RANGES[name][0] && value <= RANGES[name][1]) settings[name] = value;
  }
  for (const name of SWITCHES) {
    const value = query.get(name);
    if (value === '0' || value === '1') settings[name] = value === '1';
  }
  const view = query.get('view');
  if (view && views.includes(view)) settings.view = view;
  if (settings.time !== undefined) settings.playing = false;
  return settings;
}

export function writeLink(world: string, settings: Settings, defaults: Settings): string {
  const query = new URLSearchParams({ world });
  for (const name of NUMBERS) {
    // Five decimals of a degree are two metres on a large body.
    const digits = (name === 'lat' || name === 'lon') && settings.altitudeKm < 1 ? 8 : 5;
    const [value, usual] = [settings, defaults].map((from) => `${Number(from[name]?.toFixed(digits))}`);
    if (name === 'time' ? !settings.playing : ALWAYS.includes(name) || value !== usual) query.set(name, value);
  }
  for (const name of SWITCHES) if (settings[name] !== defaults[name]) query.set(name, settings[name] ? '1' : '0');
  if (settings.view) query.set('view', settings.view);
  return `?${query}`;
}
