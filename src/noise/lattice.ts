/** Hashes of integer cells. */
import type { Float, Int } from '../graph/scalar.js';
import type { Vec3 } from '../graph/vector.js';

const PRIMES = [0x1dde90c9, 0x43c42e4d, 0x668b6e2f];
/** Puts seeds that differ by little far apart. */
const SEED_SPREAD = 0x9e3779b1;
/** Cells are counted from this far, odd place along each axis. */
const FIRST_CELL = 0x4b52d687;
const FIRST_HASH = PRIMES.reduce((total, prime) => total + Math.imul(FIRST_CELL, prime), 0);

export interface Corner {
  /** Which corner of the cell: 0 or 1 along each axis. */
  offset: [number, number, number];
  hash: Int;
}

export const scramble = (word: Int): Int => word.xor(word.shr(16)).mul(0x2c1b3c6d);

/** Ten bits of a hash, the first, second or third, as a number from -2^31 to 2^31. */
export const hashPart = (hash: Int, part: number): Float => (part === 0 ? hash : hash.shl(10 * part)).toFloat();

/** Brings `hashPart` to -1..1. */
export const HASH_SCALE = 1 / 2147483648;

/**
 * Gives the hash of any cell near the one that starts at `cell`, by its offset in whole cells.
 * Coordinates are added, since XOR would mirror the lattice about the origin, where the planet is.
 */
export function hashesAround(cell: Vec3, seed: Int): (offset: readonly number[]) => Int {
  const base = cell.parts.reduce(
    (total, along, axis) => total.add(along.toInt().mul(PRIMES[axis])),
    seed.mul(SEED_SPREAD),
  );
  return (offset) =>
    scramble(base.add(offset.reduce((total, along, axis) => total + along * PRIMES[axis], FIRST_HASH)));
}

/** The eight corners of the cell that starts at `cell`, x changing fastest. */
export function cornersOf(cell: Vec3, seed: Int): Corner[] {
  const hashAt = hashesAround(cell, seed);
  return Array.from({ length: 8 }, (_, corner) => {
    const offset: Corner['offset'] = [corner & 1, (corner >> 1) & 1, corner >> 2];
    return { offset, hash: hashAt(offset) };
  });
}
