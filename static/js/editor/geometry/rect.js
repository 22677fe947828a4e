// Points and rectangles.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, w: number, h: number}} Rect
 */

/** The pitch of the grid that cards snap to. */
export const GRID = 20;

/**
 * @param {Rect} a
 * @param {Rect} b
 */
export const overlaps = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

/**
 * @param {Rect} outer
 * @param {Rect} inner
 */
export const encloses = (outer, inner) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.w <= outer.x + outer.w &&
  inner.y + inner.h <= outer.y + outer.h;

/**
 * @param {Point & {w?: number, h?: number}} rect A rectangle or a point.
 * @param {number} margin
 * @returns {Rect}
 */
export const grown = ({ x, y, w = 0, h = 0 }, margin) => ({
  x: x - margin,
  y: y - margin,
  w: w + 2 * margin,
  h: h + 2 * margin,
});

/**
 * @param {Rect} rect
 * @returns {Point}
 */
export const middle = ({ x, y, w, h }) => ({ x: x + w / 2, y: y + h / 2 });

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * The least rectangle around some others, or an empty one at the origin.
 * @param {Iterable<Rect>} rects
 * @returns {Rect}
 */
export function boundsOf(rects) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, w, h } of rects) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + w);
    bottom = Math.max(bottom, y + h);
  }
  return left > right ? { x: 0, y: 0, w: 0, h: 0 } : { x: left, y: top, w: right - left, h: bottom - top };
}

/**
 * Moves a rectangle up or down to the nearest place where it is clear of some others.
 * @param {Iterable<Rect>} others
 * @param {Rect} rect
 * @returns {Rect}
 */
export function clearOf(others, { x, y, w, h }) {
  const column = [...others].filter((other) => other.x < x + w + GRID && x < other.x + other.w + GRID);
  for (let step = 0; ; step++) {
    const place = { x, y: y + (step % 2 ? step + 1 : -step) * GRID, w, h };
    if (!column.some((other) => overlaps(other, grown(place, GRID)))) return place;
  }
}
