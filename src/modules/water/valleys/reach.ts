/** A reach is the stream from one node to the next. Lengths are in its level's cells, and heights are elevations over the angle of such a cell. */
import type { Bool, Float, FloatLike, Int } from '../../../graph/scalar.js';

export interface Reach {
  /** From its foot to the sample, and to its head. */
  toSample: [Float, Float];
  toHead: [Float, Float];
  seed: Int;
  /** The bed's height at its foot, and how much higher its head is. */
  foot: Float;
  fall: Float;
  /** From 0 for an even fall to 1 for a bed that lies level at its foot, to cross a larger river's flood plain. */
  sag: FloatLike;
  /** The slopes that its sides need, so as not to cut under the streams beside it. */
  left: Float;
  right: Float;
  /** The slope that they have where they need no more. */
  relief: Float;
  /** The water that leaves it, and that a cell of its sides gives, both in cells of temperate land. */
  discharge: Float;
  runoff: Float;
  /** Half the width of its valley's floor. */
  plain: Float;
  /** It lies along a stream of the level above, which has the water and the bends. */
  isBorrowed: Bool;
  /** Rises from 0 to 1 as the sample leaves the places that list this reach. */
  unlisted: FloatLike;
}

/** What holds for the streams of a whole level. */
export interface Streams {
  /** The slope at which hillsides fail. */
  steepest: number;
  /** The discharge at which one starts. */
  leastDischarge: number;
  /** Half the width of one whose discharge is 1. */
  halfWidth: number;
  /** How far from a brook's edge its bed is lost to sight. A river's shallows are wider. */
  shallows: number;
  /** The size of the smallest forms in any level. */
  finest: number;
}
