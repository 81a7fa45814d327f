/** Turns mouse, touch and keys into what the user means by them. Lengths are in heights of the canvas. */

export interface Gestures {
  /** The ground is pulled right and down. */
  drag(right: number, down: number): void;
  /** Steps of a key. */
  step(forward: number, right: number): void;
  /** Degrees. */
  look(right: number, up: number): void;
  /** `eased` is for a notch of a wheel or a key, which would otherwise jump. */
  zoom(factor: number, eased: boolean): void;
  /** From -1 to 1, rightward and upward. */
  pick(x: number, y: number): void;
}

const KEY_ZOOM = 1.25;
const KEY_LOOK_DEG = 5;
const LOOK_DEG = 90;
const ZOOM_BY_WHEEL_PIXEL = 0.002;
/** By a wheel event's `deltaMode`. */
const WHEEL_PIXELS = [1, 16, 100];
/** Browsers report a pinch on a touch pad as small turns of the wheel, with Ctrl. */
const TOUCH_PAD_GAIN = 5;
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

function watchPointers(canvas: HTMLCanvasElement, gestures: Gestures): void {
  const held = new Map<number, PointerEvent>();
  canvas.style.touchAction = 'none';
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, event);
  });
  for (const ending of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(ending, ({ pointerId }) => held.delete(pointerId));
  }
  canvas.addEventListener('pointermove', (event) => {
    const last = held.get(event.pointerId);
    if (!last) return;
    held.set(event.pointerId, event);
    const [right, down] = [(event.x - last.x) / canvas.clientHeight, (event.y - last.y) / canvas.clientHeight];
    const other = [...held.values()].find((pointer) => pointer !== event);
    if (other) {
      const [before, after] = [last, event].map(({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y)));
      gestures.zoom(before / after, false);
    }
    if (other || event.buttons !== 1 || event.shiftKey) {
      gestures.look((-LOOK_DEG * right) / held.size, (LOOK_DEG * down) / held.size);
    } else gestures.drag(right, down);
  });
}

function press(event: KeyboardEvent, gestures: Gestures): void {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest('#panel');
  const [arrow, factor] = [ARROWS.get(event.key), ZOOM_KEYS.get(event.key)];
  if (isTaken || !(arrow || factor)) return;
  event.preventDefault();
  if (factor) gestures.zoom(factor, true);
  else if (arrow && event.shiftKey) gestures.look(KEY_LOOK_DEG * arrow[1], KEY_LOOK_DEG * arrow[0]);
  else if (arrow) gestures.step(arrow[0], arrow[1]);
}

export function watchGestures(canvas: HTMLCanvasElement, gestures: Gestures): void {
  watchPointers(canvas, gestures);
  addEventListener('keydown', (event) => press(event, gestures));
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * WHEEL_PIXELS[event.deltaMode] * (event.ctrlKey ? TOUCH_PAD_GAIN : 1);
    gestures.zoom(Math.exp(ZOOM_BY_WHEEL_PIXEL * pixels), true);
  });
  canvas.addEventListener('dblclick', ({ offsetX, offsetY }) => {
    gestures.pick((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
  });
}
