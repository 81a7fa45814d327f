import type { Triple } from '../sphere/cube.js';

/** The finaliser of MurmurHash3: every input bit affects every output bit. */
function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

/** Seeded random numbers. Each cause takes its own stream with `fork`, so adding one never disturbs another. */
export class Random {
  private readonly key: string;
  private state = 0;
  private readonly salt: number;

  /** @internal */
  constructor(seed: number | string) {
    this.key = String(seed);
    let salt = 1;
    for (let i = 0; i < this.key.length; i++) {
      this.state = scramble(this.state + this.key.charCodeAt(i) + 0x9e3779b9);
      salt = scramble(Math.imul(salt, 31) ^ this.state);
    }
    this.salt = salt;
  }

  /** A stream that depends on this one's seed and the label, not on how much has been drawn. */
  fork(label: string | number): Random {
    return new Random(`${this.key}/${label}`);
  }

  /** @internal */
  int32(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return scramble(scramble(this.state) ^ this.salt);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    return (this.int32() >>> 0) / 4294967296;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** A unit vector. */
  direction(): [x: number, y: number, z: number] {
    for (;;) {
      const [x, y, z] = [this.between(-1, 1), this.between(-1, 1), this.between(-1, 1)];
      const length = Math.sqrt(x * x + y * y + z * z);
      if (length > 0.1 && length <= 1) return [x / length, y / length, z / length];
    }
  }

  /** @internal Three perpendicular unit vectors, turned at random. */
  frame(): [Triple, Triple, Triple] {
    const [[ax, ay, az], [hx, hy, hz]] = [this.direction(), this.direction()];
    const [x, y, z] = [ay * hz - az * hy, az * hx - ax * hz, ax * hy - ay * hx];
    const length = Math.sqrt(x * x + y * y + z * z);
    const [bx, by, bz] = [x / length, y / length, z / length];
    return [
      [ax, ay, az],
      [bx, by, bz],
      [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx],
    ];
  }
}
