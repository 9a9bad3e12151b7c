import {
  AmbientLight,
  DirectionalLight,
  Group,
  MathUtils,
  Mesh,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Spherical,
  Sprite,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { disposeModel, type Part } from "./model";

const HOME = new Vector3().setFromSphericalCoords(4.1, 1.4, -0.32);
const FLIGHT_MILLISECONDS = 450;

/** The camera, the lights and the canvas. It draws only when something has changed. */
export class Stage {
  readonly #renderer: WebGLRenderer;
  readonly #camera = new PerspectiveCamera(38, 1, 0.5, 20);
  readonly #scene = new Scene();
  readonly #controls: OrbitControls;
  readonly #resizing = new ResizeObserver(() => this.#resize());
  #model = new Group();
  #retired: Group[] = [];
  #flight: { from: Spherical; to: Spherical; start: number } | null = null;
  #frame: number | null = null;
  #lastDrawn = 0;

  /** Throws where the browser has no WebGL. */
  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    const lamp = new DirectionalLight("white", 1.6);
    lamp.position.set(-2.5, 3.5, 0);
    this.#camera.add(lamp).position.copy(HOME);
    this.#scene.add(this.#camera, new AmbientLight("white", 1.7));
    this.#controls = new OrbitControls(this.#camera, canvas);
    Object.assign(this.#controls, { enablePan: false, minDistance: 2.5, maxDistance: 8 });
    this.#controls.addEventListener("change", () => this.#redraw());
    this.#controls.addEventListener("start", () => {
      this.#flight = null;
    });
    canvas.addEventListener("webglcontextrestored", () => this.#redraw());
    this.#resizing.observe(canvas);
  }

  show(model: Group): void {
    this.#scene.remove(this.#model).add(model);
    this.#retired.push(this.#model);
    this.#model = model;
    this.#redraw();
  }

  setResolution(resolution: number): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2) * resolution);
    this.#redraw();
  }

  setSpinning(spinning: boolean): void {
    this.#controls.autoRotate = spinning;
    this.#redraw();
  }

  turn(left: number, up: number): void {
    this.#flight = null;
    this.#controls.rotateLeft(left);
    this.#controls.rotateUp(up);
  }

  zoom(factor: number): void {
    this.#flight = null;
    this.#controls.dollyOut(factor);
  }

  resetView(): void {
    this.#flyTo(HOME);
  }

  lookFrom(direction: Vector3): void {
    this.#flyTo(direction.clone().setLength(this.#camera.position.length()));
  }

  partAt({ offsetX, offsetY }: MouseEvent): Part | undefined {
    const { clientWidth, clientHeight } = this.canvas;
    const ray = new Raycaster();
    const point = new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight);
    ray.setFromCamera(point, this.#camera);
    // A peg's head is a disc on a square sprite, and lines are hit from afar.
    const hit = ray
      .intersectObject(this.#model)
      .find(({ object, uv }) =>
        object instanceof Sprite
          ? uv && Math.hypot(uv.x - 0.5, uv.y - 0.5) < 0.5
          : object instanceof Mesh,
      );
    let part = hit?.object;
    while (part?.parent && part.parent !== this.#model) part = part.parent;
    return part?.userData as Part | undefined;
  }

  dispose(): void {
    if (this.#frame !== null) cancelAnimationFrame(this.#frame);
    this.#resizing.disconnect();
    this.#controls.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #flyTo(position: Vector3): void {
    const from = new Spherical().setFromVector3(this.#camera.position);
    const to = new Spherical().setFromVector3(position);
    // The short way round.
    to.theta += 2 * Math.PI * Math.round((from.theta - to.theta) / (2 * Math.PI));
    const atOnce = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#flight = { from, to, start: atOnce ? -Infinity : performance.now() };
    this.#redraw();
  }

  #fly(now: number): void {
    if (!this.#flight) return;
    const { from, to, start } = this.#flight;
    const progress = MathUtils.smoothstep(now - start, 0, FLIGHT_MILLISECONDS);
    const mix = (key: "radius" | "phi" | "theta") => MathUtils.lerp(from[key], to[key], progress);
    this.#camera.position.setFromSphericalCoords(mix("radius"), mix("phi"), mix("theta"));
    if (progress === 1) this.#flight = null;
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (!clientHeight) return;
    this.#renderer.setSize(clientWidth, clientHeight, false);
    this.#camera.aspect = clientWidth / clientHeight;
    this.#camera.zoom = Math.min(1, this.#camera.aspect);
    this.#camera.updateProjectionMatrix();
    this.#redraw();
  }

  #redraw(): void {
    this.#frame ??= requestAnimationFrame((now) => this.#draw(now));
  }

  #draw(now: number): void {
    this.#fly(now);
    this.#controls.update(Math.min(now - this.#lastDrawn, 100) / 1000);
    this.#lastDrawn = now;
    this.#renderer.render(this.#scene, this.#camera);
    // Only now, so that three.js keeps the shaders that the old and the new model share.
    this.#retired.splice(0).forEach(disposeModel);
    this.#frame = null;
    if (this.#flight || this.#controls.autoRotate) this.#redraw();
  }
}
