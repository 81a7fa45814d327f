/** The red, green and blue of a preset's `#rrggbb`, from 0 to 255. Both the baker and the browser read such colours. */
export const bytesOf = (hex: string): number[] => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** `#rrggbb` of sRGB levels from 0 to 1. */
export const hexOf = (color: readonly number[]): string =>
  `#${color
    .map((level) =>
      Math.round(255 * level)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
