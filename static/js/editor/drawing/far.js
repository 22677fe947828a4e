// Cards and wires by the thousand. Everything is on whole device pixels and grouped by colour, which even a
// software rasteriser paints within a frame.
import { color } from "../../page/theme.js";
import { HEADER } from "../geometry/shape.js";
import { marks, ringOf } from "../marks.js";
import { selection } from "../selection.js";

/** @import { Box, Link } from "../geometry/scene.js" */

/** @typedef {{x: number, y: number, scale: number}} View From the graph's units to device pixels. */

const LEAST_SCALE_FOR_HEADERS = 0.12;
const LEAST_SCALE_FOR_TITLES = 0.2;
const MOST_TITLES = 600;

/** @param {string} category */
export const categoryToken = (category) => (category ? `category-${category}` : "muted");

/** @param {Box} box */
const ringFor = (box) => (selection.nodes.has(box.id) ? "text" : ringOf(box.id));

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Map<string, Link[]>} byType
 */
export function paintFarLinks(pen, { x, y, scale }, byType) {
  pen.lineWidth = 1;
  for (const [type, links] of byType) {
    pen.strokeStyle = color(`port-${type}`);
    pen.beginPath();
    for (const { from, out, via, to, into } of links) {
      pen.moveTo(x + (from.x + out.x) * scale, y + (from.y + out.y) * scale);
      for (const stop of via) pen.lineTo(x + stop.x * scale, y + stop.y * scale);
      pen.lineTo(x + to.x * scale, y + (to.y + into.y) * scale);
    }
    pen.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Box[]} boxes
 */
export function paintFarCards(pen, { x, y, scale }, boxes) {
  /**
   * @param {Box} box
   * @param {number} height In the graph's units.
   * @param {number} margin In pixels.
   */
  const fill = (box, height, margin) =>
    pen.fillRect(
      Math.round(x + box.x * scale) - margin,
      Math.round(y + box.y * scale) - margin,
      Math.ceil(box.w * scale) + 2 * margin,
      Math.ceil(height * scale) + 2 * margin,
    );

  if (scale < LEAST_SCALE_FOR_HEADERS) {
    const tokenOf = (/** @type {Box} */ box) => ringFor(box) || categoryToken(box.shape.category);
    for (const [token, held] of Map.groupBy(boxes, tokenOf)) {
      pen.fillStyle = color(token);
      for (const box of held) fill(box, box.h, 0);
    }
    return;
  }

  const titled = scale >= LEAST_SCALE_FOR_TITLES && boxes.length <= MOST_TITLES;
  for (const [ring, held] of Map.groupBy(boxes, ringFor)) {
    if (ring) {
      pen.fillStyle = color(ring);
      for (const box of held) fill(box, box.h, titled ? 2 : 1);
    }
    pen.fillStyle = color("far-card");
    for (const box of held) fill(box, box.h, 0);
  }
  const size = Math.round(Math.min(36 * scale, 11 * devicePixelRatio));
  for (const [category, held] of Map.groupBy(boxes, (box) => box.shape.category)) {
    pen.fillStyle = color(categoryToken(category));
    for (const box of held) fill(box, titled ? Math.max(HEADER, (size + 3) / scale) : HEADER * 0.7, 0);
  }
  if (!titled) return;
  pen.font = `600 ${size}px Inter, sans-serif`;
  pen.fillStyle = color("bg");
  for (const box of boxes) {
    const room = box.w * scale - 6;
    const letters = Math.floor(room / (size * 0.5));
    const title = box.shape.title.length > letters ? `${box.shape.title.slice(0, letters - 1)}…` : box.shape.title;
    pen.fillText(title, x + box.x * scale + 3, y + box.y * scale + size, room);
  }
  pen.fillStyle = color("text");
  for (const box of boxes) {
    const [badge] = marks.badges.at(box.id);
    if (badge) pen.fillText(badge.text, x + box.x * scale + 3, y + box.y * scale + 2 * size + 4, box.w * scale - 6);
  }
}
