/** Turns mouse, touch and keys into what the user means by them. Points are in pixels from the canvas's top left. */
import { MathUtils, Vector2 } from 'three';

export interface Gestures {
  /** A drag may follow. */
  grab(): void;
  drag(from: Vector2, to: Vector2): void;
  /** Steps of a key. */
  step(forward: number, right: number): void;
  /** Degrees. */
  look(right: number, up: number): void;
  /** `eased` is for a notch of a wheel or a key, which would otherwise jump. A key has no point. */
  zoom(factor: number, eased: boolean, at?: Vector2): void;
  pick(at: Vector2): void;
}

const KEY_ZOOM = 1.25;
const KEY_LOOK_DEG = 5;
/** For a drag of the canvas's height. */
const LOOK_DEG = 90;
const ZOOM_BY_WHEEL_PIXEL = 0.002;
/** Enough to go from the furthest orbit to the ground. */
const MOST_WHEEL_PIXELS = 10_000;
/** By a wheel event's `deltaMode`. */
const WHEEL_PIXELS = [1, 16, 100];
/** Browsers report a pinch on a touch pad as small turns of the wheel, with Ctrl. */
const TOUCH_PAD_GAIN = 5;
/** Fingers may stray this many pixels and mean nothing by it. */
const SLOP = 12;
const MOUSE_SLOP = 3;
/** Fingers that drag together drift apart too. Past this ratio, they have turned to pinching. */
const DRAG_SPREAD = 1.35;
const DOUBLE_TAP = { ms: 350, pixels: 30 };
const ARROWS = new Map([
  ['ArrowUp', [1, 0]],
  ['ArrowDown', [-1, 0]],
  ['ArrowRight', [0, 1]],
  ['ArrowLeft', [0, -1]],
]);
const ZOOM_KEYS = new Map([
  ['+', 1 / KEY_ZOOM],
  ['=', 1 / KEY_ZOOM],
  ['-', KEY_ZOOM],
]);

const pointOf = ({ offsetX, offsetY }: MouseEvent): Vector2 => new Vector2(offsetX, offsetY);

/** Two fingers, from when they came down. They either pinch or drag together, since doing both would undo the tilt. */
interface Pair {
  meaning?: 'pinch' | 'look';
  middle: Vector2;
  spread: number;
}

const pairOf = ([a, b]: Iterable<Vector2>): Pair => ({
  middle: a.clone().lerp(b, 0.5),
  spread: Math.max(1, a.distanceTo(b)),
});

function watchPointers(canvas: HTMLCanvasElement, gestures: Gestures): void {
  const held = new Map<number, Vector2>();
  let pair: Pair | undefined;

  const look = (from: Vector2, to: Vector2): void => {
    const { x, y } = to
      .clone()
      .sub(from)
      .multiplyScalar(LOOK_DEG / canvas.clientHeight);
    gestures.look(-x, y);
  };
  const followPair = (): void => {
    if (!pair) return;
    const now = pairOf(held.values());
    const [pinched, moved] = [Math.abs(now.spread - pair.spread), now.middle.distanceTo(pair.middle)];
    if (Math.max(pinched, moved) > SLOP) pair.meaning ??= pinched > moved ? 'pinch' : 'look';
    if (pair.meaning === 'look' && Math.abs(Math.log(now.spread / pair.spread)) > Math.log(DRAG_SPREAD)) {
      pair = { ...now, meaning: 'pinch' };
    } else if (pair.meaning === 'look' && moved > 0) {
      look(pair.middle, now.middle);
      pair.middle = now.middle;
    } else if (pair.meaning === 'pinch' && pinched + moved > 0) {
      gestures.grab();
      if (moved > 0) gestures.drag(pair.middle, now.middle);
      gestures.zoom(pair.spread / now.spread, false, now.middle);
      Object.assign(pair, now);
    }
  };
  const setHeld = (change: () => void): void => {
    followPair();
    change();
    pair = held.size > 1 ? pairOf(held.values()) : undefined;
    gestures.grab();
  };

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    setHeld(() => held.set(event.pointerId, pointOf(event)));
  });
  for (const ending of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(ending, ({ pointerId }) => setHeld(() => held.delete(pointerId)));
  }
  canvas.addEventListener('pointermove', (event) => {
    const [from, to] = [held.get(event.pointerId), pointOf(event)];
    if (!from || from.equals(to)) return;
    held.set(event.pointerId, to);
    // Each finger has an event of its own. By the next frame, both have come.
    if (pair) requestAnimationFrame(followPair);
    else if (event.buttons === 1 && !event.shiftKey) gestures.drag(from, to);
    else {
      look(from, to);
      gestures.grab();
    }
  });
}

/** Not every browser makes a `dblclick` of two taps. */
function watchDoubleClicks(canvas: HTMLCanvasElement, gestures: Gestures): void {
  let [down, lastTap]: (PointerEvent | undefined)[] = [];
  let hasPicked = false;
  const isNear = (a: PointerEvent, b: PointerEvent | undefined, pixels: number): boolean =>
    b !== undefined && a.timeStamp - b.timeStamp < DOUBLE_TAP.ms && pointOf(a).distanceTo(pointOf(b)) < pixels;
  canvas.addEventListener('pointerdown', (event) => {
    down = event.isPrimary && event.pointerType !== 'mouse' ? event : undefined;
  });
  canvas.addEventListener('pointerup', (event) => {
    const isTap = isNear(event, down, SLOP);
    hasPicked = isTap && down !== undefined && isNear(down, lastTap, DOUBLE_TAP.pixels);
    lastTap = isTap && !hasPicked ? event : undefined;
    if (hasPicked) gestures.pick(pointOf(event));
  });
  canvas.addEventListener('dblclick', (event) => hasPicked || gestures.pick(pointOf(event)));
}

/** A press of the main button, or of one finger, that is let go without having strayed. */
export function watchClicks(canvas: HTMLCanvasElement, onClick: (at: Vector2) => void): void {
  let down: Vector2 | undefined;
  canvas.addEventListener('pointerdown', (event) => {
    down = event.isPrimary && event.button === 0 ? pointOf(event) : undefined;
  });
  canvas.addEventListener('pointermove', (event) => {
    if (down && down.distanceTo(pointOf(event)) > (event.pointerType === 'mouse' ? MOUSE_SLOP : SLOP)) down = undefined;
  });
  canvas.addEventListener('pointerup', (event) => down && onClick(pointOf(event)));
}

function press(event: KeyboardEvent, gestures: Gestures): void {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest('input, select');
  const [arrow, factor] = [ARROWS.get(event.key), ZOOM_KEYS.get(event.key)];
  if (isTaken || !(arrow || factor)) return;
  event.preventDefault();
  if (factor) gestures.zoom(factor, true);
  else if (arrow && event.shiftKey) gestures.look(KEY_LOOK_DEG * arrow[1], KEY_LOOK_DEG * arrow[0]);
  else if (arrow) gestures.step(arrow[0], arrow[1]);
}

export function watchGestures(canvas: HTMLCanvasElement, gestures: Gestures): void {
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  watchPointers(canvas, gestures);
  watchDoubleClicks(canvas, gestures);
  addEventListener('keydown', (event) => press(event, gestures));
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * WHEEL_PIXELS[event.deltaMode] * (event.ctrlKey ? TOUCH_PAD_GAIN : 1);
    const factor = Math.exp(ZOOM_BY_WHEEL_PIXEL * MathUtils.clamp(pixels, -MOST_WHEEL_PIXELS, MOST_WHEEL_PIXELS));
    gestures.zoom(factor, true, pointOf(event));
  });
}
