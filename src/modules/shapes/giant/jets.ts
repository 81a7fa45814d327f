/**
 * Motion that never smears. Each band carries its own noise and turns rigidly at its own rate, so no shear builds up
 * and there is nothing to reset. Near an edge the noise of the two bands is blended before it moves any cloud, so
 * eddies there grow and die but never show double.
 */
import { lookUp, table } from '../../../graph/control.js';
import { cosTurns, mix, sinTurns, smoothstep } from '../../../graph/functions.js';
import { type Bool, type Float, float, type Int, select, when } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import type { Place } from '../../../noise/place.js';
import { type Band, latitudeCurves } from './bands.js';

/** The share of a band's width, at each side, in which its neighbour has a say. */
const OVERLAP = 0.16;

/** A rotation about the pole. */
export class Turn {
  readonly cos: Float;
  readonly sin: Float;

  constructor(readonly turns: Float) {
    this.cos = cosTurns(turns);
    this.sin = sinTurns(turns);
  }
  east({ x, y, z }: Vec3): Vec3 {
    return vec3(x.mul(this.cos).add(z.mul(this.sin)), y, z.mul(this.cos).sub(x.mul(this.sin)));
  }
  west({ x, y, z }: Vec3): Vec3 {
    return vec3(x.mul(this.cos).sub(z.mul(this.sin)), y, z.mul(this.cos).add(x.mul(this.sin)));
  }
}

interface Lane {
  turn: Turn;
  turnsPerSecond: Float;
  /** The squares of the two lanes' weights sum to 1, which keeps the contrast of blended noise. */
  weight: Float;
}

export interface Jets {
  /** The index of the band that holds the sample. */
  band: Int;
  own: Lane;
  neighbour: Lane;
  overlaps: Bool;
  /** The mean rate at which the clouds here turn. */
  turnsPerSecond: Float;
}

export const turnsAt = (time: Float, turnsPerSecond: Float, phase: Float): Float =>
  time.mul(turnsPerSecond).fract().add(phase);

export function findJets({ direction, time }: Place, bands: Band[]): Jets {
  const last = bands.length - 1;
  const { position } = latitudeCurves((latitude) => {
    const index = Math.max(
      0,
      bands.findLastIndex(({ south }) => south <= latitude),
    );
    const { south, north } = bands[index];
    // A cap has only one edge.
    return { position: Math.min(last + 0.5, Math.max(0.5, index + (latitude - south) / (north - south))) };
  })(direction);
  const index = position.floor();
  const across = position.sub(index).sub(0.5);
  const share = smoothstep(0.5 - OVERLAP, 0.5 + OVERLAP, across.abs());
  const scale = float(1).div(share.squared().add(share.oneMinus().squared()).sqrt());

  const motions = table(Float32Array.from(bands.flatMap((band) => [band.turnsPerSecond, band.phase])));
  const lane = (band: Float, weight: Float): Lane => {
    const [turnsPerSecond, phase] = [0, 1].map((offset) => lookUp(motions, band.toInt().mul(2), offset));
    return { turn: new Turn(turnsAt(time, turnsPerSecond, phase)), turnsPerSecond, weight: weight.mul(scale) };
  };
  const own = lane(index, share.oneMinus());
  const neighbour = lane(index.add(select(across.lt(0), -1, 1)).clamp(0, last), share);
  const turnsPerSecond = mix(own.turnsPerSecond, neighbour.turnsPerSecond, neighbour.weight.squared());
  return { band: index.toInt(), own, neighbour, overlaps: share.gt(0), turnsPerSecond };
}

/** Noise of mean 0, carried by the jets. `noise` must give the same function each time it is called. */
export function carried({ own, neighbour, overlaps }: Jets, point: Vec3, noise: (point: Vec3) => Float): Float {
  const [ours, theirs] = [own, neighbour].map(({ turn, weight }) => noise(turn.west(point)).mul(weight));
  return ours.add(when(overlaps, theirs));
}
