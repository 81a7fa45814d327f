/** From a render's options to the viewer's settings, and from those to each frame's camera and light. */
import { basename, resolve } from 'node:path';
import { z } from 'zod';
import type { StoredWorld } from '../../files/stored-world.js';
import type { Manifest } from '../../format/manifest.js';
import { advise, option, parseOptions } from '../../recipe/check-option.js';
import { InputError, quote } from '../../recipe/input-error.js';
import { type Camera, cameraAt } from '../../sampling/pictures/camera.js';
import { directionOf, type LatLon } from '../../sampling/place.js';
import type { Sampler } from '../../sampling/sampler.js';
import { groundBelow, MAX_ALTITUDE, naturalTilt, restingRadius, verticalAt } from '../../sampling/view/altitude.js';
import { FIELD_OF_VIEW_DEG, openingSettings, TOP_SLOPE } from '../../sampling/view/opening.js';
import { readLink, type Settings } from '../../sampling/view/settings.js';
import { airHeightOf } from '../../shading/air/air.js';
import { appearanceOf } from '../../shading/appearance.js';
import type { Viewpoint } from '../../shading/cpu/shader.js';
import { dot, RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { LOWEST_ALTITUDE } from '../defaults.js';
import type { Layout } from './layout.js';

/** The share of the picture that the planet spans, with its air. */
const FILL = 0.9;

interface ViewWishes extends Partial<Pick<Settings, 'heading' | 'tilt' | 'time'>> {
  at?: LatLon;
  sun?: LatLon;
  altitudeKm?: unknown;
  link?: string;
  onWarning?: (message: string) => void;
}

/** Reads a whole address, or a query by itself, and warns of whatever in it the picture will not show. */
function linkedSettings(folder: string, { link, onWarning }: ViewWishes): Partial<Settings> {
  if (link === undefined) return {};
  const query = new URLSearchParams(link.split('#')[0].replace(/^[^?=]*\?/, ''));
  const linked = readLink(query, []);
  const [world, name] = [query.get('world'), basename(resolve(folder))];
  if (world && world.normalize() !== name.normalize()) {
    onWarning?.(`the link is to the world ${quote(world)}, and its view is drawn of ${quote(name)}`);
  }
  const ignored = [...query].filter(([key, value]) => value && key !== 'world' && !Object.hasOwn(linked, key));
  for (const [key, value] of ignored) {
    onWarning?.(
      key === 'view'
        ? "the link's diagnostic view is not drawn; the picture is the lit planet"
        : `the link's ${quote(`${key}=${value}`)} is ignored; check its name and its range`,
    );
  }
  if (ignored.length + Object.keys(linked).length === 0) {
    onWarning?.("the link holds no view; copy the viewer's whole address, and put it in quotes");
  }
  return linked;
}

/** In radii from the centre: how far the ground and its air reach, and the rings. A hidden layer does not count. */
function extentOf(manifest: Manifest, { exaggeration, atmosphere, rings }: Settings): { body: number; outer: number } {
  const air = atmosphere ? airHeightOf(manifest, exaggeration) : 0;
  return {
    body: 1 + Math.max(exaggeration * appearanceOf(manifest).terrainAmplitude, air),
    outer: rings ? (manifest.rings?.outerRadiusKm ?? 0) / manifest.radiusKm : 0,
  };
}

/** In radii. Unlike the viewer's opening view, it leaves no room for panels. */
function fillingAltitude(manifest: Manifest, [width, height]: readonly number[], view: Settings): number {
  const [across, above] = [width / height, 1].map((side) => side * FILL * TOP_SLOPE);
  const { body, outer } = extentOf(manifest, view);
  const { right, up, forward } = cameraAt({ ...view, tilt: 0, radius: 1 }, width, height);
  const forRings = Array.from({ length: 360 }, (_, longitudeDeg) => {
    const edge = directionOf({ latitudeDeg: 0, longitudeDeg });
    return (
      outer * (Math.max(Math.abs(dot(edge, right)) / across, Math.abs(dot(edge, up)) / above) - dot(edge, forward))
    );
  });
  return Math.max(body / Math.sin(Math.atan(Math.min(across, above))), ...forRings) - 1;
}

function checkAltitude(wishes: ViewWishes, linkedKm: number | undefined, radiusKm: number): number | undefined {
  const [least, most] = [LOWEST_ALTITUDE, MAX_ALTITUDE].map((radii) => Number((radii * radiusKm).toPrecision(12)));
  const range = `${least} to ${most}, which is ${LOWEST_ALTITUDE} to ${MAX_ALTITUDE} radii of ${radiusKm} km`;
  const isInRange = (km: number): boolean => km >= least * (1 - 1e-6) && km <= most * (1 + 1e-6);
  const schema = z.object({
    altitudeKm: option(z.number().refine(isInRange), advise('--altitude-km', `use ${range}`)),
  });
  const { altitudeKm = linkedKm } = parseOptions(schema, wishes);
  if (altitudeKm === undefined || altitudeKm > least || isInRange(altitudeKm)) return altitudeKm;
  throw new InputError(
    `the link's altitudeKm is ${altitudeKm}, too low for a render; add --altitude-km, from ${range}`,
  );
}

/** From afar, a tilt that suits a low view leaves only stars. */
function warnIfOutOfSight(manifest: Manifest, view: Settings, { onWarning }: ViewWishes): void {
  const { body, outer } = extentOf(manifest, view);
  const sine = Math.max(body, outer) / (1 + view.altitudeKm / manifest.radiusKm);
  if (sine >= 1) return;
  const mostTilt = Math.asin(sine) / RADIANS_PER_DEGREE + FIELD_OF_VIEW_DEG / 2;
  if ((view.tilt ?? 0) <= mostTilt) return;
  onWarning?.(
    `the camera looks past the planet; use a --tilt under ${Math.floor(mostTilt)}, or an --altitude-km under ${Number(view.altitudeKm.toPrecision(3))}`,
  );
}

/** The link's settings, then the options over those, and the viewer's own defaults for the rest. */
export function chooseView({ manifest, folder }: StoredWorld, size: readonly number[], wishes: ViewWishes): Settings {
  const { at, sun, heading, tilt, time } = wishes;
  const linked = linkedSettings(folder, wishes);
  const own = {
    ...{ lat: at?.latitudeDeg, lon: at?.longitudeDeg, sunLat: sun?.latitudeDeg, sunLon: sun?.longitudeDeg },
    ...{ heading, tilt, time, altitudeKm: checkAltitude(wishes, linked.altitudeKm, manifest.radiusKm) },
  };
  const given = { ...linked, ...Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined)) };
  const view = openingSettings(manifest, size, given);
  if (own.altitudeKm === undefined) view.altitudeKm = fillingAltitude(manifest, size, view) * manifest.radiusKm;
  const altitudeKm = Math.min(view.altitudeKm, MAX_ALTITUDE * manifest.radiusKm);
  warnIfOutOfSight(manifest, { ...view, altitudeKm }, wishes);
  return { ...view, altitudeKm, tilt: view.tilt ?? naturalTilt(altitudeKm / manifest.radiusKm) };
}

