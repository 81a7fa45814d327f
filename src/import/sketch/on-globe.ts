/** Sets a sketch that has no place of its own in the middle of an ocean planet. */
import { Random } from '../../noise/random.js';
import { type Bounds, type Placement, pointIn } from '../../simulation/imported/placement.js';
import { depthsOf, type LabelMap, LOWLAND, MOUNTAINS, RIVERS, SEA, type Size } from './labels.js';
import { MAX_SKETCH_WIDTH } from './pixels.js';

/** Degrees. Within these, a map with square degrees is little distorted on the globe. */
const ROOM = { width: 120, height: 90 };
/** About how far land goes on past the picture's edge, in degrees. */
const OVERRUN_DEG = 7;

export function centredBounds({ width, height }: Size): Bounds {
  const degrees = Math.min(ROOM.width / width, ROOM.height / height) / 2;
  const [east, north] = [width, height].map((pixels) => Number((pixels * degrees).toPrecision(6)));
  return [-east, -north, east, north];
}

/** From about 0.2 to 1.8, with bays and capes from 50° long down to 2°. */
function unevenness(): (longitude: number, latitude: number) => number {
  const random = new Random('sketch');
  const waves = Array.from({ length: 16 }, (_, index) => {
    const [frequency, heading] = [0.12 * Math.exp(0.21 * index), random.between(0, Math.PI)];
    const [east, north] = [frequency * Math.cos(heading), frequency * Math.sin(heading)];
    return { east, north, phase: random.between(0, 7), size: 0.3 * Math.exp(-0.14 * index) };
  });
  return (longitude, latitude) => {
    let sum = 0;
    for (const { east, north, phase, size } of waves)
      sum += size * Math.sin(east * longitude + north * latitude + phase);
    return 1 + 0.9 * Math.tanh(sum);
  };
}

/** Land that the picture's edge cuts goes on a little, and ends in a rounded, uneven coast. */
export function setInOcean(sketch: LabelMap, placement: Placement): LabelMap {
  const [width, height] = [MAX_SKETCH_WIDTH, MAX_SKETCH_WIDTH / 2];
  const pixelDeg = 360 / width;
  const labels = new Uint8Array(width * height).fill(SEA);
  const land = new Uint8Array(labels.length);
  const [acrossDeg, downDeg] = [placement.across, placement.down].map(([east, north]) => Math.abs(east + north));
  const outside: { at: number; distanceDeg: number; longitude: number; latitude: number }[] = [];
  const [columns, rows] = [ROOM.width, ROOM.height].map((span) => Math.ceil((span / 2 + 3 * OVERRUN_DEG) / pixelDeg));
  const point = [0, 0];
  for (let y = height / 2 - rows; y < height / 2 + rows; y++) {
    for (let x = width / 2 - columns, at = y * width + x; x < width / 2 + columns; x++, at++) {
      const [longitude, latitude] = [(x + 0.5) * pixelDeg - 180, 90 - (y + 0.5) * pixelDeg];
      pointIn(placement, longitude, latitude, point);
      const [s, t] = [Math.max(0, Math.min(1 - 1e-9, point[0])), Math.max(0, Math.min(1 - 1e-9, point[1]))];
      labels[at] = sketch.labels[Math.floor(t * sketch.height) * sketch.width + Math.floor(s * sketch.width)];
      if (labels[at] === SEA) continue;
      land[at] = 1;
      const [across, down] = [(point[0] - s) * acrossDeg, (point[1] - t) * downDeg];
      const distanceDeg = Math.sqrt(across * across + down * down);
      if (distanceDeg > 0) outside.push({ at, distanceDeg, longitude, latitude });
    }
  }

  const radius = Math.round((2 * OVERRUN_DEG) / pixelDeg);
  const { depths } = depthsOf({ width, height, labels: land }, radius);
  const uneven = unevenness();
  for (const { at, distanceDeg, longitude, latitude } of outside) {
    const nearness = 1 - Math.min(1, (depths[at] - 1) / radius);
    const reachDeg = OVERRUN_DEG * Math.sqrt(1 - nearness * nearness) * uneven(longitude, latitude);
    if (distanceDeg > reachDeg) labels[at] = SEA;
    else if (labels[at] === RIVERS || (labels[at] === MOUNTAINS && 2 * distanceDeg > reachDeg)) labels[at] = LOWLAND;
  }

  // A river may be thinner than the globe's pixels, and would fall between them.
  const { corner, across, down } = placement;
  for (let from = sketch.labels.indexOf(RIVERS); from >= 0; from = sketch.labels.indexOf(RIVERS, from + 1)) {
    const [s, t] = [
      ((from % sketch.width) + 0.5) / sketch.width,
      (Math.floor(from / sketch.width) + 0.5) / sketch.height,
    ];
    const x = Math.floor((180 + corner[0] + s * across[0] + t * down[0]) / pixelDeg);
    const at = Math.floor((90 - corner[1] - s * across[1] - t * down[1]) / pixelDeg) * width + x;
    if (labels[at] !== SEA) labels[at] = RIVERS;
  }
  return { width, height, labels };
}
