/** The red, green and blue of a preset's `#rrggbb`, from 0 to 255. Both the baker and the browser read such colours. */
export const bytesOf = (hex: string): number[] => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
