import {
  AmbientLight,
  DirectionalLight,
  MathUtils,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { AtmospherePass, type Planet } from '../runtime/index.js';
import { linkAll, linksInBackground } from '../runtime/webgl/link.js';
import { FIELD_OF_VIEW_DEG } from '../sampling/view/opening.js';
import type { Settings } from '../sampling/view/settings.js';
import { STARLIGHT_COLOR, SUN_INTENSITY, starlightAt } from '../shading/scene-light.js';
import { linkTogether } from './link-together.js';
import { setFromLatLon } from './pose.js';
import { Starfield } from './starfield.js';

const MAX_PIXEL_RATIO = 2;
/** Time advances by no more in a frame, so it stands still while a hidden page gets no frames. */
const MAX_STEP_SECONDS = 0.25;

export const windowSize = (): number[] => [document.body.clientWidth || 1, document.body.clientHeight || 1];

/** Draws that a planet gets offstage. Each asks for what the last has made possible: ground, then what stands on it. */
const REHEARSALS = 3;

export interface Shown {
  planet: Planet;
  /** Read at each frame. The stage advances its `time`. */
  settings: Settings;
}

/** A planet with a post pass of its own, since a pass keeps the programs of only one. */
interface Act extends Shown {
  pass: AtmospherePass;
}

/** Draws one planet at the origin: continuously while something on it moves, and otherwise only when asked. */
export class Stage {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG);
  beforeFrame?: () => void;
  onFrame?: () => void;
  /** Called when a frame is asked for. */
  onUnsettle?: () => void;
  /** Called once the picture shows every file that it called for, or with the error of one that failed. */
  onSettle?: (failure?: unknown) => void;
  onShaderError?: (log: string) => void;
  private readonly scene = new Scene();
  private readonly sun = new DirectionalLight(0xffffff, SUN_INTENSITY);
  private readonly starlight = new AmbientLight(STARLIGHT_COLOR);
  private readonly stars = new Starfield();
  private readonly renderer: WebGLRenderer;
  private shown?: Act;
  /** The planets that the one on show has replaced. Until it is drawn, they keep alive the programs that it shares. */
  private readonly leaving: Act[] = [];
  /** Run at the start of the next frame, which paints over whatever they draw. */
  private readonly offstage: (() => void)[] = [];
  /** The planet whose first programs are being linked. */
  private linking?: Planet;
  private framePending = false;
  private lastFrameMs?: number;
  private requests = 0;
  private requestsDrawn = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
  ) {
    // From eye height the horizon is a million times further than the near plane, which reversed depth takes in its stride.
    const reversedDepthBuffer = context.getExtension('EXT_clip_control') !== null;
    this.renderer = new WebGLRenderer({ canvas, context, reversedDepthBuffer });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.debug.onShaderError = (gl, program, ...shaders) => {
      const log = [gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader))].join(' ');
      console.error(log);
      this.onShaderError?.(log.slice(0, 300));
    };
    this.scene.add(this.sun, this.starlight, this.stars);
    canvas.addEventListener('webglcontextrestored', this.redraw);
    const observer = new ResizeObserver(() => this.resize());
    for (const element of [canvas, document.body]) observer.observe(element);
    this.resize();
  }

  /** Shows a planet, and disposes of the one before. */
  show(shown?: Shown, pass = new AtmospherePass()): void {
    if (this.shown) this.leaving.push(this.shown);
    this.shown?.planet.removeFromParent();
    if (!shown) this.dismiss();
    this.shown = shown && { planet: shown.planet, settings: shown.settings, pass };
    if (shown) this.scene.add(shown.planet);
    shown?.planet.addEventListener('change', this.redraw);
    this.redraw();
  }

  /**
   * Loads and links all that a planet needs to be seen by `camera`, while the one on show stays. Returns the pass to
   * show it with. Only a draw tells what is needed of the field, so such a view is drawn unseen.
   */
  async rehearse(
    next: Shown,
    camera: PerspectiveCamera,
    needsField: boolean,
    signal: AbortSignal,
  ): Promise<AtmospherePass> {
    const { renderer, scene } = this;
    const { planet } = next;
    const pass = new AtmospherePass();
    const inScene = (work: () => unknown): void => {
      if (signal.aborted) return;
      this.shown?.planet.removeFromParent();
      scene.add(planet);
      this.apply(next);
      work();
      scene.remove(planet);
      if (this.shown) scene.add(this.shown.planet);
    };
    const draw = (): void => {
      renderer.setScissor(0, 0, 1, 1);
      renderer.setScissorTest(true);
      pass.render(renderer, scene, camera);
      renderer.setScissorTest(false);
    };
    // A file that fails is reported once the planet is on show.
    const loaded = (): Promise<void> => planet.whenLoaded().catch(() => {});

    let linked: Promise<void> | undefined;
    inScene(() => {
      linked = this.link(planet, camera);
    });
    await Promise.all([linked, loaded()]);
    for (let round = 0; needsField && round < REHEARSALS && !signal.aborted; round++) {
      await new Promise<void>((drawn) => {
        this.offstage.push(() => drawn(inScene(draw)));
        this.requestFrame();
      });
      await loaded();
    }
    return pass;
  }

  readonly redraw = (): void => {
    this.requests++;
    if (this.shown) this.onUnsettle?.();
    this.requestFrame();
  };

  private dismiss(): void {
    for (const { planet, pass } of this.leaving.splice(0)) {
      planet.dispose();
      pass.dispose();
    }
  }

  private resize(): void {
    const [width, height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    // A canvas that has made room for the panel shows across its shorter side what the whole window would.
    const whole = windowSize();
    const shrinking = Math.min(width, height) / Math.min(...whole);
    const slope = (Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEG / 2)) * height) / whole[1] / shrinking;
    this.camera.fov = MathUtils.radToDeg(2 * Math.atan(slope));
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.redraw();
  }

  private requestFrame(): void {
    if (this.framePending) return;
    this.framePending = true;
    requestAnimationFrame((nowMs) => {
      this.framePending = false;
      this.advance(nowMs);
      this.draw();
    });
  }

  private advance(nowMs: number): void {
    const stepSeconds = Math.min(MAX_STEP_SECONDS, (nowMs - (this.lastFrameMs ?? nowMs)) / 1000);
    this.lastFrameMs = undefined;
    if (!this.shown?.settings.playing || !hasMotion(this.shown.planet)) return;
    this.shown.settings.time += stepSeconds * this.shown.settings.speed;
    this.lastFrameMs = nowMs;
    this.requestFrame();
  }

  private apply({ planet, settings }: Shown): void {
    const { atmosphere, clouds, rings, foliage } = settings;
    Object.assign(planet.show, { atmosphere, clouds, rings, foliage });
    const view = planet.views.includes(settings.view) ? settings.view : null;
    planet.time = settings.time;
    planet.exaggeration = settings.exaggeration;
    if (planet.view !== view) planet.view = view;
    setFromLatLon(this.sun.position, settings.sunLat, settings.sunLon);
    this.starlight.intensity = starlightAt(this.camera.position.toArray(), this.sun.position.toArray());
    this.stars.visible = settings.stars && !settings.view;
  }

  /** Asks for the files that a planet in the scene needs first, and links its programs if that takes no wait. */
  private link(planet: Planet, camera: PerspectiveCamera): Promise<void> | undefined {
    const { renderer, scene, canvas } = this;
    const destination = { renderer, scene, camera, target: null };
    scene.updateMatrixWorld();
    planet.state.setViewport({ ...destination, canvas, lines: canvas.height });
    planet.lod.update(camera);
    planet.linker.expect(destination);
    return linksInBackground(renderer) ? linkAll(scene, destination) : undefined;
  }

  /** A planet's first render would wait for its programs, and the page with it. So they are linked before. */
  private isLinked({ planet, pass }: Act): boolean {
    const { renderer, scene, camera } = this;
    if (!planet.linker.hasDrawn) {
      this.linking = planet;
      const linking =
        this.link(planet, camera) ?? linkTogether(planet, renderer, () => pass.render(renderer, scene, camera));
      linking.then(() => {
        if (this.linking !== planet) return;
        this.linking = undefined;
        this.redraw();
      });
    }
    return this.linking !== planet;
  }

  private draw(): void {
    const { shown, requests, renderer, scene, camera } = this;
    for (const work of this.offstage.splice(0)) work();
    this.beforeFrame?.();
    if (shown) this.apply(shown);
    this.stars.surround(camera);
    if (shown && !this.isLinked(shown)) return;
    if (shown) shown.pass.render(renderer, scene, camera);
    else renderer.render(scene, camera);
    this.dismiss();
    if (!shown) return;
    this.onFrame?.();
    if (requests === this.requestsDrawn) return;
    this.requestsDrawn = requests;
    const settle = (failure?: unknown): void => {
      if (requests === this.requests) this.onSettle?.(failure);
    };
    shown.planet.whenLoaded().then(settle, settle);
  }
}

/** Whether the picture changes with time: waves, drifting clouds, or a flow. */
export const hasMotion = ({ assets, manifest: { maps } }: Planet): boolean =>
  assets.has('liquid') || Boolean(maps.clouds || maps.flow);
