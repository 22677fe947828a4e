// The arena's canvas: it glides from one state to the next, and draws only while something moves.
import { color } from "../page/theme.js";
import { TICKS_A_SECOND } from "../run/frame.js";
import { Camera } from "./camera.js";
import { Crowd } from "./crowd.js";
import { Painter } from "./painter.js";
import { tokenOf } from "./sprites.js";

/** @import { Arena, Point } from "./crowd.js" */

/** @typedef {Point & {token: string, born: number, from: number, to: number}} Ring Radii are in CSS pixels. */

/** After a longer leap, in ticks, units are put in place at once. */
const LONGEST_GLIDE = 10 * TICKS_A_SECOND;
/** A glide lasts a little longer than the wait for a state, so that a late one causes no halt. */
const SLACK = 1.25;
// In milliseconds.
const LONGEST_WAIT = 1000;
const RING_LIFE = 450;
const MOST_RINGS = 60;

const calm = matchMedia("(prefers-reduced-motion)");

export class Stage {
  camera = new Camera();
  /** @type {Crowd | undefined} */
  crowd;
  seat = 1;
  rivals = false;
  /** @type {[Point, Point] | undefined} The corners of a selection in the making. */
  box;
  /** @type {Point | undefined} The keyboard's pointer. */
  cursor;
  /** The id of the unit to mark, or 0. */
  marked = 0;
  /** @type {Ring[]} */
  #rings = [];
  #arrived = 0;
  #wait = 100;
  #asked = false;
  #inSight = true;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.painter = new Painter(canvas, this.camera);
    new ResizeObserver(([{ contentRect }]) => {
      this.camera.resize(contentRect.width, contentRect.height);
      this.#draw(performance.now());
    }).observe(canvas);
    new IntersectionObserver((entries) => {
      this.#inSight = entries[entries.length - 1].isIntersecting;
      this.redraw();
    }).observe(canvas);
    document.addEventListener("themechange", () => this.redraw());
  }

  /** @param {Arena} arena */
  show(arena) {
    const before = this.crowd;
    const crowd = new Crowd(arena);
    const now = performance.now();
    if (before?.world === crowd.world && crowd.ticks >= before.ticks && crowd.ticks - before.ticks <= LONGEST_GLIDE) {
      this.#advance(before, now);
      const gone = crowd.follow(before);
      // What leaves a sample may well be alive.
      if (!crowd.sampled && !before.sampled) this.#mourn(before, gone);
      if (now - this.#arrived < LONGEST_WAIT) this.#wait += (now - this.#arrived - this.#wait) / 4;
    }
    this.crowd = crowd;
    this.#arrived = now;
    this.camera.watch(crowd);
    this.redraw();
    return crowd;
  }

  /**
   * Shows where an order was given.
   * @param {Point} point
   */
  ping(point) {
    this.#rings.push({ ...point, token: `seat-${this.seat}`, born: performance.now(), from: 18, to: 3 });
    this.redraw();
  }

  redraw() {
    if (this.#asked) return;
    this.#asked = true;
    requestAnimationFrame((now) => {
      this.#asked = false;
      this.#draw(now);
    });
  }

  /**
   * @param {Crowd} crowd
   * @param {number} now
   */
  #advance(crowd, now) {
    crowd.progress = Math.min(1, Math.max(crowd.progress, (now - this.#arrived) / (SLACK * this.#wait)));
  }

  /**
   * @param {Crowd} crowd
   * @param {number[]} gone
   */
  #mourn(crowd, gone) {
    if (calm.matches) return;
    const born = performance.now();
    this.#rings = this.#rings.filter((ring) => born - ring.born < RING_LIFE);
    for (const i of gone.slice(0, Math.max(0, MOST_RINGS - this.#rings.length))) {
      const from = (crowd.sizes[crowd.kind[i]] * this.camera.scale) / 2;
      const token = tokenOf(crowd.kinds[crowd.kind[i]], crowd.owner[i]);
      if (from >= 2) this.#rings.push({ ...crowd.at(i), token, born, from, to: 2 * from + 2 });
    }
  }

  /** @param {number} now */
  #draw(now) {
    const { crowd, camera } = this;
    if (!crowd || !this.#inSight || !camera.width || !camera.height) return;
    this.#advance(crowd, now);
    this.painter.paint(crowd, this.seat, this.rivals);
    this.#rings = this.#rings.filter((ring) => now - ring.born < RING_LIFE);
    this.#drawMarks(crowd, now);
    if (crowd.progress < 1 || this.#rings.length) this.redraw();
  }

  /**
   * @param {Crowd} crowd
   * @param {number} now
   */
  #drawMarks(crowd, now) {
    const { camera, box, cursor } = this;
    const pen = this.painter.context;
    /** @type {(point: Point, radius: number, token: string) => Point} */
    const circle = (point, radius, token) => {
      const centre = camera.toPixels(point);
      pen.strokeStyle = color(token);
      pen.beginPath();
      pen.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
      pen.stroke();
      return centre;
    };
    pen.lineWidth = 1.5;
    for (const ring of this.#rings) {
      const age = Math.max(0, now - ring.born) / RING_LIFE;
      pen.globalAlpha = 1 - age * age;
      circle(ring, ring.from + (ring.to - ring.from) * Math.sqrt(age), ring.token);
    }
    pen.globalAlpha = 1;
    const i = this.marked ? crowd.id.indexOf(this.marked) : -1;
    if (i >= 0) circle(crowd.at(i), 0.72 * crowd.sizes[crowd.kind[i]] * camera.scale + 5, "accent");
    if (cursor) {
      const { x, y } = circle(cursor, 6, "text");
      pen.stroke(new Path2D(`M${x} ${y}m-13 0h7m12 0h7m-13 -13v7m0 12v7`));
    }
    if (box) {
      const [from, to] = box.map((corner) => camera.toPixels(corner));
      pen.fillStyle = pen.strokeStyle = color(`seat-${this.seat}`);
      pen.strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
      pen.globalAlpha = 0.14;
      pen.fillRect(from.x, from.y, to.x - from.x, to.y - from.y);
      pen.globalAlpha = 1;
    }
  }
}
