/** What the previews' shaders are given, and how their colours become a picture. */
import type { ChannelName, ChannelValue } from '../format/channels.js';
import type { Triple } from '../sphere/cube.js';

/**
 * Channels at some directions, with an array of values in place of each value. A body or a bake may lack any of them.
 * `surface` is in radii above sea level, and `normal` is in planet space and of about unit length.
 */
export type Samples = { [Name in ChannelName]?: ChannelValue<Name, Float32Array> } & {
  /** Cover, from 0 to 1. */
  clouds?: Float32Array;
};

export interface PixelGrid {
  width: number;
  height: number;
  /** The size of a pixel on the ground, in radians. */
  footprint: number;
}

/** A planet sampled at every pixel of a view, for any number of pictures to shade. */
export interface Survey extends Samples {
  view: PixelGrid;
  /** Where each pixel's values are in the arrays, or -1 off the planet. */
  sampleByPixel: Int32Array;
  /** Unit x, y, z triples. */
  directions: Float32Array;
}

/** 8-bit sRGB, three bytes a pixel, row by row. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Writes the sRGB colour, from 0 to 1, of one sample of a survey. */
export type Shader = (sample: number, out: Triple) => void;

/** Writes the colour behind a globe, `distance` radii from its centre; `east` and `north` are a unit bearing. */
export type Backdrop = (distance: number, east: number, north: number, out: Triple) => void;

export const SPACE_COLOR: Triple = [0.02, 0.024, 0.04];

export const plainBackdrop =
  (color: Triple): Backdrop =>
  (_distance, _east, _north, out) => {
    for (let channel = 0; channel < 3; channel++) out[channel] = color[channel];
  };

/** Shades every pixel of a survey. A backdrop marks it as a globe, whose limb is blended by its cover of each pixel. */
export function paint({ view, sampleByPixel }: Survey, shader: Shader, backdrop?: Backdrop): Picture {
  const { width, height, footprint } = view;
  const pixels = new Uint8ClampedArray(3 * width * height);
  const front: Triple = [0, 0, 0];
  const back: Triple = [0, 0, 0];
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      let cover = 1;
      if (backdrop) {
        const east = x + 0.5 - width / 2;
        const north = height / 2 - y - 0.5;
        const distance = Math.sqrt(east * east + north * north);
        cover = Math.min(1, Math.max(0, 1 / footprint + 0.5 - distance));
        if (cover < 1) backdrop(distance * footprint, east / distance, north / distance, back);
      }
      if (sampleByPixel[pixel] >= 0) shader(sampleByPixel[pixel], front);
      for (let channel = 0; channel < 3; channel++) {
        pixels[3 * pixel + channel] = 255 * (cover * front[channel] + (1 - cover) * back[channel]);
      }
    }
  }
  return { width, height, pixels: new Uint8Array(pixels.buffer) };
}
