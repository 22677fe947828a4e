// The course of a wire: a curve from each of its points to the next, level at both ends.

/** @import { Point, Rect } from "./rect.js" */
/** @import { Link } from "./scene.js" */

const LONGEST_HANDLE = 160;

/**
 * @param {Point} a
 * @param {Point} b
 */
function handle(a, b) {
  const across = b.x - a.x;
  const slack = Math.min(Math.abs(b.y - a.y) / 2, 50);
  return Math.min(LONGEST_HANDLE, across >= 0 ? Math.max(across / 2, slack) : slack + 20 - across / 4);
}

/**
 * @param {Link} link
 * @returns {Point[]}
 */
export const pointsOf = ({ from, out, via, to, into }) => [
  { x: from.x + out.x, y: from.y + out.y },
  ...via,
  { x: to.x + into.x, y: to.y + into.y },
];

/**
 * A quick test that is never false for a wire that enters the area.
 * @param {Link} link
 * @param {Rect} area
 */
export function mayCross({ from, to, via }, area) {
  return (
    via.length > 0 ||
    (Math.max(from.x + from.w, to.x) + LONGEST_HANDLE > area.x &&
      Math.min(from.x + from.w, to.x) - LONGEST_HANDLE < area.x + area.w &&
      Math.max(from.y + from.h, to.y + to.h) > area.y &&
      Math.min(from.y, to.y) < area.y + area.h)
  );
}

/**
 * @param {CanvasPath} path
 * @param {Point[]} points
 */
export function trace(path, points) {
  path.moveTo(points[0].x, points[0].y);
  for (let i = 1; i < points.length; i++) {
    const [a, b] = [points[i - 1], points[i]];
    const reach = handle(a, b);
    path.bezierCurveTo(a.x + reach, a.y, b.x - reach, b.y, b.x, b.y);
  }
}

/**
 * @param {Point[]} points
 * @param {number} share How far along the wire, from 0 to 1.
 * @returns {Point}
 */
export function along(points, share) {
  const scaled = share * (points.length - 1);
  const i = Math.min(Math.floor(scaled), points.length - 2);
  const [a, b, t] = [points[i], points[i + 1], scaled - i];
  const eased = t * t * (3 - 2 * t);
  return { x: a.x + (b.x - a.x) * eased + 3 * handle(a, b) * t * (1 - t) * (1 - 2 * t), y: a.y + (b.y - a.y) * eased };
}

/**
 * How near a wire comes to a point, and which of its curves does.
 * @param {Link} link
 * @param {Point} point
 */
export function approach(link, point) {
  const points = pointsOf(link);
  const steps = 32;
  let best = { distance: Infinity, curve: 0 };
  let a = points[0];
  for (let i = 1; i <= steps * (points.length - 1); i++) {
    const b = along(points, i / steps / (points.length - 1));
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const t = Math.max(0, Math.min(1, ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1)));
    const distance = Math.hypot(a.x + t * dx - point.x, a.y + t * dy - point.y);
    if (distance < best.distance) best = { distance, curve: Math.floor((i - 1) / steps) };
    a = b;
  }
  return best;
}
