import type { Manifest } from '../format/manifest.js';

/** The values of a world's preset that say how to draw it. A layer that the world lacks is absent or null. */
export interface Appearance {
  terrainAmplitude: number;
  atmosphere?: {
    heightKm: number;
    density: number;
    color: string;
    haze: number;
    hazeColor: string;
    /** A world that an older version baked lacks these. */
    smog?: number;
    smogKm?: number;
    smogColor?: string;
    smogLightColor?: string;
    visibilityKm?: number;
    hazeLayers?: number;
  } | null;
  corona?: {
    height: number;
    brightness: number;
    streamers: number;
    prominences: number;
    seed?: number | string;
  } | null;
  /** Only for the colour of the corona. */
  star?: { temperatureK: number; vividness: number } | null;
  ocean?: { deepColor: string; shelfColor: string; shallowColor: string; clarity?: number } | null;
  clouds?: { altitudeKm: number; color: string } | null;
  climate?: { spin?: 'prograde' | 'retrograde' | 'locked' } | null;
  cloudDeck?: { shadeColor: string } | null;
}

export const appearanceOf = ({ preset }: Pick<Manifest, 'preset'>): Appearance => ({ terrainAmplitude: 0, ...preset });
