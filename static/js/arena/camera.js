// Which part of the arena shows, in CSS pixels of its canvas.

/** @import { Crowd, Point } from "./crowd.js" */

/** The share of the canvas that a fitted arena fills. */
const FILL = 0.96;
/** Zooming in ends when the smallest kind, or the largest, is this many pixels wide. */
const SMALLEST_WIDTH = 48;
const LARGEST_WIDTH = 400;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class Camera {
  width = 0;
  height = 0;
  /** Pixels to one of the arena's measure. */
  scale = 1;
  centre = { x: 0, y: 0 };
  /** Until it is moved, the view keeps the whole arena in sight. */
  fitted = true;
  /** @type {Pick<Crowd, "width" | "height" | "sizes">} */
  #arena = { width: 1, height: 1, sizes: [] };

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    Object.assign(this, { width, height });
    this.#settle();
  }

  /** @param {Pick<Crowd, "width" | "height" | "sizes">} arena */
  watch(arena) {
    this.#arena = arena;
    this.#settle();
  }

  fit() {
    this.fitted = true;
    this.#settle();
  }

  /**
   * Slides the picture by so many pixels.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.fitted = false;
    this.centre = { x: this.centre.x - x / this.scale, y: this.centre.y - y / this.scale };
    this.#settle();
  }

  /**
   * @param {number} factor
   * @param {Point} about The pixel that stays in place.
   */
  zoom(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const held = this.toArena(about);
    this.scale = this.#allowed(this.scale * factor);
    const now = this.toPixels(held);
    this.pan(about.x - now.x, about.y - now.y);
  }

  /**
   * Pans just enough to bring a point well inside the view.
   * @param {Point} point
   */
  reveal(point) {
    const { x, y } = this.toPixels(point);
    if (x >= 0 && x <= this.width && y >= 0 && y <= this.height) return;
    this.pan(clamp(x, this.width / 4, this.width * 0.75) - x, clamp(y, this.height / 4, this.height * 0.75) - y);
  }

  /**
   * The nearest point that lies in the arena.
   * @param {Point} point
   */
  inside({ x, y }) {
    return { x: clamp(x, 0, this.#arena.width), y: clamp(y, 0, this.#arena.height) };
  }

  /** @param {Point} pixel */
  toArena({ x, y }) {
    const { centre, scale } = this;
    return { x: centre.x + (x - this.width / 2) / scale, y: centre.y + (y - this.height / 2) / scale };
  }

  /** @param {Point} point */
  toPixels({ x, y }) {
    const { centre, scale } = this;
    return { x: (x - centre.x) * scale + this.width / 2, y: (y - centre.y) * scale + this.height / 2 };
  }

  get #fitting() {
    return FILL * Math.min(this.width / this.#arena.width, this.height / this.#arena.height) || 1;
  }

  /** @param {number} scale */
  #allowed(scale) {
    const sizes = this.#arena.sizes.filter((size) => size > 0);
    const closest = Math.min(SMALLEST_WIDTH / Math.min(...sizes), LARGEST_WIDTH / Math.max(0, ...sizes));
    return clamp(scale, this.#fitting / 4, Math.max(2 * this.#fitting, closest));
  }

  #settle() {
    const { width, height } = this.#arena;
    this.scale = this.fitted ? this.#fitting : this.#allowed(this.scale);
    this.centre = this.fitted ? { x: width / 2, y: height / 2 } : this.inside(this.centre);
  }
}
