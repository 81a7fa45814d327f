/** Written by the build (files/write-hillside.ts): each table's 16-bit values, in base 64. */
export const LIBRARY: Record<'reaches' | 'lists' | 'pictures', string>;