/** One frame. */
export interface Shot {
  camera: Camera;
  viewpoint: Viewpoint;
}

/** The planet turns eastward under a camera and a sun that stand still. */
export function shotsOf(manifest: Manifest, view: Settings, layout: Layout, sampler?: Sampler): Shot[] {
  const { lat, lon, heading, tilt = 0, sunLat, sunLon, time, exaggeration } = view;
  const turns = Array.from({ length: layout.frames }, (_, frame) => (360 * frame) / layout.frames);
  const ground = groundBelow(appearanceOf(manifest).terrainAmplitude, exaggeration, sampler);
  const ups = turns.map((turn) => directionOf({ latitudeDeg: lat, longitudeDeg: lon - turn }));
  // One height for every frame, clear of all the ground that passes.
  const radius = Math.max(...ups.map((up) => restingRadius(ground, up, view.altitudeKm / manifest.radiusKm)));
  const without = (['atmosphere', 'clouds', 'rings'] as const).filter((layer) => !view[layer]);
  return turns.map((turn) => {
    // A turntable's camera stands still.
    const level = layout.frames > 1 ? undefined : verticalAt(ground, ups[0], view.altitudeKm / manifest.radiusKm);
    const camera = cameraAt({ lat, lon: lon - turn, heading, tilt, radius, level }, layout.width, layout.height);
    const sun = directionOf({ latitudeDeg: sunLat, longitudeDeg: sunLon - turn });
    return { camera, viewpoint: { eye: camera.eye, pixel: camera.pixel, sun, time, exaggeration, without } };
  });
}
